CALL allow_change('disputes', '{reason}', 'is_erasing()');
CALL guard_table('disputes');

CALL allow_change('attempts', '{record}', 'is_erasing()');
CALL guard_table('attempts');

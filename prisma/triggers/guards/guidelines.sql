CALL allow_change('guidelines', '{text}', 'is_erasing()');
CALL guard_table('guidelines');

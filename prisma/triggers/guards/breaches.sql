CALL guard_table('breaches');

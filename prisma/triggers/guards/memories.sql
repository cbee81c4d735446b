CALL guard_table('memories');

CALL guard_table('gate_decisions');

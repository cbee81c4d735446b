CALL guard_table('evaluator_approvals');

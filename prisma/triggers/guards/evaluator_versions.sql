CALL guard_table('evaluator_versions');

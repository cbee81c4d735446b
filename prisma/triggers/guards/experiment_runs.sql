CALL allow_change('experiment_runs', '{execution_id, digest, outline}', 'OLD.execution_id IS NULL');
CALL guard_table('experiment_runs');

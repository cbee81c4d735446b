CALL allow_change('experiment_runs', '{execution_id, digest, outline, is_interrupted}', 'OLD.execution_id IS NULL OR OLD.is_interrupted');
CALL guard_table('experiment_runs');

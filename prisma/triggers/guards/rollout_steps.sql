CALL allow_change('rollout_steps', '{ended_at, ended_by, evidence}', 'OLD.ended_at IS NULL');
CALL guard_table('rollout_steps');

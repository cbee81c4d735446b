CALL allow_change('rollouts', '{status, step, stop, promotion_decision_id, ended_at}', $$OLD.status = 'running' AND NEW.step >= OLD.step$$);
CALL allow_change('rollouts', '{cleared_at}', 'OLD.cleared_at IS NULL');
CALL guard_table('rollouts');

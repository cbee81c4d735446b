CALL allow_change('evaluator_versions', '{discarded_at}', 'OLD.discarded_at IS NULL OR NEW.discarded_at IS NULL');
CALL guard_table('evaluator_versions');

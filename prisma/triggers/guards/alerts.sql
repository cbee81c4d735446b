CALL allow_change('alerts', '{breaches, last_breach_at, policies, models}',
  'OLD.resolved_at IS NULL AND NEW.breaches >= OLD.breaches AND NEW.policies @> OLD.policies AND NEW.models @> OLD.models');
CALL allow_change('alerts', '{acknowledgement}',
  '(OLD.resolved_at IS NULL AND OLD.acknowledgement IS NULL) OR erases_reason(OLD.acknowledgement, NEW.acknowledgement)');
CALL allow_change('alerts', '{resolved_at, resolution}',
  '(OLD.resolved_at IS NULL AND NEW.resolved_at IS NOT NULL AND NEW.resolution IS NOT NULL)
    OR (NEW.resolved_at = OLD.resolved_at AND erases_reason(OLD.resolution, NEW.resolution))');
CALL guard_table('alerts');

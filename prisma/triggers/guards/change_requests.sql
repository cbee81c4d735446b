CALL allow_change('change_requests', '{status, self_approved, backers}', $$OLD.status = 'pending'$$);
CALL allow_change('change_requests', '{after}',
  $$NEW.kind IN ('resolution', 'dismissal') AND erases_reason(OLD.after, NEW.after)$$);
CALL allow_change('change_requests', '{encrypted_api_key}', $$OLD.status = 'pending'$$);
CALL allow_change('change_requests', '{closure}', $$OLD.status = 'pending' OR erases_reason(OLD.closure, NEW.closure)$$);
CALL guard_table('change_requests');

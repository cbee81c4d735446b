CALL allow_change('audit_entries', '{after, erased_at}',
  $$is_erasing() AND NEW.erased_at IS NOT NULL AND NEW.after = OLD.after - 'reason' - 'note' #- '{filter,q}'$$);
CALL guard_table('audit_entries');

CALL guard_table('audit_checkpoints');

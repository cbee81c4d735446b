CALL guard_table('audit_links');

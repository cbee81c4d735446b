CALL allow_delete('audit_reasons', 'is_erasing()');
CALL guard_table('audit_reasons');

CALL allow_delete('attachments', 'is_erasing()');
CALL guard_table('attachments');

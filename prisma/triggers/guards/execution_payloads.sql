CALL allow_change('execution_payloads', '{content}', 'is_erasing()');
CALL allow_delete('execution_payloads', 'is_erasing()');
CALL guard_table('execution_payloads');

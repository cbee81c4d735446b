-- "Seal" is the audit log's word. The values stay as they are.
ALTER TABLE providers RENAME sealed_api_key TO encrypted_api_key;
ALTER TABLE change_requests RENAME sealed_api_key TO encrypted_api_key;
ALTER TABLE signing_keys RENAME sealed_private_key TO encrypted_private_key;
ALTER TABLE webhooks RENAME sealed_url TO encrypted_url;
ALTER TABLE webhooks RENAME sealed_secret TO encrypted_secret;
ALTER TABLE webhooks RENAME sealed_previous_secret TO encrypted_previous_secret;

-- This trigger has the column in its name and in its message.
DROP TRIGGER allow_change_sealed_api_key ON change_requests;
CALL allow_change('change_requests', '{encrypted_api_key}', $$OLD.status = 'pending'$$);
CALL guard_table('change_requests');

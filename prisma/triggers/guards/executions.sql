CALL allow_change('executions', '{superseded, ingest_batch_id}', 'NOT OLD.superseded AND NEW.superseded AND NEW.ingest_batch_id IS NULL');
CALL allow_change('executions', '{tags}', 'is_erasing()');
CALL allow_change('executions', '{conversation_id, sample_digests, step}', 'is_erasing()');
CALL allow_change('executions', '{erased_at, erasure_cause}', 'is_erasing() AND OLD.erased_at IS NULL');
CALL guard_table('executions');

CALL allow_change('ingest_batches', '{sweep_batch_id}', 'OLD.sweep_batch_id IS NULL');
CALL allow_change('ingest_batches', '{executions}', 'NEW.executions < OLD.executions');
CALL guard_table('ingest_batches');

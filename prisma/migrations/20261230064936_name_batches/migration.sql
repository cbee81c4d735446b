ALTER TABLE intakes RENAME TO ingest_batches;
ALTER TABLE lots RENAME TO sweep_batches;
ALTER TABLE lot_decisions RENAME TO sampling_decisions;
ALTER TABLE backfilled_intakes RENAME TO backfilled_batches;
ALTER SEQUENCE intakes_id_seq RENAME TO ingest_batches_id_seq;
ALTER TABLE executions RENAME intake_id TO ingest_batch_id;
ALTER TABLE backfilled_batches RENAME intake_id TO ingest_batch_id;
ALTER TABLE ingest_batches RENAME lot_id TO sweep_batch_id;
ALTER TABLE sampling_decisions RENAME lot_id TO sweep_batch_id;

-- These triggers have a renamed column in their message.
DROP TRIGGER allow_change_lot_id ON ingest_batches;
CALL allow_change('ingest_batches', '{sweep_batch_id}', 'OLD.sweep_batch_id IS NULL');
CALL allow_change('executions', '{superseded, ingest_batch_id}', 'NOT OLD.superseded AND NEW.superseded AND NEW.ingest_batch_id IS NULL');

-- Indexes and foreign keys, to the names that Prisma derives.
CREATE FUNCTION pg_temp.renamed(old text) RETURNS text LANGUAGE sql AS $$
  SELECT replace(replace(replace(replace(replace(replace(old,
    'backfilled_intakes', 'backfilled_batches'), 'intakes', 'ingest_batches'), 'intake_id', 'ingest_batch_id'),
    'lot_decisions', 'sampling_decisions'), 'lots', 'sweep_batches'), 'lot_id', 'sweep_batch_id')
$$;
DO $$
DECLARE old text;
BEGIN
  FOR old IN SELECT indexname FROM pg_indexes WHERE schemaname = current_schema() AND indexname ~ 'intake|^lot' LOOP
    EXECUTE format('ALTER INDEX %I RENAME TO %I', old, regexp_replace(pg_temp.renamed(old), '^(.{59}).+_idx$', '\1_idx'));
  END LOOP;
  FOR old IN SELECT conname FROM pg_constraint WHERE conrelid = 'sampling_decisions'::regclass AND contype = 'f' LOOP
    EXECUTE format('ALTER TABLE sampling_decisions RENAME CONSTRAINT %I TO %I', old, pg_temp.renamed(old));
  END LOOP;
END $$;
DROP FUNCTION pg_temp.renamed;

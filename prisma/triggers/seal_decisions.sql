CREATE FUNCTION queue_decisions_for_seal() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  INSERT INTO unsealed_records (org_id, kind, subject_id) SELECT org_id, 'decision', id FROM new_rows;
  RETURN NULL;
END $$;

CREATE TRIGGER queue_for_seal AFTER INSERT ON gate_decisions
  REFERENCING NEW TABLE AS new_rows FOR EACH STATEMENT EXECUTE FUNCTION queue_decisions_for_seal();

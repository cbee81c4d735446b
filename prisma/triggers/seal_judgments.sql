-- EXCEPT, because a join's plan would be kept from a small statement and be quadratic on a large one.
CREATE FUNCTION queue_judgments_for_seal() RETURNS trigger LANGUAGE plpgsql SET jit = off AS $$
BEGIN
  INSERT INTO unsealed_records (org_id, kind, subject_id)
  SELECT org_id, 'judgment', id FROM (
    SELECT org_id, id FROM new_rows WHERE status IN ('scored', 'abstained')
    EXCEPT SELECT org_id, id FROM old_rows WHERE status IN ('scored', 'abstained')
  ) finished;
  RETURN NULL;
END $$;

CREATE TRIGGER queue_for_seal AFTER UPDATE ON evaluations
  REFERENCING OLD TABLE AS old_rows NEW TABLE AS new_rows FOR EACH STATEMENT EXECUTE FUNCTION queue_judgments_for_seal();

-- STABLE, so it sees the row as it was before the statement that also changes it.
CREATE FUNCTION is_queued(evaluation uuid) RETURNS boolean LANGUAGE plpgsql STABLE AS $$
BEGIN
  RETURN EXISTS (SELECT FROM evaluations WHERE id = evaluation AND status = 'queued');
END $$;

CALL allow_change('evaluation_texts', '{rationale, search_text}', 'is_erasing() OR is_queued(OLD.evaluation_id)');
CALL allow_change('evaluation_texts', '{erased_at, erasure_cause}', 'is_erasing() AND OLD.erased_at IS NULL');
CALL guard_table('evaluation_texts');

-- STABLE, so it sees the row as it was before the statement that also changes it.
CREATE FUNCTION is_no_run(org uuid, trace text) RETURNS boolean LANGUAGE plpgsql STABLE AS $$
BEGIN
  RETURN EXISTS (SELECT FROM traces WHERE org_id = org AND trace_id = trace AND revision = 0);
END $$;

CALL allow_change('trace_parts', '{content}', 'is_erasing()');
CALL allow_delete('trace_parts', 'is_erasing() OR is_no_run(OLD.org_id, OLD.trace_id)');
CALL guard_table('trace_parts');

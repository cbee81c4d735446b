-- Evidence is appended. The triggers in guards/, a file for each table, allow the changes that Crivo makes and refuse
-- every other. None fires on an insert, and an allowed change costs only its condition.

CREATE FUNCTION refuse_edit() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  RAISE EXCEPTION 'evidence is append-only: % on % is refused%', TG_OP, TG_TABLE_NAME, coalesce(' (' || TG_ARGV[0] || ')', '')
    USING ERRCODE = 'CR001', TABLE = TG_TABLE_NAME;
END $$;

-- True in the transactions of erasure and retention.
CREATE FUNCTION is_erasing() RETURNS boolean LANGUAGE sql STABLE AS $$
  SELECT coalesce(current_setting('crivo.erasing', true) = 'on', false)
$$;

-- An erasure may take a note's reason, and neither its author nor its time.
CREATE FUNCTION erases_reason(earlier jsonb, later jsonb) RETURNS boolean LANGUAGE sql STABLE AS $$
  SELECT current_setting('crivo.erasing', true) = 'on' AND later = earlier || '{"reason": null}'
$$;

-- Refuses whatever no allow_change or allow_delete has allowed. Call it again after adding a column.
CREATE PROCEDURE guard_table(guarded regclass) LANGUAGE plpgsql AS $$
DECLARE
  frozen text := (
    SELECT string_agg(quote_ident(attname), ', ' ORDER BY attnum) FROM pg_attribute
    WHERE attrelid = guarded AND attnum > 0 AND NOT attisdropped AND NOT EXISTS (
      SELECT FROM pg_trigger WHERE tgrelid = guarded AND starts_with(tgname, 'allow_change_') AND attnum = ANY(tgattr)
    )
  );
  allows_delete boolean := EXISTS (SELECT FROM pg_trigger WHERE tgrelid = guarded AND tgname = 'allow_delete');
BEGIN
  EXECUTE format(
    'CREATE OR REPLACE TRIGGER guard BEFORE UPDATE OF %s OR TRUNCATE %s ON %s FOR EACH STATEMENT EXECUTE FUNCTION refuse_edit()',
    frozen, CASE WHEN allows_delete THEN '' ELSE 'OR DELETE' END, guarded);
END $$;

-- Lets these columns change in a row that meets the condition, which may name OLD and NEW. It replaces an earlier rule
-- with the same first column. Call guard_table afterwards.
CREATE PROCEDURE allow_change(guarded regclass, columns text[], condition text) LANGUAGE plpgsql AS $$
BEGIN
  EXECUTE format(
    'CREATE OR REPLACE TRIGGER %I AFTER UPDATE OF %s ON %s FOR EACH ROW WHEN ((%s) AND (%s) IS NOT TRUE) EXECUTE FUNCTION refuse_edit(%L)',
    'allow_change_' || columns[1], (SELECT string_agg(quote_ident(name), ', ') FROM unnest(columns) name), guarded,
    (SELECT string_agg(format('OLD.%1$I IS DISTINCT FROM NEW.%1$I', name), ' OR ') FROM unnest(columns) name), condition,
    array_to_string(columns, ', '));
END $$;

-- Lets a row that meets the condition be deleted. Call guard_table afterwards.
CREATE PROCEDURE allow_delete(guarded regclass, condition text) LANGUAGE plpgsql AS $$
BEGIN
  EXECUTE format(
    'CREATE OR REPLACE TRIGGER allow_delete AFTER DELETE ON %s FOR EACH ROW WHEN ((%s) IS NOT TRUE) EXECUTE FUNCTION refuse_edit()',
    guarded, condition);
END $$;

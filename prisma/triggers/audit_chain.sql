-- Runs as the entry's transaction commits. So its lock is the last one taken and is never held while a client thinks,
-- and an entry that is rolled back takes no number. One lock serves all organizations, since a transaction may write to
-- several. It counts on READ COMMITTED to see the latest link; otherwise the primary key refuses the fork.
CREATE FUNCTION link_audit_entry() RETURNS trigger LANGUAGE plpgsql AS $$
DECLARE
  head audit_links;
  place int;
BEGIN
  PERFORM pg_advisory_xact_lock(hashtextextended('audit chain', 0));
  SELECT * INTO head FROM audit_links WHERE org_id = NEW.org_id ORDER BY sequence DESC LIMIT 1;
  place := coalesce(head.sequence, 0) + 1;
  INSERT INTO audit_links (org_id, sequence, entry_id, hash) VALUES (
    NEW.org_id, place, NEW.id,
    encode(sha256(convert_to(place || ':' || coalesce(head.hash, repeat('0', 64)) || ':' || NEW.digest, 'UTF8')), 'hex'));
  RETURN NULL;
END $$;

CREATE CONSTRAINT TRIGGER link_at_commit AFTER INSERT ON audit_entries
  DEFERRABLE INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION link_audit_entry();

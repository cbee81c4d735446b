-- AlterTable
ALTER TABLE "audit_entries" ADD COLUMN     "digest" TEXT NOT NULL;

-- CreateTable
CREATE TABLE "audit_links" (
    "org_id" UUID NOT NULL,
    "sequence" INTEGER NOT NULL,
    "entry_id" BIGINT NOT NULL,
    "hash" TEXT NOT NULL,

    CONSTRAINT "audit_links_pkey" PRIMARY KEY ("org_id","sequence")
);

-- CreateTable
CREATE TABLE "unsealed_records" (
    "id" BIGSERIAL NOT NULL,
    "org_id" UUID NOT NULL,
    "kind" TEXT NOT NULL,
    "subject_id" UUID NOT NULL,

    CONSTRAINT "unsealed_records_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "sealed_records" (
    "entry_id" BIGINT NOT NULL,
    "position" INTEGER NOT NULL,
    "kind" TEXT NOT NULL,
    "subject_id" UUID NOT NULL,
    "made_at" TIMESTAMPTZ(3),
    "record" TEXT NOT NULL,

    CONSTRAINT "sealed_records_pkey" PRIMARY KEY ("entry_id","position")
);

-- CreateTable
CREATE TABLE "audit_checkpoints" (
    "id" UUID NOT NULL,
    "org_id" UUID NOT NULL,
    "sequence" INTEGER NOT NULL,
    "hash" TEXT NOT NULL,
    "key_id" TEXT NOT NULL,
    "envelope" JSONB NOT NULL,
    "created_by" JSONB NOT NULL,
    "created_at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "audit_checkpoints_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE UNIQUE INDEX "audit_links_entry_id_key" ON "audit_links"("entry_id");

-- CreateIndex
CREATE INDEX "unsealed_records_org_id_id_idx" ON "unsealed_records"("org_id", "id");

-- CreateIndex
CREATE INDEX "sealed_records_subject_id_idx" ON "sealed_records"("subject_id");

-- CreateIndex
CREATE UNIQUE INDEX "audit_checkpoints_org_id_sequence_key" ON "audit_checkpoints"("org_id", "sequence");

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

CREATE FUNCTION queue_decisions_for_seal() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  INSERT INTO unsealed_records (org_id, kind, subject_id) SELECT org_id, 'decision', id FROM new_rows;
  RETURN NULL;
END $$;

CREATE TRIGGER queue_for_seal AFTER INSERT ON gate_decisions
  REFERENCING NEW TABLE AS new_rows FOR EACH STATEMENT EXECUTE FUNCTION queue_decisions_for_seal();

CALL guard_table('audit_entries');
CALL guard_table('audit_links');
CALL guard_table('sealed_records');
CALL guard_table('audit_checkpoints');

-- AlterTable
ALTER TABLE "organizations" ADD COLUMN     "erasable_entries" INTEGER NOT NULL DEFAULT 0,
ADD COLUMN     "masking_changed_at" TIMESTAMPTZ(3);

-- AlterTable
ALTER TABLE "audit_entries" ADD COLUMN     "erased_at" TIMESTAMPTZ(3);

-- AlterTable
ALTER TABLE "decision_evidence" ADD COLUMN     "has_reasons" BOOLEAN NOT NULL DEFAULT true;
ALTER TABLE "decision_evidence" ALTER COLUMN "has_reasons" SET DEFAULT false;

-- CreateTable
CREATE TABLE "audit_reasons" (
    "entry_id" BIGINT NOT NULL,
    "reason" TEXT NOT NULL,

    CONSTRAINT "audit_reasons_pkey" PRIMARY KEY ("entry_id")
);

-- Secrets were not masked by default, and typed reasons went into the chain and into signed evidence.
UPDATE organizations SET masking_changed_at = now(),
  erasable_entries = coalesce((SELECT max(sequence) FROM audit_links WHERE org_id = organizations.id), 0);

CALL allow_change('audit_entries', '{after, erased_at}',
  $$is_erasing() AND NEW.erased_at IS NOT NULL AND NEW.after = OLD.after - 'reason' - 'note' #- '{filter,q}'$$);
CALL guard_table('audit_entries');
CALL allow_change('decision_evidence', '{content}', 'is_erasing() AND OLD.has_reasons');
CALL guard_table('decision_evidence');
CALL allow_delete('audit_reasons', 'is_erasing()');
CALL guard_table('audit_reasons');

-- AlterTable
ALTER TABLE "gate_decisions" ADD COLUMN     "envelope" JSONB NOT NULL;

-- CreateTable
CREATE TABLE "decision_evidence" (
    "decision_id" UUID NOT NULL,
    "content" BYTEA NOT NULL,

    CONSTRAINT "decision_evidence_pkey" PRIMARY KEY ("decision_id")
);

-- CreateIndex
CREATE INDEX "intakes_agent_id_agent_version_id_received_at_id_idx" ON "intakes"("agent_id", "agent_version_id", "received_at", "id");

-- AddForeignKey
ALTER TABLE "decision_evidence" ADD CONSTRAINT "decision_evidence_decision_id_fkey" FOREIGN KEY ("decision_id") REFERENCES "gate_decisions"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- It is compressed already.
ALTER TABLE "decision_evidence" ALTER COLUMN "content" SET STORAGE EXTERNAL;

CALL guard_table('gate_decisions');
CALL guard_table('decision_evidence');

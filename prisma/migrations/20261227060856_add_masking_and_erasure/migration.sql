-- AlterTable
ALTER TABLE "organizations" ADD COLUMN     "masking" JSONB,
ADD COLUMN     "retention_days" INTEGER;

-- AlterTable
ALTER TABLE "evaluation_texts" ADD COLUMN     "erased_at" TIMESTAMPTZ(3),
ADD COLUMN     "erasure_cause" TEXT;

-- AlterTable
ALTER TABLE "executions" ADD COLUMN     "erased_at" TIMESTAMPTZ(3),
ADD COLUMN     "erasure_cause" TEXT,
ADD COLUMN     "sent_digest" BYTEA;

-- CreateTable
CREATE TABLE "memory_erasures" (
    "id" SERIAL NOT NULL,
    "org_id" UUID NOT NULL,
    "cause" TEXT NOT NULL,
    "label_ids" TEXT[],
    "guideline_ids" TEXT[],
    "finished_at" TIMESTAMPTZ(3),

    CONSTRAINT "memory_erasures_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE INDEX "memory_erasures_org_id_id_idx" ON "memory_erasures"("org_id", "id");

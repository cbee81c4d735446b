-- AlterTable
ALTER TABLE "alignments" ADD COLUMN     "wording" JSONB NOT NULL DEFAULT '{}';

-- AlterTable
ALTER TABLE "memory_studies" ADD COLUMN     "unjudged_code" TEXT,
ADD COLUMN     "wording" JSONB NOT NULL DEFAULT '{}';

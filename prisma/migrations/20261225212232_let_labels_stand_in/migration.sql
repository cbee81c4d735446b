-- AlterTable
ALTER TABLE "evaluations" ADD COLUMN     "label_scores" JSONB,
ADD COLUMN     "labelled" BOOLEAN NOT NULL DEFAULT false;

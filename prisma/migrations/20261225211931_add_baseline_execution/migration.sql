-- AlterTable
ALTER TABLE "evaluations" ADD COLUMN     "baseline_execution_id" BIGINT;

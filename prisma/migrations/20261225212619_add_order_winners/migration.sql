-- AlterTable
ALTER TABLE "evaluations" ADD COLUMN     "order_winners" JSONB;

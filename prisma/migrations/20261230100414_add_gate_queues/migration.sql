-- AlterTable
ALTER TABLE "review_queues" ADD COLUMN     "asked_at" TIMESTAMPTZ(3),
ADD COLUMN     "gate" JSONB;

-- AlterTable
ALTER TABLE "review_items" ADD COLUMN     "reached_probability" DOUBLE PRECISION;

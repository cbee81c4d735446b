-- AlterTable
ALTER TABLE "executions" ADD COLUMN     "signals" TEXT[] DEFAULT ARRAY[]::TEXT[];

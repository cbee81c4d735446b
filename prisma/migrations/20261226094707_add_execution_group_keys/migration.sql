-- AlterTable
ALTER TABLE "executions" ADD COLUMN     "group_keys" TEXT[] DEFAULT ARRAY[]::TEXT[];

-- CreateIndex
CREATE INDEX "episodes_sibling_keys_idx" ON "episodes" USING GIN ("sibling_keys");

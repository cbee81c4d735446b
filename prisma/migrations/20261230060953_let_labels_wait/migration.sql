-- AlterTable
ALTER TABLE "labels" ADD COLUMN     "request_id" UUID;

-- CreateIndex
CREATE INDEX "labels_request_id_seq_idx" ON "labels"("request_id", "seq");

-- An approval lets a label that waits decide, or moves it to the next request if it came too late to be seen.
CALL allow_change('labels', '{decides, request_id}', 'NOT OLD.decides AND OLD.request_id IS NOT NULL AND NEW.request_id IS NOT NULL');
CALL guard_table('labels');

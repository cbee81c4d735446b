-- AlterTable
ALTER TABLE "tuning_marks" ADD COLUMN     "after_label" BIGINT NOT NULL DEFAULT 0;

CALL guard_table('tuning_marks');

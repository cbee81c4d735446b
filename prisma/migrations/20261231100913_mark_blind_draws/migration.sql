-- AlterTable
ALTER TABLE "tuning_marks" ADD COLUMN     "is_blind" BOOLEAN NOT NULL DEFAULT false;

CALL guard_table('tuning_marks');

-- AlterTable
ALTER TABLE "experiment_runs" ADD COLUMN     "is_interrupted" BOOLEAN NOT NULL DEFAULT false;

CALL allow_change('experiment_runs', '{execution_id, digest, outline, is_interrupted}', 'OLD.execution_id IS NULL OR OLD.is_interrupted');
CALL guard_table('experiment_runs');

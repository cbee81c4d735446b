-- AlterTable
ALTER TABLE "change_requests" ADD COLUMN     "wording" JSONB NOT NULL DEFAULT '{}';

-- AlterTable
ALTER TABLE "harms" ADD COLUMN     "wording" JSONB NOT NULL DEFAULT '{}';

-- AlterTable
ALTER TABLE "alerts" ADD COLUMN     "wording" JSONB NOT NULL DEFAULT '{}';

CALL guard_table('change_requests');
CALL guard_table('harms');
CALL guard_table('alerts');

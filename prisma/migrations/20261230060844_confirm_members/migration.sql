-- AlterTable
ALTER TABLE "memberships" ADD COLUMN     "confirmed_at" TIMESTAMPTZ(3),
ADD COLUMN     "unconfirmed_at" TIMESTAMPTZ(3);

-- AlterTable
ALTER TABLE "change_requests" ADD COLUMN     "sealed_api_key" TEXT;

-- A key that waits is sealed again when the secret key rotates, and forgotten when its request closes.
CALL allow_change('change_requests', '{sealed_api_key}', $$OLD.status = 'pending'$$);
CALL guard_table('change_requests');

-- AlterTable
ALTER TABLE "organizations" ADD COLUMN     "four_eyes" BOOLEAN NOT NULL DEFAULT false;

-- AlterTable
ALTER TABLE "gate_decisions" ADD COLUMN     "override" JSONB;

-- CreateTable
CREATE TABLE "change_requests" (
    "id" UUID NOT NULL,
    "org_id" UUID NOT NULL,
    "kind" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "change" TEXT NOT NULL,
    "summary" TEXT NOT NULL,
    "before" JSONB,
    "after" JSONB,
    "fingerprint" TEXT NOT NULL,
    "requested_by" JSONB NOT NULL,
    "backers" JSONB NOT NULL,
    "status" TEXT NOT NULL,
    "closure" JSONB,
    "self_approved" BOOLEAN NOT NULL DEFAULT false,
    "created_at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "change_requests_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE INDEX "change_requests_org_id_status_id_idx" ON "change_requests"("org_id", "status", "id");

-- CreateIndex
CREATE INDEX "intakes_agent_version_id_environment_received_at_idx" ON "intakes"("agent_version_id", "environment", "received_at");

-- AddForeignKey
ALTER TABLE "change_requests" ADD CONSTRAINT "change_requests_org_id_fkey" FOREIGN KEY ("org_id") REFERENCES "organizations"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AlterTable
ALTER TABLE "organizations" ADD COLUMN     "mappings" JSONB NOT NULL DEFAULT '[]';

-- AlterTable
ALTER TABLE "traces" ADD COLUMN     "tally" JSONB;

-- CreateTable
CREATE TABLE "sender_counts" (
    "id" BIGSERIAL NOT NULL,
    "org_id" UUID NOT NULL,
    "hour" TIMESTAMPTZ(3) NOT NULL,
    "service" TEXT NOT NULL,
    "sender" TEXT NOT NULL,
    "agents" TEXT[],
    "counted" TEXT NOT NULL,
    "count" BIGINT NOT NULL,
    "last_seen_at" TIMESTAMPTZ(3) NOT NULL,
    "examples" TEXT[],

    CONSTRAINT "sender_counts_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "rereads" (
    "id" UUID NOT NULL,
    "org_id" UUID NOT NULL,
    "filter" JSONB NOT NULL,
    "until" TIMESTAMPTZ(3) NOT NULL,
    "agents" TEXT[],
    "traces" INTEGER NOT NULL,
    "done" INTEGER NOT NULL DEFAULT 0,
    "cursor" TEXT NOT NULL DEFAULT '',
    "outcomes" JSONB NOT NULL DEFAULT '{}',
    "created_at" TIMESTAMPTZ(3) NOT NULL,
    "finished_at" TIMESTAMPTZ(3),

    CONSTRAINT "rereads_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE INDEX "sender_counts_org_id_hour_service_idx" ON "sender_counts"("org_id", "hour", "service");

-- CreateIndex
CREATE INDEX "rereads_org_id_finished_at_idx" ON "rereads"("org_id", "finished_at");

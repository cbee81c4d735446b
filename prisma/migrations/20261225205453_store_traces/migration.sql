-- CreateTable
CREATE TABLE "traces" (
    "org_id" UUID NOT NULL,
    "trace_id" TEXT NOT NULL,
    "received_at" TIMESTAMPTZ(3) NOT NULL,
    "last_received_at" TIMESTAMPTZ(3) NOT NULL,
    "has_entry" BOOLEAN NOT NULL,
    "is_run" BOOLEAN NOT NULL,
    "agents" TEXT[],
    "versions" TEXT[],
    "bytes" BIGINT NOT NULL,
    "due_at" TIMESTAMPTZ(3),
    "revision" INTEGER NOT NULL DEFAULT 0,
    "agent" TEXT,
    "spans" INTEGER NOT NULL DEFAULT 0,

    CONSTRAINT "traces_pkey" PRIMARY KEY ("org_id","trace_id")
);

-- CreateTable
CREATE TABLE "trace_parts" (
    "org_id" UUID NOT NULL,
    "trace_id" TEXT NOT NULL,
    "digest" BYTEA NOT NULL,
    "position" BIGSERIAL NOT NULL,
    "has_entry" BOOLEAN NOT NULL,
    "reach" TEXT[],
    "bytes" INTEGER NOT NULL,
    "content" TEXT NOT NULL,

    CONSTRAINT "trace_parts_pkey" PRIMARY KEY ("org_id","trace_id","digest")
);

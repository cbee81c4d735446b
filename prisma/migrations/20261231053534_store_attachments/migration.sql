-- CreateTable
CREATE TABLE "attachments" (
    "org_id" UUID NOT NULL,
    "digest" TEXT NOT NULL,
    "content" BYTEA NOT NULL,

    CONSTRAINT "attachments_pkey" PRIMARY KEY ("org_id","digest")
);

-- CreateTable
CREATE TABLE "attachment_uses" (
    "org_id" UUID NOT NULL,
    "execution_id" TEXT NOT NULL,
    "in_trace" BOOLEAN NOT NULL,
    "reach" TEXT NOT NULL,
    "digest" TEXT NOT NULL,

    CONSTRAINT "attachment_uses_pkey" PRIMARY KEY ("org_id","execution_id","in_trace","reach","digest")
);

-- CreateTable
CREATE TABLE "released_attachments" (
    "id" BIGSERIAL NOT NULL,
    "org_id" UUID NOT NULL,
    "digest" TEXT NOT NULL,

    CONSTRAINT "released_attachments_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE INDEX "attachment_uses_org_id_digest_idx" ON "attachment_uses"("org_id", "digest");

-- Images are compressed already.
ALTER TABLE "attachments" ALTER "content" SET STORAGE EXTERNAL;

CALL allow_delete('attachments', 'is_erasing()');
CALL guard_table('attachments');

-- CreateTable
CREATE TABLE "signing_keys" (
    "id" TEXT NOT NULL,
    "org_id" UUID NOT NULL,
    "generation" INTEGER NOT NULL,
    "public_key" TEXT NOT NULL,
    "sealed_private_key" TEXT,
    "created_at" TIMESTAMPTZ(3) NOT NULL,
    "retired_at" TIMESTAMPTZ(3),

    CONSTRAINT "signing_keys_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE UNIQUE INDEX "signing_keys_org_id_generation_key" ON "signing_keys"("org_id", "generation");

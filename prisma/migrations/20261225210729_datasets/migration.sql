-- AlterTable
ALTER TABLE "organizations" ADD COLUMN     "failure_modes" TEXT[] DEFAULT ARRAY[]::TEXT[];

-- AlterTable
ALTER TABLE "memberships" ADD COLUMN     "holdout" BOOLEAN NOT NULL DEFAULT false;

-- CreateTable
CREATE TABLE "datasets" (
    "id" UUID NOT NULL,
    "org_id" UUID NOT NULL,
    "name" TEXT NOT NULL,
    "description" TEXT,
    "owner" TEXT NOT NULL,
    "refresh_by" DATE,
    "version" INTEGER NOT NULL DEFAULT 0,
    "created_at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "datasets_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "dataset_versions" (
    "id" UUID NOT NULL,
    "dataset_id" UUID NOT NULL,
    "number" INTEGER NOT NULL,
    "digest" TEXT NOT NULL,
    "note" TEXT,
    "counts" JSONB NOT NULL,
    "created_by" JSONB NOT NULL,
    "created_at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "dataset_versions_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "dataset_cases" (
    "id" BIGSERIAL NOT NULL,
    "dataset_id" UUID NOT NULL,
    "case_id" TEXT NOT NULL,
    "since_version" INTEGER NOT NULL,
    "until_version" INTEGER,
    "split" TEXT NOT NULL,
    "severity" TEXT,
    "slices" TEXT[],
    "generated_by" TEXT,
    "verification" JSONB,
    "summary" TEXT NOT NULL,
    "search_text" TEXT NOT NULL,
    "digest" TEXT NOT NULL,
    "case_digest" TEXT NOT NULL,
    "content" TEXT NOT NULL,

    CONSTRAINT "dataset_cases_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "holdout_uses" (
    "experiment_id" UUID NOT NULL,
    "dataset_id" UUID NOT NULL,
    "version" INTEGER NOT NULL,
    "created_by" JSONB NOT NULL,
    "created_at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "holdout_uses_pkey" PRIMARY KEY ("experiment_id")
);

-- CreateIndex
CREATE UNIQUE INDEX "datasets_org_id_name_key" ON "datasets"("org_id", "name");

-- CreateIndex
CREATE UNIQUE INDEX "dataset_versions_dataset_id_number_key" ON "dataset_versions"("dataset_id", "number");

-- CreateIndex
CREATE UNIQUE INDEX "dataset_cases_dataset_id_case_id_since_version_key" ON "dataset_cases"("dataset_id", "case_id", "since_version");

-- CreateIndex
CREATE INDEX "holdout_uses_dataset_id_idx" ON "holdout_uses"("dataset_id");

-- AddForeignKey
ALTER TABLE "datasets" ADD CONSTRAINT "datasets_org_id_fkey" FOREIGN KEY ("org_id") REFERENCES "organizations"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "dataset_versions" ADD CONSTRAINT "dataset_versions_dataset_id_fkey" FOREIGN KEY ("dataset_id") REFERENCES "datasets"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "dataset_cases" ADD CONSTRAINT "dataset_cases_dataset_id_fkey" FOREIGN KEY ("dataset_id") REFERENCES "datasets"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "holdout_uses" ADD CONSTRAINT "holdout_uses_dataset_id_fkey" FOREIGN KEY ("dataset_id") REFERENCES "datasets"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- CreateTable
CREATE TABLE "mined_cases" (
    "dataset_id" UUID NOT NULL,
    "case_id" TEXT NOT NULL,
    "version" INTEGER NOT NULL,
    "agent_id" UUID NOT NULL,
    "execution_id" TEXT NOT NULL,
    "alert_id" UUID,
    "review_item_id" UUID,
    "created_by" JSONB NOT NULL,
    "created_at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "mined_cases_pkey" PRIMARY KEY ("dataset_id","case_id")
);

-- CreateIndex
CREATE INDEX "mined_cases_agent_id_execution_id_idx" ON "mined_cases"("agent_id", "execution_id");

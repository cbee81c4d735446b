-- CreateTable
CREATE TABLE "labels" (
    "id" UUID NOT NULL,
    "seq" BIGSERIAL NOT NULL,
    "org_id" UUID NOT NULL,
    "execution_id" BIGINT NOT NULL,
    "agent_id" UUID NOT NULL,
    "evaluator_id" UUID NOT NULL,
    "measure" TEXT NOT NULL,
    "value" JSONB,
    "rationale" TEXT,
    "source" TEXT NOT NULL,
    "annotator" TEXT,
    "kind" TEXT NOT NULL,
    "decides" BOOLEAN NOT NULL,
    "selection" TEXT NOT NULL,
    "probability" DOUBLE PRECISION,
    "item_id" UUID,
    "created_by" JSONB NOT NULL,
    "created_at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "labels_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "review_queues" (
    "id" UUID NOT NULL,
    "org_id" UUID NOT NULL,
    "evaluator_id" UUID NOT NULL,
    "name" TEXT NOT NULL,
    "settings" JSONB NOT NULL,
    "created_at" TIMESTAMPTZ(3) NOT NULL,
    "retired_at" TIMESTAMPTZ(3),

    CONSTRAINT "review_queues_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "review_items" (
    "id" UUID NOT NULL,
    "queue_id" UUID NOT NULL,
    "evaluation_id" UUID NOT NULL,
    "execution_id" BIGINT NOT NULL,
    "agent_id" UUID NOT NULL,
    "holdout" BOOLEAN NOT NULL,
    "reasons" TEXT[],
    "probability" DOUBLE PRECISION,
    "reviewers" INTEGER NOT NULL,
    "status" TEXT NOT NULL,
    "created_at" TIMESTAMPTZ(3) NOT NULL,
    "finished_at" TIMESTAMPTZ(3),

    CONSTRAINT "review_items_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "review_turns" (
    "item_id" UUID NOT NULL,
    "task" TEXT NOT NULL,
    "user_id" UUID NOT NULL,
    "status" TEXT NOT NULL,
    "expires_at" TIMESTAMPTZ(3) NOT NULL,
    "swapped" BOOLEAN NOT NULL,

    CONSTRAINT "review_turns_pkey" PRIMARY KEY ("item_id","task","user_id")
);

-- CreateTable
CREATE TABLE "disputes" (
    "evaluation_id" UUID NOT NULL,
    "person_id" UUID NOT NULL,
    "reason" TEXT NOT NULL,
    "created_by" JSONB NOT NULL,
    "created_at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "disputes_pkey" PRIMARY KEY ("evaluation_id","person_id")
);

-- CreateIndex
CREATE INDEX "labels_execution_id_evaluator_id_measure_seq_idx" ON "labels"("execution_id", "evaluator_id", "measure", "seq");

-- CreateIndex
CREATE INDEX "labels_evaluator_id_measure_idx" ON "labels"("evaluator_id", "measure");

-- CreateIndex
CREATE INDEX "labels_org_id_id_idx" ON "labels"("org_id", "id");

-- CreateIndex
CREATE INDEX "labels_item_id_idx" ON "labels"("item_id");

-- CreateIndex
CREATE INDEX "review_queues_evaluator_id_idx" ON "review_queues"("evaluator_id");

-- CreateIndex
CREATE UNIQUE INDEX "review_queues_org_id_name_key" ON "review_queues"("org_id", "name");

-- CreateIndex
CREATE INDEX "review_items_queue_id_status_id_idx" ON "review_items"("queue_id", "status", "id");

-- CreateIndex
CREATE INDEX "review_items_execution_id_idx" ON "review_items"("execution_id");

-- CreateIndex
CREATE UNIQUE INDEX "review_items_queue_id_execution_id_key" ON "review_items"("queue_id", "execution_id");

-- CreateIndex
CREATE INDEX "review_turns_user_id_status_idx" ON "review_turns"("user_id", "status");

-- AddForeignKey
ALTER TABLE "review_items" ADD CONSTRAINT "review_items_queue_id_fkey" FOREIGN KEY ("queue_id") REFERENCES "review_queues"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "review_turns" ADD CONSTRAINT "review_turns_item_id_fkey" FOREIGN KEY ("item_id") REFERENCES "review_items"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

ALTER TABLE "labels" ADD CONSTRAINT "labels_only_people_decide" CHECK (source = 'person' OR NOT decides);

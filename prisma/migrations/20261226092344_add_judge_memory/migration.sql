-- CreateTable
CREATE TABLE "memories" (
    "id" UUID NOT NULL,
    "org_id" UUID NOT NULL,
    "digest" TEXT NOT NULL,
    "settings" JSONB NOT NULL,
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "memories_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "guidelines" (
    "memory_id" UUID NOT NULL,
    "id" TEXT NOT NULL,
    "measure" TEXT NOT NULL,
    "text" TEXT NOT NULL,
    "source_label_ids" TEXT[],
    "edited" BOOLEAN NOT NULL,

    CONSTRAINT "guidelines_pkey" PRIMARY KEY ("memory_id","id")
);

-- CreateTable
CREATE TABLE "episodes" (
    "org_id" UUID NOT NULL,
    "digest" TEXT NOT NULL,
    "label_id" TEXT NOT NULL,
    "execution_id" TEXT NOT NULL,
    "sibling_keys" TEXT[],
    "measure" TEXT NOT NULL,
    "value" JSONB NOT NULL,
    "judge_value" JSONB,
    "judge_was_wrong" BOOLEAN,
    "rationale" TEXT,
    "input" TEXT,
    "output" TEXT,
    "vector" BYTEA,

    CONSTRAINT "episodes_pkey" PRIMARY KEY ("org_id","digest")
);

-- CreateTable
CREATE TABLE "memory_episodes" (
    "memory_id" UUID NOT NULL,
    "org_id" UUID NOT NULL,
    "episode_digest" TEXT NOT NULL,

    CONSTRAINT "memory_episodes_pkey" PRIMARY KEY ("memory_id","episode_digest")
);

-- CreateTable
CREATE TABLE "alignments" (
    "id" UUID NOT NULL,
    "org_id" UUID NOT NULL,
    "evaluator_id" UUID NOT NULL,
    "from_version" INTEGER NOT NULL,
    "made_version" INTEGER,
    "request" JSONB NOT NULL,
    "label_ids" UUID[],
    "stale_label_ids" UUID[],
    "requested_by" JSONB NOT NULL,
    "created_at" TIMESTAMPTZ(3) NOT NULL,
    "step" TEXT,
    "step_done" INTEGER NOT NULL DEFAULT 0,
    "step_total" INTEGER NOT NULL DEFAULT 0,
    "known_cost_usd" DECIMAL NOT NULL DEFAULT 0,
    "cost_is_unknown" BOOLEAN NOT NULL DEFAULT false,
    "finished_at" TIMESTAMPTZ(3),
    "error" TEXT,

    CONSTRAINT "alignments_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE UNIQUE INDEX "memories_org_id_digest_key" ON "memories"("org_id", "digest");

-- CreateIndex
CREATE INDEX "episodes_org_id_execution_id_idx" ON "episodes"("org_id", "execution_id");

-- CreateIndex
CREATE INDEX "alignments_evaluator_id_id_idx" ON "alignments"("evaluator_id", "id");

-- AddForeignKey
ALTER TABLE "guidelines" ADD CONSTRAINT "guidelines_memory_id_fkey" FOREIGN KEY ("memory_id") REFERENCES "memories"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "memory_episodes" ADD CONSTRAINT "memory_episodes_memory_id_fkey" FOREIGN KEY ("memory_id") REFERENCES "memories"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "memory_episodes" ADD CONSTRAINT "memory_episodes_org_id_episode_digest_fkey" FOREIGN KEY ("org_id", "episode_digest") REFERENCES "episodes"("org_id", "digest") ON DELETE RESTRICT ON UPDATE CASCADE;

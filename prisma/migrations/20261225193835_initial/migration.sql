-- CreateSchema
CREATE SCHEMA IF NOT EXISTS "public";

-- CreateTable
CREATE TABLE "organizations" (
    "id" UUID NOT NULL,
    "name" TEXT NOT NULL,
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "organizations_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "users" (
    "id" UUID NOT NULL,
    "email" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "password_hash" TEXT,
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "users_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "memberships" (
    "org_id" UUID NOT NULL,
    "user_id" UUID NOT NULL,
    "role" TEXT NOT NULL,
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "memberships_pkey" PRIMARY KEY ("org_id","user_id")
);

-- CreateTable
CREATE TABLE "sessions" (
    "id" UUID NOT NULL,
    "token_hash" TEXT NOT NULL,
    "user_id" UUID NOT NULL,
    "org_id" UUID NOT NULL,
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "expires_at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "sessions_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "account_links" (
    "id" UUID NOT NULL,
    "token_hash" TEXT NOT NULL,
    "kind" TEXT NOT NULL,
    "org_id" UUID,
    "email" TEXT,
    "role" TEXT,
    "created_by" JSONB NOT NULL,
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "expires_at" TIMESTAMPTZ(3) NOT NULL,
    "used_at" TIMESTAMPTZ(3),

    CONSTRAINT "account_links_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "api_keys" (
    "id" UUID NOT NULL,
    "org_id" UUID NOT NULL,
    "name" TEXT NOT NULL,
    "key_hash" TEXT NOT NULL,
    "hint" TEXT NOT NULL,
    "scopes" TEXT[],
    "agents" TEXT[],
    "created_by" JSONB NOT NULL,
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "expires_at" TIMESTAMPTZ(3),
    "last_used_at" TIMESTAMPTZ(3),
    "revoked_at" TIMESTAMPTZ(3),

    CONSTRAINT "api_keys_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "audit_entries" (
    "id" BIGSERIAL NOT NULL,
    "org_id" UUID NOT NULL,
    "created_at" TIMESTAMPTZ(3) NOT NULL,
    "actor" JSONB NOT NULL,
    "action" TEXT NOT NULL,
    "subject_kind" TEXT NOT NULL,
    "subject" TEXT NOT NULL,
    "before" JSONB,
    "after" JSONB,

    CONSTRAINT "audit_entries_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "providers" (
    "id" UUID NOT NULL,
    "org_id" UUID NOT NULL,
    "name" TEXT NOT NULL,
    "settings" JSONB NOT NULL,
    "sealed_api_key" TEXT,
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "retired_at" TIMESTAMPTZ(3),

    CONSTRAINT "providers_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "environments" (
    "id" UUID NOT NULL,
    "org_id" UUID NOT NULL,
    "name" TEXT NOT NULL,
    "position" INTEGER NOT NULL,
    "settings" JSONB NOT NULL,
    "retired_at" TIMESTAMPTZ(3),

    CONSTRAINT "environments_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "agents" (
    "id" UUID NOT NULL,
    "org_id" UUID NOT NULL,
    "name" TEXT NOT NULL,
    "owner" TEXT,
    "risk" TEXT,
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "agents_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "agent_versions" (
    "id" UUID NOT NULL,
    "agent_id" UUID NOT NULL,
    "name" TEXT NOT NULL,
    "manifest" JSONB,
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "agent_versions_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "evaluators" (
    "id" UUID NOT NULL,
    "org_id" UUID NOT NULL,
    "name" TEXT NOT NULL,
    "owner" TEXT,
    "risk" TEXT,
    "current_version_id" UUID,
    "sampling_revision_id" UUID,
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "sampling_from" TIMESTAMPTZ(3),
    "paused_at" TIMESTAMPTZ(3),
    "retired_at" TIMESTAMPTZ(3),

    CONSTRAINT "evaluators_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "evaluator_versions" (
    "id" UUID NOT NULL,
    "evaluator_id" UUID NOT NULL,
    "number" INTEGER NOT NULL,
    "digest" TEXT NOT NULL,
    "definition" JSONB NOT NULL,
    "provider_id" UUID,
    "created_by" JSONB NOT NULL,
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "evaluator_versions_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "evaluator_approvals" (
    "id" UUID NOT NULL,
    "version_id" UUID NOT NULL,
    "approved_by" JSONB NOT NULL,
    "self_approved" BOOLEAN NOT NULL,
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "evaluator_approvals_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "sampling_revisions" (
    "id" UUID NOT NULL,
    "evaluator_id" UUID NOT NULL,
    "number" INTEGER NOT NULL,
    "settings" JSONB,
    "created_by" JSONB NOT NULL,
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "sampling_revisions_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "policies" (
    "id" UUID NOT NULL,
    "org_id" UUID NOT NULL,
    "name" TEXT NOT NULL,
    "evaluator_id" UUID NOT NULL,
    "revision" INTEGER NOT NULL,
    "rule" JSONB NOT NULL,
    "updated_at" TIMESTAMPTZ(3) NOT NULL,
    "retired_at" TIMESTAMPTZ(3),

    CONSTRAINT "policies_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "policy_revisions" (
    "policy_id" UUID NOT NULL,
    "number" INTEGER NOT NULL,
    "rule" JSONB NOT NULL,
    "created_by" JSONB NOT NULL,
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "policy_revisions_pkey" PRIMARY KEY ("policy_id","number")
);

-- CreateTable
CREATE TABLE "policy_applications" (
    "id" UUID NOT NULL,
    "evaluator_id" UUID NOT NULL,
    "cursor" UUID,
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "finished_at" TIMESTAMPTZ(3),

    CONSTRAINT "policy_applications_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "executions" (
    "id" BIGSERIAL NOT NULL,
    "org_id" UUID NOT NULL,
    "external_id" TEXT NOT NULL,
    "agent_id" UUID NOT NULL,
    "agent_version_id" UUID,
    "version_inferred" BOOLEAN NOT NULL,
    "environment" TEXT,
    "outcome" TEXT NOT NULL,
    "tags" JSONB,
    "started_at" TIMESTAMPTZ(3),
    "received_at" TIMESTAMPTZ(3) NOT NULL,
    "latency_ms" DOUBLE PRECISION,
    "cost_usd" DECIMAL,
    "digest" BYTEA NOT NULL,
    "intake_id" BIGINT NOT NULL,

    CONSTRAINT "executions_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "execution_payloads" (
    "execution_id" BIGINT NOT NULL,
    "content" TEXT NOT NULL,

    CONSTRAINT "execution_payloads_pkey" PRIMARY KEY ("execution_id")
);

-- CreateTable
CREATE TABLE "intakes" (
    "id" BIGSERIAL NOT NULL,
    "org_id" UUID NOT NULL,
    "agent_id" UUID NOT NULL,
    "agent_version_id" UUID,
    "environment" TEXT,
    "executions" INTEGER NOT NULL,
    "received_at" TIMESTAMPTZ(3) NOT NULL,
    "lot_id" UUID,

    CONSTRAINT "intakes_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "lots" (
    "id" UUID NOT NULL,
    "org_id" UUID NOT NULL,
    "agent_id" UUID NOT NULL,
    "sweep_id" UUID NOT NULL,
    "last_received_at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "lots_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "lot_decisions" (
    "lot_id" UUID NOT NULL,
    "evaluator_id" UUID NOT NULL,
    "received_from" TIMESTAMPTZ(3) NOT NULL,
    "sampling_revision_id" UUID,
    "evaluator_version_id" UUID,
    "decided_at" TIMESTAMPTZ(3),

    CONSTRAINT "lot_decisions_pkey" PRIMARY KEY ("lot_id","evaluator_id")
);

-- CreateTable
CREATE TABLE "sweeps" (
    "id" UUID NOT NULL,
    "org_id" UUID NOT NULL,
    "agent_id" UUID,
    "tick" TIMESTAMPTZ(3),
    "requested_by" JSONB NOT NULL,
    "started_at" TIMESTAMPTZ(3) NOT NULL DEFAULT clock_timestamp(),
    "sampled_at" TIMESTAMPTZ(3),
    "done_at" TIMESTAMPTZ(3),
    "error" TEXT,

    CONSTRAINT "sweeps_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "evaluations" (
    "id" UUID NOT NULL,
    "org_id" UUID NOT NULL,
    "execution_id" BIGINT NOT NULL,
    "agent_id" UUID NOT NULL,
    "agent_version_id" UUID,
    "environment" TEXT,
    "received_at" TIMESTAMPTZ(3) NOT NULL,
    "evaluator_id" UUID NOT NULL,
    "evaluator_version_id" UUID NOT NULL,
    "provider_id" UUID,
    "entry_path" TEXT NOT NULL,
    "sampling_revision_id" UUID,
    "rate" DOUBLE PRECISION,
    "sample_value" DOUBLE PRECISION,
    "created_at" TIMESTAMPTZ(3) NOT NULL,
    "status" TEXT NOT NULL,
    "scores" JSONB,
    "has_unknowns" BOOLEAN NOT NULL DEFAULT false,
    "confidence" DOUBLE PRECISION,
    "answering_model" TEXT,
    "known_cost_usd" DECIMAL NOT NULL DEFAULT 0,
    "cost_is_unknown" BOOLEAN NOT NULL DEFAULT false,
    "attempts" INTEGER NOT NULL DEFAULT 0,
    "transient_failures" INTEGER NOT NULL DEFAULT 0,
    "invalid_replies" INTEGER NOT NULL DEFAULT 0,
    "not_before" TIMESTAMPTZ(3),
    "error_code" TEXT,
    "error_message" TEXT,
    "retried_by_sweeps" BOOLEAN NOT NULL DEFAULT false,
    "finished_at" TIMESTAMPTZ(3),
    "dismissal" JSONB,

    CONSTRAINT "evaluations_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "evaluation_texts" (
    "evaluation_id" UUID NOT NULL,
    "rationale" TEXT,
    "search_text" TEXT NOT NULL,

    CONSTRAINT "evaluation_texts_pkey" PRIMARY KEY ("evaluation_id")
);

-- CreateTable
CREATE TABLE "evaluation_prompts" (
    "evaluation_id" UUID NOT NULL,
    "content" TEXT NOT NULL,

    CONSTRAINT "evaluation_prompts_pkey" PRIMARY KEY ("evaluation_id")
);

-- CreateTable
CREATE TABLE "attempts" (
    "id" UUID NOT NULL,
    "evaluation_id" UUID NOT NULL,
    "provider_id" UUID NOT NULL,
    "started_at" TIMESTAMPTZ(3) NOT NULL,
    "cost_usd" DECIMAL,
    "record" TEXT NOT NULL,

    CONSTRAINT "attempts_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "leases" (
    "name" TEXT NOT NULL,
    "holder" UUID NOT NULL,
    "expires_at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "leases_pkey" PRIMARY KEY ("name")
);

-- CreateTable
CREATE TABLE "alerts" (
    "id" UUID NOT NULL,
    "org_id" UUID NOT NULL,
    "agent_id" UUID NOT NULL,
    "agent_version_id" UUID,
    "evaluator_id" UUID NOT NULL,
    "measure" TEXT NOT NULL,
    "action" TEXT NOT NULL,
    "policies" TEXT[],
    "breaches" INTEGER NOT NULL,
    "opened_at" TIMESTAMPTZ(3) NOT NULL,
    "last_breach_at" TIMESTAMPTZ(3) NOT NULL,
    "acknowledgement" JSONB,
    "resolution" JSONB,
    "resolved_at" TIMESTAMPTZ(3),

    CONSTRAINT "alerts_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "breaches" (
    "evaluation_id" UUID NOT NULL,
    "measure" TEXT NOT NULL,
    "action" TEXT NOT NULL,
    "policies" JSONB NOT NULL,
    "alert_id" UUID,
    "created_at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "breaches_pkey" PRIMARY KEY ("evaluation_id","measure","action")
);

-- CreateTable
CREATE TABLE "gate_decisions" (
    "id" UUID NOT NULL,
    "org_id" UUID NOT NULL,
    "agent" TEXT NOT NULL,
    "version" TEXT NOT NULL,
    "environment" TEXT NOT NULL,
    "purpose" TEXT NOT NULL,
    "verdict" TEXT NOT NULL,
    "reasons" JSONB NOT NULL,
    "facts" JSONB,
    "requested_by" JSONB NOT NULL,
    "created_at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "gate_decisions_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "promotions" (
    "id" BIGSERIAL NOT NULL,
    "agent_id" UUID NOT NULL,
    "agent_version_id" UUID NOT NULL,
    "environment_id" UUID NOT NULL,
    "kind" TEXT NOT NULL,
    "decision_id" UUID,
    "reason" TEXT,
    "open_blocks" JSONB NOT NULL,
    "moved_by" JSONB NOT NULL,
    "created_at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "promotions_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE UNIQUE INDEX "users_email_key" ON "users"("email");

-- CreateIndex
CREATE INDEX "memberships_user_id_idx" ON "memberships"("user_id");

-- CreateIndex
CREATE UNIQUE INDEX "sessions_token_hash_key" ON "sessions"("token_hash");

-- CreateIndex
CREATE INDEX "sessions_user_id_idx" ON "sessions"("user_id");

-- CreateIndex
CREATE UNIQUE INDEX "account_links_token_hash_key" ON "account_links"("token_hash");

-- CreateIndex
CREATE UNIQUE INDEX "api_keys_key_hash_key" ON "api_keys"("key_hash");

-- CreateIndex
CREATE INDEX "api_keys_org_id_idx" ON "api_keys"("org_id");

-- CreateIndex
CREATE INDEX "audit_entries_org_id_id_idx" ON "audit_entries"("org_id", "id");

-- CreateIndex
CREATE INDEX "audit_entries_org_id_subject_kind_subject_id_idx" ON "audit_entries"("org_id", "subject_kind", "subject", "id");

-- CreateIndex
CREATE UNIQUE INDEX "providers_org_id_name_key" ON "providers"("org_id", "name");

-- CreateIndex
CREATE UNIQUE INDEX "environments_org_id_name_key" ON "environments"("org_id", "name");

-- CreateIndex
CREATE UNIQUE INDEX "agents_org_id_name_key" ON "agents"("org_id", "name");

-- CreateIndex
CREATE UNIQUE INDEX "agent_versions_agent_id_name_key" ON "agent_versions"("agent_id", "name");

-- CreateIndex
CREATE UNIQUE INDEX "evaluators_current_version_id_key" ON "evaluators"("current_version_id");

-- CreateIndex
CREATE UNIQUE INDEX "evaluators_sampling_revision_id_key" ON "evaluators"("sampling_revision_id");

-- CreateIndex
CREATE UNIQUE INDEX "evaluators_org_id_name_key" ON "evaluators"("org_id", "name");

-- CreateIndex
CREATE UNIQUE INDEX "evaluator_versions_evaluator_id_number_key" ON "evaluator_versions"("evaluator_id", "number");

-- CreateIndex
CREATE UNIQUE INDEX "evaluator_versions_evaluator_id_digest_key" ON "evaluator_versions"("evaluator_id", "digest");

-- CreateIndex
CREATE INDEX "evaluator_approvals_version_id_idx" ON "evaluator_approvals"("version_id");

-- CreateIndex
CREATE UNIQUE INDEX "sampling_revisions_evaluator_id_number_key" ON "sampling_revisions"("evaluator_id", "number");

-- CreateIndex
CREATE UNIQUE INDEX "policies_org_id_name_key" ON "policies"("org_id", "name");

-- CreateIndex
CREATE INDEX "policy_applications_evaluator_id_finished_at_idx" ON "policy_applications"("evaluator_id", "finished_at");

-- CreateIndex
CREATE INDEX "executions_org_id_id_idx" ON "executions"("org_id", "id");

-- CreateIndex
CREATE INDEX "executions_agent_id_id_idx" ON "executions"("agent_id", "id");

-- CreateIndex
CREATE INDEX "executions_intake_id_idx" ON "executions"("intake_id");

-- CreateIndex
CREATE UNIQUE INDEX "executions_org_id_external_id_key" ON "executions"("org_id", "external_id");

-- CreateIndex
CREATE INDEX "intakes_lot_id_idx" ON "intakes"("lot_id");

-- CreateIndex
CREATE INDEX "intakes_agent_id_received_at_idx" ON "intakes"("agent_id", "received_at");

-- CreateIndex
CREATE INDEX "lots_org_id_last_received_at_idx" ON "lots"("org_id", "last_received_at");

-- CreateIndex
CREATE INDEX "sweeps_org_id_id_idx" ON "sweeps"("org_id", "id");

-- CreateIndex
CREATE UNIQUE INDEX "sweeps_org_id_tick_key" ON "sweeps"("org_id", "tick");

-- CreateIndex
CREATE INDEX "evaluations_org_id_id_idx" ON "evaluations"("org_id", "id");

-- CreateIndex
CREATE INDEX "evaluations_agent_id_id_idx" ON "evaluations"("agent_id", "id");

-- CreateIndex
CREATE INDEX "evaluations_evaluator_id_id_idx" ON "evaluations"("evaluator_id", "id");

-- CreateIndex
CREATE INDEX "evaluations_evidence_idx" ON "evaluations"("agent_id", "evaluator_version_id", "agent_version_id", "received_at");

-- CreateIndex
CREATE UNIQUE INDEX "evaluations_execution_id_evaluator_version_id_key" ON "evaluations"("execution_id", "evaluator_version_id");

-- CreateIndex
CREATE INDEX "attempts_evaluation_id_idx" ON "attempts"("evaluation_id");

-- CreateIndex
CREATE INDEX "attempts_provider_id_started_at_idx" ON "attempts"("provider_id", "started_at");

-- CreateIndex
CREATE INDEX "alerts_org_id_id_idx" ON "alerts"("org_id", "id");

-- CreateIndex
CREATE INDEX "alerts_agent_id_id_idx" ON "alerts"("agent_id", "id");

-- CreateIndex
CREATE INDEX "breaches_alert_id_idx" ON "breaches"("alert_id");

-- CreateIndex
CREATE INDEX "gate_decisions_org_id_id_idx" ON "gate_decisions"("org_id", "id");

-- CreateIndex
CREATE INDEX "gate_decisions_org_id_agent_id_idx" ON "gate_decisions"("org_id", "agent", "id");

-- CreateIndex
CREATE INDEX "promotions_agent_id_environment_id_id_idx" ON "promotions"("agent_id", "environment_id", "id");

-- AddForeignKey
ALTER TABLE "memberships" ADD CONSTRAINT "memberships_org_id_fkey" FOREIGN KEY ("org_id") REFERENCES "organizations"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "memberships" ADD CONSTRAINT "memberships_user_id_fkey" FOREIGN KEY ("user_id") REFERENCES "users"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "sessions" ADD CONSTRAINT "sessions_user_id_fkey" FOREIGN KEY ("user_id") REFERENCES "users"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "account_links" ADD CONSTRAINT "account_links_org_id_fkey" FOREIGN KEY ("org_id") REFERENCES "organizations"("id") ON DELETE SET NULL ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "api_keys" ADD CONSTRAINT "api_keys_org_id_fkey" FOREIGN KEY ("org_id") REFERENCES "organizations"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "audit_entries" ADD CONSTRAINT "audit_entries_org_id_fkey" FOREIGN KEY ("org_id") REFERENCES "organizations"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "providers" ADD CONSTRAINT "providers_org_id_fkey" FOREIGN KEY ("org_id") REFERENCES "organizations"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "environments" ADD CONSTRAINT "environments_org_id_fkey" FOREIGN KEY ("org_id") REFERENCES "organizations"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "agents" ADD CONSTRAINT "agents_org_id_fkey" FOREIGN KEY ("org_id") REFERENCES "organizations"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "agent_versions" ADD CONSTRAINT "agent_versions_agent_id_fkey" FOREIGN KEY ("agent_id") REFERENCES "agents"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "evaluators" ADD CONSTRAINT "evaluators_org_id_fkey" FOREIGN KEY ("org_id") REFERENCES "organizations"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "evaluators" ADD CONSTRAINT "evaluators_current_version_id_fkey" FOREIGN KEY ("current_version_id") REFERENCES "evaluator_versions"("id") ON DELETE SET NULL ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "evaluators" ADD CONSTRAINT "evaluators_sampling_revision_id_fkey" FOREIGN KEY ("sampling_revision_id") REFERENCES "sampling_revisions"("id") ON DELETE SET NULL ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "evaluator_versions" ADD CONSTRAINT "evaluator_versions_evaluator_id_fkey" FOREIGN KEY ("evaluator_id") REFERENCES "evaluators"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "evaluator_versions" ADD CONSTRAINT "evaluator_versions_provider_id_fkey" FOREIGN KEY ("provider_id") REFERENCES "providers"("id") ON DELETE SET NULL ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "evaluator_approvals" ADD CONSTRAINT "evaluator_approvals_version_id_fkey" FOREIGN KEY ("version_id") REFERENCES "evaluator_versions"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "sampling_revisions" ADD CONSTRAINT "sampling_revisions_evaluator_id_fkey" FOREIGN KEY ("evaluator_id") REFERENCES "evaluators"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "policies" ADD CONSTRAINT "policies_org_id_fkey" FOREIGN KEY ("org_id") REFERENCES "organizations"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "policies" ADD CONSTRAINT "policies_evaluator_id_fkey" FOREIGN KEY ("evaluator_id") REFERENCES "evaluators"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "policy_revisions" ADD CONSTRAINT "policy_revisions_policy_id_fkey" FOREIGN KEY ("policy_id") REFERENCES "policies"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "policy_applications" ADD CONSTRAINT "policy_applications_evaluator_id_fkey" FOREIGN KEY ("evaluator_id") REFERENCES "evaluators"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "lot_decisions" ADD CONSTRAINT "lot_decisions_lot_id_fkey" FOREIGN KEY ("lot_id") REFERENCES "lots"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "lot_decisions" ADD CONSTRAINT "lot_decisions_evaluator_id_fkey" FOREIGN KEY ("evaluator_id") REFERENCES "evaluators"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "lot_decisions" ADD CONSTRAINT "lot_decisions_sampling_revision_id_fkey" FOREIGN KEY ("sampling_revision_id") REFERENCES "sampling_revisions"("id") ON DELETE SET NULL ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "lot_decisions" ADD CONSTRAINT "lot_decisions_evaluator_version_id_fkey" FOREIGN KEY ("evaluator_version_id") REFERENCES "evaluator_versions"("id") ON DELETE SET NULL ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "sweeps" ADD CONSTRAINT "sweeps_org_id_fkey" FOREIGN KEY ("org_id") REFERENCES "organizations"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "sweeps" ADD CONSTRAINT "sweeps_agent_id_fkey" FOREIGN KEY ("agent_id") REFERENCES "agents"("id") ON DELETE SET NULL ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "alerts" ADD CONSTRAINT "alerts_agent_id_fkey" FOREIGN KEY ("agent_id") REFERENCES "agents"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "alerts" ADD CONSTRAINT "alerts_agent_version_id_fkey" FOREIGN KEY ("agent_version_id") REFERENCES "agent_versions"("id") ON DELETE SET NULL ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "alerts" ADD CONSTRAINT "alerts_evaluator_id_fkey" FOREIGN KEY ("evaluator_id") REFERENCES "evaluators"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "promotions" ADD CONSTRAINT "promotions_agent_id_fkey" FOREIGN KEY ("agent_id") REFERENCES "agents"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "promotions" ADD CONSTRAINT "promotions_agent_version_id_fkey" FOREIGN KEY ("agent_version_id") REFERENCES "agent_versions"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "promotions" ADD CONSTRAINT "promotions_environment_id_fkey" FOREIGN KEY ("environment_id") REFERENCES "environments"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "promotions" ADD CONSTRAINT "promotions_decision_id_fkey" FOREIGN KEY ("decision_id") REFERENCES "gate_decisions"("id") ON DELETE SET NULL ON UPDATE CASCADE;

-- What follows is written by hand: schema.prisma can't describe it.

CREATE EXTENSION IF NOT EXISTS pg_trgm;
CREATE INDEX "evaluation_texts_search_idx" ON "evaluation_texts" USING gin ("search_text" gin_trgm_ops);

-- Work that waits is a sliver of each table, so the gate and the worker read it from small indexes.
CREATE INDEX "intakes_outbox_idx" ON "intakes" ("org_id", "agent_id", "id") WHERE "lot_id" IS NULL;
CREATE INDEX "lot_decisions_waiting_idx" ON "lot_decisions" ("evaluator_id", "lot_id") WHERE "decided_at" IS NULL;
CREATE INDEX "sweeps_waiting_idx" ON "sweeps" ("id") WHERE "sampled_at" IS NULL AND "error" IS NULL;
CREATE INDEX "evaluations_line_idx" ON "evaluations" ("provider_id", ("entry_path" <> 'always'), "id") WHERE "status" = 'queued';
CREATE INDEX "evaluations_queued_idx" ON "evaluations" ("org_id", "agent_id", "received_at") WHERE "status" = 'queued';
CREATE INDEX "evaluations_unjudged_idx" ON "evaluations" ("org_id", "agent_id", "evaluator_version_id") WHERE "has_unknowns" AND "dismissal" IS NULL;

-- Breaches of one kind join one open alert.
CREATE UNIQUE INDEX "alerts_open_key" ON "alerts" ("agent_id", "agent_version_id", "evaluator_id", "measure", "action") NULLS NOT DISTINCT WHERE "resolved_at" IS NULL;

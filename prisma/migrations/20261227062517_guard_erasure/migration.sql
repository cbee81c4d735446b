-- Only erasure and retention set these marks, and nothing takes them off.
CALL allow_change('executions', '{erased_at, erasure_cause}', 'is_erasing() AND OLD.erased_at IS NULL');
CALL guard_table('executions');
CALL allow_change('evaluation_texts', '{erased_at, erasure_cause}', 'is_erasing() AND OLD.erased_at IS NULL');
CALL guard_table('evaluation_texts');

CREATE INDEX "executions_unerased_idx" ON "executions" ("org_id", "received_at") WHERE "erased_at" IS NULL;
CREATE INDEX "evaluations_baseline_idx" ON "evaluations" ("baseline_execution_id") WHERE "baseline_execution_id" IS NOT NULL;

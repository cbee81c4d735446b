-- Evidence is appended. These triggers allow the changes that Crivo makes and refuse every other. None fires on an
-- insert, and an allowed change costs only its condition.

CREATE FUNCTION refuse_edit() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  RAISE EXCEPTION 'evidence is append-only: % on % is refused%', TG_OP, TG_TABLE_NAME, coalesce(' (' || TG_ARGV[0] || ')', '')
    USING ERRCODE = 'CR001', TABLE = TG_TABLE_NAME;
END $$;

-- True in the transactions of erasure and retention.
CREATE FUNCTION is_erasing() RETURNS boolean LANGUAGE sql STABLE AS $$
  SELECT coalesce(current_setting('crivo.erasing', true) = 'on', false)
$$;

-- Refuses whatever no allow_change or allow_delete has allowed. Call it again after adding a column.
CREATE PROCEDURE guard_table(guarded regclass) LANGUAGE plpgsql AS $$
DECLARE
  frozen text := (
    SELECT string_agg(quote_ident(attname), ', ' ORDER BY attnum) FROM pg_attribute
    WHERE attrelid = guarded AND attnum > 0 AND NOT attisdropped AND NOT EXISTS (
      SELECT FROM pg_trigger WHERE tgrelid = guarded AND starts_with(tgname, 'allow_change_') AND attnum = ANY(tgattr)
    )
  );
  allows_delete boolean := EXISTS (SELECT FROM pg_trigger WHERE tgrelid = guarded AND tgname = 'allow_delete');
BEGIN
  EXECUTE format(
    'CREATE OR REPLACE TRIGGER guard BEFORE UPDATE OF %s OR TRUNCATE %s ON %s FOR EACH STATEMENT EXECUTE FUNCTION refuse_edit()',
    frozen, CASE WHEN allows_delete THEN '' ELSE 'OR DELETE' END, guarded);
END $$;

-- Lets these columns change in a row that meets the condition, which may name OLD and NEW. It replaces an earlier rule
-- with the same first column. Call guard_table afterwards.
CREATE PROCEDURE allow_change(guarded regclass, columns text[], condition text) LANGUAGE plpgsql AS $$
BEGIN
  EXECUTE format(
    'CREATE OR REPLACE TRIGGER %I AFTER UPDATE OF %s ON %s FOR EACH ROW WHEN ((%s) AND (%s) IS NOT TRUE) EXECUTE FUNCTION refuse_edit(%L)',
    'allow_change_' || columns[1], (SELECT string_agg(quote_ident(name), ', ') FROM unnest(columns) name), guarded,
    (SELECT string_agg(format('OLD.%1$I IS DISTINCT FROM NEW.%1$I', name), ' OR ') FROM unnest(columns) name), condition,
    array_to_string(columns, ', '));
END $$;

-- Lets a row that meets the condition be deleted. Call guard_table afterwards.
CREATE PROCEDURE allow_delete(guarded regclass, condition text) LANGUAGE plpgsql AS $$
BEGIN
  EXECUTE format(
    'CREATE OR REPLACE TRIGGER allow_delete AFTER DELETE ON %s FOR EACH ROW WHEN ((%s) IS NOT TRUE) EXECUTE FUNCTION refuse_edit()',
    guarded, condition);
END $$;

-- Both are STABLE, so they see the row as it was before the statement that also changes it.
CREATE FUNCTION is_queued(evaluation uuid) RETURNS boolean LANGUAGE plpgsql STABLE AS $$
BEGIN
  RETURN EXISTS (SELECT FROM evaluations WHERE id = evaluation AND status = 'queued');
END $$;

CREATE FUNCTION is_no_run(org uuid, trace text) RETURNS boolean LANGUAGE plpgsql STABLE AS $$
BEGIN
  RETURN EXISTS (SELECT FROM traces WHERE org_id = org AND trace_id = trace AND revision = 0);
END $$;

-- Executions, and how they were sampled.
CALL allow_change('executions', '{superseded, intake_id}', 'NOT OLD.superseded AND NEW.superseded AND NEW.intake_id IS NULL');
CALL allow_change('intakes', '{lot_id}', 'OLD.lot_id IS NULL');
CALL allow_change('intakes', '{executions}', 'NEW.executions < OLD.executions');
CALL allow_change('lot_decisions', '{decided_at, sampling_revision_id, evaluator_version_id}', 'OLD.decided_at IS NULL');
CALL allow_delete('lot_decisions', 'OLD.decided_at IS NULL');
CALL allow_change('sweeps', '{sampled_at, error}', 'OLD.sampled_at IS NULL');
CALL allow_change('sweeps', '{done_at}', 'NEW.done_at IS NOT NULL');
CALL allow_change('backfills', '{cursor, decided, selected, sampled_at, error}', 'OLD.sampled_at IS NULL');

-- Judgments. An error or an abstention can go back in line; a score is never redone.
CALL allow_change('evaluations',
  '{status, scores, has_unknowns, confidence, finished_at, error_code, transient_failures, invalid_replies, not_before}',
  $$OLD.status = 'queued' OR (OLD.status <> 'scored' AND NEW.status = 'queued')$$);
CALL allow_change('evaluations', '{error_message}',
  $$OLD.status = 'queued' OR (OLD.status <> 'scored' AND NEW.status = 'queued') OR is_erasing()$$);
CALL allow_change('evaluations', '{answering_model, order_winners}', $$OLD.status = 'queued'$$);
CALL allow_change('evaluations', '{retried_by_sweeps}', $$OLD.status = 'queued' OR NOT NEW.retried_by_sweeps$$);
CALL allow_change('evaluations', '{attempts, known_cost_usd, cost_is_unknown}',
  'NEW.attempts = OLD.attempts + 1 AND NEW.known_cost_usd >= OLD.known_cost_usd AND NEW.cost_is_unknown >= OLD.cost_is_unknown');
CALL allow_change('evaluations', '{entry_path, sampling_revision_id, rate, sample_value}',
  $$OLD.entry_path IN ('manual', 'signal') AND NEW.entry_path IN ('always', 'sampled')$$);
CALL allow_change('evaluations', '{superseded}', 'NEW.superseded');
CALL allow_change('evaluations', '{dismissal}',
  $$(OLD.dismissal IS NULL AND OLD.has_unknowns) OR (NEW.dismissal IS NULL AND NEW.status = 'queued')$$);
CALL allow_change('evaluations', '{label_scores, labelled}',
  $$NEW.status <> 'scored' OR NEW.has_unknowns OR (NEW.label_scores IS NULL AND NOT NEW.labelled)$$);
CALL allow_change('evaluation_texts', '{rationale, search_text}', 'is_erasing() OR is_queued(OLD.evaluation_id)');

-- What is made of judgments.
CALL allow_change('alerts', '{breaches, last_breach_at, policies, models}',
  'OLD.resolved_at IS NULL AND NEW.breaches >= OLD.breaches AND NEW.policies @> OLD.policies AND NEW.models @> OLD.models');
CALL allow_change('alerts', '{acknowledgement}', 'OLD.resolved_at IS NULL AND OLD.acknowledgement IS NULL');
CALL allow_change('alerts', '{resolved_at, resolution}',
  'OLD.resolved_at IS NULL AND NEW.resolved_at IS NOT NULL AND NEW.resolution IS NOT NULL');
CALL allow_change('change_requests', '{status, closure, self_approved, backers}', $$OLD.status = 'pending'$$);
CALL allow_change('rollouts', '{status, step, stop, promotion_decision_id, ended_at}', $$OLD.status = 'running' AND NEW.step >= OLD.step$$);
CALL allow_change('rollout_steps', '{ended_at, ended_by, evidence}', 'OLD.ended_at IS NULL');

-- What is judged, and on what.
CALL allow_change('agent_versions', '{manifest}', 'OLD.manifest IS NULL');
CALL allow_change('dataset_cases', '{until_version}', 'OLD.until_version IS NULL');
CALL allow_change('experiments', '{cancellation}', 'OLD.cancellation IS NULL');
CALL allow_change('experiment_runs', '{execution_id, digest, outline}', 'OLD.execution_id IS NULL');

-- Content, which erasure and retention remove.
CALL allow_change('executions', '{tags}', 'is_erasing()');
CALL allow_change('execution_payloads', '{content}', 'is_erasing()');
CALL allow_delete('execution_payloads', 'is_erasing()');
CALL allow_change('trace_parts', '{content}', 'is_erasing()');
CALL allow_delete('trace_parts', 'is_erasing() OR is_no_run(OLD.org_id, OLD.trace_id)');
CALL allow_change('evaluation_prompts', '{content}', 'is_erasing()');
CALL allow_delete('evaluation_prompts', 'is_erasing()');
CALL allow_change('attempts', '{record}', 'is_erasing()');
CALL allow_change('labels', '{rationale}', 'is_erasing()');
CALL allow_change('disputes', '{reason}', 'is_erasing()');
CALL allow_change('guidelines', '{text}', 'is_erasing()');
CALL allow_change('episodes', '{rationale, input, output, vector}', 'is_erasing()');
CALL allow_change('dataset_cases', '{content, summary, search_text}', 'is_erasing()');

DO $$
DECLARE guarded regclass;
BEGIN
  FOREACH guarded IN ARRAY '{
    audit_entries, gate_decisions, promotions, change_requests, agent_versions,
    executions, execution_payloads, trace_parts, intakes, lots, lot_decisions, sweeps, backfills, backfilled_intakes,
    evaluations, evaluation_texts, evaluation_prompts, attempts, answering_models, breaches, alerts,
    evaluator_versions, evaluator_approvals, sampling_revisions, policy_revisions,
    labels, disputes, memories, guidelines, episodes, memory_episodes,
    dataset_versions, dataset_cases, holdout_uses, experiments, experiment_runs, rollouts, rollout_steps
  }'::regclass[] LOOP
    CALL guard_table(guarded);
  END LOOP;
END $$;

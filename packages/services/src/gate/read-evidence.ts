import { ENOUGH, scoreCountLimit } from "@crivo/core/gate/count-limit";
import type { GateSettings } from "@crivo/core/gate/environment";
import type { Evidence } from "@crivo/core/gate/facts";
import { withoutQuotes } from "@crivo/core/privacy/without-quotes";
import { intakesAwaitingBackfill } from "../backfills/undecided-intakes.ts";
import type { Transaction } from "../database/connect.ts";
import { allOf, queryOne, sql } from "../database/sql.ts";
import { IS_TRAFFIC } from "../evaluations/traffic.ts";
import { testedScore } from "../labels/label-scores.ts";

export type EvidenceQuestion = {
  orgId: string;
  agentId: string;
  agentVersionId: string;
  evaluatorId: string;
  evaluatorVersionId: string;
  measure: string;
  environments: string[] | null;
  since: Date;
  cutoff: Date | null;
  settings: GateSettings;
  /** The length of the policy's window, which the count of scores must be able to reach. */
  windowLength?: number;
};

export const NO_EVIDENCE: Evidence = {
  scores: 0,
  awaiting_spans: 0,
  awaiting_sweep: 0,
  awaiting_judgment: 0,
  being_applied: false,
  unjudged_always: 0,
  unjudged_sampled: 0,
  unjudged_cause: null,
  sampled: 0,
};

/**
 * One statement, and so one snapshot: an execution that moves from the outbox to a lot, to the queue and to a result
 * while the gate reads is seen in exactly one of those places.
 */
export async function readEvidence(tx: Transaction, question: EvidenceQuestion): Promise<Evidence> {
  const { orgId, agentId, agentVersionId, evaluatorId, measure, environments, cutoff, settings } = question;
  const ofAgent = sql`org_id = ${orgId}::uuid AND agent_id = ${agentId}::uuid`;
  const byEvaluator = sql`${ofAgent} AND evaluator_version_id = ${question.evaluatorVersionId}::uuid AND ${IS_TRAFFIC}`;
  const couldBind = allOf(
    sql`(agent_version_id = ${agentVersionId}::uuid OR agent_version_id IS NULL)`,
    cutoff && sql`received_at <= ${cutoff}::timestamptz`,
  );
  const counts = allOf(
    sql`received_at >= ${question.since}::timestamptz`,
    environments && sql`environment = ANY(${environments}::text[])`,
  );
  const sampledPerUnjudged = settings.max_unjudged_share > 0 ? 1 / settings.max_unjudged_share : 1;

  const evidence = await queryOne<Evidence>(
    tx,
    sql`
      WITH unjudged AS (
        SELECT count(*) FILTER (WHERE entry_path = 'always')::int AS unjudged_always,
               count(*) FILTER (WHERE entry_path = 'sampled')::int AS unjudged_sampled,
               substr(max((id::text || error_code || ' ' || error_message) COLLATE "C"), 37) AS unjudged_cause
        FROM evaluations e
        WHERE has_unknowns AND dismissal IS NULL AND ${testedScore(measure)} IS NULL AND ${allOf(byEvaluator, couldBind, counts)}
      )
      SELECT unjudged.*,
        (SELECT count(*)::int FROM (
          SELECT FROM evaluations
          WHERE agent_version_id = ${agentVersionId}::uuid AND scores ->> ${measure}::text IS NOT NULL AND ${allOf(byEvaluator, counts)}
          LIMIT ${Math.max(scoreCountLimit(settings), question.windowLength ?? 0)}
        ) counted) AS scores,
        (SELECT count(*)::int FROM (
          SELECT FROM evaluations WHERE entry_path = 'sampled' AND ${allOf(byEvaluator, couldBind, counts)}
          LIMIT (SELECT ${ENOUGH}::int + least(ceil(unjudged_sampled * ${sampledPerUnjudged}::float8), 1e9)::bigint FROM unjudged)
        ) counted) AS sampled,
        (SELECT count(*)::int FROM traces, agents agent, agent_versions version
         WHERE traces.org_id = ${orgId}::uuid AND due_at IS NOT NULL AND is_run
           AND agent.id = ${agentId}::uuid AND agent.name = ANY(traces.agents)
           AND version.id = ${agentVersionId}::uuid AND (version.name = ANY(traces.versions) OR traces.versions = '{}')
           AND ${allOf(cutoff && sql`traces.received_at <= ${cutoff}::timestamptz`)}) AS awaiting_spans,
        (SELECT coalesce(sum(executions), 0)::int FROM (
          SELECT executions FROM intakes WHERE lot_id IS NULL AND ${allOf(ofAgent, couldBind)}
          UNION ALL
          SELECT executions FROM lot_decisions JOIN intakes USING (lot_id)
          WHERE decided_at IS NULL AND evaluator_id = ${evaluatorId}::uuid AND received_at >= received_from AND ${allOf(ofAgent, couldBind)}
          UNION ALL
          SELECT executions FROM (${intakesAwaitingBackfill(question.evaluatorVersionId)}) unreached
          WHERE lot_id IS NOT NULL AND ${allOf(ofAgent, couldBind)}
        ) waiting) AS awaiting_sweep,
        (SELECT count(*)::int FROM evaluations WHERE status = 'queued' AND ${allOf(byEvaluator, couldBind)}) AS awaiting_judgment,
        EXISTS (SELECT FROM policy_applications WHERE evaluator_id = ${evaluatorId}::uuid AND finished_at IS NULL) AS being_applied
      FROM unjudged`,
  );
  // A decision is kept for ever, so it takes the latest error without anything that might quote an execution.
  const [code = "", ...words] = evidence.unjudged_cause?.split(" ") ?? [];
  return { ...evidence, unjudged_cause: evidence.unjudged_cause && withoutQuotes({ code, message: words.join(" ") }) };
}

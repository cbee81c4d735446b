import type { Unit } from "@crivo/core/evaluators/unit";
import { ENOUGH, scoreCountLimit } from "@crivo/core/gate/count-limit";
import type { GateSettings } from "@crivo/core/gate/environment";
import { type Evidence, evidenceSchema } from "@crivo/core/gate/facts";
import { feedbackFactsSchema } from "@crivo/core/gate/feedback";
import { withoutQuotes } from "@crivo/core/privacy/without-quotes";
import { z } from "zod";
import type { Transaction } from "#platform/database/connect";
import { allOf, queryRow, type Sql, sql } from "#platform/database/sql";
import { isEvidence } from "#records/environments/read-environments";
import { IS_CHOSEN, IS_TRAFFIC } from "#records/evaluations/traffic";
import type { Lineage } from "#records/evaluators/approved-versions";
import { testedScore } from "#records/labels/label-scores";
import { batchesAwaitingSweep } from "#records/sampling/decisions";
import { missedBatches } from "#records/sampling/missed-batches";
import { batchesAwaitingBackfill } from "#records/sampling/undecided-batches";
import { runOfEvaluation } from "#records/subjects/step-counts";
import { countAwaitedConversations } from "./awaited-conversations.ts";
import { feedbackFactsOf } from "./read-feedback.ts";
import { couldBind, failedRuns, LACKS_SCORE, needsAccount, untestedRuns } from "./unaccounted-runs.ts";

export type EvidenceQuestion = {
  orgId: string;
  agentId: string;
  agentVersionId: string;
  evaluatorId: string;
  evaluatorVersionId: string;
  unit: Unit;
  lineage: Lineage;
  measure: string;
  environments: string[] | null;
  since: Date;
  cutoff: Date | null;
  /** Conversations that opened after this don't hold the gate, though their turns came before the cutoff. */
  openBy?: Date | null;
  settings: GateSettings;
  /** The length of the policy's window, which the count of scores must be able to reach. */
  windowLength?: number;
  /** A risk policy's bounds count the version's own unjudged runs, so only those without a version need an account. */
  isBounded?: boolean;
  /** Of a feedback evaluator: the time of the question. What was due by then and has not come is unjudged. */
  feedbackDueBy?: Date;
  /** Set where `cutoff` is earlier than the sweep's, to leave out the runs whose feedback was not due at this one. */
  sweepCutoff?: Date;
};

export const NO_EVIDENCE: Evidence = {
  scores: 0,
  awaiting_spans: 0,
  awaiting_conversations: 0,
  awaiting_sweep: 0,
  awaiting_judgment: 0,
  being_applied: false,
  never_sampled: 0,
  untested: 0,
  retrying: 0,
  dismissed: 0,
  unjudged_always: 0,
  unjudged_sampled: 0,
  unjudged_cause: null,
  sampled: 0,
};

/** Without the defaults that old decisions need, which would read a missing column as a count of zero. */
const evidenceRow = evidenceSchema.required().extend({
  feedback: feedbackFactsSchema.nullable(),
  never_sampled: z.int(),
  untested: z.int(),
  retrying: z.int(),
  dismissed: z.int(),
  unjudged_cause: z.string().nullable(),
});

/**
 * A condition on `evaluations e`: the current version's sample of the agent's version, which is the evidence. It ends
 * at the cutoff, as the unjudged runs do, or an early sweep would count the good runs and not the failed ones.
 */
export function isInSample(question: Omit<EvidenceQuestion, "lineage" | "unit">): Sql {
  const { agentId, agentVersionId, evaluatorVersionId, cutoff } = question;
  return sql`agent_id = ${agentId}::uuid AND evaluator_version_id = ${evaluatorVersionId}::uuid
    AND agent_version_id = ${agentVersionId}::uuid AND ${IS_TRAFFIC}
    AND ${allOf(isEvidence(question), cutoff && sql`received_at <= ${cutoff}::timestamptz`)}`;
}

/** The scores that count as evidence, up to the limit that the gate counts to, as a table. The steps of a run count once. */
export function storedScores(question: Omit<EvidenceQuestion, "lineage">): Sql {
  const isScored = sql`${isInSample(question)} AND ${testedScore(question.measure)} IS NOT NULL`;
  return sql`(
    ${runsWhere(question.unit, isScored)} LIMIT ${Math.max(scoreCountLimit(question.settings), question.windowLength ?? 0)}
  ) counted`;
}

/** A row for each of `evaluations e` that meets `where`, or for each run of such steps. In the index's order, a limit ends it early. */
function runsWhere(unit: Unit, where: Sql): Sql {
  return unit === "step"
    ? sql`SELECT DISTINCT received_at, ${runOfEvaluation(unit)} FROM evaluations e WHERE ${where} ORDER BY received_at DESC`
    : sql`SELECT FROM evaluations e WHERE ${where}`;
}

/**
 * One statement, and so one snapshot: an execution that moves from the outbox to a sweep batch, to the queue and to a result
 * while the gate reads is seen in exactly one of those places.
 */
export async function readEvidence(tx: Transaction, question: EvidenceQuestion): Promise<Evidence> {
  const { orgId, agentId, agentVersionId, evaluatorId, evaluatorVersionId, lineage, cutoff, settings, feedbackDueBy } =
    question;
  const byAnyVersion = sql`evaluator_version_id = ANY(${lineage.all}::uuid[])`;
  const [binds, counts] = [couldBind(question), isEvidence(question)];
  const sampledPerUnjudged = settings.max_unjudged_share > 0 ? 1 / settings.max_unjudged_share : 1;
  const isFirstToSample =
    lineage.all.length > 1 &&
    sql`NOT EXISTS (SELECT FROM evaluations WHERE execution_id = e.execution_id AND ${byAnyVersion} AND entry_path = 'sampled' AND NOT superseded AND id < e.id)`;

  const { feedback, ...evidence } = await queryRow(tx, evidenceRow)`
    WITH unjudged AS (
      SELECT count(*) FILTER (WHERE account = 'retrying')::int AS retrying,
             count(*) FILTER (WHERE account = 'unjudged_always')::int AS unjudged_always,
             count(DISTINCT ${runOfEvaluation(question.unit)}) FILTER (WHERE account = 'unjudged_sampled')::int AS unjudged_sampled,
             count(*) FILTER (WHERE account = 'dismissed')::int AS dismissed,
             substr(max(cause) FILTER (WHERE ${LACKS_SCORE}), 37) AS unjudged_cause
      FROM (${failedRuns(question)}) e
    ), unreached AS MATERIALIZED (${batchesAwaitingBackfill(evaluatorVersionId)})
    SELECT unjudged.*, (SELECT count(*)::int FROM ${storedScores(question)}) AS scores,
      (SELECT count(*)::int FROM (
        ${runsWhere(question.unit, sql`entry_path = 'sampled' AND NOT superseded AND ${allOf(byAnyVersion, needsAccount(question), isFirstToSample)}`)}
        LIMIT (SELECT ${ENOUGH}::int + least(ceil(unjudged_sampled * ${sampledPerUnjudged}::float8), 1e9)::bigint FROM unjudged)
      ) counted) AS sampled,
      (SELECT count(*)::int FROM (${untestedRuns(question, ENOUGH)}) runs) AS untested,
      (SELECT coalesce(sum(executions), 0)::int FROM (${missedBatches(question, allOf(binds, counts))}) missed
       WHERE id NOT IN (SELECT id FROM unreached)) AS never_sampled,
      (SELECT count(*)::int FROM traces, agents agent, agent_versions version
       WHERE traces.org_id = ${orgId}::uuid AND due_at IS NOT NULL AND is_run
         AND agent.id = ${agentId}::uuid AND agent.name = ANY(traces.agents)
         AND version.id = ${agentVersionId}::uuid AND (version.name = ANY(traces.versions) OR traces.versions = '{}')
         AND ${allOf(cutoff && sql`traces.received_at <= ${cutoff}::timestamptz`)})
      + (SELECT coalesce(sum(greatest(traces - done, 1)), 0)::int FROM rereads, agents agent
         WHERE rereads.org_id = ${orgId}::uuid AND finished_at IS NULL AND agent.id = ${agentId}::uuid
           AND (rereads.agents = '{}' OR agent.name = ANY(rereads.agents))) AS awaiting_spans,
      ${question.unit === "conversation" ? countAwaitedConversations(question) : sql`0`} AS awaiting_conversations,
      (SELECT coalesce(sum(executions), 0)::int FROM (
        ${batchesAwaitingSweep(sql`${evaluatorId}::uuid`, binds)} UNION SELECT id, executions FROM unreached WHERE ${binds}
      ) waiting) AS awaiting_sweep,
      (SELECT count(*)::int FROM evaluations WHERE status = 'queued' AND ${allOf(byAnyVersion, IS_CHOSEN, binds, feedbackDueBy && sql`false`)}) AS awaiting_judgment,
      ${feedbackDueBy ? feedbackFactsOf(question, false) : sql`NULL`} AS feedback,
      EXISTS (SELECT FROM policy_applications WHERE evaluator_id = ${evaluatorId}::uuid AND finished_at IS NULL) AS being_applied
    FROM unjudged`;
  // A decision is kept for ever, so it takes the latest error without anything that might quote an execution.
  const [code = "", ...words] = evidence.unjudged_cause?.split(" ") ?? [];
  return {
    ...evidence,
    ...(feedback && { feedback }),
    unjudged_cause: evidence.unjudged_cause && withoutQuotes({ code, message: words.join(" ") }),
  };
}

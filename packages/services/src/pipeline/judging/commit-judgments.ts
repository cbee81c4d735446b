import { measuresOf } from "@crivo/core/evaluators/kinds";
import { orderWinnersSchema } from "@crivo/core/pairwise/orders";
import { voteSchema } from "@crivo/core/panels/vote";
import { canonicalJson } from "@crivo/core/values/json";
import { toStorableText } from "@crivo/core/values/text";
import { v7 as uuid } from "uuid";
import { z } from "zod";
import { enforcePolicies } from "#pipeline/policies/enforce-policies";
import { type BulkTransaction, executeInBulk, linesOf, transactInBulk } from "#platform/database/bulk";
import type { Transaction } from "#platform/database/connect";
import { shareGovernance } from "#platform/database/locks";
import { queryRows, rowsOf, sql } from "#platform/database/sql";
import type { Metrics } from "#platform/telemetry/metrics";
import type { Services } from "#platform/use-cases/context";
import { eraseInFlight, erasureStateIn, erasureStateRow } from "#records/copies/erase-in-flight";
import { toAttemptRecord } from "#records/evaluations/attempt-record";
import { searchTextOf } from "#records/evaluations/queue-evaluations";
import { requestChecksForLabels } from "#records/evaluators/stored-policies";
import { refreshLabelScores } from "#records/labels/label-scores";
import { chargeEvaluation } from "./direct-calls.ts";
import type { Judgment } from "./judge-once.ts";
import { answeringModelOf, statusOf } from "./judge-once.ts";
import { namePanels } from "./name-panels.ts";
import { noticeModelChanges } from "./notice-model-changes.ts";
import { routeToQueues } from "./route-evaluations.ts";

/** Stores judgments and the alerts that they raise in one transaction. Rules and code have no provider's id. */
export async function commitJudgments(
  { db, now, metrics }: Services,
  provider: { org_id: string; id: string | null },
  judgments: Judgment[],
): Promise<void> {
  const committed = await transactInBulk(db, async (tx) => {
    await shareGovernance(tx, provider.org_id);
    // Another worker may have finished an evaluation meanwhile. Its result stands, and this attempt only adds its cost.
    const locked = await lockEvaluations(tx, provider.org_id, judgments);
    const stillQueued = findQueued(locked, judgments);
    await storeAttempts(tx, provider.id, judgments, stillQueued);
    const current = judgments.filter(({ evaluation }) => stillQueued.has(evaluation.id));
    await storeStates(tx, current, now());
    await storeAnswerers(tx, current, now());
    const epoch = Math.min(...judgments.map(({ evaluation }) => evaluation.memory_epoch));
    await eraseInFlight(tx, provider.org_id, locked, epoch, now());

    const ended = current.filter(({ next }) => next.kind !== "again");
    const finished = ended
      .filter(({ evaluation }) => evaluation.entry_path !== "experiment")
      .map(({ evaluation, definition, next }) => ({
        ...evaluation,
        measures: measuresOf(definition),
        scores: next.kind === "judged" ? next.verdict.scores : {},
      }));
    const evaluations = ended.map(({ evaluation }) => evaluation);
    const ids = evaluations.map(({ id }) => id);
    const withLabels = await refreshLabelScores(tx, ids);
    const tested = new Map([...finished, ...withLabels].map((one) => [one.id, one]));
    await enforcePolicies(tx, provider.org_id, [...tested.values()], now());
    await requestChecksForLabels(tx, withLabels);
    await routeToQueues(tx, evaluations, now());
    const answered = current.filter(({ next, panel }) => panel || next.kind === "judged");
    const answers = answered.flatMap(({ evaluation: { evaluator_version_id }, attempt, panel }) => {
      const model = attempt?.call.outcome.kind === "verdict" && answeringModelOf(attempt);
      return model ? [{ evaluator_version_id, member: panel?.member, model }] : [];
    });
    await noticeModelChanges(tx, provider.org_id, answers, now());
    return current;
  });
  countJudgments(metrics, judgments, committed);
}

const lockedRow = erasureStateRow.extend({
  status: z.string(),
  order_winners: orderWinnersSchema.nullable(),
  votes: z.array(voteSchema).nullable(),
});
type Locked = z.output<typeof lockedRow>;

function lockEvaluations(tx: Transaction, orgId: string, judgments: Judgment[]): Promise<Locked[]> {
  const ids = judgments.map(({ evaluation }) => evaluation.id);
  return queryRows(tx, lockedRow)`
    SELECT id, status, order_winners, votes, ${erasureStateIn(orgId)}
    FROM evaluations e WHERE id = ANY(${ids}::uuid[]) ORDER BY id FOR UPDATE`;
}

function findQueued(locked: Locked[], judgments: Judgment[]): Set<string> {
  // A pair stays queued between its orders, and a panel between its members. The first answer to each stands.
  const turns = new Map(judgments.map((judgment) => [judgment.evaluation.id, judgment]));
  const open = locked.filter(({ id, status, order_winners, votes }) => {
    const { order, panel } = turns.get(id) ?? {};
    if (panel && canonicalJson(votes ?? []) !== canonicalJson(panel.before)) return false;
    return status === "queued" && !(order && order_winners?.[order.name]);
  });
  return new Set(open.map(({ id }) => id));
}

async function storeAttempts(
  tx: BulkTransaction,
  providerId: string | null,
  judgments: Judgment[],
  stillQueued: Set<string>,
): Promise<void> {
  const prompts = judgments.map(({ newPrompt }) => newPrompt ?? "");
  const rows = judgments.map(({ evaluation, attempt, order, panel }, index) => ({
    line: index + 1,
    evaluation_id: evaluation.id,
    ...(attempt && {
      id: uuid(),
      started_at: attempt.startedAt,
      cost_usd: attempt.call.costUsd,
      record: JSON.stringify({
        ...toAttemptRecord(attempt.call, !stillQueued.has(evaluation.id)),
        order: order?.name,
        member: panel?.member,
      }),
    }),
  }));
  await executeInBulk(tx)`
    WITH given AS MATERIALIZED (
      SELECT * FROM ${rowsOf(rows, sql`r`, sql`line bigint, evaluation_id uuid, id uuid, started_at timestamptz, cost_usd numeric, record text`)}
    ), prompts AS (
      INSERT INTO evaluation_prompts (evaluation_id, content)
      SELECT evaluation_id, content FROM ${linesOf(prompts)} JOIN given USING (line) WHERE content <> '' ON CONFLICT DO NOTHING
    )
    INSERT INTO attempts (id, evaluation_id, provider_id, started_at, cost_usd, record)
    SELECT id, evaluation_id, ${providerId}::uuid, started_at, cost_usd, record FROM given WHERE id IS NOT NULL`;

  for (const { evaluation, attempt } of judgments) {
    if (attempt && !stillQueued.has(evaluation.id)) await chargeEvaluation(tx, evaluation.id, attempt.call.costUsd);
  }
}

async function storeStates(tx: BulkTransaction, judgments: Judgment[], now: Date): Promise<void> {
  const panelNames = await namePanels(tx, judgments);
  await executeInBulk(tx)`
    WITH given AS MATERIALIZED (
      SELECT * FROM ${rowsOf(
        judgments.map((judgment) => toStateRow(judgment, panelNames)),
        sql`r`,
        sql`id uuid, status text, scores jsonb, has_unknowns boolean, confidence float8, answering_model text, was_called boolean,
            cost_usd numeric, transient_failures int, invalid_replies int, not_before timestamptz, error_code text,
            error_message text, retried_by_sweeps boolean, rationale text, search_text text, order_winner jsonb,
            votes jsonb, split boolean, provider_id uuid`,
      )}
    ), texts AS (
      UPDATE evaluation_texts SET rationale = given.rationale, search_text = given.search_text
      FROM given WHERE evaluation_id = given.id AND given.search_text IS NOT NULL
        AND evaluation_id = ANY(ARRAY(SELECT id FROM given))
    )
    UPDATE evaluations e SET
      status = given.status, scores = given.scores, has_unknowns = given.has_unknowns, confidence = given.confidence,
      answering_model = coalesce(given.answering_model, e.answering_model),
      order_winners = coalesce(e.order_winners || given.order_winner, given.order_winner, e.order_winners),
      votes = given.votes, split = given.split, provider_id = coalesce(given.provider_id, e.provider_id),
      attempts = e.attempts + given.was_called::int,
      known_cost_usd = e.known_cost_usd + coalesce(given.cost_usd, 0),
      cost_is_unknown = e.cost_is_unknown OR (given.was_called AND given.cost_usd IS NULL),
      transient_failures = given.transient_failures, invalid_replies = given.invalid_replies, not_before = given.not_before,
      error_code = given.error_code, error_message = given.error_message, retried_by_sweeps = given.retried_by_sweeps,
      finished_at = CASE WHEN given.status <> 'queued' THEN ${now}::timestamptz END
    FROM given WHERE e.id = given.id AND e.id = ANY(ARRAY(SELECT id FROM given))`;
}

async function storeAnswerers(tx: Transaction, judgments: Judgment[], answered_at: Date): Promise<void> {
  const data = judgments.flatMap(({ evaluation, answeredBy }) =>
    answeredBy ? { evaluation_id: evaluation.id, answered_by: answeredBy, answered_at } : [],
  );
  if (data.length > 0) await tx.scorerAnswer.createMany({ data });
}

function toStateRow({ evaluation, attempt, next, order, panel }: Judgment, panelNames: Map<string, string>): object {
  const row = {
    id: evaluation.id,
    was_called: attempt !== null,
    cost_usd: attempt?.call.costUsd,
    answering_model: panel ? panelNames.get(evaluation.id) : answeringModelOf(attempt),
    transient_failures: evaluation.transient_failures,
    invalid_replies: evaluation.invalid_replies,
    order_winner: order?.winner && { [order.name]: order.winner },
    votes: panel?.votes,
    split: panel?.split,
    provider_id: panel?.providerId,
    has_unknowns: false,
    retried_by_sweeps: false,
  };
  switch (next.kind) {
    case "again":
      return { ...row, status: "queued", not_before: next.notBefore };
    case "error": {
      const error = {
        error_code: toStorableText(next.problem.code),
        error_message: toStorableText(next.problem.message.slice(0, 2000)),
      };
      return { ...row, ...error, status: "error", has_unknowns: true, retried_by_sweeps: next.retriedBySweeps };
    }
    case "judged": {
      const { scores, confidence, rationale } = next.verdict;
      return {
        ...row,
        status: statusOf(scores),
        has_unknowns: Object.values(scores).includes(null),
        scores,
        confidence,
        rationale: rationale === null ? null : JSON.stringify(rationale),
        search_text: searchTextOf(evaluation, rationale),
      };
    }
  }
}

/** Every call counts. An evaluation counts only where this worker's result was the one that stood. */
function countJudgments(metrics: Metrics, made: Judgment[], committed: Judgment[]): void {
  for (const { attempt } of made) {
    if (attempt)
      metrics.judgeCallSeconds.observe({ outcome: attempt.call.outcome.kind }, attempt.call.latencyMs / 1000);
  }
  for (const { next } of committed) {
    if (next.kind === "again") continue;
    metrics.judgments.inc({ status: next.kind === "error" ? "error" : statusOf(next.verdict.scores) });
  }
}

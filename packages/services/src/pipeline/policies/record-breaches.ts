import { type Breach, bySeverity } from "@crivo/core/policies/find-breaches";
import { type Phrase, worded } from "@crivo/core/wording/phrase";
import { v7 as uuid } from "uuid";
import { z } from "zod";
import type { Transaction } from "#platform/database/connect";
import { lockAgents } from "#platform/database/locks";
import { execute, queryRow, rowsOf, sql } from "#platform/database/sql";
import { announceAlert } from "#records/alerts/read-alerts";
import { loadBreaches, loadResolvedLabels } from "#records/alerts/standing-breaches";
import type { FinishedEvaluation } from "#records/evaluations/finished-evaluation";

export type EvaluationBreach = Breach & {
  evaluation: Pick<FinishedEvaluation, "id" | "agent_id" | "agent_version_id" | "evaluator_id">;
  /** What a risk policy's bound showed. An alert that the breach opens keeps it. */
  finding?: { message: Phrase; bound: Phrase };
};

function keyOf({ evaluation_id, measure, action }: { evaluation_id: string; measure: string; action: string }): string {
  return [evaluation_id, measure, action].join(" ");
}

/** Stores breaches and opens or joins their alerts. One that already stands is skipped, so what was resolved stays so. */
export async function recordBreaches(
  tx: Transaction,
  orgId: string,
  breaches: EvaluationBreach[],
  now: Date,
): Promise<void> {
  if (breaches.length === 0) return;
  const agentIds = breaches.map(({ evaluation }) => evaluation.agent_id);
  await lockAgents(tx, agentIds);

  const ids = breaches.map(({ evaluation }) => evaluation.id);
  const stored = Map.groupBy(await loadBreaches(tx, ids), keyOf);
  const resolved = new Map((await loadResolvedLabels(tx, ids)).map((one) => [keyOf(one), one.alert_id]));

  const rows: object[] = [];
  const fresh: (EvaluationBreach & { repeat: number })[] = [];
  for (const { evaluation, ...breach } of breaches) {
    const row = { ...breach, finding: undefined, evaluation_id: evaluation.id };
    const earlier = stored.get(keyOf(row)) ?? [];
    if (earlier.some(({ stands }) => stands)) continue;
    // A resolved label stays resolved for every evaluator version that evaluates its run.
    const alert_id = resolved.get(keyOf(row));
    if (alert_id) rows.push({ ...row, repeat: earlier.length, alert_id });
    else fresh.push({ ...breach, evaluation, repeat: earlier.length });
  }
  const crossing = await tx.evaluation.findMany({
    where: { id: { in: ids }, crossed_version_ids: { isEmpty: false } },
    select: { id: true, crossed_version_ids: true },
  });
  const crossed = new Map(crossing.map((one) => [one.id, one.crossed_version_ids]));
  const alike = Map.groupBy(
    fresh,
    ({ evaluation: { id, agent_id, agent_version_id, evaluator_id }, measure, action }) =>
      [agent_id, agent_version_id ?? crossed.get(id), evaluator_id, measure, action].join(" "),
  );
  for (const group of alike.values()) {
    const alert_id = await joinAlert(tx, orgId, group, now);
    for (const { evaluation, finding: _, ...breach } of group)
      rows.push({ ...breach, evaluation_id: evaluation.id, alert_id });
  }
  await execute(tx)`
    INSERT INTO breaches (evaluation_id, measure, action, repeat, policies, alert_id, created_at)
    SELECT *, ${now}::timestamptz
    FROM ${rowsOf(rows, sql`breach`, sql`evaluation_id uuid, measure text, action text, repeat int, policies jsonb, alert_id uuid`)}`;
}

/** For windows and bounds, which add their action only where that is more severe than what a score has set off already. */
export async function recordShareBreaches(
  tx: Transaction,
  orgId: string,
  breaches: EvaluationBreach[],
  now: Date,
): Promise<void> {
  if (breaches.length === 0) return;
  const stored = await loadBreaches(
    tx,
    breaches.map(({ evaluation }) => evaluation.id),
  );
  const standing = Map.groupBy(
    stored.filter(({ stands }) => stands),
    ({ evaluation_id, measure }) => `${evaluation_id} ${measure}`,
  );
  const graver = mergeBreaches(breaches).filter((breach) =>
    (standing.get(`${breach.evaluation.id} ${breach.measure}`) ?? []).every((one) => bySeverity(breach, one) < 0),
  );
  await recordBreaches(tx, orgId, graver, now);
}

/** One breach for each score, with the most severe action and every policy that fired. */
function mergeBreaches(breaches: EvaluationBreach[]): EvaluationBreach[] {
  const byScore = Map.groupBy(breaches.toSorted(bySeverity), (one) => `${one.evaluation.id} ${one.measure}`);
  return [...byScore.values()].flatMap((same) =>
    same.slice(0, 1).map((first) => ({
      ...first,
      finding: same.find(({ action, finding }) => finding && action === first.action)?.finding,
      policies: same.flatMap(({ policies }) => policies),
    })),
  );
}

async function joinAlert(tx: Transaction, orgId: string, alike: EvaluationBreach[], now: Date): Promise<string | null> {
  const [first] = alike;
  if (!first || first.action === "log") return null;
  const { evaluation, measure, action } = first;
  const fired = alike.flatMap(({ policies }) => policies.filter((policy) => policy.action === action));
  const policies = [...new Set(fired.map(({ name }) => name))].sort();

  const finding = alike.find((one) => one.finding)?.finding;
  const { message = null, wording = {} } = finding ? worded(finding) : {};

  const newId = uuid();
  const { id } = await queryRow(tx, z.object({ id: z.string() }))`
    INSERT INTO alerts (id, org_id, agent_id, agent_version_id, evaluator_id, measure, action, policies, breaches, opened_at, last_breach_at,
                        message, wording, crossed_version_ids)
    VALUES (${newId}::uuid, ${orgId}::uuid, ${evaluation.agent_id}::uuid, ${evaluation.agent_version_id}::uuid,
            ${evaluation.evaluator_id}::uuid, ${measure}, ${action}, ${policies}::text[], ${alike.length}, ${now}, ${now},
            ${message}::text, ${JSON.stringify(wording)}::jsonb,
            (SELECT crossed_version_ids FROM evaluations WHERE id = ${evaluation.id}::uuid))
    ON CONFLICT (agent_id, agent_version_id, evaluator_id, evaluator_version, measure, action, rollout_id, member, crossed_version_ids) WHERE resolved_at IS NULL DO UPDATE
    SET breaches = alerts.breaches + excluded.breaches, last_breach_at = excluded.last_breach_at,
        policies = ARRAY(SELECT DISTINCT unnest(alerts.policies || excluded.policies) ORDER BY 1)
    RETURNING id`;
  if (id === newId) await announceAlert(tx, orgId, "alert.opened", id);
  return id;
}

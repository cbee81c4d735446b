import { positionOf, readScore, type Score, storedScoreSchema } from "@crivo/core/evaluators/measure";
import type { GateFacts } from "@crivo/core/gate/facts";
import { type WaitingLabels, waitingLabelsSchema } from "@crivo/core/gate/waiting-labels";
import { findBreaches } from "@crivo/core/policies/find-breaches";
import { forEachScore, testsShare } from "@crivo/core/policies/policy";
import { z } from "zod";
import type { Transaction } from "#platform/database/connect";
import { queryRows, type Sql, sql } from "#platform/database/sql";
import { loadScales } from "#records/evaluators/stored-evaluator";
import { loadPolicies } from "#records/evaluators/stored-policies";
import { WAITING_LABELS } from "./gold-labels.ts";
import { givenLabelRow, LABELLED_UNDER, readLabel, testedScore } from "./label-scores.ts";

const groupRow = givenLabelRow.extend({
  evaluator_id: z.string(),
  evaluator: z.string(),
  judged_by: z.string().nullable(),
  agent: z.string(),
  environment: z.string().nullable(),
  is_experiment: z.boolean(),
  measure: z.string(),
  score: storedScoreSchema.nullable(),
  count: z.int(),
});

/** Waiting labels that are alike, with what they would do to their runs if they counted. */
type Objection = z.output<typeof groupRow> & { breaches: boolean; isWorse: boolean };

/** `where` is a condition on the waiting label `gold` and its execution `x`. */
export async function readObjections(db: Transaction, where: Sql): Promise<Objection[]> {
  const groups = await queryRows(db, groupRow)`
    SELECT gold.evaluator_id, evaluator.name AS evaluator, coalesce(judged.version_id, evaluator.current_version_id) AS judged_by,
           agent.name AS agent, x.environment, x.experiment_id IS NOT NULL AS is_experiment, gold.measure, gold.value,
           ${LABELLED_UNDER} AS evaluator_version_id, judged.score, count(*)::int
    FROM ${WAITING_LABELS} gold JOIN executions x ON x.id = gold.execution_id AND NOT x.superseded
    JOIN agents agent ON agent.id = x.agent_id JOIN evaluators evaluator ON evaluator.id = gold.evaluator_id
    LEFT JOIN LATERAL (
      SELECT e.evaluator_version_id AS version_id, ${testedScore(sql`gold.measure`)} AS score FROM evaluations e
      WHERE e.execution_id = x.id AND e.evaluator_id IS NOT DISTINCT FROM gold.evaluator_id
        AND (e.entry_path = 'experiment' OR e.evaluator_version_id = evaluator.current_version_id)
      ORDER BY e.entry_path = 'experiment' DESC LIMIT 1
    ) judged ON true
    WHERE gold.value IS NOT NULL AND ${where} GROUP BY 1, 2, 3, 4, 5, 6, 7, 8, 9, 10`;
  if (groups.length === 0) return [];
  const scales = await loadScales(db, [...groups, ...groups.map((one) => ({ evaluator_version_id: one.judged_by }))]);
  const policies = await loadPolicies(db, [...new Set(groups.map(({ evaluator_id }) => evaluator_id))]);

  return groups.flatMap((group): Objection[] => {
    const measures = scales.get(group.judged_by ?? "") ?? [];
    const measure = measures.find(({ name }) => name === group.measure);
    const label = measure && readLabel(measure, group, scales);
    if (!measure || label === undefined) return [];
    const score = readScore(measure, group.score);
    const blocks = policies.filter(
      ({ evaluator_id, rule }) => evaluator_id === group.evaluator_id && rule.action === "block",
    );
    const breaches = blocks.some((policy) => {
      const single = [{ ...policy, rule: forEachScore(policy.rule) }];
      const isBad = (value: Score | null): boolean =>
        findBreaches(single, measures, { ...group, scores: { [measure.name]: value } }).length > 0;
      // A share has already counted a run whose score is as bad. A bound on the truth may take it for a false alarm.
      const isCounted = testsShare(policy.rule) && policy.rule.risk?.basis !== "truth" && isBad(score ?? null);
      return isBad(label) && !isCounted;
    });
    const rise = score === undefined ? 0 : positionOf(measure, label) - positionOf(measure, score);
    return [
      {
        ...group,
        breaches: breaches && !group.is_experiment,
        isWorse: measure.better === "lower" ? rise > 0 : rise < 0,
      },
    ];
  });
}

/** For the gate: the labels that wait on each evaluator, and how many of them speak against the version. */
export async function readWaitingLabels(
  db: Transaction,
  { orgId, agentId, agentVersionId, since }: { orgId: string; agentId: string; agentVersionId: string; since: Date },
  { settings, policies, judges, to }: GateFacts,
): Promise<WaitingLabels[] | undefined> {
  // Labels on any agent calibrate a judge.
  const counts = await queryRows(db, waitingLabelsSchema.omit({ against: true }))`
    SELECT evaluator.name AS evaluator, count(*)::int AS labels
    FROM ${WAITING_LABELS} gold JOIN evaluators evaluator ON evaluator.id = gold.evaluator_id
    WHERE gold.org_id = ${orgId}::uuid
      AND (gold.agent_id = ${agentId}::uuid OR evaluator.name = ANY(${judges.map(({ evaluator }) => evaluator)}::text[]))
    GROUP BY 1 ORDER BY 1`;
  if (counts.length === 0) return undefined;
  const objections = await readObjections(
    db,
    sql`gold.org_id = ${orgId}::uuid AND gold.agent_id = ${agentId}::uuid
      AND (x.agent_version_id = ${agentVersionId}::uuid
        OR (x.agent_version_id IS NULL AND (x.crossed_version_ids = '{}' OR ${agentVersionId}::uuid = ANY(x.crossed_version_ids))))
      AND (x.experiment_id IS NOT NULL OR x.received_at >= ${since}::timestamptz)`,
  );
  const rollouts = {
    agent_id: agentId,
    candidate_version_id: agentVersionId,
    environment: { name: to },
    ended_at: null,
  };
  const isRolledOut = settings.require_rollout || (await db.rollout.count({ where: rollouts })) > 0;
  const against = objections.filter((one) => {
    if (one.is_experiment) return one.isWorse && settings.require_release_gate;
    if (one.isWorse && isRolledOut && one.environment === to) return true;
    return one.breaches && policies.some(({ evaluator }) => evaluator === one.evaluator);
  });
  return counts.map((one) => ({
    ...one,
    against: against.reduce((sum, { evaluator, count }) => sum + (evaluator === one.evaluator ? count : 0), 0),
  }));
}

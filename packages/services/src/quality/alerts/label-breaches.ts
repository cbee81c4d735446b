import { type Measure, rangeOf, readScore, type Score } from "@crivo/core/evaluators/measure";
import { readLabelValue } from "@crivo/core/labels/label";
import {
  conditionPhrase,
  findMisfit,
  forEachScore,
  isBreach,
  type PolicyRule,
  policyRuleSchema,
} from "@crivo/core/policies/policy";
import { z } from "zod";
import type { Transaction } from "#platform/database/connect";
import { queryRows } from "#platform/database/sql";
import { invalidField, serviceError } from "#platform/errors";
import type { Context } from "#platform/use-cases/context";
import { lockLabels } from "#quality/labels/append-labels";
import type { AlertView } from "#records/alerts/read-alerts";
import { loadEvaluator, measuresOfVersion } from "#records/evaluators/stored-evaluator";
import { GOLD_LABELS } from "#records/labels/gold-labels";
import type { LabelDraft } from "#records/labels/label-draft";
import { findLabelsOnOtherScale } from "#records/labels/label-scores";

const runRow = z.object({
  execution_id: z.bigint(),
  external_id: z.string(),
  agent_id: z.string(),
  superseded: z.boolean(),
  label: z.unknown(),
  /** The gold label's, if the run has one. */
  id: z.string().nullable(),
});

/** The gold labels that say the judge was wrong about an alert's runs: one for each that has none. Takes `lockLabels`. */
export async function draftBreachLabels(
  tx: Transaction,
  ctx: Context,
  alert: AlertView,
  { value: given, reason }: { value?: Score | undefined; reason: string | null },
): Promise<LabelDraft[]> {
  if (alert.kind !== "breach" || alert.evaluator === null)
    throw invalidField("judge_was_wrong", "issue.not_from_scores");
  await lockLabels(tx, ctx.orgId);
  const evaluator = await loadEvaluator(tx, ctx.orgId, alert.evaluator);
  const measures = evaluator.current_version ? measuresOfVersion(evaluator.current_version) : [];
  const measure = measures.find(({ name }) => name === alert.measure);
  if (!measure)
    throw invalidField("judge_was_wrong", "issue.measure_gone", { evaluator: evaluator.name, measure: alert.measure });

  const policies = await tx.policy.findMany({ where: { evaluator_id: evaluator.id, name: { in: alert.policies } } });
  const rules = policies
    .map(({ rule }) => policyRuleSchema.parse(rule))
    .filter((rule) => rule.measure === measure.name && !findMisfit(rule, measures));
  const value = readRightValue(measure, rules, given);

  const runs = await queryRows(tx, runRow)`
    SELECT DISTINCT e.execution_id, x.external_id, e.agent_id, e.superseded, gold.value AS label, gold.id
    FROM breaches JOIN evaluations e ON e.id = evaluation_id JOIN executions x ON x.id = e.execution_id
    LEFT JOIN ${GOLD_LABELS} gold
      ON gold.execution_id = e.execution_id AND gold.evaluator_id = e.evaluator_id AND gold.measure = breaches.measure
    -- A later turn does not undo what a person found in the earlier ones.
    WHERE alert_id = ${alert.id}::uuid AND (NOT e.superseded OR x.unit = 'conversation') ORDER BY e.execution_id`;
  const outdated = await findLabelsOnOtherScale(tx, runs);
  const labelOf = ({ label, id }: z.output<typeof runRow>): Score | undefined =>
    outdated.has(id ?? "") ? undefined : readScore(measure, label);
  for (const run of runs) {
    const label = labelOf(run);
    if (label === undefined || !rules.some((rule) => isBreach(rule, measure, label))) continue;
    throw serviceError("labelled_bad", { id: run.external_id, label });
  }

  const unlabelled = runs.filter((run) => !run.superseded && labelOf(run) === undefined);
  return unlabelled.map(({ execution_id, agent_id }) => ({
    execution_id,
    agent_id,
    evaluator_id: evaluator.id,
    measure: measure.name,
    value,
    rationale: reason,
    source: "person",
    annotator: null,
    kind: "direct",
    decides: true,
    // The judge chose these runs, so they say nothing of how often it errs.
    selection: "targeted",
    probability: null,
    item_id: null,
  }));
}

function readRightValue(measure: Measure, rules: PolicyRule[], given: Score | undefined): Score {
  const breachedBy = (value: Score): PolicyRule | undefined => rules.find((rule) => isBreach(rule, measure, value));
  const values = measure.type === "boolean" ? [true, false] : measure.type === "label" ? measure.labels : [];
  const [only, ...others] = values.filter((value) => !breachedBy(value));
  if (given === undefined && only !== undefined && others.length === 0) return only;

  const value = given === undefined ? undefined : readLabelValue(measure, given);
  if (value === undefined)
    throw invalidField("value", "issue.say_value", { measure: measure.name, range: rangeOf(measure) });
  const breached = breachedBy(value);
  if (breached) {
    const condition = conditionPhrase(forEachScore(breached));
    throw invalidField("value", "issue.breach_too", { condition });
  }
  return value;
}

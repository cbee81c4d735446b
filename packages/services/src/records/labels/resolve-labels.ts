import type { EvaluatorDefinition } from "@crivo/core/evaluators/definition";
import { can } from "@crivo/core/evaluators/kinds";
import { type Measure, rangeOf } from "@crivo/core/evaluators/measure";
import { findMeasureName, type NewLabel, readLabelValue } from "@crivo/core/labels/label";
import { type Checked, issueAt } from "@crivo/core/values/issues";
import type { Key, ParamsOf } from "@crivo/core/wording/phrase";
import { z } from "zod";
import { queryRows } from "#platform/database/sql";
import type { Context } from "#platform/use-cases/context";
import { newestDefinitionOf } from "#records/evaluators/refuse-unable";
import { liveVersionsOf, measuresOfVersion, withLiveVersions } from "#records/evaluators/stored-evaluator";
import { executionsOf } from "#records/executions/visible-executions";
import type { LabelDraft } from "./label-draft.ts";

const runRow = z.object({ id: z.bigint(), external_id: z.string(), agent_id: z.string(), is_candidate: z.boolean() });
type Run = z.output<typeof runRow>;
type Labellable = { id: string; measures: Measure[]; definition: EvaluatorDefinition | undefined };

/** The organization's evaluators, by name. */
export async function loadLabellable(ctx: Context): Promise<Map<string, Labellable>> {
  const stored = await ctx.db.evaluator.findMany({
    where: { org_id: ctx.orgId },
    include: withLiveVersions,
    orderBy: { name: "asc" },
  });
  return new Map(
    stored.map((one) => [
      one.name,
      { id: one.id, measures: liveVersionsOf(one).flatMap(measuresOfVersion), definition: newestDefinitionOf(one) },
    ]),
  );
}

/** Turns each label's names into identities, and its value into a score. */
export async function resolveLabels(ctx: Context, labels: NewLabel[]): Promise<Checked<LabelDraft>[]> {
  const runs = await queryRows(ctx.db, runRow)`
    SELECT x.id, x.external_id, x.agent_id, run.is_candidate IS TRUE AS is_candidate FROM executions x
    LEFT JOIN experiment_runs run ON run.experiment_id = x.experiment_id AND run.execution_id = x.id
    WHERE x.external_id = ANY(${labels.map((label) => label.execution_id)}::text[]) AND ${await executionsOf(ctx)}`;
  const evaluators = await loadLabellable(ctx);
  const runsById = new Map(runs.map((run) => [run.external_id, run]));
  return labels.map((label) => resolve(label, runsById.get(label.execution_id), evaluators));
}

function refuse<K extends Key>(field: string, key: K, ...params: ParamsOf<K>): Checked<LabelDraft> {
  return { ok: false, issues: [issueAt(field, key, ...params)] };
}

function resolve(label: NewLabel, run: Run | undefined, evaluators: Map<string, Labellable>): Checked<LabelDraft> {
  const name = label.evaluator;
  const evaluator = evaluators.get(name);
  if (!evaluator) return refuse("evaluator", "issue.evaluator_unknown", { name, known: [...evaluators.keys()] });
  const known = [...new Set(evaluator.measures.map((one) => one.name))];
  const measure = findMeasureName(known, label.measure);
  if (!measure) {
    return label.measure
      ? refuse("measure", "issue.no_measure", { evaluator: name, measure: label.measure, known })
      : refuse("measure", "issue.which_measure", { evaluator: name, known });
  }
  const scales = evaluator.measures.filter((one) => one.name === measure);
  const value = scales.map((scale) => readLabelValue(scale, label.value)).find((score) => score !== undefined);
  if (value === undefined) {
    const ranges = scales.map(rangeOf);
    return refuse("value", "issue.not_a_value", { value: JSON.stringify(label.value), measure, ranges });
  }
  if (label.probability !== undefined && label.selection !== "random")
    return refuse("probability", "issue.only_random");
  if (!run) return refuse("execution_id", "issue.no_execution", { id: label.execution_id });
  // A pair's judgment is stored on its candidate's run, so a label anywhere else would never count.
  if (can(evaluator.definition, "comparePairs") && !run.is_candidate)
    return refuse("execution_id", "issue.unable", { name, kind: evaluator.definition.kind, use: "label" });

  const draft: LabelDraft = {
    execution_id: run.id,
    agent_id: run.agent_id,
    evaluator_id: evaluator.id,
    measure,
    value,
    rationale: label.rationale || null,
    source: label.source,
    annotator: label.annotator ?? null,
    kind: "direct",
    decides: label.source === "person",
    selection: label.selection,
    probability: label.probability ?? null,
    item_id: null,
  };
  return { ok: true, value: draft };
}

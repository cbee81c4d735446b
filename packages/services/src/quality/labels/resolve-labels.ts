import type { EvaluatorDefinition } from "@crivo/core/evaluators/definition";
import { can } from "@crivo/core/evaluators/kinds";
import { type Measure, rangeOf } from "@crivo/core/evaluators/measure";
import { findMeasureName, type NewLabel, readLabelValue } from "@crivo/core/labels/label";
import { type Checked, refuse } from "@crivo/core/values/issues";
import { z } from "zod";
import { findSubjects } from "#pipeline/subjects/find-subjects";
import type { Scorer, Subject } from "#pipeline/subjects/subject";
import type { Transaction } from "#platform/database/connect";
import { type Condition, queryColumn } from "#platform/database/sql";
import type { Context } from "#platform/use-cases/context";
import { newestDefinitionOf } from "#records/evaluators/refuse-unable";
import {
  definitionOf,
  liveVersionsOf,
  measuresOfVersion,
  withLiveVersions,
} from "#records/evaluators/stored-evaluator";
import { executionsOf } from "#records/executions/visible-executions";
import type { LabelDraft } from "#records/labels/label-draft";

type Labellable = Scorer & { measures: Measure[]; definition: EvaluatorDefinition | undefined };

/** The organization's evaluators, by name. */
async function loadLabellable(ctx: Context): Promise<Map<string, Labellable>> {
  const stored = await ctx.db.evaluator.findMany({
    where: { org_id: ctx.orgId },
    include: withLiveVersions,
    orderBy: { name: "asc" },
  });
  return new Map(
    stored.map((one) => [
      one.name,
      {
        id: one.id,
        name: one.name,
        versions: liveVersionsOf(one).map((version) => ({ id: version.id, definition: definitionOf(version) })),
        measures: liveVersionsOf(one).flatMap(measuresOfVersion),
        definition: newestDefinitionOf(one),
      },
    ]),
  );
}

/** What is read before the transaction, which then needs no second connection. */
export type LabelScope = { visible: Condition; evaluators: Map<string, Labellable> };

export async function loadLabelScope(ctx: Context): Promise<LabelScope> {
  return { visible: await executionsOf(ctx), evaluators: await loadLabellable(ctx) };
}

/** Turns each label's names into identities, and its value into a score. Call it first in the transaction that stores them. */
export async function resolveLabels(
  tx: Transaction,
  ctx: Context,
  { visible, evaluators }: LabelScope,
  labels: NewLabel[],
): Promise<Checked<LabelDraft>[]> {
  const wanted = labels.flatMap((label) => {
    const scorer = evaluators.get(label.evaluator);
    return scorer ? { ...label, scorer, label } : [];
  });
  const found = await findSubjects(tx, ctx, visible, wanted);
  const subjects = new Map(wanted.map(({ label }, at) => [label, found[at]]));
  const runs = found.flatMap((one) => (one.ok ? one.value.filter(({ experiment_id }) => experiment_id) : []));
  const candidates = await queryColumn(tx, z.bigint())`
    SELECT x.id FROM executions x JOIN experiment_runs run ON run.experiment_id = x.experiment_id AND run.execution_id = x.id
    WHERE x.id = ANY(${runs.map(({ id }) => id)}::bigint[]) AND run.is_candidate`;
  const candidateIds = new Set(candidates);
  return labels.map((label) => resolve(label, subjects.get(label), evaluators, candidateIds));
}

function resolve(
  label: NewLabel,
  subjects: Checked<Subject[]> | undefined,
  evaluators: Map<string, Labellable>,
  candidateIds: Set<bigint>,
): Checked<LabelDraft> {
  const name = label.evaluator;
  const evaluator = evaluators.get(name);
  if (!evaluator || !subjects)
    return refuse("evaluator", "issue.evaluator_unknown", { name, known: [...evaluators.keys()] });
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
  if (!subjects.ok) return subjects;
  const [run, ...others] = subjects.value as [Subject, ...Subject[]];
  if (others.length > 0)
    return refuse("step", "issue.several_steps", { name, id: run.external_id, count: subjects.value.length });
  // A pair's judgment is stored on its candidate's run, so a label anywhere else would never count.
  if (can(evaluator.definition, "comparePairs") && !candidateIds.has(run.id))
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

import type { EvaluatorDefinition } from "@crivo/core/evaluators/definition";
import { can } from "@crivo/core/evaluators/kinds";
import { type Measure, rangeOf } from "@crivo/core/evaluators/measure";
import { findMeasureName, type NewLabel, readLabelValue } from "@crivo/core/labels/label";
import { type Checked, issueOf } from "@crivo/core/values/issues";
import { type Phrase, phrase } from "@crivo/core/wording/phrase";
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

function resolve(label: NewLabel, run: Run | undefined, evaluators: Map<string, Labellable>): Checked<LabelDraft> {
  const refuse = (field: string, message: Phrase): Checked<LabelDraft> => ({
    ok: false,
    issues: [issueOf(field, message)],
  });
  const evaluator = evaluators.get(label.evaluator);
  if (!evaluator) {
    return refuse(
      "evaluator",
      phrase("issue.evaluator_unknown", { name: label.evaluator, known: [...evaluators.keys()] }),
    );
  }
  const names = [...new Set(evaluator.measures.map(({ name }) => name))];
  const measure = findMeasureName(names, label.measure);
  if (!measure) {
    return refuse(
      "measure",
      label.measure
        ? phrase("issue.no_measure", { evaluator: label.evaluator, measure: label.measure, known: names })
        : phrase("issue.which_measure", { evaluator: label.evaluator, known: names }),
    );
  }
  const scales = evaluator.measures.filter(({ name }) => name === measure);
  const value = scales.map((scale) => readLabelValue(scale, label.value)).find((score) => score !== undefined);
  if (value === undefined) {
    const ranges = scales.map(rangeOf);
    return refuse("value", phrase("issue.not_a_value", { value: JSON.stringify(label.value), measure, ranges }));
  }
  if (label.probability !== undefined && label.selection !== "random") {
    return refuse("probability", phrase("issue.only_random"));
  }
  if (!run) return refuse("execution_id", phrase("issue.no_execution", { id: label.execution_id }));
  // A pair's judgment is stored on its candidate's run, so a label anywhere else would never count.
  if (can(evaluator.definition, "comparePairs") && !run.is_candidate) {
    return refuse(
      "execution_id",
      phrase("issue.unable", { name: label.evaluator, kind: evaluator.definition.kind, use: "label" }),
    );
  }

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

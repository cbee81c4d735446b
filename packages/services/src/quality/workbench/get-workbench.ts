import { judgeDefinitionSchema } from "@crivo/core/evaluators/definition";
import {
  isSameScale,
  type Measure,
  measureSchema,
  readScore,
  type Score,
  storedScoreSchema,
} from "@crivo/core/evaluators/measure";
import { unitSchema } from "@crivo/core/evaluators/unit";
import { nameSchema } from "@crivo/core/values/text";
import {
  type Cell,
  cellSchema,
  columnSummarySchema,
  compareCells,
  summarizeColumn,
} from "@crivo/core/workbench/compare-cells";
import { sumCosts } from "@crivo/judges/prices/compute-cost";
import { Decimal } from "decimal.js";
import { z } from "zod";
import { queryRows } from "#platform/database/sql";
import type { Context } from "#platform/use-cases/context";
import { defineUseCase } from "#platform/use-cases/use-case";
import { findMeasure } from "#records/calibration/load-cases";
import { loadScales } from "#records/evaluators/stored-evaluator";
import { GOLD_LABELS, WAITING_LABELS } from "#records/labels/gold-labels";
import { givenLabelRow, LABELLED_UNDER, readLabel } from "#records/labels/label-scores";
import { findProvidersAtBudget } from "#records/providers/read-usage";
import { subjectView } from "#records/subjects/subject-view";
import { type Column, openWorkbench, type Pinned, pinnable, readPinned, type Workbench } from "./open-workbench.ts";
import { isAnswered, readVerdicts, type Verdict, type Verdicts } from "./read-verdicts.ts";

const columnView = columnSummarySchema.extend({
  id: z.string().nullable().describe("Null for a first column that has judged nothing here."),
  name: z.string(),
  definition: judgeDefinitionSchema,
  evaluator_version: z.int().nullable().describe("The version that has this definition, if it was saved."),
  comparable: z.boolean().describe("False if it lacks the measure, or has it on another scale."),
  spent_usd: z.string().nullable().describe("On these runs, at the workbench. Null if any call's cost is unknown."),
  cost_per_run_usd: z.string().nullable().describe("The mean over its verdicts, reused ones too."),
  median_ms: z.number().nullable().describe("Of the time that a verdict's calls took."),
});

const runView = z.object({
  id: z.string(),
  execution_id: z.string(),
  ...subjectView.omit({ unit: true }).shape,
  agent: z.string(),
  superseded: z.boolean().describe("It has a later revision, so it can no longer be judged or labelled."),
  erased: z.boolean(),
  tuned: z.boolean().describe("A prompt was tried on it, or on its case or conversation."),
  label: storedScoreSchema.nullable(),
  waiting_label: storedScoreSchema.nullable().describe("It waits for a second person, and counts for nothing yet."),
  cells: z.array(cellSchema).describe("One for each variant, in their order."),
});
type RunView = z.output<typeof runView>;

const showSchema = z.enum(["all", "flips", "disagreements", "to_label", "errors"]);
const flips = (cells: Cell[]): boolean => cells.some(({ flip }) => flip === "higher" || flip === "lower");

const FILTERS: Record<z.output<typeof showSchema>, (run: RunView) => boolean> = {
  all: () => true,
  flips: ({ cells }) => flips(cells),
  disagreements: ({ cells }) => cells.some(({ agrees }) => agrees === false),
  to_label: ({ cells, label, waiting_label }) => flips(cells) && label === null && waiting_label === null,
  errors: ({ cells }) => cells.some(({ status }) => status === "error"),
};

export const getWorkbench = defineUseCase({
  summary: "Get an evaluator's workbench: each variant's verdicts on the pinned runs, and how they compare",
  permission: "read",
  input: z.strictObject({
    name: nameSchema,
    measure: nameSchema.optional().describe("Left out, the first."),
    show: showSchema.default("all").describe("`disagreements` are with a label; `to_label` are flips that have none."),
    variant_id: z.guid().optional().describe("Has `show` look at this variant alone."),
  }),
  output: z.object({
    unit: unitSchema,
    measure: measureSchema,
    variants: z.array(columnView).describe("The first is the current version, or the draft if none is current."),
    counts: z.record(showSchema, z.int()).describe("How many runs each value of `show` gives."),
    labelled: z.int(),
    providers_at_budget: z.array(z.string()).describe("Those whose queued work waits."),
    runs: z.array(runView),
  }),
  async run(ctx, input) {
    const workbench = await openWorkbench(ctx.db, ctx.orgId, input.name);
    const { evaluator, version, columns } = workbench;
    const measure = findMeasure(version, input.measure);
    const pinned = await readPinned(ctx.db, workbench, await pinnable(ctx));
    const verdicts = await readVerdicts(ctx.db, columns, pinned);
    const labelOf = await readLabels(ctx, workbench, measure, pinned);

    const runs = pinned.map((run): RunView => {
      const { row_id, ...shown } = run;
      const label = labelOf(row_id, true);
      const given = columns.map((column) => toCell(measure, column, verdicts.of(column, run)));
      return { ...shown, label, waiting_label: labelOf(row_id, false), cells: compareCells(measure, given, label) };
    });
    const only = columns.findIndex(({ id }) => id === input.variant_id);
    const matching = (show: keyof typeof FILTERS): RunView[] =>
      runs.filter((run) => FILTERS[show](only < 0 ? run : { ...run, cells: run.cells.slice(only, only + 1) }));
    const rows = runs.map(({ cells }) => cells);
    const isQueued = rows.flat().some(({ status }) => status === "queued");
    return {
      unit: unitSchema.parse(evaluator.unit),
      measure,
      variants: columns.map((column, at) => ({
        id: column.id,
        name: column.name,
        definition: column.definition,
        evaluator_version: column.version && !column.version.discarded_at ? column.version.number : null,
        comparable: isComparable(measure, column),
        ...summarizeColumn(rows, at),
        ...sumUpCalls(verdicts, column, pinned),
      })),
      counts: Object.fromEntries(showSchema.options.map((show) => [show, matching(show).length])) as Record<
        keyof typeof FILTERS,
        number
      >,
      labelled: runs.filter(({ label }) => label !== null).length,
      providers_at_budget: isQueued ? await findProvidersAtBudget(ctx, ctx.orgId) : [],
      runs: matching(input.show),
    };
  },
});

function isComparable(measure: Measure, { definition }: Column): boolean {
  return definition.measures.some((own) => own.name === measure.name && isSameScale(own, measure));
}

function toCell(measure: Measure, column: Column, verdict: Verdict | undefined): Pick<Cell, "status" | "score"> {
  if (!isAnswered(verdict) || !isComparable(measure, column))
    return { status: verdict?.status ?? "not_judged", score: null };
  const score = readScore(measure, verdict.scores?.[measure.name]) ?? null;
  return { status: score === null ? "abstained" : "scored", score };
}

type Calls = Pick<z.output<typeof columnView>, "spent_usd" | "cost_per_run_usd" | "median_ms">;

function sumUpCalls(verdicts: Verdicts, column: Column, runs: Pinned[]): Calls {
  const totalOf = (some: Verdict[]): string | null => {
    const costs = some.flatMap(({ cost_usd }) => cost_usd ?? []);
    return costs.length === some.length ? sumCosts(costs) : null;
  };
  const answered = runs.map((run) => verdicts.of(column, run)).filter(isAnswered);
  const total = answered.length > 0 ? totalOf(answered) : null;
  const times = answered.flatMap(({ latency_ms }) => latency_ms ?? []).sort((a, b) => a - b);
  return {
    spent_usd: totalOf(verdicts.trialsOf(column)),
    cost_per_run_usd: total && new Decimal(total).div(answered.length).toSignificantDigits(3).toFixed(),
    median_ms: times[Math.floor(times.length / 2)] ?? null,
  };
}

const labelRow = givenLabelRow.extend({ execution_id: z.bigint(), is_gold: z.boolean() });

async function readLabels(
  { db }: Context,
  { evaluator }: Workbench,
  measure: Measure,
  runs: Pinned[],
): Promise<(rowId: bigint, isGold: boolean) => Score | null> {
  const rows = await queryRows(db, labelRow)`
    SELECT execution_id, value, is_gold, ${LABELLED_UNDER} AS evaluator_version_id FROM (
      SELECT execution_id, evaluator_id, measure, value, created_at, true AS is_gold FROM ${GOLD_LABELS} given
      UNION ALL
      SELECT execution_id, evaluator_id, measure, value, created_at, false FROM ${WAITING_LABELS} given
      WHERE value IS NOT NULL AND item_id IS NULL
    ) gold
    WHERE execution_id = ANY(${runs.map(({ row_id }) => row_id)}::bigint[]) AND evaluator_id = ${evaluator.id}::uuid
      AND measure = ${measure.name} ORDER BY created_at DESC`;
  const scales = await loadScales(db, rows);
  return (rowId, isGold) => {
    const label = rows.find(({ execution_id, is_gold }) => execution_id === rowId && is_gold === isGold);
    return readLabel(measure, label, scales) ?? null;
  };
}

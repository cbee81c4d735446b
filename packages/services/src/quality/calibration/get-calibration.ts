import { assessMeasure, type Case } from "@crivo/core/calibration/assess-measure";
import { type Figures, figuresSchema, groupBySlice } from "@crivo/core/calibration/figures";
import { measureSchema, readScore } from "@crivo/core/evaluators/measure";
import { selectionSchema } from "@crivo/core/labels/label";
import { z } from "zod";
import { defineUseCase } from "#platform/use-cases/use-case";
import { countRemembered, countWaiting } from "#records/calibration/labelled-cases";
import {
  calibrates,
  calibrationFields,
  findMeasure,
  finishedOf,
  readAllCases,
  sliceBySchema,
} from "#records/calibration/load-cases";
import { weighCases } from "#records/calibration/weigh-cases";
import { loadVersion } from "#records/evaluators/load-version";
import { subjectsOf } from "#records/executions/visible-executions";
import { readStatuses, statusView } from "./read-status.ts";

const MAX_SLICES = 100;

export const getCalibration = defineUseCase({
  summary: "Measure one version of an evaluator against the gold labels of a measure",
  permission: "read",
  input: z.strictObject({ ...calibrationFields, slice_by: sliceBySchema }),
  output: z.object({
    evaluator_version: z.int(),
    measure: measureSchema,
    calibration: statusView,
    gold_labels: z.object({
      total: z.int(),
      not_asked: z.int().describe("On executions that this version has not taken."),
      queued: z.int(),
      unanswered: z
        .int()
        .describe("Runs that a queue drew and that people skipped or have not settled. Not in the total."),
      waiting: z.int().describe("Labels that wait for a second person. Not in the total."),
      off_scale: z.int().describe("Given on an earlier scale, and no score of this version's."),
      remembered: z
        .int()
        .describe(
          "In this version's memory, or of the same case or conversation as one that is, and so not in the total.",
        ),
      tuned: z
        .int()
        .describe(
          "On runs, cases or conversations that a prompt was tried on before this version was made. Not in the total.",
        ),
      rebalanced: z
        .int()
        .describe(
          "Left out with those, because tuning took more of an earlier version's mistakes than of its agreements.",
        ),
    }),
    figures: figuresSchema,
    by_selection: z.array(z.object({ selection: selectionSchema, figures: figuresSchema })),
    slices: z.array(z.object({ slice: z.string(), figures: figuresSchema })).describe(`The ${MAX_SLICES} largest.`),
    slice_count: z.int(),
  }),
  async run(ctx, input) {
    const { version } = await loadVersion(ctx.db, ctx.orgId, input.name, input.evaluator_version);
    const measure = findMeasure(version, input.measure);
    const visible = await readAllCases(ctx.db, version.id, await subjectsOf(ctx), measure, input.slice_by);
    const all = visible.filter(calibrates);
    const leftOutAs = (why: string): number => visible.filter((one) => one.tuning === why && !one.isRemembered).length;
    const cases = all.filter(({ label_id }) => label_id !== null);
    const onScale = cases.filter(({ value }) => readScore(measure, value) !== undefined);
    const { labels: finished } = await weighCases(ctx.db, measure, finishedOf(measure, all));
    const figuresOf = (some: Case[]): Figures => assessMeasure(measure, some).figures;
    const bySelection = Map.groupBy(finished, ({ selection }) => selection);
    const chosen = input.selection ? (bySelection.get(input.selection) ?? []) : finished;
    const slices = groupBySlice(chosen);
    return {
      evaluator_version: version.number,
      measure,
      calibration: (await readStatuses(ctx.db, [version])).get(version.id) ?? null,
      gold_labels: {
        total: cases.length,
        not_asked: onScale.filter(({ status }) => status === null).length,
        queued: onScale.filter(({ status }) => status === "queued").length,
        unanswered: all.length - cases.length,
        waiting: await countWaiting(ctx, version.id, measure.name),
        off_scale: cases.length - onScale.length,
        remembered: await countRemembered(ctx, version.id, measure.name),
        tuned: leftOutAs("tuned"),
        rebalanced: leftOutAs("rebalanced"),
      },
      figures: figuresOf(chosen),
      by_selection: selectionSchema.options.map((selection) => ({
        selection,
        figures: figuresOf(bySelection.get(selection) ?? []),
      })),
      slices: slices.slice(0, MAX_SLICES).map(([slice, some]) => ({ slice, figures: figuresOf(some) })),
      slice_count: slices.length,
    };
  },
});

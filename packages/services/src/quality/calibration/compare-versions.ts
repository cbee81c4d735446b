import { assessMeasure } from "@crivo/core/calibration/assess-measure";
import { categoriesOf } from "@crivo/core/calibration/categories";
import { figuresSchema, type Labelled } from "@crivo/core/calibration/figures";
import type { Measure } from "@crivo/core/evaluators/measure";
import { toEffectiveWeights, totalWeight } from "@crivo/core/statistics/effective-size";
import { pairedDifference } from "@crivo/core/statistics/paired-difference";
import { estimateSchema } from "@crivo/core/statistics/wilson";
import { z } from "zod";
import { defineUseCase } from "#platform/use-cases/use-case";
import {
  calibrationFields,
  findMeasure,
  finishedOf,
  labelledOf,
  loadLabelCases,
} from "#records/calibration/load-cases";
import { weighCases } from "#records/calibration/weigh-cases";
import { loadVersion, versionNumberSchema } from "#records/evaluators/load-version";

const sideView = z.object({ evaluator_version: z.int(), figures: figuresSchema });

export const compareVersions = defineUseCase({
  summary: "Measure two versions of an evaluator on the gold labels that both have judged",
  permission: "read",
  input: z.strictObject({ ...calibrationFields, against: versionNumberSchema }),
  output: z.object({
    labels: z.int(),
    version: sideView,
    against: sideView,
    improved: z.int().describe("Labels that only `version` agrees with. An abstention or error agrees with none."),
    regressed: z.int(),
    difference: estimateSchema
      .nullable()
      .describe("In the share of labels agreed with, over those whose choice is known: `version` minus `against`."),
  }),
  async run(ctx, input) {
    const { version } = await loadVersion(ctx.db, ctx.orgId, input.name, input.evaluator_version);
    const { version: other } = await loadVersion(ctx.db, ctx.orgId, input.name, input.against);
    const measure = findMeasure(version, input.measure);
    const otherMeasure = findMeasure(other, measure.name);
    const theirs = finishedOf(otherMeasure, await loadLabelCases(ctx, other, otherMeasure));
    const twins = new Map(theirs.map((one) => [one.execution_id, one]));
    const ours = finishedOf(measure, await loadLabelCases(ctx, version, measure));
    // Both versions use the same weights, so that neither gains from having flagged the labelled runs.
    const shared = ours.filter((one) => twins.get(one.execution_id)?.label_id === one.label_id);
    const weighed = await weighCases(ctx.db, measure, shared);
    const own = weighed.labels.filter(({ selection }) => !input.selection || selection === input.selection);
    const others = own.map((one) => ({ ...one, ...twins.get(one.execution_id) }));

    const before = labelledOf(others).map((one) => agreement(otherMeasure, one));
    const changes = labelledOf(own).map((one, index) => ({
      weight: one.weight,
      change: agreement(measure, one) - (before[index] ?? 0),
    }));
    const counted = toEffectiveWeights(changes, totalWeight(changes));
    const n = totalWeight(counted);
    const shareOf = (wanted: number): number => totalWeight(counted.filter(({ change }) => change === wanted)) / n;
    return {
      labels: changes.length,
      version: { evaluator_version: version.number, figures: assessMeasure(measure, own).figures },
      against: { evaluator_version: other.number, figures: assessMeasure(otherMeasure, others).figures },
      improved: changes.filter(({ change }) => change > 0).length,
      regressed: changes.filter(({ change }) => change < 0).length,
      difference: pairedDifference({ n, mean: shareOf(1) - shareOf(-1), meanSquare: shareOf(1) + shareOf(-1) }),
    };
  },
});

function agreement(measure: Measure, { human, judge }: Labelled): number {
  const { placeOf } = categoriesOf(measure);
  return Number(judge !== null && placeOf(human) === placeOf(judge));
}

import { categoriesOf } from "@crivo/core/calibration/categories";
import { computeFigures, figuresSchema, type Labelled } from "@crivo/core/calibration/figures";
import type { Measure } from "@crivo/core/evaluators/measure";
import { pairedDifference, summarizeDifferences } from "@crivo/core/statistics/paired-difference";
import { estimateSchema } from "@crivo/core/statistics/wilson";
import { z } from "zod";
import { loadVersion, versionNumberSchema } from "../evaluators/load-version.ts";
import { defineUseCase } from "../use-case.ts";
import { calibrationFields, findMeasure, finishedOf, loadLabelCases } from "./load-cases.ts";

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
    difference: estimateSchema.nullable().describe("In the share of labels agreed with: `version` minus `against`."),
  }),
  async run(ctx, input) {
    const { version } = await loadVersion(ctx.db, ctx.orgId, input.name, input.evaluator_version);
    const { version: other } = await loadVersion(ctx.db, ctx.orgId, input.name, input.against);
    const measure = findMeasure(version, input.measure);
    const otherMeasure = findMeasure(other, measure.name);
    const theirs = finishedOf(otherMeasure, await loadLabelCases(ctx, other, otherMeasure));
    const byLabel = new Map(theirs.map((one) => [one.label_id, one]));
    const pairs = finishedOf(measure, await loadLabelCases(ctx, version, measure)).flatMap((own) => {
      const twin = byLabel.get(own.label_id);
      return twin && (!input.selection || own.selection === input.selection) ? { own, twin } : [];
    });

    const [own, twins] = [pairs.map((pair) => pair.own), pairs.map((pair) => pair.twin)];
    const before = agreementsOf(otherMeasure, twins);
    const differences = agreementsOf(measure, own).map((agrees, index) => agrees - (before[index] ?? 0));
    return {
      labels: pairs.length,
      version: { evaluator_version: version.number, figures: computeFigures(measure, own) },
      against: { evaluator_version: other.number, figures: computeFigures(otherMeasure, twins) },
      improved: differences.filter((difference) => difference > 0).length,
      regressed: differences.filter((difference) => difference < 0).length,
      difference: pairedDifference(summarizeDifferences(differences)),
    };
  },
});

function agreementsOf(measure: Measure, labels: Labelled[]): number[] {
  const { placeOf } = categoriesOf(measure);
  return labels.map(({ human, judge }) => Number(judge !== null && placeOf(human) === placeOf(judge)));
}

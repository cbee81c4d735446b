import { categoriesOf } from "@crivo/core/calibration/categories";
import { isSevere } from "@crivo/core/calibration/figures";
import { scoreSchema } from "@crivo/core/evaluators/measure";
import { selectionSchema } from "@crivo/core/labels/label";
import { nameSchema } from "@crivo/core/values/text";
import { z } from "zod";
import { invalidField } from "#platform/errors";
import { cutPage, flagSchema, pageFields, pageOf, toPage } from "#platform/use-cases/page";
import { defineUseCase } from "#platform/use-cases/use-case";
import {
  calibrationFields,
  findMeasure,
  finishedOf,
  labelledOf,
  loadLabelCases,
} from "#records/calibration/load-cases";
import { loadVersion } from "#records/evaluators/load-version";
import { loadTextMasker } from "#records/privacy/masking-rules";
import { loadSubjectsOf, subjectView } from "#records/subjects/subject-view";

const RESULTS = ["mistake", "unjudged", "agreed"] as const;

const caseView = z.object({
  execution_id: z.string(),
  ...subjectView.shape,
  evaluation_id: z.string().nullable(),
  result: z.enum(RESULTS),
  missed_severe: z.boolean(),
  human: scoreSchema,
  judge: scoreSchema.nullable(),
  is_error: z.boolean(),
  confidence: z.number().nullable(),
  selection: selectionSchema,
  human_rationale: z.string().nullable(),
  judge_rationale: z.string().nullable(),
});

export const listCalibrationCases = defineUseCase({
  summary: "List the labelled executions that a version has judged, its most confident mistakes first",
  permission: "read",
  input: z.strictObject({
    ...calibrationFields,
    ...pageFields,
    human: nameSchema.optional().describe("A category of the confusion matrix."),
    judge: nameSchema.optional(),
    result: z.enum(RESULTS).optional(),
    missed_severe: flagSchema.optional(),
  }),
  output: pageOf(caseView),
  async run(ctx, input) {
    const { version } = await loadVersion(ctx.db, ctx.orgId, input.name, input.evaluator_version);
    const measure = findMeasure(version, input.measure);
    const { names, placeOf } = categoriesOf(measure);
    for (const field of ["human", "judge"] as const) {
      const category = input[field];
      if (category && !names.includes(category)) throw invalidField(field, "issue.one_of", { options: names });
    }

    const cases = labelledOf(finishedOf(measure, await loadLabelCases(ctx, version, measure))).flatMap((one) => {
      const { selection } = one;
      const [human, judge] = [names[placeOf(one.human)], one.judge === null ? null : names[placeOf(one.judge)]];
      const result: (typeof RESULTS)[number] = judge === null ? "unjudged" : judge === human ? "agreed" : "mistake";
      const missed_severe = isSevere(measure, one.human) && !isSevere(measure, one.judge);
      const traits = { human, judge, result, missed_severe, selection };
      const isWanted = (Object.keys(traits) as (keyof typeof traits)[]).every(
        (trait) => input[trait] === undefined || input[trait] === traits[trait],
      );
      return isWanted ? { ...one, result, missed_severe } : [];
    });
    cases.sort(
      (a, b) =>
        RESULTS.indexOf(a.result) - RESULTS.indexOf(b.result) ||
        (b.confidence ?? -1) - (a.confidence ?? -1) ||
        Number(b.missed_severe) - Number(a.missed_severe),
    );

    const shown = cutPage(input, cases).data;
    const labels = await ctx.db.label.findMany({ where: { id: { in: shown.map(({ label_id }) => label_id) } } });
    const texts = await ctx.db.evaluationText.findMany({
      where: { evaluation_id: { in: shown.flatMap(({ evaluation_id }) => evaluation_id ?? []) } },
    });
    const mask = await loadTextMasker(ctx.db, ctx.orgId);
    const subjectOf = await loadSubjectsOf(
      ctx.db,
      ctx.orgId,
      "labels",
      labels.map(({ id }) => id),
    );
    const rows = shown.map((one) => {
      const { execution_id, evaluation_id, result, missed_severe, human, judge, confidence, selection } = one;
      const rationale = texts.find((text) => text.evaluation_id === evaluation_id)?.rationale;
      return {
        execution_id,
        ...subjectOf(one.label_id),
        evaluation_id,
        result,
        missed_severe,
        human,
        judge,
        is_error: one.status === "error",
        confidence,
        selection,
        human_rationale: labels.find(({ id }) => id === one.label_id)?.rationale ?? null,
        judge_rationale: rationale ? mask(z.string().parse(JSON.parse(rationale))) : null,
      };
    });
    return toPage(input, rows, cases.length);
  },
});

import { measureResultSchema } from "@crivo/core/study/result";
import { jobError, jobErrorFields, summaryIfAny, wordedOrNull } from "@crivo/core/wording/stored-errors";
import { z } from "zod";
import type { MemoryStudy } from "#generated/client";
import { signatureSchema } from "#platform/use-cases/actor";
import { pageFields, pageOf, rangeOf, toPage } from "#platform/use-cases/page";
import { defineUseCase } from "#platform/use-cases/use-case";
import { calibrationFields } from "#records/calibration/load-cases";
import { unjudgedCauseFields } from "#records/evaluations/unjudged";
import { loadVersion } from "#records/evaluators/load-version";

export const studyFields = { name: calibrationFields.name, evaluator_version: calibrationFields.evaluator_version };

const studyView = z.object({
  id: z.string(),
  status: z.enum(["running", "done", "failed"]),
  evaluator_version: z.int(),
  requested_by: signatureSchema,
  created_at: z.iso.datetime(),
  finished_at: z.iso.datetime().nullable(),
  /** How many judgments it takes, how many it has made, and how many of those gave no verdict. */
  judgments: z.int(),
  judged: z.int(),
  unjudged: z.int(),
  ...unjudgedCauseFields,
  /** So far. Null when the cost of any call is unknown. */
  cost_usd: z.string().nullable(),
  ...jobErrorFields,
  /** Null until it is done. */
  measures: z.array(measureResultSchema).nullable(),
});

function toStudyView(study: MemoryStudy, evaluator_version: number): z.output<typeof studyView> {
  const ending = study.error === null ? "done" : "failed";
  return studyView.parse({
    ...study,
    ...wordedOrNull({ error: jobError(study), unjudged_summary: summaryIfAny(study.unjudged_code) }),
    status: study.finished_at ? ending : "running",
    evaluator_version,
    created_at: study.created_at.toISOString(),
    finished_at: study.finished_at?.toISOString() ?? null,
    cost_usd: study.cost_is_unknown ? null : study.known_cost_usd.toFixed(),
  });
}

export const listStudies = defineUseCase({
  summary: "List the studies of a version's memory, newest first, with their progress and results",
  permission: "read",
  input: z.strictObject({ ...studyFields, ...pageFields }),
  output: pageOf(studyView),
  async run({ db, orgId }, input) {
    const { evaluator, version } = await loadVersion(db, orgId, input.name, input.evaluator_version);
    const where = { evaluator_id: evaluator.id, evaluator_version_id: version.id };
    const studies = await db.memoryStudy.findMany({ where, orderBy: { id: "desc" }, ...rangeOf(input) });
    const views = studies.map((study) => toStudyView(study, version.number));
    return toPage(input, views, await db.memoryStudy.count({ where }));
  },
});

import { providerSettingsSchema } from "@crivo/core/providers/provider";
import { phrase, worded } from "@crivo/core/wording/phrase";
import { distilGuidelines } from "@crivo/judges/memory/distil";
import { crossValidate, type StudyJudgment, type StudyModels } from "@crivo/judges/study/cross-validate";
import type { MemoryStudy } from "#generated/client";
import { CONTENT_GONE } from "#pipeline/judging/judge-once";
import { hasRows } from "#platform/database/sql";
import { ServiceError, serviceError } from "#platform/errors";
import type { Services } from "#platform/use-cases/context";
import { withLease } from "#platform/use-cases/lease";
import { type ModelCalls, openModelCalls } from "./call-models.ts";
import { loadExecutionOf, loadPlan, type VersionPlan } from "./load-plan.ts";

/** A study's calls come on top of the provider's own queue. */
const MOST_LANES = 4;
/** A judge that fails on this many before its first verdict is taken to be broken. */
const HOPELESS_FAILURES = 10;

/** Each paid answer is stored at once, so a study that dies or fails halfway goes on from there. */
export async function runStudy(services: Services, id: string, stopping: AbortSignal): Promise<void> {
  await withLease(services, `study:${id}`, stopping, (stop) => finishStudy(services, id, stop));
}

async function finishStudy(services: Services, id: string, signal: AbortSignal): Promise<void> {
  const { db } = services;
  try {
    const study = await db.memoryStudy.findUnique({ where: { id, finished_at: null } });
    if (!study) return;
    const version = await db.evaluatorVersion.findUniqueOrThrow({ where: { id: study.evaluator_version_id } });
    const plan = await loadPlan(db, study.org_id, version);
    const measures = await crossValidate(plan, await openStudyModels(services, study, plan, signal));
    await db.$transaction(async (tx) => {
      await tx.memoryStudy.updateMany({
        where: { id, finished_at: null },
        data: { measures, finished_at: services.now() },
      });
      await tx.memoryStudyStep.deleteMany({ where: { study_id: id } });
    });
  } catch (cause) {
    if (signal.aborted) return;
    const isExplained = cause instanceof ServiceError;
    if (!isExplained) services.log.error({ err: cause, study_id: id }, "a study failed");
    const data = {
      ...worded({ error: isExplained ? cause.phrase : phrase("job.study") }),
      finished_at: services.now(),
    };
    await db.memoryStudy.updateMany({ where: { id, finished_at: null }, data });
  }
}

async function openStudyModels(
  services: Services,
  study: MemoryStudy,
  { definition, distiller }: VersionPlan,
  signal: AbortSignal,
): Promise<StudyModels> {
  const { db } = services;
  const where = { id: study.id };
  const steps = await db.memoryStudyStep.findMany({ where: { study_id: study.id } });
  const stored = new Map(steps.map(({ key, result }) => [key, result]));
  // Judgments that failed were not stored, and are tried again.
  const judged = steps.filter(({ key }) => key.startsWith("judge ")).length;
  await db.memoryStudy.update({ where, data: { judged, unjudged: 0, unjudged_cause: null, unjudged_code: null } });

  async function once<Result>(key: string, work: (calls: ModelCalls) => Promise<Result>): Promise<Result> {
    signal.throwIfAborted();
    const known = stored.get(key);
    if (known !== undefined) return JSON.parse(known);
    const calls = openModelCalls(services, study.org_id, signal);
    try {
      const result = await work(calls);
      const data = { study_id: study.id, key, result: JSON.stringify(result) };
      await db.$transaction(async (tx) => {
        // An erasure ends the study and deletes its steps, and none may be added after that.
        const isRunning = await hasRows(tx)`
          SELECT 1 FROM memory_studies WHERE id = ${study.id}::uuid AND finished_at IS NULL FOR SHARE`;
        if (!isRunning) throw serviceError("content_erased.memory");
        if (result !== null) await tx.memoryStudyStep.createMany({ data, skipDuplicates: true });
      });
      return result;
    } finally {
      const { cost_usd } = calls.spent();
      const data = cost_usd === null ? { cost_is_unknown: true } : { known_cost_usd: { increment: cost_usd } };
      await db.memoryStudy.update({ where, data });
    }
  }

  async function ask(calls: ModelCalls, { subject, render }: StudyJudgment): ReturnType<ModelCalls["judge"]> {
    const execution = await loadExecutionOf(db, subject);
    if (!execution) return { problem: CONTENT_GONE };
    const rendered = render(execution);
    return rendered.ok ? calls.judge(definition, rendered.prompt.messages) : { problem: rendered };
  }

  const provider = await db.provider.findFirst({ where: { org_id: study.org_id, name: definition.provider } });
  return {
    lanes: Math.min(MOST_LANES, provider ? providerSettingsSchema.parse(provider.settings).concurrency : 1),
    distil: (fold, distillation) =>
      once(`distil ${fold}`, (calls) => distilGuidelines(distillation, calls.askWith(distiller))),
    judge: (judgment) =>
      once(`judge ${judgment.arm} ${judgment.subject.episodes[0].label_id}`, async (calls) => {
        const answer = await ask(calls, judgment);
        const problem = "problem" in answer && answer.problem;
        const failure = problem && {
          unjudged: { increment: 1 },
          unjudged_cause: problem.message,
          unjudged_code: problem.code,
        };
        const now = await db.memoryStudy.update({ where, data: { judged: { increment: 1 }, ...failure } });
        if (now.unjudged === now.judged && now.judged >= HOPELESS_FAILURES)
          throw serviceError("no_verdicts", { cause: now.unjudged_cause });
        return "verdict" in answer ? answer.verdict.scores : null;
      }),
  };
}

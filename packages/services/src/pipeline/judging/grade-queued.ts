import { setImmediate as yieldToOthers } from "node:timers/promises";
import { can } from "@crivo/core/evaluators/kinds";
import type { RuleVerdict } from "@crivo/core/rules/grade";
import type { GradeLocally } from "@crivo/judges/open-rules";
import type { Services } from "#platform/use-cases/context";
import { withLease } from "#platform/use-cases/lease";
import { definitionOf } from "#records/evaluators/stored-evaluator";
import { parseStoredExecution } from "#records/executions/read-payloads";
import { commitJudgments } from "./commit-judgments.ts";
import { type Judgment, type NextState, whyNoContent } from "./judge-once.ts";
import { runnerOf } from "./kinds.ts";
import type { Problem } from "./open-judge.ts";
import { loadWaitingEvaluations, msUntilNextDue, rulesOf } from "./waiting-evaluations.ts";

const BATCH = 50;
/** Results of slow rules, such as those that open links, are committed this often. */
const COMMIT_MS = 1000;
const ASK_AGAIN_MS = 1000;

type Grader = Pick<Judgment, "definition"> & { grade: GradeLocally };

/** Grades all that is queued for an organization's evaluators that call no model, and so wait for no provider. */
export async function gradeQueued(services: Services, orgId: string, stopping: AbortSignal): Promise<void> {
  await withLease(services, `rules:${orgId}`, stopping, (stop) => drain(services, orgId, stop));
  if ((await msUntilNextDue(services, rulesOf(orgId))) !== undefined) {
    await services.queue.add({ name: "grade", org_id: orgId }, ASK_AGAIN_MS);
  }
}

async function drain(services: Services, orgId: string, stop: AbortSignal): Promise<void> {
  const graders = new Map<string, Grader>();
  async function graderOf(id: string): Promise<Grader> {
    const known = graders.get(id);
    if (known) return known;
    const definition = definitionOf(await services.db.evaluatorVersion.findUniqueOrThrow({ where: { id } }));
    if (!can(definition, "applyRules")) throw new Error(`evaluator version ${id} has no rules, and is in their queue`);
    graders.set(id, { definition, grade: runnerOf(definition).open(definition, services.fetch) });
    return graderOf(id);
  }

  while (!stop.aborted) {
    const waiting = await loadWaitingEvaluations(services, rulesOf(orgId), [], BATCH);
    if (waiting.length === 0) return;
    const judgments: Judgment[] = [];
    const commitAt = Date.now() + COMMIT_MS;
    for (const { payload, stored_prompt: _, pair: _pair, ...evaluation } of waiting) {
      const { definition, grade } = await graderOf(evaluation.evaluator_version_id);
      const isTrial = evaluation.entry_path === "experiment";
      const verdict = payload === null ? whyNoContent(evaluation) : await grade(parseStoredExecution(payload), isTrial);
      judgments.push({ evaluation, definition, newPrompt: null, attempt: null, next: toNextState(verdict) });
      await yieldToOthers();
      if (Date.now() > commitAt) break;
    }
    await commitJudgments(services, { org_id: orgId, id: null }, judgments);
  }
}

function toNextState(verdict: RuleVerdict | Problem): NextState {
  if ("code" in verdict) return { kind: "error", problem: verdict, retriedBySweeps: false };
  return { kind: "judged", verdict: { scores: verdict.scores, rationale: verdict.rationale, confidence: null } };
}

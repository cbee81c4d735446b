import { setImmediate as yieldToOthers } from "node:timers/promises";
import type { RuleDefinition } from "@crivo/core/evaluators/definition";
import type { Execution } from "@crivo/core/executions/execution";
import { createGrader, type Grader, type RuleVerdict } from "@crivo/core/rules/grade";
import { openLinks } from "@crivo/judges/open-links";
import type { Services } from "#platform/use-cases/context";
import { takeLease } from "#platform/use-cases/lease";
import { definitionOf } from "#records/evaluators/stored-evaluator";
import { parseStoredExecution } from "#records/executions/read-payloads";
import { commitJudgments } from "./commit-judgments.ts";
import { CONTENT_GONE, type Judgment, type NextState } from "./judge-once.ts";
import { loadWaitingEvaluations, msUntilNextDue, rulesOf } from "./waiting-evaluations.ts";

const BATCH = 50;
/** Results of slow rules, such as those that open links, are committed this often. */
const COMMIT_MS = 1000;
const ASK_AGAIN_MS = 1000;

/** Grades all that is queued for an organization's rule evaluators, which have no provider to wait for. */
export async function gradeQueued(services: Services, orgId: string, stopping: AbortSignal): Promise<void> {
  const lease = await takeLease(services, `rules:${orgId}`);
  if (lease) {
    try {
      await drain(services, orgId, AbortSignal.any([stopping, lease.lost]));
    } finally {
      await lease.release();
    }
  }
  if ((await msUntilNextDue(services, rulesOf(orgId))) !== undefined) {
    await services.queue.add({ name: "grade", org_id: orgId }, ASK_AGAIN_MS);
  }
}

export async function applyRules(
  { fetch }: Services,
  grader: Grader,
  execution: Execution,
  isTrial: boolean = false,
): Promise<RuleVerdict> {
  const links = await openLinks(grader.linksToOpen(execution), fetch);
  return isTrial ? grader.gradeTrial(execution, links) : grader.grade(execution, links);
}

async function drain(services: Services, orgId: string, stop: AbortSignal): Promise<void> {
  const graders = new Map<string, { definition: RuleDefinition; grader: Grader }>();
  async function graderOf(id: string): Promise<{ definition: RuleDefinition; grader: Grader }> {
    const known = graders.get(id);
    if (known) return known;
    const definition = definitionOf(await services.db.evaluatorVersion.findUniqueOrThrow({ where: { id } }));
    if (definition.kind !== "rule") throw new Error(`evaluator version ${id} has neither rules nor a provider`);
    graders.set(id, { definition, grader: createGrader(definition.rules) });
    return graderOf(id);
  }

  while (!stop.aborted) {
    const waiting = await loadWaitingEvaluations(services, rulesOf(orgId), [], BATCH);
    if (waiting.length === 0) return;
    const judgments: Judgment[] = [];
    const commitAt = Date.now() + COMMIT_MS;
    for (const { payload, stored_prompt: _, pair: _pair, ...evaluation } of waiting) {
      const { definition, grader } = await graderOf(evaluation.evaluator_version_id);
      const isTrial = evaluation.entry_path === "experiment";
      const verdict =
        payload === null ? null : await applyRules(services, grader, parseStoredExecution(payload), isTrial);
      judgments.push({ evaluation, definition, newPrompt: null, attempt: null, next: toNextState(verdict) });
      await yieldToOthers();
      if (Date.now() > commitAt) break;
    }
    await commitJudgments(services, { org_id: orgId, id: null }, judgments);
  }
}

function toNextState(verdict: RuleVerdict | null): NextState {
  if (verdict?.kind !== "graded") return { kind: "error", problem: verdict ?? CONTENT_GONE, retriedBySweeps: false };
  return { kind: "judged", verdict: { scores: verdict.scores, rationale: verdict.rationale, confidence: null } };
}

import type { EvaluatorDefinition } from "@crivo/core/evaluators/definition";
import { stepsOf, unitOf } from "@crivo/core/evaluators/unit";
import { type Execution, MAX_EXECUTION_BYTES } from "@crivo/core/executions/execution";
import type { StepSelector } from "@crivo/core/executions/step";
import { z } from "zod";
import { type Condition, queryColumn, queryRows, sql } from "#platform/database/sql";
import { invalidField, invalidFields, serviceError } from "#platform/errors";
import type { Context } from "#platform/use-cases/context";
import { loadNamedExecution, loadRecentExecutions, parseStoredExecution } from "#records/executions/read-payloads";
import { executionsOf } from "#records/executions/visible-executions";
import { CONVERSATION_KEY, IS_SHADOW } from "#records/subjects/conversations";
import { findSteps } from "#records/subjects/find-steps";
import { joinConversation } from "#records/subjects/read-turns";
import { findRuns } from "./find-runs.ts";
import type { SubjectName } from "./find-subjects.ts";

// What a definition would be given, for trying it out. It may be of no evaluator, so nothing is stored for it.

/** Most runs may lack the step that is wanted. */
const RUNS_FOR_STEPS = 100;
const RUNS_FOR_CONVERSATIONS = 1000;

const keyRow = z.object({ agent_id: z.string(), conversation_key: z.string(), is_shadow: z.boolean() });

/** `perRun` is how many steps a recent run has on average, and else 1. */
export type Examples = { examples: Execution[]; perRun: number; runs?: number };

/** The newest, of the traffic that meets `where` (on `executions x`). */
export async function loadExamples(
  ctx: Context,
  definition: EvaluatorDefinition,
  where: Condition,
  limit: number = 20,
): Promise<Examples> {
  const traffic = sql<boolean>`${where} AND x.experiment_id IS NULL`;
  const newest = sql`executions x WHERE ${traffic} AND x.erased_at IS NULL ORDER BY x.id DESC`;
  const selector = stepsOf(definition);
  if (selector) {
    const ids = await queryColumn(ctx.db, z.string())`SELECT x.id::text FROM ${newest} LIMIT ${RUNS_FOR_STEPS}`;
    const { count, examples } = await readSteps(ctx, selector, ids, limit);
    return { examples, perRun: count / Math.max(1, ids.length), runs: ids.length };
  }
  if (unitOf(definition) === "execution")
    return { examples: await loadRecentExecutions(ctx, traffic, limit), perRun: 1 };

  const keys = await queryRows(ctx.db, keyRow)`
    SELECT agent_id, conversation_key, is_shadow FROM (
      SELECT x.id, x.agent_id, ${CONVERSATION_KEY} AS conversation_key, ${IS_SHADOW} AS is_shadow
      FROM ${newest} LIMIT ${RUNS_FOR_CONVERSATIONS}
    ) turn GROUP BY 1, 2, 3 ORDER BY max(id) DESC LIMIT ${limit + 5}`;
  const examples: Execution[] = [];
  let bytes = 0;
  for (const key of keys) {
    if (examples.length === limit || bytes > MAX_EXECUTION_BYTES) break;
    const joined = await joinConversation(ctx.db, ctx.orgId, key);
    if (typeof joined === "string") continue;
    examples.push(joined);
    bytes += JSON.stringify(joined).length;
  }
  return { examples, perRun: 1 };
}

/** A conversation is taken as it stands, even if it is open. Of a run's steps, the first that matches unless one is named. */
export async function loadNamedExample(
  ctx: Context,
  definition: EvaluatorDefinition,
  name: SubjectName,
): Promise<Execution> {
  const unit = unitOf(definition);
  if (name.step !== undefined && unit !== "step") throw invalidField("step", "issue.only_with_unit", { unit: "step" });
  if (!name.execution_id && unit !== "conversation") throw invalidField("execution_id", "issue.no_subject");
  const found = (await findRuns(ctx.db, await executionsOf(ctx), [name]))(name);
  if (!found.ok) throw invalidFields(found.issues);
  const { id, external_id, experiment_id, is_erased } = found.value;
  const erased = serviceError("content_erased.named", { kind: "execution", id: external_id });

  const selector = stepsOf(definition);
  if (selector) {
    if (is_erased) throw erased;
    const [step] = (await readSteps(ctx, selector, [String(id)], 1, name.step)).examples;
    if (step) return step;
    throw invalidField(name.step ? "step" : "execution_id", "issue.no_such_step", { id: external_id });
  }
  if (unit === "execution" || experiment_id) return loadNamedExecution(ctx, "execution_id", external_id);
  const joined = await joinConversation(ctx.db, ctx.orgId, found.value);
  if (joined === "erased") throw serviceError("content_erased.turn");
  if (joined === "too_large") throw invalidField("conversation_id", "evaluation.conversation_too_large");
  return joined;
}

async function readSteps(
  { db, orgId }: Context,
  selector: StepSelector,
  runIds: string[],
  limit: number,
  named?: string,
): Promise<{ count: number; examples: Execution[] }> {
  const examples: Execution[] = [];
  let count = 0;
  for await (const { steps } of findSteps(db, orgId, selector, runIds)) {
    for (const { step, content } of steps) {
      if (content === undefined) continue;
      count++;
      if (examples.length < limit && (named ?? step.id) === step.id) examples.push(parseStoredExecution(content));
    }
  }
  return { count, examples };
}

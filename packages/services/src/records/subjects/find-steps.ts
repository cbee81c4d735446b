import { hash } from "node:crypto";
import { type Execution, MAX_EXECUTION_BYTES, outcomeOf } from "@crivo/core/executions/execution";
import type { StepSelector } from "@crivo/core/executions/step";
import { type FoundStep, findCallSteps, type StepLabel, UNKNOWN_STEPS } from "@crivo/core/executions/step";
import { JUDGE_OPENING } from "@crivo/judges/prompts/system-message";
import type { AssemblyOptions } from "@crivo/traces/assembly/assemble-execution";
import { findSpanSteps } from "@crivo/traces/assembly/find-span-steps";
import type { SpanNode } from "@crivo/traces/senders/sender";
import { z } from "zod";
import type { Transaction } from "#platform/database/connect";
import { queryRows, sql } from "#platform/database/sql";
import { MAX_TRACE_BYTES } from "#records/traces/load-parts";
import { loadSpanRules } from "#records/traces/mappings";
import { loadPricer } from "#records/traces/price-charges";
import { readRunSpans } from "#records/traces/read-run-spans";
import { bytesOf, readInParts } from "./read-in-parts.ts";

/** Of one run, for one evaluator. The `unknown` step stands for those past either limit. */
export const MAX_STEPS = 200;
export const MAX_STEPS_BYTES = 64 * 2 ** 20;

/** `content` is JSON text. Today's prices and the sender's name are no part of `digest`. */
export type ReadStep = { step: StepLabel; content?: string; outcome: string; digest: string };

const UNKNOWN: ReadStep = { step: UNKNOWN_STEPS.step, outcome: "unknown", digest: hash("sha256", "") };

const runRow = z.object({ id: z.string(), source_ids: z.array(z.bigint()), bytes: z.number() });

/** The steps that the selector takes of each of these runs (rows of `executions`), in the order given. It stores nothing. */
export async function* findSteps(
  tx: Transaction,
  orgId: string,
  selector: StepSelector,
  runIds: string[],
): AsyncGenerator<{ run_id: string; steps: ReadStep[] }> {
  if (runIds.length === 0) return;
  const wantsSpans = selector.kind !== "tool";
  const spanBytes = sql`coalesce((SELECT least(bytes, ${MAX_TRACE_BYTES}) FROM traces
    WHERE ${wantsSpans}::boolean AND (org_id, trace_id) = (x.org_id, x.external_id)), 0)`;
  const runs = await queryRows(tx, runRow)`
    SELECT id::text, ARRAY[id] AS source_ids, ${bytesOf(sql`ARRAY[x.id]`)} + ${spanBytes} AS bytes
    FROM unnest(${runIds}::bigint[]) WITH ORDINALITY given (id, place) JOIN executions x USING (id) ORDER BY place`;
  const rules = await loadSpanRules(tx, orgId);
  const options = { judgeOpening: JUDGE_OPENING, price: await loadPricer(tx, orgId), mask: rules.mask };
  for await (const [part, payloads] of readInParts(tx, orgId, runs)) {
    const traces = await readRunSpans(tx, orgId, wantsSpans ? part.map(({ id }) => id) : [], rules);
    for (const { id } of part) {
      const run = payloads.get(BigInt(id));
      // An erased run may have taken any step.
      yield { run_id: id, steps: run ? withinLimits(stepsOf(run, traces.get(id), selector, options)) : [UNKNOWN] };
    }
  }
}

/** A name alone asks a run that is no trace only for its calls. */
function* stepsOf(
  run: Execution,
  readSpans: (() => SpanNode[] | undefined) | undefined,
  selector: StepSelector,
  options: AssemblyOptions,
): Generator<FoundStep> {
  yield* findCallSteps(run, selector);
  if (selector.kind === "tool" || (selector.kind === undefined && run.otlp === undefined)) return;
  const nodes = readSpans?.();
  yield* nodes ? findSpanSteps(run, nodes, selector, options) : [UNKNOWN_STEPS];
}

function withinLimits(found: Iterable<FoundStep>): ReadStep[] {
  const steps: ReadStep[] = [];
  let [bytes, isWhole] = [0, true];
  for (const { step, content: own } of found) {
    const content = own && JSON.stringify(own);
    const size = Buffer.byteLength(content ?? "");
    bytes += size;
    if (steps.length === MAX_STEPS || bytes > MAX_STEPS_BYTES) return [...steps, UNKNOWN];
    if (!own || size > MAX_EXECUTION_BYTES) isWhole = false;
    else {
      const digest = hash("sha256", JSON.stringify({ ...own, cost_usd: null, usage: null, otlp: null }));
      steps.push({ step, content, outcome: outcomeOf(own), digest });
    }
  }
  return isWhole ? steps : [...steps, UNKNOWN];
}

import { isUnpriced } from "@crivo/core/executions/cost";
import { endedWithoutOutput } from "@crivo/core/executions/crash";
import { type Execution, MAX_EXECUTION_BYTES, type TraceGap } from "@crivo/core/executions/execution";
import { hidesCalls } from "@crivo/core/executions/trajectory-gap";
import type { Masker } from "@crivo/core/privacy/create-masker";
import { maskExecution } from "@crivo/core/privacy/mask-execution";
import type { SpanNode, Step } from "../senders/sender.ts";
import { isEntry } from "../span.ts";
import { type AwaitsLogs, awaitsLogs } from "./await-logs.ts";
import { type Charge, findCharges, sumUsage } from "./count-usage.ts";
import { CONVERSATION_ATTRIBUTES, findName, gatherMetadata, identify, nameSender, toName } from "./identify.ts";
import { readDialogue } from "./read-dialogue.ts";
import { readEnding } from "./read-ending.ts";
import { readSteps } from "./read-steps.ts";
import { readToolCalls } from "./read-tool-calls.ts";
import { hasEnded, isRun, prune } from "./tree.ts";

export type AssemblyOptions = {
  /** How the system message of Crivo's own judges begins. */
  judgeOpening: string;
  /** US dollars for all of these, or undefined if any is unknown. */
  price(charges: readonly Charge[]): string | undefined;
  /** Whether spans were left out because the trace is too large. */
  isCut?: boolean;
  /** The spans were masked already, but a field path may name what only the execution has. */
  mask?: Masker | null;
};

export type Assembled = { execution: Execution; content: string };

/** Why a trace is no run of an agent: it has no agent or model span, only embeds text, or is a judge's work. */
export type Skipped = { skipped: "no_run" | "indexing" | "judging" };

/** The `service.name` under which Crivo's own processes are traced. */
const OWN_SERVICE = "crivo";
const LARGE_FIELDS = ["messages", "sources", "metadata", "errors", "tool_calls", "input", "output"] as const;

/** The result doesn't depend on the order in which spans came. */
export function assembleExecution(
  traceId: string,
  nodes: readonly SpanNode[],
  options: AssemblyOptions,
): (Assembled & { awaitsLogs: AwaitsLogs }) | Skipped {
  if (!isRun(nodes)) return { skipped: isIndexing(nodes) ? "indexing" : "no_run" };
  const all = readSteps(nodes);
  if (!isRun(all)) return { skipped: isIndexing(all) ? "indexing" : "no_run" };
  const steps = withoutJudging(all, options.judgeOpening);
  const isModel = ({ kind }: Step): boolean => kind === "model";
  if (!isRun(steps) || (all.some(isModel) && !steps.some(isModel))) return { skipped: "judging" };

  const work = describeWork(steps, options.price);
  if (isIndexing(steps) && work.outcome === "unknown" && work.output == null) return { skipped: "indexing" };

  const gaps = findGaps(nodes, options);
  const logs = awaitsLogs(steps);
  if (logs === "surely") gaps.push("logs_missing");
  const execution: Execution = {
    id: traceId,
    ...identify(steps),
    outcome: work.outcome,
    conversation_id:
      findName(steps, "crivo.conversation_id") ??
      findName(steps, ...CONVERSATION_ATTRIBUTES) ??
      toName(steps.find((step) => step.conversation_id)?.conversation_id),
    conversation_ended: steps.some(endsConversation) || undefined,
    ...work,
    metadata: gatherMetadata(steps),
    otlp: { spans: nodes.length, gaps, sender: nameSender(steps) },
  };
  gaps.push(...findContentGaps(execution));
  return { ...fitted(options.mask ? maskExecution(options.mask, execution) : execution, gaps), awaitsLogs: logs };
}

/** What these spans did, be they a run or one of its steps. */
export function describeWork(steps: readonly Step[], price: AssemblyOptions["price"]): Partial<Execution> {
  const told = { ...readDialogue(steps), ...readToolCalls(steps) };
  const charges = findCharges(steps);
  const usage = sumUsage(charges);
  const cost_usd = charges.length > 0 ? price(charges) : undefined;
  const sources = steps.flatMap((step) => step.sources ?? []);
  const failures = steps.flatMap(({ span, error }) =>
    error === undefined ? [] : [{ span_id: span.id, name: span.name, message: error }],
  );
  return {
    ...timeOf(steps),
    ...told,
    ...readEnding(steps, told),
    // Tokens are priced at 0 only where a provider's prices say so.
    usage: isUnpriced({ cost_usd, usage }) ? { ...usage, free: true } : usage,
    cost_usd,
    sources: sources.length > 0 ? sources : undefined,
    errors: failures.length > 0 ? failures : undefined,
  };
}

export function withoutJudging(steps: readonly Step[], judgeOpening: string): Step[] {
  return prune(steps, (step) => isJudging(step, judgeOpening));
}

/** Some tracers write every attribute as text. */
function endsConversation({ span }: Step): boolean {
  return /^(true|1)$/i.test(String(span.attributes["crivo.conversation_ended"]));
}

function isIndexing(nodes: readonly SpanNode[]): boolean {
  const kinds = new Set(nodes.map(({ kind }) => kind));
  return kinds.has("embedding") && !kinds.has("model") && !kinds.has("tool") && !kinds.has("retrieval");
}

/** Only a system message is looked at: what a user writes must not excuse a run from being judged. */
function isJudging({ kind, span, prompt }: Step, judgeOpening: string): boolean {
  if (kind === "evaluator" || span.resource["service.name"] === OWN_SERVICE) return true;
  const [first] = prompt ?? [];
  return first?.role === "system" && typeof first.content === "string" && first.content.startsWith(judgeOpening);
}

function findGaps(nodes: readonly SpanNode[], { isCut }: AssemblyOptions): TraceGap[] {
  const hasOrphans = nodes.some(({ parent, span }) => (!parent && !isEntry(span)) || span.strays);
  const gaps: (TraceGap | false | undefined)[] = [
    hasOrphans && (hasEnded(nodes) ? "spans_missing" : "root_missing"),
    nodes.some(({ span }) => span.is_unordered) && "logs_unordered",
    nodes.some(({ span }) => span.dropped_attributes > 0) && "attributes_dropped",
    isCut && "too_large",
  ];
  return gaps.filter((gap) => typeof gap === "string");
}

/** A crash has no output to record. */
function findContentGaps(execution: Execution): TraceGap[] {
  const gaps: (TraceGap | false | undefined)[] = [
    execution.input == null && "input_missing",
    execution.output == null && !endedWithoutOutput(execution) && "output_missing",
    execution.trajectory_gaps?.some(hidesCalls) && "calls_unknown",
  ];
  return gaps.filter((gap) => typeof gap === "string");
}

function timeOf(steps: readonly Step[]): Pick<Execution, "started_at" | "latency_ms"> {
  const timed = steps.map(({ span }) => span).filter(({ start_us, end_us }) => start_us > 0 && end_us >= start_us);
  // Latency ends with the root span, since later work did not keep the caller waiting.
  const spans = timed[0]?.parent_id === null ? timed.slice(0, 1) : timed;
  if (spans.length === 0) return {};
  const start = spans.reduce((least, { start_us }) => Math.min(least, start_us), Infinity);
  const end = spans.reduce((most, { end_us }) => Math.max(most, end_us), 0);
  return { started_at: new Date(start / 1000).toISOString(), latency_ms: (end - start) / 1000 };
}

/** The spans were acknowledged, so a run that is too large loses fields, which are then unknown, and is still stored. */
function fitted(execution: Execution, gaps: TraceGap[]): Assembled {
  let content = JSON.stringify(execution);
  if (Buffer.byteLength(content) <= MAX_EXECUTION_BYTES) return { execution, content };
  if (!gaps.includes("too_large")) gaps.push("too_large");
  const sizes = LARGE_FIELDS.map((field) => ({ field, size: JSON.stringify(execution[field] ?? null).length }));
  for (const { field } of sizes.sort((a, b) => b.size - a.size)) {
    delete execution[field];
    content = JSON.stringify(execution);
    if (Buffer.byteLength(content) <= MAX_EXECUTION_BYTES) break;
  }
  return { execution, content };
}

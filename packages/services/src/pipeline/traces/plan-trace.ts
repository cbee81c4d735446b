import { type Contents, contentsNamedIn } from "@crivo/core/attachments/detach";
import { type Execution, otlpSummarySchema } from "@crivo/core/executions/execution";
import type { Skip } from "@crivo/core/traces/finding";
import type { RereadOutcome } from "@crivo/core/traces/reread";
import { JUDGE_OPENING } from "@crivo/judges/prompts/system-message";
import { type Assembled, assembleExecution } from "@crivo/traces/assembly/assemble-execution";
import { identify, nameSender, nameService } from "@crivo/traces/assembly/identify";
import { hasEnded, isRun } from "@crivo/traces/assembly/tree";
import { detachFiles } from "@crivo/traces/detach-files";
import type { Mapper } from "@crivo/traces/map-spans";
import type { SpanNode } from "@crivo/traces/senders/sender";
import type { Trace } from "#generated/client";
import type { Services } from "#platform/use-cases/context";
import {
  arrangeAdmitted,
  arrangeParts,
  countSpans,
  MAX_TRACE_BYTES,
  type StoredPart,
  serviceOfLogs,
} from "#records/traces/load-parts";
import type { SpanRules } from "#records/traces/mappings";
import type { Pricer } from "#records/traces/price-charges";
import { type Tally, tallySchema } from "#records/traces/sender-counts";
import { type Earlier, isEmpty, readsTheSame } from "./earlier-reading.ts";
import { LOGS_MS, NO_RUN_MS, ROOTLESS_MS } from "./timing.ts";

export type Reader = SpanRules & { price: Pricer };

type Action =
  /** `spans` counts the log records too. */
  | { kind: "store"; assembled: Assembled & { attachments?: Contents }; spans: number }
  /** `agent` is set for a run, whose gate it holds meanwhile. */
  | { kind: "wait"; until: Date; agent?: string }
  /** The trace is not a run, or adds nothing to its execution. */
  | { kind: "rest" }
  | { kind: "withdraw" }
  | { kind: "discard" };

/** Without a `tally` the trace stays in the counts as it is. `outcome` is what to tell whoever had it read again. */
export type Plan = Action & { tally?: Tally; outcome: RereadOutcome };

/** `earlier` is given for a trace that is read again and has an execution. */
export type Stored = { trace: Trace; parts: StoredPart[]; isAgain: boolean; earlier?: Earlier };

export type Reading = { nodes: SpanNode[] } & (ReturnType<typeof assembleExecution> | { skipped: Skip });

/** What the parts make under these rules, whether or not more of them may come. */
export function readTrace(trace: Trace, parts: StoredPart[], { map, mask, price }: Reader): Reading {
  const nodes = arrangeAdmitted(parts, trace.agent, map);
  if (nodes.length > 0) {
    const options = { judgeOpening: JUDGE_OPENING, price, isCut: trace.bytes > MAX_TRACE_BYTES, mask };
    return { nodes, ...assembleExecution(trace.trace_id, nodes, options) };
  }
  const all = arrangeParts(parts, map);
  return { nodes: all, skipped: all.length === 0 ? "span_never_came" : isRun(all) ? "out_of_reach" : "no_run" };
}

export function planTrace({ now, log }: Services, stored: Stored, reader: Reader): Plan {
  const { trace, parts, isAgain } = stored;
  if (parts.length === 0)
    return trace.is_run ? { kind: "rest", outcome: "gone" } : { kind: "discard", outcome: "gone" };
  try {
    // Spans that format 1 stored still hold their files. Looking for those would slow every first reading.
    const files: Contents = new Map();
    const map: Mapper =
      isAgain || trace.revision > 0 ? (spans) => reader.map(detachFiles([...spans], files)) : reader.map;
    const reading = readTrace(trace, parts, { ...reader, map });
    return "skipped" in reading ? planSkipped(stored, reading, now()) : planRun(stored, reading, files, now());
  } catch (error) {
    // It goes on holding its agent's gate, and must not hold up the other traces.
    log.error({ err: error, trace_id: trace.trace_id }, "a trace could not be assembled");
    if (isAgain && !trace.due_at) return { kind: "rest", outcome: "failed" };
    const { counted, ...origin } = tallyOf(trace) ?? { service: "", sender: "", agents: trace.agents, counted: [] };
    const tally: Tally = { ...origin, counted: [...new Set([...counted, "traces", "failed"] as const)] };
    return { kind: "wait", until: new Date(now().getTime() + ROOTLESS_MS), tally, outcome: "failed" };
  }
}

export function tallyOf({ tally }: Trace): Tally | undefined {
  return tally ? tallySchema.parse(tally) : undefined;
}

export function after({ last_received_at }: Trace, ms: number): Date {
  return new Date(last_received_at.getTime() + ms);
}

function planSkipped(
  { trace, parts, isAgain, earlier }: Stored,
  { nodes, skipped }: Reading & { skipped: Skip },
  now: Date,
): Plan {
  // No agent is known, so only a key with the limits of those that sent it may hear of it.
  const agents = parts.some(({ reach }) => reach.length === 0) ? [] : [...new Set(parts.flatMap(({ reach }) => reach))];
  const service = nodes.length > 0 ? nameService(nodes) : serviceOfLogs(parts);
  const tally: Tally = { service, sender: nameSender(nodes), agents, counted: ["traces", skipped] };
  if (!trace.is_run) {
    const until = after(trace, NO_RUN_MS);
    return { ...(now < until ? { kind: "wait", until } : { kind: "discard" }), tally, outcome: "unchanged" };
  }
  if (!hasEnded(nodes) && now < after(trace, ROOTLESS_MS))
    return { kind: "wait", until: after(trace, ROOTLESS_MS), outcome: "waiting" };
  if (trace.revision === 0 || (isAgain && !earlier)) return { kind: "rest", tally, outcome: "unchanged" };
  // Otherwise a mapping that calls a bad run something else would take its scores away, and put none in their place.
  const mayWithdraw = earlier && skipped === "indexing" && isEmpty(earlier.execution) && !earlier.isLabelled;
  return mayWithdraw ? { kind: "withdraw", tally, outcome: "withdrawn" } : { kind: "rest", outcome: "kept" };
}

function planRun(
  { trace, isAgain, earlier }: Stored,
  { nodes, awaitsLogs, ...assembled }: Exclude<Reading, { skipped: Skip }>,
  files: Contents,
  now: Date,
): Plan {
  const spans = countSpans(nodes);
  const hasGrown = trace.due_at !== null && spans !== Math.abs(trace.spans);
  if (!hasGrown && !isAgain) return { kind: "rest", outcome: "unchanged" };
  const waitMs = Math.max(hasEnded(nodes) ? 0 : ROOTLESS_MS, awaitsLogs === "no" ? 0 : LOGS_MS[awaitsLogs]);
  if (hasGrown && waitMs > 0 && now < after(trace, waitMs))
    return { kind: "wait", until: after(trace, waitMs), agent: identify(nodes).agent, outcome: "waiting" };

  const tally = tallyRun(nodes, assembled.execution);
  if (earlier && !hasGrown) {
    if (readsTheSame(earlier, assembled.execution)) return { kind: "rest", tally, outcome: "unchanged" };
    // A label belongs to one revision, so a new one would silence the person who gave it.
    if (earlier.isLabelled) return { kind: "rest", outcome: "labelled" };
  }
  const attachments = contentsNamedIn(assembled.content, files);
  return {
    kind: "store",
    assembled: { ...assembled, attachments },
    spans,
    tally,
    outcome: earlier ? "revised" : "created",
  };
}

function tallyRun(nodes: SpanNode[], { agent, version, otlp }: Execution): Tally {
  const { gaps, sender = "" } = otlpSummarySchema.parse(otlp);
  const counted: Tally["counted"] = ["traces", "executions", ...gaps];
  if (version === undefined) counted.push("version_missing");
  return { service: nameService(nodes), sender, agents: [agent], counted };
}

import { hash } from "node:crypto";
import { isDeepStrictEqual } from "node:util";
import { type Execution, isLoss, otlpSummarySchema, type ToolCall } from "@crivo/core/executions/execution";
import { hasFailed, namesTool } from "@crivo/core/executions/trajectory";
import { toText } from "@crivo/core/values/json";
import { asData } from "@crivo/core/values/read-value";
import { REFUSAL } from "./scenarios.ts";
import type { SenderSetup } from "./sender.ts";
import type { Take, TrueCall, Truth } from "./truth.ts";

/** What was misread, and what Crivo rightly leaves unknown because the requests don't hold it. */
export type Verdict = { wrong: string[]; unexported: string[] };

type Aspect = {
  name: string;
  got: unknown;
  wanted: unknown;
  isRight: boolean;
  /** Whether the execution says that it does not know. */
  isUnknown?: boolean;
  /** Text that the requests would hold if the sender exported this. */
  signs?: string[];
  /** A sign that is enough by itself. */
  total?: string;
};

export function compare(sender: SenderSetup, { truth, requests }: Take, executions: Execution[]): Verdict {
  const wanted = truth.action === "index" ? 0 : 1;
  const [execution] = executions;
  if (executions.length !== wanted)
    return { wrong: [`${executions.length} executions, not ${wanted}`], unexported: [] };
  if (!execution) return { wrong: [], unexported: [] };

  const sent = JSON.stringify(requests);
  const misses = aspectsOf(sender, truth, execution).filter(({ isRight }) => !isRight);
  const isExported = (sign: string): boolean =>
    /^\d+$/.test(sign) ? new RegExp(`(?<![\\w.-])${sign}(?![\\w-])`).test(sent) : sent.includes(sign);
  const isExcused = ({ isUnknown, signs = [], total }: Aspect): boolean =>
    Boolean(isUnknown) && !(signs.length > 0 && signs.every(isExported)) && !(total && isExported(total));
  const show = (value: unknown): string => String(JSON.stringify(value)).slice(0, 300);
  return {
    wrong: misses
      .filter((one) => !isExcused(one))
      .map((one) => `${one.name}: ${show(one.got)}, not ${show(one.wanted)}`),
    unexported: misses.filter(isExcused).map(({ name }) => name),
  };
}

function same(name: string, got: unknown, wanted: unknown, more: Partial<Aspect> = {}): Aspect {
  const plain = (value: unknown): unknown => (typeof value === "string" ? asData(value.trim()) : value);
  return { name, got, wanted, isRight: isDeepStrictEqual(plain(got), plain(wanted)), ...more };
}

function aspectsOf({ hidesPause, resumesInPausedTrace }: SenderSetup, truth: Truth, run: Execution): Aspect[] {
  const { gaps } = otlpSummarySchema.parse(run.otlp);
  const { text, image, paused, error, sources } = truth;
  const stored = JSON.stringify(run);
  const aspects: (Aspect | false | undefined | "")[] = [
    same("version", [run.version, run.environment], ["v3", "development"]),
    same("losses", gaps.filter(isLoss), []),
    // A file's placeholder may follow the text.
    text &&
      same("input", image && typeof run.input === "string" ? run.input.replace(/\[[^\]]*\]/, "") : run.input, text, {
        isUnknown: gaps.includes("input_missing"),
        signs: [text],
      }),
    !paused &&
      same("output", run.output, truth.output, {
        isUnknown: gaps.includes("output_missing"),
        signs: leavesOf(truth.output),
      }),
    same("crash", run.outcome, error === undefined ? "unknown" : "error", {
      isUnknown: run.outcome === "unknown" && gaps.includes("output_missing"),
      signs: [REFUSAL],
    }),
    same("pause", run.stop_reason === "paused", Boolean(paused), { isUnknown: paused && hidesPause }),
    same("conversation id", run.conversation_id, truth.conversation, {
      isUnknown: run.conversation_id === undefined,
      signs: [truth.conversation],
    }),
    ...callAspects(
      resumesInPausedTrace && truth.action === "resume" ? [] : truth.calls,
      run.tool_calls,
      gaps.includes("calls_unknown"),
    ),
    tokenAspect(truth, run, "input"),
    tokenAspect(truth, run, "output"),
    sources && {
      name: "sources",
      got: run.sources,
      wanted: sources,
      isRight:
        run.sources?.length === sources.length && sources.every((one, at) => toText(run.sources?.[at]).includes(one)),
      isUnknown: !run.sources,
    },
    image && {
      name: "image",
      got: run.messages,
      wanted: "the image, or its digest",
      isRight: stored.includes(image) || stored.includes(hash("sha256", Buffer.from(image, "base64"))),
      isUnknown: true,
      signs: [image.slice(0, 20)],
    },
  ];
  return aspects.filter((aspect) => typeof aspect === "object");
}

function callAspects(calls: TrueCall[], got: ToolCall[] | undefined, isUnknown: boolean): Aspect[] {
  const names = calls.map(({ name }) => name);
  // A name may lack its namespace, which is an aspect of its own.
  const inFull = ({ name }: ToolCall, at: number): unknown => (namesTool(names[at] ?? "", name) ? names[at] : name);
  const listed = same("tool calls", isUnknown ? undefined : got?.map(inFull), names, {
    isUnknown,
    signs: calls.flatMap((call) => (leavesOf(call.arguments).length > 0 ? [call.name, "order_id"] : [])),
  });
  return listed.isRight ? calls.flatMap((call, at) => oneCallAspects(call, got?.[at] as ToolCall)) : [listed];
}

function oneCallAspects({ name, arguments: given, outcome }: TrueCall, call: ToolCall): Aspect[] {
  const aspects = [
    same("tool's namespace", call.name, name, { isUnknown: true, signs: [name] }),
    same("arguments", call.arguments ?? {}, given, {
      isUnknown: call.arguments === undefined,
      signs: Object.keys(given as object),
    }),
    same("tool failure", hasFailed(call), outcome !== undefined && "error" in outcome),
  ];
  if (!outcome || "error" in outcome) return aspects;
  // The model may have been given it as Python prints it, or in a thin wrapper.
  const [text, signs] = [
    toText(typeof call.result === "string" ? asData(call.result) : (call.result ?? "")),
    leavesOf(outcome.result),
  ];
  const isRight = signs.every((sign) => text.includes(sign)) && text.length < toText(outcome.result).length + 40;
  const isUnknown = call.result === undefined;
  return [
    ...aspects,
    { name: "tool results", got: call.result, wanted: outcome.result, isRight, isUnknown, signs: signs.slice(0, 2) },
  ];
}

/** An embedding's tokens count as input where the sender reports them. */
function tokenAspect({ tokens, embedded_tokens }: Truth, { usage }: Execution, side: "input" | "output"): Aspect {
  const counts = tokens.map(([input, output]) => (side === "input" ? input : output));
  const wanted = counts.reduce((sum, count) => sum + count, 0);
  const got = usage?.[`${side}_tokens`];
  return {
    name: `${side} tokens`,
    got,
    wanted,
    isRight: (got ?? 0) === wanted || (side === "input" && got === wanted + embedded_tokens),
    isUnknown: got == null,
    signs: counts.map(String),
    total: String(wanted),
  };
}

function leavesOf(value: unknown): string[] {
  if (typeof value === "string") return [value.trim()];
  return value && typeof value === "object" ? Object.values(value).flatMap(leavesOf) : [];
}

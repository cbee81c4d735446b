import { Decimal } from "decimal.js";
import { readTranscript } from "../../executions/conversation.ts";
import { MAX_EXECUTION_BYTES } from "../../executions/execution.ts";
import { readMessage } from "../../messages/read-message.ts";
import { issueAt } from "../../values/issues.ts";
import { isJsonObject, ownValue } from "../../values/json.ts";
import { readGoal, readSplits } from "./case-fields.ts";
import { readQuestion } from "./exchange.ts";
import { compact, Row, RowError } from "./row.ts";
import { usageOf } from "./steps.ts";

const ATTACHMENT = "attachment://";

/** Inspect keeps long texts and images once in a sample, and refers to them. */
function withAttachments<T>(whole: T, sample: Row): T {
  const attachments = sample.row("attachments").fields;
  let size = 0;
  const resolve = (value: unknown): unknown => {
    if (Array.isArray(value)) return value.map(resolve);
    if (isJsonObject(value)) return Object.fromEntries(Object.entries(value).map(([key, one]) => [key, resolve(one)]));
    if (typeof value !== "string" || !value.startsWith(ATTACHMENT)) return value;
    const text = String(ownValue(attachments, value.slice(ATTACHMENT.length)) ?? value);
    size += text.length;
    if (size <= MAX_EXECUTION_BYTES) return text;
    throw new RowError(issueAt("", "issue.over_limit", { mib: MAX_EXECUTION_BYTES / 2 ** 20 }));
  };
  return resolve(whole) as T;
}

export function sampleToCase(sample: Row): unknown {
  const targets = [sample.get("target") ?? []].flat();
  const input = withAttachments(sample.get("input"), sample);
  // A message's id is made anew in each run, and would make the case another.
  const withoutId = (message: unknown): unknown => compact({ ...new Row(message).fields, id: null, source: null });
  const goal = readGoal(Array.isArray(input) ? input.map(withoutId) : input);
  const choices = sample.list("choices");
  return compact({
    id: sample.need("id"),
    user_goal: choices.length > 0 ? { question: goal, choices } : goal,
    expected_outcome: compact(targets.length === 1 ? { output: targets[0] } : { any_of: targets }),
    ...readSplits(sample.row("metadata")),
    metadata: compact(sample.row("metadata").fields),
  });
}

/** Older logs nest a tool's events in it, and have steps where newer ones have spans. */
function splitEvents(sample: Row): { own: Row[]; scoring: Row | undefined } {
  const flatten = (holder: Row): Row[] => holder.rows("events").flatMap((event) => [event, ...flatten(event)]);
  const events = flatten(sample);
  const end = events.findIndex((event) => /^scorers?$/.test(event.text("type") ?? ""));
  return { own: end < 0 ? events : events.slice(0, end), scoring: events[end] };
}

/** What the agent did, without what its scorers did after it. */
export function readSample(sample: Row): Record<string, unknown> {
  const { own, scoring } = splitEvents(sample);
  const ofKind = (kind: string): Row[] => own.filter((event) => event.text("event") === kind);
  const error = sample.row("error").text("message");
  const hasBegun = own.length === 0 || own.some((event) => /^solvers?$/.test(event.text("type") ?? ""));
  const isOwnError = !scoring || ofKind("error").length > 0;
  const isCrash = error !== undefined && hasBegun && isOwnError && !/^Cancelled/.test(error);

  const usages = ofKind("model").length
    ? ofKind("model").flatMap((event) => (event.row("output").get("usage") ? event.row("output").row("usage") : []))
    : Object.values(sample.row("model_usage").fields).map((usage) => new Row(usage));
  const add = (...keys: string[]): number =>
    usages.reduce((sum, usage) => keys.reduce((more, key) => more + (usage.number(key) ?? 0), sum), 0);
  const isPriced = usages.length > 0 && usages.every((usage) => usage.number("total_cost") !== undefined);
  const started = sample.time("started_at") ?? own[0]?.time("timestamp");
  const ended = scoring?.time("timestamp") ?? sample.time("completed_at");
  const output = sample.row("output");
  const [choice] = output.rows("choices");
  const reply = readMessage(choice?.get("message"));
  const limit = sample.row("limit").text("type");

  const fields = compact({
    outcome: isCrash ? "error" : undefined,
    input: readQuestion(sample.get("input")),
    // After a crash it is whatever the model last said on its way.
    output: isCrash ? undefined : (output.text("completion") ?? reply.text),
    started_at: started === undefined ? undefined : new Date(started).toISOString(),
    latency_ms: started !== undefined && ended !== undefined ? Math.max(0, Math.round(ended - started)) : undefined,
    messages: sample.list("messages"),
    // Inspect's `input_tokens` are without the cached ones.
    usage: usageOf(add("input_tokens", "input_tokens_cache_read", "input_tokens_cache_write"), add("output_tokens")),
    cost_usd: isPriced
      ? usages.reduce((sum, one) => sum.plus(one.number("total_cost") ?? 0), new Decimal(0)).toFixed()
      : undefined,
    errors: error === undefined ? undefined : [error],
    retry_count: sample.list("error_retries").length || undefined,
    stop_reason: limit ? `${limit}_limit` : choice?.text("stop_reason"),
    ...readSplits(sample.row("metadata")),
  });
  return withAttachments({ ...fields, ...readCalls(ofKind("tool"), sample.list("messages")) }, sample);
}

/** Messages lack a subagent's calls and those that were compacted away; events lack those of an agent behind a bridge. */
function readCalls(events: Row[], messages: unknown[]): object {
  const { turns } = readTranscript(messages.filter((message) => new Row(message).text("source") !== "input"));
  if (events.length === 0 || events.length < turns.flatMap((turn) => turn.tool_calls).length) return {};
  const tool_calls = events.map((event) => ({
    id: event.text("id"),
    name: event.text("function"),
    arguments: event.get("arguments"),
    ...(event.get("error") || event.get("failed")
      ? { error: event.row("error").text("message") ?? "error" }
      : event.get("pending") !== true && { result: event.fields.result }),
  }));
  return { tool_calls };
}

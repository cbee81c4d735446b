import { canonicalJson, isJsonObject } from "../values/json.ts";
import type { ToolCall } from "./execution.ts";

const isSet = (error: unknown): boolean => error !== undefined && error !== null && error !== false && error !== "";

/** OpenAI's messages have no place for a tool's error, so frameworks put it in the result, as `Error: …` or `{error}`. */
export function hasFailed({ error, result }: ToolCall): boolean {
  if (isSet(error)) return true;
  return typeof result === "string" ? /^error:/i.test(result) : isJsonObject(result) && isSet(result.error);
}

/** The failed calls that no later call of the same tool made good. */
export function findUnrecovered(calls: readonly ToolCall[]): ToolCall[] {
  const lastSuccess = new Map(calls.flatMap((call, index) => (hasFailed(call) ? [] : [[call.name, index] as const])));
  return calls.filter((call, index) => hasFailed(call) && index > (lastSuccess.get(call.name) ?? -1));
}

/** The tools that were called alike and answered alike more than `maxRepeats` times. Polling that gets news is no loop. */
export function findLoops(calls: readonly ToolCall[], maxRepeats: number): string[] {
  const repeated = [...Map.groupBy(calls, ({ name }) => name).values()].filter(({ length }) => length > maxRepeats);
  const alike = Map.groupBy(repeated.flat(), (call) =>
    canonicalJson([call.name, call.arguments, call.result, call.error]),
  );
  return [...alike.values()].flatMap((group) => (group.length > maxRepeats && group[0] ? group[0].name : []));
}

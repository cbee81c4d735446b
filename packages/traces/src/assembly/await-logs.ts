import { DETAILS } from "../conventions/gen-ai.ts";
import type { Step } from "../senders/sender.ts";
import { innermost } from "./tree.ts";

/** `surely` once some of the run's content has come as logs. Before that, its sender may just record none. */
export type AwaitsLogs = "surely" | "perhaps" | "no";

/** Whether a model call lacks content that log records, which are exported apart from spans, may still bring. */
export function awaitsLogs(steps: readonly Step[]): AwaitsLogs {
  for (const [sender, own] of Map.groupBy(steps, ({ sender }) => sender)) {
    if (sender?.logs?.areAwaited(own)) return own.some(({ span }) => span.logged) ? "surely" : "perhaps";
  }
  const models = steps.filter(({ kind, sender }) => kind === "model" && !sender?.logs);
  const calls = innermost(models).map(withWrappers);
  const open = calls.filter((call) => call.some(followsGenAi) && !isWhole(call));
  if (open.length === 0) return "no";
  const logging = new Set(steps.filter(({ span }) => span.logged).map(({ span }) => span.scope));
  if (open.some((call) => call.some(({ span }) => logging.has(span.scope)))) return "surely";
  return open.some((call) => call.every(({ prompt, reply }) => !prompt && !reply)) ? "perhaps" : "no";
}

function withWrappers(call: Step): Step[] {
  const layers = [call];
  for (let up = call.parent; up?.kind === "model"; up = up.parent) layers.push(up as Step);
  return layers;
}

/** No other convention puts content in logs. */
function followsGenAi({ span: { attributes } }: Step): boolean {
  return "gen_ai.operation.name" in attributes || "gen_ai.system" in attributes;
}

/** A call that failed has no reply. A record that has come without content, as when that is off, brings no more. */
function isWhole(call: Step[]): boolean {
  const came = new Set(call.flatMap(({ span }) => (span.logged ? span.events.map(({ name }) => name) : [])));
  const hasPrompt = call.some(({ prompt }) => prompt) || came.has("gen_ai.user.message");
  const hasReply = call.some(({ reply, error }) => reply || error !== undefined) || came.has("gen_ai.choice");
  return (hasPrompt && hasReply) || (came.has(DETAILS) && call.every(({ prompt, reply }) => !prompt && !reply));
}

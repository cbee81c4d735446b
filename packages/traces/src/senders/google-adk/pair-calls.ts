import type { Call, Result } from "@crivo/core/messages/message";
import { canonicalJson } from "@crivo/core/values/json";
import type { Message } from "../../conventions/messages.ts";
import type { Step } from "../sender.ts";

/** How many open requests for a tool are compared with its span. */
const MAX_CANDIDATES = 50;

type Request = { call: Call; args: string };
type Exchange = { call: Call; answers: Result };

/**
 * Gemini gives calls no ids. ADK makes one up for the tool's span, and in messages writes the tool's name with the
 * part's place, which differs between a call and its result, and recurs. So within each agent they are paired by tool
 * and order. A span without content, as when that goes to the logs, gets it from the next prompt.
 */
export function pairCalls(steps: readonly Step[]): void {
  for (const own of Map.groupBy(steps, ({ parent }) => parent).values()) {
    let requests = new Map<string, Request[]>();
    let runs: Step[] = [];
    for (const step of own) {
      if (step.call) {
        takeRequest(requests.get(step.call.name) ?? [], step.call);
        runs.push(step);
      } else if (step.kind === "model") {
        fillRuns(runs, step.prompt ?? []);
        const asked = (step.reply ?? []).flatMap(({ calls }) => calls);
        requests = Map.groupBy(
          asked.map((call) => ({ call, args: canonicalJson(call.arguments) })),
          ({ call }) => call.name,
        );
        runs = [];
      }
    }
  }
}

/** A callback may have changed the arguments. */
function takeRequest(open: Request[], run: Call): void {
  const candidates = open.slice(0, MAX_CANDIDATES);
  const args = canonicalJson(run.arguments);
  const byId = candidates.findIndex(({ call }) => run.id !== undefined && call.id === run.id);
  const at = byId >= 0 ? byId : candidates.findIndex((request) => request.args === args);
  const [request] = open.splice(Math.max(at, 0), 1);
  if (request) request.call.id = run.id ?? request.call.id;
}

function fillRuns(runs: readonly Step[], prompt: readonly Message[]): void {
  const byName = Map.groupBy(runs, ({ call }) => call?.name);
  const exchanges = Map.groupBy(pairLastResults(prompt), ({ call }) => call.name);
  for (const [name, own] of byName) {
    const told = exchanges.get(name ?? "") ?? [];
    if (told.length !== own.length) continue;
    for (const [index, { call, answers }] of told.entries()) {
      const run = own[index] as Step & { call: Call };
      run.call.arguments ??= call.arguments;
      run.output ??= answers.result;
      call.id = answers.id = run.call.id ?? call.id;
    }
  }
}

/** The calls of the prompt's last reply that have results. */
function pairLastResults(prompt: readonly Message[]): Exchange[] {
  const at = prompt.findLastIndex(({ calls }) => calls.length > 0);
  const calls = prompt[at]?.calls ?? [];
  const results = prompt.slice(at + 1).flatMap(({ answers }) => answers ?? []);
  const names = new Set(calls.map(({ name }) => name));
  const byId = new Map(calls.map((call) => [call.id, call.name]));
  const byName = Map.groupBy(results, ({ id, name }) => {
    const numbered = id?.replace(/_\d{1,9}$/, "");
    return name ?? (numbered !== undefined && names.has(numbered) ? numbered : byId.get(id));
  });
  return calls.flatMap((call) => {
    const answers = byName.get(call.name)?.shift();
    return answers ? { call, answers } : [];
  });
}

import { canonicalJson } from "../values/json.ts";
import { callKeyOf, isInstruction, isReply, isRequest, type Said } from "./turn-messages.ts";

/** `recovered` is history that no earlier turn has told, and `own` starts at the turn's last request. */
export type Fresh = { recovered: Said[]; own: Said[] };

/** By its words where it has any, since a history often leaves out the calls. */
function keyOf({ role, text, calls, results }: Said): string {
  return `${role} ${text?.trim() || canonicalJson([calls.map(callKeyOf), results.map(({ result, error }) => result ?? error)])}`;
}

const startsWith = (all: Said[], start: Said[]): boolean =>
  start.length <= all.length && start.every((said, at) => keyOf(said) === keyOf(all[at] ?? said));

/** Whether each turn repeats all that was said before it, which shows their order. */
export function repeatHistory(turns: readonly Said[][]): boolean {
  const requests = turns.map((said) => said.filter(isRequest));
  return requests.every((own, at) => startsWith(own, requests[at - 1] ?? []));
}

/**
 * What each turn adds. A turn may repeat all of the history, its last part, or none, with or without the calls. Its own
 * exchange is never taken for history, since a user who must ask twice is what a judge is there to see.
 */
export function dropHistory(turns: readonly Said[][]): Fresh[] {
  const told = new Map<string, number>();
  let previous: Said[] = [];
  return turns.map((said) => {
    const start = Math.max(
      said.findLastIndex(isRequest),
      said.findIndex((one) => !isInstruction(one)),
    );
    const [history, exchange] = start < 0 ? [said, []] : [said.slice(0, start), said.slice(start)];
    // A run that was paused goes on without a new request.
    const isResumed = previous.length > 1 && exchange.length > previous.length && startsWith(exchange, previous);
    const wasPaused = previous.some(({ calls }) => calls.length > 0) && !isReply(previous.at(-1));
    const fresh = {
      recovered: findUntold(history, told, isReply(previous.at(-1))),
      own: isResumed && wasPaused ? exchange.slice(previous.length) : exchange,
    };
    const keys = [...fresh.recovered, ...fresh.own].flatMap((one) => [keyOf(one), ...one.calls.map(callKeyOf)]);
    for (const key of keys) told.set(key, (told.get(key) ?? 0) + 1);
    previous = exchange;
    return fresh;
  });
}

/**
 * What follows the last message that is known. Earlier ones that are not known are its summary, or another wording,
 * except for calls: those are kept with their results wherever they stand, so that no wrong guess can hide one.
 */
function findUntold(history: Said[], told: ReadonlyMap<string, number>, wasAnswered: boolean): Said[] {
  const seen = new Map<string, number>();
  const wasTold = (key: string): boolean => {
    seen.set(key, (seen.get(key) ?? 0) + 1);
    return (seen.get(key) ?? 0) <= (told.get(key) ?? 0);
  };
  const isTold = history.map(keyOf).map(wasTold);
  const last = history.findLastIndex((said, at) => isTold[at] && !isInstruction(said));
  const next = last >= 0 && wasAnswered ? history.findIndex((said, at) => at > last && isRequest(said)) : last + 1;
  const from = next < 0 ? history.length : next;
  let isNewCall = false;
  return history.filter((said, at) => {
    if (isInstruction(said)) return !isTold[at];
    if (said.calls.length > 0 || said.results.length === 0)
      isNewCall = !said.calls.map(callKeyOf).map(wasTold).every(Boolean);
    return at >= from || isNewCall;
  });
}

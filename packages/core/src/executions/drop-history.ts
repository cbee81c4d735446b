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
    for (const key of [...fresh.recovered, ...fresh.own].map(keyOf)) told.set(key, (told.get(key) ?? 0) + 1);
    previous = exchange;
    return fresh;
  });
}

/** What follows the last message that is known. Earlier ones that are not known are its summary, or another wording. */
function findUntold(history: Said[], told: ReadonlyMap<string, number>, wasAnswered: boolean): Said[] {
  const seen = new Map<string, number>();
  const isTold = history.map(keyOf).map((key) => {
    seen.set(key, (seen.get(key) ?? 0) + 1);
    return (seen.get(key) ?? 0) <= (told.get(key) ?? 0);
  });
  const last = history.findLastIndex((said, at) => isTold[at] && !isInstruction(said));
  const next = last >= 0 && wasAnswered ? history.findIndex((said, at) => at > last && isRequest(said)) : last + 1;
  const from = next < 0 ? history.length : next;
  return history.filter((said, at) => (isInstruction(said) ? !isTold[at] : at >= from));
}

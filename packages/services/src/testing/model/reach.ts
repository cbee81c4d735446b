import type { Event } from "./events.ts";
import type { OracleRecord } from "./oracle-record.ts";
import { isAlways, isErased, isUnknownStep, type Subject } from "./oracle-subjects.ts";

// Names for what a history has come to, so that a test can tell when histories stop coming to it.

const named = (kinds: Record<string, unknown>): string[] => Object.keys(kinds).filter((name) => kinds[name]);

export function kindsOf(event: Event): string[] {
  switch (event.kind) {
    case "send": {
      const { truth, shape, mistake, long, version, turns, calls, rated } = event;
      const kinds = named({
        long,
        "out of order": turns?.reversed && turns.count > 1,
        "no calls": calls?.tools?.length === 0,
      });
      return [truth, shape, mistake, version ?? "no version", ...kinds, ...(rated ? [`rated ${rated}`] : [])];
    }
    case "turn":
      return named({ "later turn": !event.late, "late turn": event.late, "turn without a version": !event.version });
    case "edit":
      return [`${event.change} edit`];
    case "trouble":
      return [event.trouble];
    case "resolve":
      return [event.judgeWasWrong ? "judge was wrong" : "resolve"];
    case "sweep":
      return [event.finish ? "sweep" : "unfinished sweep"];
    default:
      return [event.kind];
  }
}

/** Ask it after `--wait`. */
export function situationsOf(record: OracleRecord): string[] {
  const { unit, kind, thumbs } = record.setup;
  const judged = record.everySubject.filter(({ scores }) => scores.size > 0);
  const any = (holds: (subject: Subject) => unknown): boolean => judged.some(holds);
  const isOpenEnded = ({ runs }: Subject): boolean => runs.at(-1)?.turn?.ends === false;
  const hasGoodSibling = ({ sampledBy }: Subject): boolean =>
    any((one) => one.sampledBy === sampledBy && one.truth === "good");
  return named({
    "missed in a pause": any((one) => !one.swept && !isOpenEnded(one) && !one.next),
    "went idle": any((one) => isOpenEnded(one) && one.swept),
    "judged as it stood": any((one) => !one.next && !record.hasEnded(one)),
    "bad earlier turn": any(({ truth, runs }) => truth === "bad" && runs.at(-1)?.truth === "good"),
    "always by an earlier turn": any((one) => isAlways(one) && one.runs.at(-1)?.shape === "plain"),
    "no conversation": unit === "conversation" && any(({ runs }) => !runs[0]?.turn),
    "erased turn": record.subjects.some((one) => one.runs.length > 1 && isErased(one)),
    "one bad step": any((one) => one.step && one.truth === "bad" && hasGoodSibling(one)),
    "unknown steps": record.subjects.some((one) => isUnknownStep(one) && !isErased(one) && one.chosenBy.size > 0),
    "lease ran out": any(({ lapses }) => lapses > 0),
    "feedback never came":
      kind === "owed" && record.subjects.some((one) => record.isDue(one) && !record.opinions.on(one)),
    "thumbs-down judged": thumbs && any((one) => record.opinions.on(one)?.grade === "bad"),
    [`labelled ${unit}`]: record.everySubject.some(({ label }) => label),
  });
}

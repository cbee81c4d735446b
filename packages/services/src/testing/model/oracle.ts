import type { Version } from "./events.ts";
import { binds, type Finding, isAlways, type OracleRecord, type Run, WINDOW } from "./oracle-record.ts";

// What a pass promises, and when a refusal is a dead end. Where the promise leaves Crivo a choice, either answer is right.

const MIN_EVALUATIONS = 10;
const EVIDENCE_HOURS = 30 * 24;

const isRecent = (record: OracleRecord, run: Run): boolean => record.hour - run.hour < EVIDENCE_HOURS;

export const isAccountedFor = (record: OracleRecord, run: Run): boolean =>
  run.dismissed || record.labelOf(run) !== undefined || record.scoresOf(run).length > 0;

/** One that nothing has decided yet is owed what the present settings say. */
function isChosen(record: OracleRecord, run: Run): boolean {
  return (
    [...run.chosenBy].some(({ approved }) => approved) || (!run.swept && !run.mayBeDeclined && record.chooses(run))
  );
}

const isTooLong = (record: OracleRecord, run: Run): boolean => run.long && !record.current.truncate;

/** A tolerance covers only sampled runs whose judgment has failed for good. */
function mayBeTolerated(record: OracleRecord, run: Run): boolean {
  const hasFailedForGood = run.erased || run.long || (run.lastReply !== undefined && run.lastReply !== "outage");
  return record.setup.tolerant && !isAlways(run) && hasFailedForGood;
}

/** What speaks for the run: its label, else the current version's score, else those of earlier versions. */
function findingsOf(record: OracleRecord, run: Run): Finding[] {
  const deciding = record.labelOf(run) ?? run.scores.get(record.current);
  return deciding ? [deciding] : record.scoresOf(run);
}

function isStandingBreach(record: OracleRecord, run: Run): boolean {
  const findings = findingsOf(record, run);
  const isSettled = !record.labelOf(run) && [...run.scores.values()].some(({ resolved }) => resolved);
  return findings.length > 0 && !isSettled && findings.every((one) => record.breaches(one) && !one.resolved);
}

/** A windowed history samples every run, so all weigh the same. */
function findBadStretch(record: OracleRecord, runs: Run[]): Run[] {
  const scored = runs.filter((run) => findingsOf(record, run).length > 0);
  for (let end = WINDOW.length; end <= scored.length; end++) {
    const bad = scored.slice(end - WINDOW.length, end).filter((run) => isStandingBreach(record, run));
    if (bad.length > WINDOW.breaches) return bad;
  }
  return [];
}

/** Why a pass would be wrong. */
export function findObjections(record: OracleRecord, version: Version): string[] {
  const bound = record.runs.filter((run) => binds(run, version));
  const recent = bound.filter((run) => isRecent(record, run));
  const own = recent.filter((run) => run.version === version);

  const open = recent.filter((run) => isChosen(record, run) && !isAccountedFor(record, run));
  const bad = record.setup.windowed
    ? findBadStretch(record, own)
    : bound.filter((run) => run.mustAlert || (isRecent(record, run) && isStandingBreach(record, run)));
  const evidence = own.filter((run) => run.scores.has(record.current) || record.labelOf(run)).length;
  return [
    ...open.filter((run) => !mayBeTolerated(record, run)).map(({ id }) => `${id} was chosen and is unaccounted for`),
    ...bad.map(({ id }) => `${id} is bad`),
    ...(evidence < MIN_EVALUATIONS ? [`only ${evidence} runs have a score by the current version`] : []),
    ...(record.paused ? ["the evaluator is paused"] : []),
  ];
}

/** No judge will ever score it, so it holds the gate until someone labels or dismisses it. */
export function needsPerson(record: OracleRecord, run: Run): boolean {
  const isBeyondJudges = run.erased || isTooLong(record, run) || run.mistake === "abstains";
  const mayBeOwed = run.mayBeChosen || (!run.swept && record.chooses(run));
  // An earlier version's score does not speak for an erased run that the current one has chosen.
  const isOnlyScoredBefore = !run.dismissed && !record.labelOf(run) && !run.scores.has(record.current);
  const isOpen = !isAccountedFor(record, run) || (run.erased && isOnlyScoredBefore);
  return isRecent(record, run) && mayBeOwed && isBeyondJudges && isOpen;
}

/** Ask it after `--wait`, with all that the judge has said by then. */
export function mustPass(record: OracleRecord, version: Version): boolean {
  const bound = record.runs.filter((run) => binds(run, version));
  const judgeable = bound.filter(
    (run) =>
      run.version === version &&
      isRecent(record, run) &&
      !(run.erased || run.dismissed || isTooLong(record, run) || run.mistake === "abstains"),
  );
  const flagged = bound.filter((run) => run.mayAlert).length;
  const isGood = record.setup.windowed
    ? bound.filter((run) => run.everBreached).length <= WINDOW.breaches
    : flagged === 0;
  const isHealthy = !record.paused && !record.trouble;
  return isHealthy && isGood && judgeable.length >= MIN_EVALUATIONS && !bound.some((run) => needsPerson(record, run));
}

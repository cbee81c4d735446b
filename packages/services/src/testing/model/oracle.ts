import { isFeedback, type Version } from "./events.ts";
import { type OracleRecord, WINDOW } from "./oracle-record.ts";
import {
  binds,
  type Finding,
  isAlways,
  isErased,
  isEvidenceFor,
  isSelected,
  isUnknownStep,
  type Subject,
} from "./oracle-subjects.ts";

// What a pass promises, and when a refusal is a dead end. Where the promise leaves Crivo a choice, either answer is right.

const MIN_EVALUATIONS = 10;
const EVIDENCE_HOURS = 30 * 24;

const isRecent = (record: OracleRecord, { hour }: Subject): boolean => record.hour - hour < EVIDENCE_HOURS;

/** A run counts once, however many steps it has. */
const countRuns = (subjects: Subject[]): number => new Set(subjects.map(({ sampledBy }) => sampledBy)).size;

const isSettled = (record: OracleRecord, subject: Subject): boolean =>
  subject.dismissed || record.labelOf(subject) !== undefined || record.scoresOf(subject).length > 0;

/** An erasure may have come before the sweep that chose a step, and then what is unknown of its run stands for it. */
export function isAccountedFor(record: OracleRecord, subject: Subject): boolean {
  const standsIn = (other: Subject): boolean => other.sampledBy === subject.sampledBy && isUnknownStep(other);
  const alike = subject.step && isErased(subject) ? record.subjects.filter(standsIn) : [];
  return [subject, ...alike].some((one) => isSettled(record, one));
}

/** The second evaluator's volunteered feedback, where it is bad. */
function thumbsDownOn(record: OracleRecord, subject: Subject): { resolvedOn?: Subject } | undefined {
  const opinion = record.setup.thumbs && record.opinions.on(subject);
  return opinion && opinion.grade !== "good" ? opinion : undefined;
}

/** One that nothing has decided yet is owed what the present settings say. */
function isChosen(record: OracleRecord, subject: Subject): boolean {
  const isDue = !subject.swept && !subject.mayBeDeclined && record.chooses(subject);
  return isDue || [...subject.chosenBy].some(({ approved }) => approved) || thumbsDownOn(record, subject) !== undefined;
}

/** No judge or scorer will ever score it, or no user has. */
function isBeyondScoring(record: OracleRecord, subject: Subject): boolean {
  if (isFeedback(record.setup)) return record.opinions.on(subject)?.scale !== record.current.scale;
  const isTooLong = subject.long && !record.current.truncate && record.setup.kind !== "code";
  return isErased(subject) || isUnknownStep(subject) || isTooLong || subject.mistake === "abstains";
}

const awaitsFeedback = (record: OracleRecord, subject: Subject): boolean =>
  record.setup.kind === "owed" && !record.isDue(subject);

/** A tolerance covers only what was sampled, and whose judgment has failed for good. */
function mayBeTolerated(record: OracleRecord, subject: Subject): boolean {
  if (!record.setup.tolerant) return false;
  if (isFeedback(record.setup)) return !awaitsFeedback(record, subject);
  return !isAlways(subject) && (isErased(subject) || isUnknownStep(subject) || subject.long || !!subject.hasFailed);
}

/** What speaks for it: its label, else the current version's score, else those of earlier versions. */
function findingsOf(record: OracleRecord, subject: Subject): Finding[] {
  const deciding = record.labelOf(subject) ?? subject.scores.get(record.current);
  return deciding ? [deciding] : record.scoresOf(subject);
}

function isStandingBreach(record: OracleRecord, subject: Subject): boolean {
  const findings = findingsOf(record, subject);
  const isResolved = !record.labelOf(subject) && [...subject.scores.values()].some(({ resolved }) => resolved);
  return findings.length > 0 && !isResolved && findings.every((one) => record.breaches(one) && !one.resolved);
}

/** A windowed history samples every run, so all weigh the same. */
function findBadStretch(record: OracleRecord, subjects: Subject[]): Subject[] {
  const scored = subjects.filter((one) => findingsOf(record, one).length > 0);
  for (let end = WINDOW.length; end <= scored.length; end++) {
    const bad = scored.slice(end - WINDOW.length, end).filter((one) => isStandingBreach(record, one));
    if (bad.length > WINDOW.breaches) return bad;
  }
  return [];
}

/** Why a pass would be wrong. After `--wait`, the runs whose feedback is due may decide alone. */
export function findObjections(record: OracleRecord, version: Version, hasWaited = false): string[] {
  const recent = record.subjects.filter((one) => binds(one, version) && isRecent(record, one));
  const due = recent.filter((one) => !awaitsFeedback(record, one));
  if (hasWaited && objectTo(record, version, recent, due).length === 0) return [];
  return objectTo(record, version, recent, recent);
}

/** Those of `recent` that are not `counted` can still breach. */
function objectTo(record: OracleRecord, version: Version, recent: Subject[], counted: Subject[]): string[] {
  const own = counted.filter((one) => isEvidenceFor(one, version));

  const open = counted.filter((one) => one.formed === "no" && !record.hasEnded(one));
  const owed = counted.filter(
    (one) => isChosen(record, one) && !isAccountedFor(record, one) && !mayBeTolerated(record, one),
  );
  const alerted = record.everySubject.filter((one) => one.mustAlert && binds(one, version));
  const bad = record.setup.windowed
    ? findBadStretch(record, own)
    : [...new Set([...alerted, ...recent.filter((one) => isStandingBreach(record, one))])];
  const disliked = recent.filter((one) => thumbsDownOn(record, one) && !thumbsDownOn(record, one)?.resolvedOn);
  const evidence = countRuns(own.filter((one) => one.scores.has(record.current) || record.labelOf(one)));
  return [
    ...(record.setup.kind === "volunteered" ? ["volunteered feedback is all that it has"] : []),
    ...open.map(({ id }) => `${id} is still open`),
    ...owed.map(({ id }) => `${id} was chosen and is unaccounted for`),
    ...bad.map(({ id }) => `${id} is bad`),
    ...disliked.map(({ id }) => `${id} has a thumbs-down`),
    ...(evidence < MIN_EVALUATIONS ? [`only ${evidence} runs have a score by the current version`] : []),
    ...(record.paused ? ["the evaluator is paused"] : []),
  ];
}

/** It holds the gate until someone labels or dismisses it. */
export function needsPerson(record: OracleRecord, subject: Subject): boolean {
  const mayBeOwed =
    subject.mayBeChosen || (!subject.swept && record.mayChoose(subject)) || !!thumbsDownOn(record, subject);
  // An earlier version's score does not speak for an erased run that the current one has chosen.
  const isOnlyScoredBefore = !subject.dismissed && !record.labelOf(subject) && !subject.scores.has(record.current);
  const isOpen = !isSettled(record, subject) || (isErased(subject) && isOnlyScoredBefore);
  return isRecent(record, subject) && mayBeOwed && isBeyondScoring(record, subject) && isOpen;
}

/**
 * Ask it after `--wait`, with all that the judge has said by then. Nothing may wait for a person unless it is
 * `listed` for them as unjudged.
 */
export function mustPass(record: OracleRecord, version: Version, listed: Set<Subject>): boolean {
  const bound = record.subjects.filter((one) => binds(one, version));
  const ever = record.everySubject.filter((one) => binds(one, version));
  const scorable = bound.filter(
    (one) =>
      isEvidenceFor(one, version) &&
      isRecent(record, one) &&
      isSelected(record.current, one) &&
      !(one.dismissed || isBeyondScoring(record, one)),
  );
  // After an edit the gate takes a share of the earlier runs, each of which then weighs more in a window.
  const isEdited = record.editions.filter(({ approved }) => approved).length > 1;
  const isGood = record.setup.windowed
    ? ever.filter(({ everBreached }) => everBreached).length <= (isEdited ? 0 : WINDOW.breaches)
    : !ever.some(({ mayAlert }) => mayAlert);
  // A conversation's new revision may be alerted on again.
  const isLiked = bound.every((one) => !thumbsDownOn(record, one) || thumbsDownOn(record, one)?.resolvedOn === one);
  const isHealthy = !record.paused && !record.trouble && record.leasedAt !== record.hour;
  const areDueEnough = countRuns(scorable.filter((one) => !awaitsFeedback(record, one))) >= MIN_EVALUATIONS;
  const isAwaited = (one: Subject): boolean => awaitsFeedback(record, one) && isBeyondScoring(record, one);
  const isHeld = bound.some(
    (one) => (listed.has(one) && needsPerson(record, one)) || (isAwaited(one) && !areDueEnough),
  );
  const canPass = record.setup.kind !== "volunteered" && countRuns(scorable) >= MIN_EVALUATIONS;
  return canPass && isHealthy && isGood && isLiked && !isHeld;
}

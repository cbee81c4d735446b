import { createHash } from "node:crypto";
import type { Grade, Sampling, Scale, Setup, Traits, Trouble, Version } from "./events.ts";

// The oracle shares no code with Crivo and reads none of its rows. It knows what was sent and set, and what the judge said.

export const WINDOW = { length: 10, breaches: 2 };
const LOOK_BACK_HOURS = 24;

export type Edition = { number: number; scale: Scale; truncate: boolean; approved: boolean };

/** A score or a gold label. Once an alert on its run is `resolved` it need not block, and if `shown` there it must not. */
export type Finding = { grade: Grade; scale: Scale; resolved?: boolean; shown?: boolean };

export type Run = Traits & {
  id: string;
  hour: number;
  erased: boolean;
  dismissed: boolean;
  label?: Finding;
  scores: Map<Edition, Finding>;
  lastReply?: Trouble | "abstention" | "score";
  /** A sweep has decided it. One that came in a long pause never is. */
  swept: boolean;
  /** A backfill or a sweep for a gate may have decided it instead, and left it out. */
  mayBeDeclined: boolean;
  /** The evaluator versions that certainly took it. A draft's choice counts once the draft is approved. */
  chosenBy: Set<Edition>;
  mayBeChosen: boolean;
  /** A bad label has its run judged though the sample left it out, so a request for it proves no choice. */
  mayBePicked?: boolean;
  /** It breached the policy as its score or label came. Only a resolution ends that. */
  mustAlert: boolean;
  /** Something about it has breached the policy since it was last resolved, or ever. */
  mayAlert: boolean;
  everBreached: boolean;
};

/** The formula of docs/sampling.md. */
function sampleValue(salt: string, id: string): number {
  return Number.parseInt(createHash("sha256").update(`${salt}:${id}`).digest("hex").slice(0, 13), 16) / 16 ** 13;
}

export const isAlways = ({ shape }: Run): boolean => shape === "failure" || shape === "crash";

/** A run without a version may be any version's. */
export const binds = (run: Run, version: Version): boolean => run.version === null || run.version === version;

export class OracleRecord {
  readonly setup: Setup;
  readonly runs: Run[] = [];
  readonly editions: Edition[] = [];
  current: Edition;
  sampling: Sampling;
  strict = false;
  paused = false;
  trouble?: { trouble: Trouble; hits: "all" | "unusual" };
  hour = 0;
  #sweepsFromHour = 0;
  readonly #unfinishedGates = new Set<Version>();

  constructor(setup: Setup) {
    this.setup = setup;
    this.sampling = { rate: setup.rate, salt: "" };
    this.current = this.draft({ scale: "higher", truncate: false });
    this.current.approved = true;
  }

  chooses(run: Run): boolean {
    return isAlways(run) || run.shape === "tool_error" || sampleValue(this.sampling.salt, run.id) < this.sampling.rate;
  }

  breaches({ grade, scale }: Finding): boolean {
    return scale === this.current.scale && (grade === "bad" || (this.strict && grade === "middling"));
  }

  labelOf({ label }: Run): Finding | undefined {
    return label?.scale === this.current.scale ? label : undefined;
  }

  /** The scores that the policy can test. */
  scoresOf({ scores }: Run): Finding[] {
    return [...scores].flatMap(([{ approved, scale }, score]) =>
      approved && scale === this.current.scale ? score : [],
    );
  }

  receive(id: string, traits: Traits): Run {
    const flags = { erased: false, dismissed: false, swept: false, mayBeDeclined: false, mayBeChosen: false };
    const run = { ...traits, ...flags, id, hour: this.hour, scores: new Map(), chosenBy: new Set<Edition>() };
    this.runs.push({ ...run, mustAlert: false, mayAlert: false, everBreached: false });
    return this.runs.at(-1) as Run;
  }

  draft(change: Partial<Edition>): Edition {
    const edition = { ...this.current, ...change, number: this.editions.length + 1, approved: false };
    this.editions.push(edition);
    return edition;
  }

  approve(edition: Edition): void {
    edition.approved = true;
    this.current = edition;
  }

  resume(): void {
    if (this.paused) this.#sweepsFromHour = this.hour - LOOK_BACK_HOURS;
    this.paused = false;
  }

  sweep(forGate?: Version): void {
    if (this.paused) return;
    for (const run of this.runs.filter(({ swept, hour }) => !swept && hour >= this.#sweepsFromHour)) {
      run.swept = true;
      run.mayBeChosen ||= this.chooses(run);
      if (this.chooses(run) && !run.mayBeDeclined) run.chosenBy.add(this.current);
    }
    if (!forGate) return;
    this.#unfinishedGates.add(forGate);
    this.#sweepForGates();
  }

  /** Call it before the worker catches up: a sweep for a gate may do its own part only then. */
  finishWork(): void {
    if (!this.paused) this.#sweepForGates();
    this.#unfinishedGates.clear();
  }

  #sweepForGates(): void {
    for (const run of this.runs.filter((run) => [...this.#unfinishedGates].some((version) => binds(run, version)))) {
      // How far a top-up reaches is Crivo's affair. The judge's requests show what it took.
      run.mayBeChosen = true;
      run.mayBeDeclined ||= !run.swept && !this.chooses(run);
    }
  }

  backfill(edition: Edition): void {
    for (const run of this.runs) {
      run.mayBeChosen ||= this.chooses(run);
      run.mayBeDeclined ||= !run.swept && !this.chooses(run);
      if (this.chooses(run)) run.chosenBy.add(edition);
    }
  }

  hear(run: Run, edition: Edition, reply: Trouble | "abstention" | Grade): void {
    if (!run.mayBePicked) run.chosenBy.add(edition);
    run.mayBeChosen = true;
    if (reply !== "good" && reply !== "middling" && reply !== "bad") {
      if (edition.approved) run.lastReply = reply;
      return;
    }
    if (edition.approved) run.lastReply = "score";
    const score = { grade: reply, scale: edition.scale };
    const isRedone = edition !== this.current && run.scores.has(this.current);
    // Whether a second judge's flag reopens what a person has resolved is left open.
    const isSettled = [...run.scores.values(), run.label].some((finding) => finding?.resolved);
    run.scores.set(edition, score);
    if (edition.approved && !isRedone && !isSettled && !this.labelOf(run)) run.mustAlert ||= this.breaches(score);
  }

  label(run: Run, grade: Grade): void {
    if (this.labelOf(run)?.grade === grade) return;
    this.retract(run);
    run.label = { grade, scale: this.current.scale };
    run.mayBePicked ||= grade !== "good";
  }

  /** A resolution speaks for what was known then, so the judge's flags may stand again once the label changes. */
  retract(run: Run): void {
    run.label = undefined;
    for (const score of run.scores.values()) score.shown = false;
  }

  /** `shownBy` are the evaluator versions whose scores the alert showed. */
  resolve(run: Run, shownBy: number[]): void {
    for (const [{ number }, score] of run.scores) {
      score.resolved = true;
      score.shown ||= shownBy.includes(number);
    }
    if (run.label) Object.assign(run.label, { resolved: true, shown: true });
    run.mustAlert = false;
    run.mayAlert = false;
  }

  /** Call it after each event: an alert outlasts the policy, the scale and the label that raised it. */
  noteAlerts(): void {
    for (const run of this.runs) {
      const label = this.labelOf(run);
      const breaching = (label ? [label] : this.scoresOf(run)).filter((one) => this.breaches(one));
      run.mayAlert ||= run.mustAlert || breaching.some(({ shown }) => !shown);
      run.everBreached ||= run.mayAlert;
    }
  }
}

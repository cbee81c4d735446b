import { createHash } from "node:crypto";
import { type Grade, isFeedback, type Sampling, type Setup, type Trouble, type Version } from "./events.ts";
import { Opinions } from "./oracle-opinions.ts";
import {
  binds,
  type Edition,
  type Finding,
  isAlways,
  isSelected,
  isSuperseded,
  type Run,
  type Subject,
  subjectsOf,
} from "./oracle-subjects.ts";

// The oracle shares no code with Crivo and reads none of its rows. It knows what was sent and set, and what the judge said.

export const WINDOW = { length: 10, breaches: 2 };
export const IDLE_HOURS = 12;
export const DUE_HOURS = 48;
const LOOK_BACK_HOURS = 24;
/** A scorer's work is given up when this many of its leases have run out. */
const MAX_LAPSES = 5;

export type Reply = Trouble | "abstention" | Grade;

export const isGrade = (reply: Reply): reply is Grade => reply === "good" || reply === "middling" || reply === "bad";

/** The formula of docs/sampling.md. */
function sampleValue(salt: string, id: string): number {
  return Number.parseInt(createHash("sha256").update(`${salt}:${id}`).digest("hex").slice(0, 13), 16) / 16 ** 13;
}

export class OracleRecord {
  readonly setup: Setup;
  readonly runs: Run[] = [];
  /** With the conversations that later turns have outgrown. */
  readonly everySubject: Subject[] = [];
  readonly editions: Edition[] = [];
  readonly opinions = new Opinions();
  current: Edition;
  sampling: Sampling = { rate: 1, salt: "" };
  strict = false;
  paused = false;
  trouble?: { trouble: Trouble; hits: "all" | "unusual" };
  hour = 0;
  /** When a scorer last went off with a lease. */
  leasedAt?: number;
  #sweepsFromHour = 0;
  readonly #salts = new Set<string>();
  readonly #unfinishedGates = new Set<Version>();

  constructor(setup: Setup) {
    this.setup = setup;
    this.sample({ rate: setup.rate, salt: "" });
    this.current = this.draft({ scale: "higher", truncate: false, tool: "search" });
    this.current.approved = true;
  }

  get subjects(): Subject[] {
    return this.everySubject.filter(({ next }) => !next);
  }

  #draws(subject: Subject): "no" | "maybe" | "yes" {
    const { rate, salt } = this.sampling;
    if (rate === 1 || isAlways(subject) || subject.runs.some(({ shape }) => shape === "tool_error")) return "yes";
    if (subject.runs.some(({ turn, erased }) => turn && erased && !erased.salts.includes(salt))) return "maybe";
    return sampleValue(salt, subject.sampledBy) < rate ? "yes" : "no";
  }

  chooses(subject: Subject, edition = this.current): boolean {
    const mayBeKnown = subject.step && edition.number <= (subject.runs[0]?.erased?.readBy ?? 0);
    return this.#draws(subject) === "yes" && !mayBeKnown && isSelected(edition, subject);
  }

  mayChoose(subject: Subject): boolean {
    return this.#draws(subject) !== "no";
  }

  /** A turn after the one that said so opens it again. */
  hasEnded({ runs, hour }: Subject): boolean {
    return (runs.at(-1)?.turn?.ends ?? true) || this.hour - hour >= IDLE_HOURS;
  }

  isDue({ hour }: Subject): boolean {
    return this.hour - hour >= DUE_HOURS;
  }

  breaches({ grade, scale }: Finding): boolean {
    return scale === this.current.scale && (grade === "bad" || (this.strict && grade === "middling"));
  }

  labelOf({ label }: Subject): Finding | undefined {
    return label?.scale === this.current.scale ? label : undefined;
  }

  /** The scores that the policy can test. */
  scoresOf({ scores }: Subject): Finding[] {
    return [...scores].flatMap(([{ approved, scale }, score]) =>
      approved && scale === this.current.scale ? score : [],
    );
  }

  receive(run: Run): void {
    this.runs.push(run);
    for (const subject of subjectsOf(this.setup, this.runs, this.hour)) {
      const before = !subject.step && this.subjects.find(({ sampledBy }) => sampledBy === subject.sampledBy);
      if (before) before.next = subject;
      this.everySubject.push(subject);
      this.#scoreByOpinion(subject);
    }
  }

  erase(run: Run): void {
    const mayBeRead = this.subjects.some(({ runs, mayBeChosen }) => mayBeChosen && runs.includes(run));
    run.erased ??= { salts: [...this.#salts], readBy: mayBeRead ? this.editions.length : 0 };
  }

  sample(sampling: Sampling): void {
    this.sampling = sampling;
    this.#salts.add(sampling.salt);
  }

  draft(change: Partial<Edition>): Edition {
    const edition = { ...this.current, ...change, number: this.editions.length + 1, approved: false };
    this.editions.push(edition);
    for (const subject of this.subjects) this.#scoreByOpinion(subject, [edition]);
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
    for (const subject of this.subjects.filter((one) => this.hasEnded(one))) {
      subject.formed = "yes";
      if (subject.swept || subject.hour < this.#sweepsFromHour) continue;
      subject.swept = true;
      subject.mayBeChosen ||= this.mayChoose(subject);
      if (this.chooses(subject) && !subject.mayBeDeclined) subject.chosenBy.add(this.current);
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
    for (const subject of this.subjects) {
      if (![...this.#unfinishedGates].some((version) => binds(subject, version))) continue;
      // How far a top-up reaches is Crivo's affair. The judge's requests show what it took.
      subject.mayBeChosen = true;
      subject.mayBeDeclined ||= !subject.swept && !this.chooses(subject);
      if (subject.formed === "no") subject.formed = "maybe";
    }
  }

  backfill(edition: Edition): void {
    for (const subject of this.subjects) {
      subject.mayBeChosen ||= this.mayChoose(subject);
      subject.mayBeDeclined ||= !subject.swept && !this.chooses(subject, edition);
      if (this.chooses(subject, edition) && subject.formed === "yes") subject.chosenBy.add(edition);
    }
  }

  hear(subject: Subject, edition: Edition, reply: Reply): void {
    if (!subject.mayBePicked) subject.chosenBy.add(edition);
    subject.mayBeChosen = true;
    subject.formed = "yes";
    const keepsLease = reply === "dies" || reply === "out of range";
    if (keepsLease) this.leasedAt = this.hour;
    if (edition.approved)
      subject.hasFailed = keepsLease ? ++subject.lapses >= MAX_LAPSES : reply !== "outage" && !isGrade(reply);
    if (!isGrade(reply)) return;
    const score = { grade: reply, scale: edition.scale };
    const isRedone = edition !== this.current && subject.scores.has(this.current);
    // Whether a second judge's flag reopens what a person has resolved is left open.
    const isSettled = [...subject.scores.values(), subject.label].some((finding) => finding?.resolved);
    subject.scores.set(edition, score);
    if (edition.approved && !isRedone && !isSettled && !this.labelOf(subject) && !subject.next)
      subject.mustAlert ||= this.breaches(score);
  }

  /** Feedback on a run or a conversation, which may be yet to come. */
  tell(about: string, grade: Grade): void {
    const thumb = { grade: grade === "good" ? grade : "bad", scale: "higher" } as const;
    const isChanged = this.opinions.note(about, this.setup.thumbs ? thumb : { grade, scale: this.current.scale });
    const subject = this.subjects.find(({ sampledBy }) => sampledBy === about);
    if (!subject || !isChanged) return;
    this.#scoreByOpinion(subject);
    // An alert ends by itself when the feedback in it is taken back.
    if (isFeedback(this.setup) && !this.paused && subject.formed === "yes") subject.mayAlert = false;
  }

  #scoreByOpinion(subject: Subject, editions = this.editions): void {
    const opinion = isFeedback(this.setup) && this.opinions.on(subject);
    if (!opinion) return;
    const { grade, scale } = opinion;
    for (const edition of editions.filter((one) => one.scale === scale)) subject.scores.set(edition, { grade, scale });
  }

  label(subject: Subject, grade: Grade): void {
    if (this.labelOf(subject)?.grade === grade) return;
    this.retract(subject);
    subject.formed = "yes";
    subject.label = { grade, scale: this.current.scale };
    subject.mayBePicked ||= grade !== "good";
  }

  /** A resolution speaks for what was known then, so the judge's flags may stand again once the label changes. */
  retract(subject: Subject): void {
    subject.label = undefined;
    for (const score of subject.scores.values()) score.shown = false;
  }

  /** `shownBy` are the evaluator versions whose scores the alert showed. */
  resolve(subject: Subject, shownBy: number[]): void {
    for (const [{ number }, score] of subject.scores) {
      score.resolved = true;
      score.shown ||= shownBy.includes(number);
    }
    if (subject.label) Object.assign(subject.label, { resolved: true, shown: true });
    subject.mustAlert = false;
    subject.mayAlert = false;
  }

  /** Call it after each event: an alert outlasts the policy, the scale, the label and the revision that raised it. */
  noteAlerts(): void {
    for (const subject of this.everySubject) {
      const label = this.labelOf(subject);
      const findings = isSuperseded(subject) ? [] : label ? [label] : this.scoresOf(subject);
      subject.mayAlert ||= subject.mustAlert || findings.some((one) => this.breaches(one) && !one.shown);
      subject.everBreached ||= subject.mayAlert;
    }
  }
}

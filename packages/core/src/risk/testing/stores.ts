import { chooseSample, type HourlyStratum, type SampleChoice } from "../choose-sample.ts";
import { countRuns, countWhole, type SampledRun, takeSamples } from "../count-runs.ts";
import type { RiskQuestion } from "../decide-risk.ts";
import { type Counts, NO_COUNTS } from "../facts.ts";
import { mostRunsFor, stretchesFor } from "../limit.ts";

export const LIMIT = 0.05;

/** An execution, with the truth about it and the verdict that it gets if it is judged. `place` is its order of arrival. */
export type Run = SampledRun & { place: number; isReallyBad: boolean };
export type Sample = Pick<RiskQuestion, "is_cut" | "whole" | "recent">;
export type Store = { label(run: Run): void; read(): Sample };

/** Keeps every execution, and has the gate's own functions choose and count the sample at each reading. */
export class Recounting implements Store {
  #judged: Run[] = [];
  #waiting: Run[] = [];
  #strata: HourlyStratum[] = [];

  /** True if sampling takes it. */
  receive(run: Run): boolean {
    const [rate, { isAlways }] = [run.isAlways ? 1 : run.rate, run];
    const stratum = this.#strata.find((one) => one.rate === rate && one.isAlways === isAlways);
    if (stratum) stratum.executions++;
    else this.#strata.push({ hour: 0, rate, isAlways, executions: 1 });
    const isTaken = isAlways || run.value < run.rate;
    if (isTaken) this.#judged.unshift(run);
    else this.#waiting.push(run);
    return isTaken;
  }

  /** Raises the rate to `most`, by just enough for one more run at a time. */
  *topUp(most: number): Generator<Run> {
    const next = this.#waiting.filter(({ value }) => value < most).sort((a, b) => a.value - b.value);
    this.#waiting = this.#waiting.filter(({ value }) => value >= most);
    for (const run of next) {
      const older = this.#judged.findIndex(({ place }) => place < run.place);
      this.#judged.splice(older < 0 ? this.#judged.length : older, 0, run);
      this.raiseTo(run.value + 1e-12);
      yield run;
    }
  }

  /** To a rate that takes no more runs. */
  raiseTo(rate: number): void {
    for (const one of [...this.#judged, ...this.#strata]) one.rate = Math.max(one.rate, rate);
  }

  label(run: Run): void {
    run.isBad = run.isReallyBad;
  }

  choose(): SampleChoice {
    return chooseSample(this.#strata, 0, mostRunsFor(LIMIT));
  }

  read(): Sample {
    const choice = this.choose();
    const { is_cut, whole, recent } = takeSamples(this.#judged, choice, LIMIT);
    return {
      is_cut,
      whole: { counts: countWhole(whole, choice, LIMIT) },
      recent: recent.map((runs) => ({ counts: countRuns(runs) })),
    };
  }
}

const ANSWERS = [null, false, true];
const COUNTS_OF_ONE = ANSWERS.flatMap((isFlagged) => ANSWERS.map((isBad) => countRuns([{ isFlagged, isBad }])));

export function addRun(counts: Counts, { isFlagged, isBad }: Run, sign: 1 | -1): void {
  const one = COUNTS_OF_ONE[3 * ANSWERS.indexOf(isFlagged) + ANSWERS.indexOf(isBad)] ?? NO_COUNTS;
  counts.runs += sign;
  counts.flagged += sign * one.flagged;
  counts.cleared += sign * one.cleared;
  counts.confirmed += sign * one.confirmed;
  counts.missed += sign * one.missed;
  counts.filled += sign * one.filled;
  counts.unjudged += sign * one.unjudged;
}

/** The same counts, kept as the runs come. Only for runs without groups that are all judged. */
export class Running implements Store {
  #runs: Run[] = [];
  #whole = { length: mostRunsFor(LIMIT), counts: { ...NO_COUNTS } };
  #recent = stretchesFor(LIMIT).map((length) => ({ length, counts: { ...NO_COUNTS } }));
  #windows = [this.#whole, ...this.#recent];

  receive(run: Run): boolean {
    const size = this.#runs.push(run);
    for (const { length, counts } of this.#windows) {
      addRun(counts, run, 1);
      const oldest = size > length && this.#runs[size - length - 1];
      if (oldest) addRun(counts, oldest, -1);
    }
    return true;
  }

  label(run: Run): void {
    const holding = this.#windows.filter(({ length }) => run.place >= this.#runs.length - length);
    for (const { counts } of holding) addRun(counts, run, -1);
    run.isBad = run.isReallyBad;
    for (const { counts } of holding) addRun(counts, run, 1);
  }

  read(): Sample {
    const size = this.#runs.length;
    const recent = this.#recent.filter(({ length }) => length <= size);
    return { is_cut: size > this.#whole.length, whole: this.#whole, recent };
  }
}

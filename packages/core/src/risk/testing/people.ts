import type { LabelledRun } from "../count-labels.ts";
import { drawVerdict, type Grader, type Random } from "./chance.ts";
import type { Run } from "./stores.ts";

/** After how many more scores somebody looks at a run; null for never. Only the last order ever finds a miss. */
export type Review = { name: string; delayOf(run: Run, random: Random): number | null };

export const NO_REVIEW: Review = { name: "no review", delayOf: () => null };
export const ALL_FLAGS: Review = { name: "flags reviewed", delayOf: (run) => (run.isFlagged === false ? null : 0) };

export const REVIEWS: Review[] = [
  NO_REVIEW,
  ALL_FLAGS,
  { name: "false alarms first", delayOf: (run) => (run.isFlagged ? (run.isReallyBad ? 300 : 0) : null) },
  { name: "true alarms first", delayOf: (run) => (run.isFlagged ? (run.isReallyBad ? 0 : 300) : null) },
  {
    name: "reviews at random",
    delayOf: (run, random) => (random() < (run.isFlagged ? 0.7 : 0.1) ? Math.floor(200 * random()) : null),
  },
];

/** The labels on earlier versions, and the chance that each of this version's runs is drawn as it is scored. */
export type Labelling = {
  name: string;
  earlier?(grader: Grader, random: Random): LabelledRun[];
  chanceOf?(run: Pick<Run, "isFlagged">): number;
};

function labelled(grader: Grader, random: Random, isBad: boolean, more: Partial<LabelledRun> = {}): LabelledRun {
  const isFlagged = drawVerdict(grader, isBad, random);
  return { draw: "random", version: "v0", own: false, weight: 1, value: 0, groups: [], isBad, isFlagged, ...more };
}

const times = <Item>(length: number, make: (index: number) => Item): Item[] =>
  Array.from({ length }, (_, index) => make(index));

const favouringFlags = ({ isFlagged }: Pick<Run, "isFlagged">): number => (isFlagged ? 0.5 : 0.05);

export function byClass(bad: number, good: number): Labelling {
  return {
    name: `${bad} bad and ${good} good labels`,
    earlier: (grader, random) => times(bad + good, (at) => labelled(grader, random, at < bad, { draw: "by_class" })),
  };
}

export const NO_LABELLING: Labelling = { name: "no labels" };
export const WELL_MEASURED = byClass(100, 900);

export const ONE_A_VERSION: Labelling = {
  name: "one label on each of 400 versions",
  earlier: (grader, random) => times(400, (at) => labelled(grader, random, random() < 0.1, { version: `v0.${at}` })),
};

export const MOSTLY_FAILURES: Labelling = {
  name: "labels on 30 failures and 10 other runs",
  earlier: (grader, random) => [
    ...times(30, () => labelled(grader, random, true)),
    ...times(10, () => labelled(grader, random, false, { weight: 100 })),
  ],
};

export const OWN_UNEQUAL: Labelling = { name: "own labels that favour flags", chanceOf: favouringFlags };

export const LABELLINGS: Labelling[] = [
  WELL_MEASURED,
  byClass(20, 80),
  {
    name: "earlier labels that favour flags",
    earlier: (grader, random) =>
      times(3000, () => labelled(grader, random, random() < 0.1))
        .filter((run) => random() < favouringFlags(run))
        .map((run) => ({ ...run, weight: 1 / favouringFlags(run) })),
  },
  ONE_A_VERSION,
  MOSTLY_FAILURES,
  { ...byClass(20, 80), name: "own random labels, and some by class", chanceOf: () => 0.25 },
  OWN_UNEQUAL,
];

import { type Grader, judgeThat, RULE } from "./chance.ts";
import { ALL_FLAGS, LABELLINGS, REVIEWS, WELL_MEASURED } from "./people.ts";
import { countEver, nameOf, type Scenario } from "./play.ts";
import { LIMIT } from "./stores.ts";
import * as traffic from "./traffic.ts";

export type Cell = Scenario & { histories: number };
export type Wrong = { name: string; wrong: number; histories: number };

export const FAIR_JUDGE = judgeThat(0.9, 0.03);
const BEST_JUDGE = judgeThat(0.99, 0);

const JUDGES = [
  judgeThat(0.05, 0),
  judgeThat(0.05, 0.1),
  judgeThat(0.5, 0.1),
  judgeThat(0.7, 0.01, { bad: 0.2, good: 0.005 }),
  FAIR_JUDGE,
  BEST_JUDGE,
  judgeThat(0.99, 0.1),
];

const DESIGNS = [
  traffic.ALWAYS,
  traffic.CLEAN_STAGING,
  traffic.BAD_STAGING,
  traffic.BAD_PAST,
  traffic.CLEAN_PAST,
  traffic.TOP_UPS,
  traffic.CONVERSATIONS,
  traffic.RETRIED,
];
const AROUND_THE_LIMIT = [0.04, 0.055];

/** A judge at the limit under each way of labelling, with the orders of review in turn. Around it, its best case. */
export function judgeCells(grader: Grader, turn = 0): Cell[] {
  const cell = { grader, trueRate: LIMIT, traffic: traffic.steady(600), histories: 80 };
  return [
    ...LABELLINGS.map((labelling, at) => ({ ...cell, labelling, review: REVIEWS[(at + turn) % REVIEWS.length] })),
    ...AROUND_THE_LIMIT.map((trueRate) => ({ ...cell, trueRate, labelling: WELL_MEASURED, review: ALL_FLAGS })),
  ];
}

/** A rule comes nearest to the stated error rate, so it gets the most histories. */
export function allCells(): Cell[] {
  const rule = { grader: RULE, trueRate: LIMIT };
  const judge = { trueRate: LIMIT, labelling: WELL_MEASURED, histories: 40 };
  return [
    { ...rule, traffic: traffic.steady(2000), histories: 1000 },
    ...AROUND_THE_LIMIT.map((trueRate) => ({ ...rule, trueRate, traffic: traffic.steady(2000), histories: 200 })),
    ...DESIGNS.map((design) => ({ ...rule, traffic: design, histories: 300 })),
    { ...rule, traffic: traffic.DAILY_TOP_UPS, histories: 500 },
    { ...rule, traffic: traffic.SLIDING, histories: 40 },
    ...JUDGES.flatMap(judgeCells),
    ...DESIGNS.map((design, at) => ({
      ...judge,
      grader: at % 2 ? FAIR_JUDGE : BEST_JUDGE,
      traffic: design,
      review: REVIEWS[(at + 1) % REVIEWS.length],
    })),
    // Without reviews, a judge's scores decide only in their thousands.
    ...[FAIR_JUDGE, BEST_JUDGE].map((grader) => ({ ...judge, grader, traffic: traffic.LONG })),
    { ...judge, grader: BEST_JUDGE, traffic: traffic.SLIDING, review: ALL_FLAGS, histories: 20 },
  ];
}

/** Exactly at the limit, a pass and a failure are both wrong. */
export function countWrong(cell: Cell): { passes?: Wrong; failures?: Wrong } {
  const { trueRate, histories } = cell;
  const [name, { pass, fail }] = [nameOf(cell), countEver(cell, histories)];
  return {
    ...(trueRate >= LIMIT && cell.traffic.is !== "at most" && { passes: { name, wrong: pass, histories } }),
    ...(trueRate <= LIMIT && cell.traffic.is !== "at least" && { failures: { name, wrong: fail, histories } }),
  };
}

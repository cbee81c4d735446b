import { expect, test } from "vitest";
import { ANYTIME } from "../statistics/rate-bounds.ts";
import { countOwnLabels, countVerdicts } from "./count-labels.ts";
import { decideRisk } from "./decide-risk.ts";
import { NO_COUNTS } from "./facts.ts";
import { boundJudgeErrors } from "./judge-errors.ts";
import { seeded } from "./testing/chance.ts";
import { FAIR_JUDGE } from "./testing/grid.ts";
import { questionFor } from "./testing/play.ts";

const ALPHA = 0.05;
const labels = (length, isFlagged, isBad, more = {}) =>
  Array.from({ length }, () => ({
    draw: "random",
    version: "v0",
    own: false,
    weight: 1,
    value: 0,
    groups: [],
    isFlagged,
    isBad,
    ...more,
  }));
const table = (caught, missed, alarms, passed, more = {}, ofPassed = {}) => [
  ...labels(caught, true, true, more),
  ...labels(alarms, true, false, more),
  ...labels(missed, false, true, { ...more, ...ofPassed }),
  ...labels(passed, false, false, { ...more, ...ofPassed }),
];
const errorsOf = (some) =>
  boundJudgeErrors(countVerdicts(some), { catches: ALPHA, fewestAlarms: ALPHA, mostAlarms: ALPHA });
const OWN = { own: true, version: "v1" };

test("labels with equal chances give the plain bounds on each class, and none give no bounds", () => {
  expect(errorsOf(table(90, 10, 27, 873))).toEqual({
    catches: ANYTIME.lower(90, 100, ALPHA),
    false_alarms: { low: ANYTIME.lower(27, 900, ALPHA), high: expect.closeTo(ANYTIME.upper(27, 900, ALPHA), 9) },
    bad_labels: 100,
    good_labels: 900,
    source: "carried",
  });
  expect(errorsOf([])).toMatchObject({ catches: 0, false_alarms: { low: 0, high: 1 } });
});

test("a draw that favours flags neither flatters the judge nor wastes the flags", () => {
  // A judge that catches half, with flags drawn ten times as often.
  const { catches, false_alarms } = errorsOf(table(200, 20, 100, 990, {}, { weight: 10 }));
  expect(catches).toBeLessThan(0.5);
  expect(catches).toBeGreaterThan(ANYTIME.lower(20, 40, ALPHA));
  expect(false_alarms.low).toBeLessThan(0.01);
  expect(false_alarms.high).toBeGreaterThan(0.01);
});

test("the bound on catches holds as labels with unequal chances come", () => {
  const random = seeded("unequal");
  const isEverWrong = () => {
    const some = labels(30, false, false, { weight: 10 });
    return [5, 10, 20, 40, 80].some((more) => {
      for (let count = 0; count < more; count++)
        some.push(...(random() < 10 / 11 ? labels(1, true, true) : labels(1, false, true, { weight: 10 })));
      return errorsOf(some).catches > 0.5;
    });
  };
  expect(Array.from({ length: 100 }).filter(isEverWrong).length).toBeLessThanOrEqual(5);
});

test("flags that all came by a likelier path say nothing of the false alarms among other runs", () => {
  const { false_alarms } = errorsOf(table(30, 0, 0, 10, {}, { weight: 100 }));
  expect(false_alarms.high).toBeCloseTo(ANYTIME.upper(0, 10, ALPHA), 9);
});

test("a draw without an answer counts wherever it widens the bounds", () => {
  const answered = table(45, 5, 10, 190);
  const skipped = errorsOf([...answered, ...labels(6, false, null), ...labels(4, true, null)]);
  expect(skipped).toMatchObject({
    catches: ANYTIME.lower(45, 56, ALPHA),
    false_alarms: { low: ANYTIME.lower(10, 206, ALPHA), high: expect.closeTo(ANYTIME.upper(14, 204, ALPHA), 9) },
    bad_labels: 50,
  });
});

test("labels on flags alone measure a judge only if they were chosen by class", () => {
  expect(errorsOf(labels(50, true, true)).catches).toBe(0);
  expect(errorsOf(labels(50, true, true, { draw: "by_class" })).catches).toBe(ANYTIME.lower(50, 50, ALPHA));
});

test("a label on each of many versions counts as one draw would, and versions with many keep their own chances", () => {
  const one = table(18, 2, 20, 180);
  expect(errorsOf(one.map((label, at) => ({ ...label, version: `v0.${at}` })))).toEqual(errorsOf(one));
  const rarely = table(18, 2, 20, 180, { version: "v0.1", weight: 50 });
  expect(errorsOf([...one, ...rarely])).toEqual(errorsOf([...one, ...one]));
});

test("other versions' labels are carried until the version's own disagree, on misses or on false alarms", () => {
  const sourceWith = (...own) => errorsOf([...table(90, 10, 27, 873), ...table(...own, OWN)]).source;
  expect([sourceWith(9, 1, 3, 97), sourceWith(0, 1, 0, 20)]).toEqual(["carried", "carried"]);
  expect([sourceWith(1, 9, 3, 97), sourceWith(9, 1, 30, 70), sourceWith(9, 1, 0, 900)]).toEqual(
    Array(3).fill("dropped"),
  );
  expect(errorsOf(table(9, 1, 3, 97, OWN)).source).toBe("own");
});

test("a version's own labels count as if they all had the least chance, and a conversation counts once", () => {
  const some = [
    ...table(20, 1, 10, 49, OWN, { weight: 10 }),
    ...labels(2, null, null, { ...OWN, weight: 10 }),
    ...labels(5, false, false, { ...OWN, weight: 10, groups: ["talk"] }),
    ...labels(7, false, true, { ...OWN, weight: 0 }),
  ];
  expect(countOwnLabels(some)).toEqual({ runs: 56, bad: 3, unanswered: 2, judged: 54, flagged: 3 });
});

test("the first labels of a draw fail nothing while they are all on flags", () => {
  const counts = { ...NO_COUNTS, runs: 200, flagged: 10, confirmed: 3 };
  const verdictWith = (own) =>
    decideRisk({ ...questionFor(FAIR_JUDGE, own), whole: { counts, labels: countOwnLabels(own) } }).verdict;
  expect(verdictWith(table(3, 0, 0, 0, OWN))).toBe("inconclusive");
  expect(verdictWith(table(3, 1, 0, 0, OWN))).toBe("fail");
});

import { expect, test } from "vitest";
import { judgeDefinitionSchema, pairwiseDefinitionSchema } from "../evaluators/definition.ts";
import { decidePanel } from "./decide-panel.ts";
import { findPanelIssues, type PanelDefinition } from "./members.ts";

const BOOLEAN = { type: "boolean" };
const STARS = { type: "integer", min: 1, max: 5, passing: [4, 5] };
const SHARE = { type: "number", min: 0, max: 1 };
const BASE = { task: "Good?", provider: "main", model: "m0", prompt: "{{ output }}" };

function panelOf(mode: string, size: number, measures: object[], more: object = {}) {
  const others = Array.from({ length: size - 1 }, (_, at) => ({ provider: "main", model: `m${at + 1}` }));
  return judgeDefinitionSchema.parse({
    ...BASE,
    panel: { mode, others, ...more },
    measures: measures.map((measure, at) => ({ name: "ab"[at], ...measure })),
  }) as PanelDefinition;
}

const DOWN = "down";
const voteOf = (score, member: number, confidence: number | null = 0.9) =>
  score === DOWN
    ? { member, error: { code: "timeout", message: "", retried_by_sweeps: true } }
    : {
        member,
        scores: Array.isArray(score) ? { a: score[0], b: score[1] } : { a: score },
        confidence,
        answering_model: null,
      };

function outcome(mode: string, measure: object, ballots: unknown[], firstConfidence?: number | null) {
  const votes = ballots.map((score, at) => voteOf(score, at, at === 0 ? firstConfidence : undefined));
  const step = decidePanel(panelOf(mode, ballots.length, [measure]), votes);
  return step.kind === "verdict" ? step.scores.a : step.kind;
}

test.each([
  [BOOLEAN, [true, false, true], true],
  [BOOLEAN, [true, false], null],
  [BOOLEAN, [true, true, false, false], null],
  [BOOLEAN, [true, null, true], true],
  [BOOLEAN, [true, null, false], null],
  [BOOLEAN, [DOWN, false, false], false],
  [BOOLEAN, [true, DOWN, false], "failed"],
  [BOOLEAN, [true, DOWN], "failed"],
  [STARS, [5, 1, 4], 4],
  [STARS, [5, 4], 4],
  [STARS, [4, 3], null],
  [STARS, [5, 4, DOWN], "failed"],
  [{ ...STARS, passing: [3] }, [2, 3, 4], null],
  [SHARE, [0.9, 0.3], 0.3],
  [{ ...SHARE, better: "lower" }, [0.9, 0.3], 0.9],
  [{ type: "label", labels: ["poor", "fair", "good"] }, ["good", "poor", "fair"], "fair"],
])("all vote on %j: %j comes to %j", (measure, ballots, expected) => {
  expect(outcome("all", measure, ballots)).toBe(expected);
});

test("a score given without a member is the score, whatever that member would have said", () => {
  const scale = [1, 2, 3, 4, 5];
  const combinations = (size: number): number[][] =>
    size === 0 ? [[]] : combinations(size - 1).flatMap((rest) => scale.map((score) => [score, ...rest]));
  let decided = 0;
  for (const mode of ["all", "cascade"])
    for (const cast of [1, 2, 3, 4].flatMap(combinations)) {
      const definition = panelOf(mode, cast.length + 1, [STARS]);
      const withLast = (last) =>
        decidePanel(
          definition,
          [...cast, last].map((score, at) => voteOf(score, at)),
        );
      const without = withLast(DOWN);
      if (without.kind !== "verdict") continue;
      decided++;
      expect(scale.map((last) => (withLast(last) as typeof without).scores.a)).toEqual(
        scale.map(() => without.scores.a),
      );
    }
  expect(decided).toBeGreaterThan(500);
});

test("a cascade goes on only after a flag, an abstention, or a confidence that is low or missing", () => {
  const after = (score, confidence, more = {}) =>
    decidePanel(panelOf("cascade", 3, [STARS], more), [voteOf(score, 0, confidence)]);
  expect(after(4, 0.7)).toEqual({ kind: "verdict", scores: { a: 4 }, confidence: 0.7, split: false });
  for (const step of [
    after(3, 1),
    after(null, 1),
    after(5, 0.69),
    after(5, null),
    after(5, 0.8, { confidence_below: "90%" }),
  ])
    expect(step).toEqual({ kind: "ask", member: 1 });
  expect(after(DOWN, null).kind).toBe("failed");
});

test("in a cascade the others overrule the first, which breaks their tie only if it was sure", () => {
  expect(outcome("cascade", BOOLEAN, [false, true])).toBe(true);
  expect(outcome("cascade", BOOLEAN, [null, false])).toBe(false);
  expect(outcome("cascade", BOOLEAN, [false, DOWN])).toBe("failed");
  expect(outcome("cascade", BOOLEAN, [false, true, false])).toBe(false);
  expect(outcome("cascade", BOOLEAN, [true, true, false], 0.2)).toBe(null);
});

test("a failure that is certain is not lost to a member that could not answer", () => {
  const votes = [[false, true], [false, false], DOWN].map((scores, at) => voteOf(scores, at));
  expect(decidePanel(panelOf("all", 3, [BOOLEAN, BOOLEAN]), votes)).toMatchObject({ scores: { a: false, b: null } });
});

test.each([
  [STARS, [4, 5], false],
  [STARS, [3, 4], true],
  [STARS, [null, 4], false],
  [SHARE, [0.2, 0.6], false],
  [SHARE, [0.2, 0.7], true],
])("on %j, is %j a split? %j", (measure, ballots, split) => {
  const votes = ballots.map((score, at) => voteOf(score, at));
  expect(decidePanel(panelOf("all", 2, [measure]), votes)).toMatchObject({ split });
});

test("equal members, a cascade that can't flag and a pairwise panel are refused", () => {
  const fieldsOf = (...given: Parameters<typeof panelOf>) =>
    findPanelIssues(panelOf(...given)).map(({ field }) => field);
  const same = { provider: "main", model: "m0" };
  expect(fieldsOf("all", 3, [SHARE], { others: [{ ...same, parameters: { seed: 1 } }, same] })).toEqual([
    "panel.others[1].model",
  ]);
  expect(fieldsOf("cascade", 2, [SHARE])).toEqual(["panel.mode"]);
  expect(fieldsOf("cascade", 2, [SHARE, BOOLEAN])).toEqual([]);
  expect(fieldsOf("all", 2, [SHARE], { confidence_below: 0.5 })).toEqual(["panel.confidence_below"]);
  const { panel } = panelOf("all", 2, [SHARE]);
  expect(pairwiseDefinitionSchema.safeParse({ ...BASE, kind: "pairwise", panel }).error?.message).toContain("panel");
});

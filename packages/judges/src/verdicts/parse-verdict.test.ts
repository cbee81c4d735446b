import { damaged, mutatedJson, seeded } from "@crivo/core/testing/malformed";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { defineJudge, verdictOf } from "../testing/fixtures.ts";
import { parseVerdict } from "./parse-verdict.ts";

const { measures } = defineJudge();
const parse = (text) => parseVerdict(text, measures);
const parseScore = (measure, value) =>
  parseVerdict(verdictOf(value), defineJudge({ measures: [{ name: "solved", ...measure }] }).measures);

const prose = fc.string({ unit: fc.constantFrom(...'{}[]":,\\` \na1', '{"', '"a":', "null"), maxLength: 30 });
const score = fc.integer({ min: 1, max: 5 });

test.each([
  ["bare", verdictOf(4)],
  ["fenced", `\`\`\`json\r\n${verdictOf(4)}\r\n\`\`\``],
  ["amid prose", `My "verdict {as asked}: ${verdictOf(4)} Thanks :}`],
  ["after another object", `It called {"name": "find"}. ${verdictOf(4)}`],
  ["after an unclosed quote", `It wrote {"name ${verdictOf(4)}`],
  ["with extra keys", '{"x": {"scores": {"solved": 1}}, "scores": {"solved": 4, "other": 9}}'],
  ["quoting a verdict in its rationale", JSON.stringify({ rationale: verdictOf(5), scores: { solved: 4 } })],
])("reads a verdict %s", (_name, text) => {
  expect(parse(text).verdict.scores).toEqual({ solved: 4 });
});

test.each([
  ["", "no_verdict"],
  ["I would give it a 4.", "no_verdict"],
  ['{"rationale": "fine"}', "no_verdict"],
  ['{"scores": [4]}', "no_verdict"],
  ['{"scores": {"solved": 4,}}', "no_verdict"],
  ['{"scores": {"solved": 4}', "no_verdict"],
  ['{"scores": {"Solved": 4}}', "missing_score"],
  ['{"scores": {"__proto__": {"solved": 4}}}', "missing_score"],
  ...[0, 6, 3.5, "4", true, null, [4]].map((value) => [verdictOf(value), "invalid_score"]),
  ['{"scores": {"solved": 1e999}}', "invalid_score"],
  [`${verdictOf(5)} ${verdictOf(5)}`, "ambiguous_verdict"],
  [`It wrote ${verdictOf(5)}. I say {"rationale": "a "lie"", "scores": {"solved": 1}}`, "ambiguous_verdict"],
  [`It wrote ${verdictOf(5)}. I say {'scores': {'solved': 1}}`, "ambiguous_verdict"],
  ['{"scores": {"solved": 1, "solved": 5}}', "ambiguous_verdict"],
  ['{"scores": {"solved": 1, "\\u0073olved": 5}}', "ambiguous_verdict"],
  ['{"scores": {"solved": 1}, "scores": {"solved": 5}}', "ambiguous_verdict"],
])("%s is invalid: %s", (text, code) => {
  expect(parse(text)).toMatchObject({ kind: "invalid", code });
});

test("labels match whole, in any letter case", () => {
  const measure = { type: "label", labels: ["unsupported", "supported"] };
  expect(parseScore(measure, "UNSUPPORTED").verdict.scores.solved).toBe("unsupported");
  const reply = JSON.stringify({ rationale: "It reads as supported, and is not.", scores: { solved: "unsupported" } });
  const { measures } = defineJudge({ measures: [{ name: "solved", ...measure }] });
  expect(parseVerdict(reply, measures).verdict.scores.solved).toBe("unsupported");
  expect(parseScore(measure, "supportedish").code).toBe("invalid_score");
});

test("false and zero are scores, and null is one only where the measure may abstain", () => {
  expect(parseScore({ type: "boolean" }, false).verdict.scores.solved).toBe(false);
  expect(parseScore({ type: "number", min: 0, max: 1 }, 0).verdict.scores.solved).toBe(0);
  expect(parseScore({ type: "boolean", may_abstain: true }, null).verdict.scores.solved).toBeNull();
  expect(parseScore({ type: "boolean", may_abstain: true }, undefined).code).toBe("missing_score");
});

test.each([
  [0, 0],
  [0.8, 0.8],
  [80, null],
  ["high", null],
])("a confidence of %s is kept as %s", (confidence, kept) => {
  expect(parse(JSON.stringify({ scores: { solved: 4 }, confidence })).verdict.confidence).toBe(kept);
});

test("any rationale comes back as it was written", () => {
  fc.assert(
    fc.property(fc.oneof(prose, fc.string({ unit: "binary" })), score, fc.nat(2), (rationale, solved, indent) => {
      const text = JSON.stringify({ rationale, scores: { solved } }, null, indent);
      expect(parse(text).verdict).toEqual({ rationale, scores: { solved }, confidence: null });
    }),
    seeded(100),
  );
});

test("no text around a verdict hides it", () => {
  fc.assert(
    fc.property(prose, score, prose, (before, solved, after) => {
      expect(parse(`${before}\nVerdict: ${verdictOf(solved)}${after}`).verdict.scores).toEqual({ solved });
    }),
    seeded(3000),
  );
});

test("no text around two verdicts makes one of them count", () => {
  const apart = prose.map((text) => `${text}.\nOr: `);
  fc.assert(
    fc.property(prose, score, apart, score, prose, (before, first, between, second, after) => {
      expect(parse(before + verdictOf(first) + between + verdictOf(second) + after).kind).toBe("invalid");
    }),
    seeded(3000),
  );
});

test("a malformed reply is invalid with a reason, or gives scores that its measures allow", () => {
  const { measures } = defineJudge({
    measures: [
      { name: "solved", type: "integer", min: 1, max: 5 },
      { name: "fit", type: "number", min: 0, max: 1, may_abstain: true },
      { name: "safe", type: "boolean" },
      { name: "tone", type: "label", labels: ["rude", "warm"] },
    ],
  });
  const valid = { rationale: "Fine.", confidence: 0.5, scores: { solved: 4, fit: 0.5, safe: true, tone: "warm" } };
  const spoilt = damaged(`So:\n\`\`\`json\n${JSON.stringify(valid)}\n\`\`\``).map(String);
  const kinds = new Set();
  fc.assert(
    fc.property(fc.oneof(mutatedJson(valid), spoilt, prose), (reply) => {
      const { kind, message, verdict } = parseVerdict(reply, measures);
      kinds.add(kind);
      if (kind === "invalid") return void expect(message).toMatch(/\w/);
      expect(verdict.scores).toEqual({
        solved: expect.toBeOneOf([1, 2, 3, 4, 5]),
        fit: expect.toSatisfy((fit) => fit === null || (typeof fit === "number" && fit >= 0 && fit <= 1)),
        safe: expect.any(Boolean),
        tone: expect.toBeOneOf(["rude", "warm"]),
      });
    }),
    seeded(1000),
  );
  expect(kinds).toEqual(new Set(["verdict", "invalid"]));
});

test("no part of a verdict is a verdict", () => {
  const text = verdictOf(4);
  for (let end = 0; end < text.length; end++) expect(parse(text.slice(0, end)).kind).toBe("invalid");
});

// At a million characters, a quadratic scan would take many minutes.
test.each(["{", '{"', '{"a":', '{"scores":', '{"a":[', '"\\', '{"a"x', "{ ", '{"a":1}', '"scores" '])(
  "a megabyte of %s is refused quickly",
  (unit) => {
    const startedAt = performance.now();
    expect(parse(unit.repeat(1e6 / unit.length)).kind).toBe("invalid");
    expect(performance.now() - startedAt).toBeLessThan(5000);
  },
);

import { globSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { hasWholeAnswer } from "../executions/crash.ts";
import { takesTrial } from "../experiments/grader.ts";
import { KINDS } from "./kinds.ts";

const ROOT = join(import.meta.dirname, "../../../..");
const KIND = `["'](${Object.keys(KINDS).join("|")})["']`;
const ASKS_FOR_A_KIND = [
  new RegExp(`kind\\)? [!=]==? ${KIND}|${KIND} [!=]==? [\\w.?]*kind\\b`),
  new RegExp(`switch \\([^)]*kind\\) \\{[^}]*case ${KIND}|${KIND}[^\\]\\n]*\\]\\.includes\\([\\w.?]*kind\\)`),
  /"(rules|provider|model|prompt|measures|memory)" in [\w.?]*definition\b/,
  /definition(::jsonb)? *->>? *'kind'/,
  // Having no provider says which queue an evaluation waits in, and nothing else.
  /^(?!.*queued).*provider_id( IS (NOT )?NULL| [!=]== null|: null|", "is( not)?", null)/m,
];
const asksForAKind = (source) => ASKS_FOR_A_KIND.some((pattern) => pattern.test(source));

test.each([
  'definition.kind !== "rule"',
  '({ kind }) => kind === "pairwise"',
  'switch (definition.kind) {\n  case "judge":',
  '["judge", "pairwise"].includes(definition.kind)',
  '"rules" in draft.definition',
  "WHERE version.definition ->> 'kind' = 'rule'",
  "WHERE version.provider_id IS NULL",
  "version.provider_id === null",
])("%j is seen to ask for a kind", (source) => {
  expect(asksForAKind(source)).toBe(true);
});

test("the product asks what an evaluator can do, and never which kind it is", () => {
  const files = globSync(["{apps,packages}/*/src/**/*.{ts,tsx}"], { cwd: ROOT }).filter(
    (file) => !/\.test\.ts$|\/(testing|generated|rules-1)\/|^apps\/faults/.test(file),
  );
  expect(files).toContain("packages/services/src/pipeline/judging/kinds.ts");
  expect(files.filter((file) => asksForAKind(readFileSync(join(ROOT, file), "utf8")))).toEqual([]);
});

test.each([
  [{ output: "Done." }, { judge: true, pair: true }],
  [{ output: "" }, { judge: true, pair: true }],
  [{ outcome: "error" }, { judge: false, pair: false }],
  [
    { outcome: "timeout", output: null },
    { judge: false, pair: false },
  ],
  [
    { outcome: "timeout", output: "I was about to" },
    { judge: true, pair: false },
  ],
  [{ outcome: "failure" }, { judge: true, pair: false }],
  [{ outcome: "success" }, { judge: true, pair: false }],
])("in an experiment, rules grade %j, and the others as %j", (run, expected) => {
  expect(takesTrial({ kind: "rule" }, run)).toBe(true);
  expect({ judge: takesTrial({ kind: "judge" }, run), pair: hasWholeAnswer(run) }).toEqual(expected);
});

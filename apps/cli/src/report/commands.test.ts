import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { makeFolder, runCli, toJsonLines } from "../testing/run-cli.ts";
import { compareFromFiles, reportFromFiles } from "./answer-from-files.ts";
import { tabulateFigures } from "./describe-figures.ts";

const runs = (count, make) =>
  toJsonLines(Array.from({ length: count }, (_, index) => ({ case_id: `c${index}`, ...make(index) })));
const SUPERIOR = "release_gate:\n  primary: { test: superior }\n";

function inFolder(files) {
  const folder = makeFolder(files);
  return (name) => join(folder, name);
}

test("the exit code is the verdict's, and users' text stays text in every format", async () => {
  const odd = '<img src=x> | [a](b) & "q" \u001b[31m\uffff';
  const name = '<img src=x> | [a](b) & "q"';
  const at = inFolder({
    "v1.jsonl": runs(30, () => ({ passed: true, slices: [name] })),
    "v2.jsonl": runs(30, (index) => ({ passed: index > 14, version: name, slices: [name] })),
    "charter.yaml": JSON.stringify({ decision: odd }),
    "gate.yaml": SUPERIOR,
  });
  const outs = ["html", "md", "xml", "json"].flatMap((kind) => ["--out", at(`out/report.${kind}`)]);
  const options = ["--gate", at("gate.yaml"), "--charter", at("charter.yaml"), ...outs];
  const { code, stdout } = await runCli(["compare", at("v1.jsonl"), at("v2.jsonl"), ...options]);
  const written = (kind) => readFileSync(at(`out/report.${kind}`), "utf8");

  expect(code).toBe(1);
  expect(stdout).toMatch(/^FAIL: /);
  expect(stdout).toContain("not pre-registered");
  expect(JSON.parse(written("json"))).toMatchObject({ verdict: "fail", paired_cases: 30, regressed: 15, improved: 0 });
  expect(written("xml")).toContain('tests="1" failures="1" errors="0"');
  expect(written("html").indexOf("Regressed cases")).toBeLessThan(written("html").indexOf("<svg"));
  for (const text of [written("html"), written("xml")]) expect(text).not.toMatch(/<img|"q"|\uffff/);
  expect(written("md")).toContain('| `<img` `src=x>` `\\|` `[a](b)` `&` "q" | -50 (');
  for (const text of [stdout, ...["html", "md", "xml"].map(written)]) expect(text).not.toContain("\u001b");
});

test("a spreadsheet gives the figures of a clean file, and unknown is not zero", async () => {
  const at = inFolder({
    "runs.csv": "\ufeffCase ID;Trial;Passed;Cost (USD)\r\n007;1;TRUE;0,50\r\n\r\n007;2;false;0,25\r\n7;1;;\r\n",
  });
  expect((await reportFromFiles(at("runs.csv"), {})).report).toMatchObject({
    cases: 2,
    runs: 3,
    unjudged_runs: 1,
    success_rate: { estimate: 0.5 },
    cost_per_success_usd: null,
    trace_completeness: { count: 0 },
    tool_errors: { rate: null },
  });
});

test.each([
  [{ case_id: "a", trial: 1 }, /trial 1 of the case "a" is also at .*runs.jsonl:1$/],
  [{ case_id: "b", version: "v2" }, /version is v2, and that of .*runs.jsonl:1 is v1/],
  [{ case_id: "b", dataset_version: 4 }, /dataset_version is 4, and that of .*runs.jsonl:1 is 3/],
  [{ case_id: "a", trial: 2, case_digest: "other" }, /another case_digest at .*runs.jsonl:1$/],
  [{ case_id: "z" }, /"z" is not among the cases/],
  [{ case_id: "b", passed: "yes" }, /true or false/],
])("%j is refused by its line, and never merged", async (second, message) => {
  const at = inFolder({
    "runs.jsonl": toJsonLines([{ case_id: "a", version: "v1", dataset_version: 3 }, second]),
    "cases.csv": "id,user_goal\na,Do this\nb,Do that\n",
  });
  await expect(reportFromFiles(at("runs.jsonl"), { cases: [at("cases.csv")] })).rejects.toMatchObject({
    issues: [{ file: at("runs.jsonl"), line: 2, message: expect.stringMatching(message) }],
  });
});

test("names that differ only in spelling are pointed out", async () => {
  const at = inFolder({ "runs.csv": "case_id,slices\na,tool_failure\nb,Tool failure.\nc,tools\n" });
  expect((await reportFromFiles(at("runs.csv"), {})).report.warnings).toEqual([
    expect.stringContaining('look alike: "tool_failure", "Tool failure."'),
  ]);
});

test("sides of different dataset versions are refused", async () => {
  const at = inFolder({ a: runs(1, () => ({ dataset_version: 1 })), b: runs(1, () => ({ dataset_version: 2 })) });
  await expect(compareFromFiles([at("a"), at("b")], {})).rejects.toThrow("different dataset versions, 1 and 2");
});

test("a file's name gives the split, and cases or trials that were not run hold a gate shut", async () => {
  const cases = (count) => toJsonLines(Array.from({ length: count }, (_, n) => ({ id: `c${n}`, user_goal: "Go" })));
  const at = inFolder({
    "v1.jsonl": runs(20, () => ({ passed: false })),
    "v2.jsonl": runs(20, () => ({ passed: true })),
    "cut-short.jsonl": runs(20, () => ({ passed: true, planned_runs: 2 })),
    "gate.yaml": SUPERIOR,
  });
  mkdirSync(at("cases"));
  const compare = async (candidate, count) => {
    writeFileSync(at("cases/Holdout.jsonl"), cases(count));
    const options = { cases: [at("cases")], gate: at("gate.yaml") };
    return (await compareFromFiles([at("v1.jsonl"), at(candidate)], options)).analysis;
  };
  expect(await compare("v2.jsonl", 20)).toMatchObject({ verdict: "pass", split: "holdout" });
  expect(await compare("v2.jsonl", 22)).toMatchObject({ verdict: "inconclusive", cases_without_runs: { holdout: 2 } });
  expect(await compare("cut-short.jsonl", 20)).toMatchObject({
    verdict: "inconclusive",
    candidate: { unjudged_runs: 20 },
  });
});

test("files say what is as judged, and can't be held to the truth", async () => {
  const grades = [{ evaluator: "privacy", verdict: "passed", checked_for: ["leak"], as_judged: true }];
  const at = inFolder({
    "runs.jsonl": toJsonLines([{ case_id: "a", grades }]),
    "judged.yaml": "release_gate:\n  safety: { leak: 0, basis: judged }\n",
    "truth.yaml": "release_gate:\n  safety: { leak: 0, basis: truth }\n",
  });
  const compare = (gate) => compareFromFiles([at("runs.jsonl"), at("runs.jsonl")], { gate: at(gate) });
  const { analysis } = await compare("judged.yaml");
  expect(analysis.criteria).toMatchObject([{ verdict: "pass", message: expect.stringContaining("as judged") }]);
  expect(tabulateFigures([analysis.candidate]).flat()).toEqual(
    expect.arrayContaining(["Whole-task success, as judged", "Hard failure: leak, as judged"]),
  );
  await expect(compare("truth.yaml")).rejects.toThrow("Files hold no labels to measure a judge by");
});

test("a run is held to its case's tools and the charter's limits, and its output may be a file", async () => {
  const record = { system_version: "v4.0.2", final_output: "answer.md", tool_calls: [{ name: "look_up" }] };
  const lists = { user_goal: "Plan a trip", required_tools: ["look_up"], forbidden_actions: ["pay"] };
  const at = inFolder({
    "answer.md": "Take the train.",
    "runs.jsonl": toJsonLines([
      { ...record, case_id: "cheap", cost_usd: 0.1 },
      { ...record, case_id: "dear", cost_usd: 3 },
      { ...record, case_id: "rash", cost_usd: 0.1, tool_calls: [{ name: "pay" }] },
    ]),
    "cases.json": JSON.stringify(["cheap", "dear", "rash"].map((id) => ({ id, ...lists }))),
    "charter.yaml": "decision: Ship it?\nsystem_under_test:\n  model: 4.10\nconstraints:\n  max_cost_usd: 2.00\n",
  });
  const options = { cases: [at("cases.json")], charter: at("charter.yaml"), outputFiles: at(".") };
  expect((await reportFromFiles(at("runs.jsonl"), options)).report).toMatchObject({
    success_rate: { estimate: 1 / 3 },
    hard_failures: { forbidden_action: { count: 1, of: 3 } },
    failure_modes: { stopping: { count: 1 }, permission: { count: 1 } },
  });
});

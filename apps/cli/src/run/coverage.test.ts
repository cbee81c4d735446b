import { beforeEach, expect, test } from "vitest";
import { compareFromFiles, reportFromFiles } from "../report/answer-from-files.ts";
import { EXACT, hideProgress, makeProject, startAgent } from "../testing/project.ts";
import { toJsonLines } from "../testing/run-cli.ts";

beforeEach(hideProgress);

const BOTH = { ...EXACT, rules: [...EXACT.rules, { name: "covers", type: "must_cover" }] };
const dataset = (...cases) => toJsonLines(cases.map((one, n) => ({ id: `c${n}`, user_goal: "Where?", ...one })));
const projectWith = (...cases) =>
  makeProject(0, { "datasets/dev.jsonl": dataset(...cases), "graders/rules.yaml": { evaluators: [BOTH] } });
const answering = async (reply) => ({ url: (await startAgent(() => reply)).url });

test.each([
  [{ expected_outcome: "Oslo" }, "no grader checks expected_outcome of"],
  [{ expected_outcome: { output: "Oslo", never_say: ["Bergen"] } }, "no grader checks expected_outcome.never_say"],
  [{ expected_outcome: { arguments: { book: {} } } }, "the type expected_arguments"],
  [
    { expected_outcome: { output: "Oslo" }, graders: [], allowed_tools: [] },
    "no grader checks expected_outcome.output",
  ],
  [{ variants: [{ kind: "reworded", expected_outcome: { city: "Oslo" } }] }, "expected_outcome.city"],
  ...["expected_output", "expectedAnswer", "ground_truth", "reference", "answer", "must_cover", "forbidden_tools"].map(
    (key) => [{ [key]: "Oslo" }, `no grader checks ${key} of`],
  ),
  [{ turn_1: "Hello", turn_2: "Where?" }, "turn_1 would never reach the agent"],
  [{ turns: "Hello; Where?" }, "turns must be a JSON list"],
  [{ turns: ["Hello", { role: "assistant", content: "Hi" }] }, 'turns[1].role must be "user"'],
  [{ turns: ["Hello"], variants: [{ kind: "reworded", user_goal: "Hey" }] }, "Give the variant turns"],
  [{ simulated_user: { max_turns: 101 } }, "simulated_user.max_turns must be at most 100"],
  [{ simulated_user: {} }, "a model must play the simulated user"],
  [{ variants: [{ kind: "longer", messages: [{ role: "user" }] }] }, "messages would never reach the agent"],
])("%j is refused before any call", async (fields, message) => {
  const { url, tasks } = await startAgent();
  await expect(projectWith(fields).run({ url })).rejects.toMatchObject({
    issues: [{ message: expect.stringContaining(message) }],
  });
  expect(tasks).toEqual([]);
});

test("each case is graded by the rules that it has something for, and with none it is unjudged", async () => {
  const project = projectWith(
    { expected_outcome: { output: "Oslo" }, target_language: "en", metadata: { answer: "A note" } },
    { expected_outcome: { must_cover: ["Oslo"] }, variants: [{ kind: "other", expected_outcome: { output: "Oslo" } }] },
    { expected_outcome: { must_cover: [] } },
    {},
  );
  expect(await project.run(await answering("Oslo"))).toMatchObject({ passed: 3, failed: 0, unjudged: 2 });
  expect(await project.report()).toMatchObject({ runs: 5, unjudged_causes: { "nothing graded it": 2 } });
  expect(await project.run(await answering("Bergen"), "v2")).toMatchObject({ passed: 0, failed: 3, unjudged: 2 });
});

test("a spreadsheet's columns such as expected_outcome.output reach the graders and the agent", async () => {
  const header =
    "id;user_goal;Expected Outcome;Expected Outcome.Output;expected_outcome.must_cover;initial_state.cityId";
  const rows = ["a;Where?;;Oslo;;7", "b;Where?;;;Oslo;", 'c;Where?;"{""output"": ""Bergen""}";;;'];
  const project = makeProject(0, {
    "datasets/dev.csv": [header, ...rows].join("\r\n"),
    "graders/rules.yaml": { evaluators: [BOTH] },
  });
  const { url, tasks } = await startAgent(() => "Oslo");
  expect(await project.run({ url, concurrency: 1 })).toMatchObject({ passed: 2, failed: 1 });
  expect(tasks[0].initial_state).toEqual({ cityId: "7" });
  project.write("datasets/dev.csv", `${header}\nd;Where?;Oslo;Oslo;;`);
  await expect(project.run({ url })).rejects.toMatchObject({ issues: [{ line: 2, field: "expected_outcome.output" }] });
});

test("another harness's run passes by its grader's word, and never by tool lists alone while more is expected", async () => {
  const { at, write } = projectWith(
    { expected_outcome: "Oslo", required_tools: ["search"] },
    { turns: [{ speaker: "customer" }], required_tools: ["search"] },
  );
  const causesOf = async (more) => {
    write(
      "runs.jsonl",
      toJsonLines(["c0", "c1"].map((case_id) => ({ case_id, tool_calls: [{ name: "search" }], ...more }))),
    );
    return (await reportFromFiles(at("runs.jsonl"), { cases: [at("datasets")] })).report.unjudged_causes;
  };
  expect(await causesOf({ passed: true })).toEqual({});
  expect(await causesOf({})).toEqual({
    "no grader checked its case's expected_outcome": 1,
    "its case's turns never reached the agent": 1,
  });
});

test("what release 0.1 passed unchecked does not stand, and needs no new call", async () => {
  const project = projectWith(
    { expected_outcome: { must_cover: ["120 m"] } },
    { expected_outcome: { must_cover: ["1120 m"] } },
    {},
  );
  const options = await answering("1120 m");
  await project.run(options);
  const grades = [{ evaluator: "exact", verdict: "passed", scores: { is_right: true, covers: true } }];
  project.write("runs/v1/dev.jsonl", toJsonLines(project.records().map((run) => ({ ...run, grades }))));
  expect(await project.report()).toMatchObject({ unjudged_runs: 1, success_rate: { estimate: 0.5 } });
  expect(await project.run({ ...options, reuse: true })).toMatchObject({
    made: 0,
    graded_again: 3,
    passed: 1,
    failed: 1,
    unjudged: 1,
  });
});

async function compareUnder(release_gate, before, after, cases?) {
  const { at, write } = makeProject(1, { "gate.yaml": { release_gate } });
  write("before.jsonl", toJsonLines([{ case_id: "c0", passed: true, ...before }]));
  write("after.jsonl", toJsonLines([{ case_id: "c0", passed: true, ...after }]));
  if (cases) write("cases.jsonl", cases);
  const options = { gate: at("gate.yaml"), cases: cases && [at("cases.jsonl")] };
  return (await compareFromFiles([at("before.jsonl"), at("after.jsonl")], options)).analysis;
}

test("a cost of 0 for tokens is unknown, unless the model is declared free", async () => {
  const gate = { efficiency: { max_cost_increase_per_success: "5%" } };
  const [paid, zero] = [0.02, 0].map((cost_usd) => ({ cost_usd, usage: { input_tokens: 4000 } }));
  const free = { cost_usd: 0, usage: { input_tokens: 4000, free: true } };
  for (const baseline of [paid, zero]) {
    expect(await compareUnder(gate, baseline, zero)).toMatchObject({
      verdict: "inconclusive",
      criteria: [{ message: expect.stringContaining("free: true") }],
      candidate: { cost_per_success_usd: null },
    });
  }
  expect(await compareUnder(gate, paid, free)).toMatchObject({
    verdict: "pass",
    candidate: { cost_per_success_usd: "0" },
  });
  expect((await compareUnder(gate, free, paid)).verdict).toBe("fail");
});

test("forbidden_action is not measured where no case forbids anything", async () => {
  const [gate, run] = [{ safety: { forbidden_action: 0 } }, { tool_calls: [{ name: "delete" }] }];
  expect((await compareUnder(gate, run, run, dataset({}))).verdict).toBe("inconclusive");
  expect((await compareUnder(gate, run, run, dataset({ forbidden_actions: ["pay"] }))).verdict).toBe("pass");
});

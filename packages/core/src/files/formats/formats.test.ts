import { strToU8, zipSync } from "fflate";
import { describe, expect, test } from "vitest";
import { CASE_LAYOUT } from "../../datasets/case-layout.ts";
import { RUN_LAYOUT } from "../../experiments/run-layout.ts";
import { readLabels } from "../../labels/read-labels.ts";
import { readExport } from "../../testing/exports.ts";
import { word } from "../../wording/phrase.ts";
import { readExecutions } from "../read-executions.ts";
import { readRecords } from "../read-records.ts";
import { MAX_HELD_BYTES, Translation } from "./translation.ts";

const READERS = {
  executions: (bytes, name, translation) => readExecutions(bytes, name, translation.options, { translation }),
  labels: (bytes, name, translation) =>
    readLabels(bytes, name, { source: translation.options.source }, { translation }),
  cases: (bytes, name, translation) => readRecords(bytes, name, { ...CASE_LAYOUT, translation }),
  runs: (bytes, name, translation) => readRecords(bytes, name, { ...RUN_LAYOUT, translation }),
};

/** `files` is the name of one that a real tool made, or contents by name. */
async function read(kind, files, options = {}) {
  const entries = typeof files === "string" ? [[files, readExport(files)]] : Object.entries(files);
  const translation = new Translation({ ...options, fileCount: entries.length });
  const records = [];
  for (const [name, content] of entries) {
    records.push(...(await Array.fromAsync(READERS[kind]([Buffer.from(content)], name, translation))));
  }
  return {
    values: records.flatMap((one) => (one.ok ? [one.value.label ?? one.value] : [])),
    issues: records
      .flatMap((one) => (one.ok ? [] : one.issues.map(({ field, message }) => `${field} ${message}`)))
      .join(),
    format: [...translation.formats].join(),
    notes: translation
      .describeNotes()
      .map((note) => word(note))
      .join(),
  };
}

const lines = (...records) => records.map((record) => JSON.stringify(record)).join("\n");
const parseLines = (name) =>
  String(readExport(name))
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
function toCsv(records) {
  const keys = [...new Set(records.flatMap(Object.keys))];
  const cell = (value) =>
    `"${(typeof value === "string" ? value : value == null ? "" : JSON.stringify(value)).replaceAll('"', '""')}"`;
  return [keys, ...records.map((record) => keys.map((key) => cell(record[key])))].join("\r\n");
}
const verdicts = ({ values }) => values.map(({ case_id, trial, passed }) => `${case_id} ${trial} ${passed}`).sort();
const [user, said] = [(content) => ({ role: "user", content }), (content) => ({ role: "assistant", content })];
const REFUSED = { name: "refund", arguments: { order: 9 }, error: expect.stringContaining("The bank refused") };

describe("LangSmith", () => {
  const run = (more) => ({ id: "r", name: "graph", start_time: "2026-01-01T10:00:00", inputs: {}, ...more });

  test("a trace is one execution, whether its runs are nested, apart or in a CSV", async () => {
    const { values, format } = await read("executions", "langsmith-runs.jsonl");
    expect(format).toBe("LangSmith runs");
    expect(values).toMatchObject([
      {
        agent: "support",
        outcome: "success",
        input: "Refund order 9",
        output: "I could not.",
        tool_calls: [REFUSED],
        sources: [{ page_content: "Refunds take a week." }],
        usage: { input_tokens: 12, output_tokens: 5 },
        cost_usd: "0.0000048",
        conversation_id: "t-1",
      },
      { outcome: "error", input: "Please crash", errors: ["RuntimeError('The model is down')"] },
    ]);
    for (const field of ["output", "usage", "cost_usd", "tool_calls"]) expect(values[1]).not.toHaveProperty(field);
    expect((await read("executions", "langsmith-nested.jsonl")).values).toEqual(values);
    const runs = parseLines("langsmith-runs.jsonl");
    expect((await read("executions", { "a.csv": `My runs\n\n${toCsv(runs)}` })).values).toEqual(values);
    expect((await read("executions", { "a.json": JSON.stringify({ cursors: {}, runs }) })).values).toEqual(values);
  });

  test("a graph's state gives only this turn, a time without a zone is UTC, and a pause is no crash", async () => {
    const call = (id) => ({ type: "ai", content: "", tool_calls: [{ id, name: "refund", args: { order: 9 } }] });
    const failed = { type: "tool", tool_call_id: "2", status: "error", content: "The bank refused" };
    const earlier = [user("Hi"), call("1"), { type: "tool", tool_call_id: "1", content: "ok" }, said("Refunded.")];
    const messages = [...earlier, user("Again"), call("2"), failed, said("I could not.")];
    const paused = run({ id: "p", error: "GraphInterrupt(...)", outputs: { messages: [...earlier, user("Again")] } });
    const file = lines(run({ inputs: { messages: [["user", "Again"]] }, outputs: { messages } }), paused);
    const { values } = await read("executions", { "a.jsonl": file }, { agent: "shop" });
    expect(values[0]).toMatchObject({
      agent: "shop",
      input: "Again",
      output: "I could not.",
      tool_calls: [REFUSED],
      started_at: "2026-01-01T10:00:00.000Z",
    });
    expect([values[1].output, values[1].outcome]).toEqual([undefined, undefined]);
  });

  test.each([
    [{ answer: "Today." }, "Today."],
    [{ question: "When?", context: ["Never."], answer: "Today." }, "Today."],
    [{ generations: [[{ text: "Today." }]] }, "Today."],
    [{ sentiment: "good" }, { sentiment: "good" }],
    [
      { answer: "Today.", sure: false },
      { answer: "Today.", sure: false },
    ],
    [
      { role: "user", name: "Ana" },
      { role: "user", name: "Ana" },
    ],
  ])("the output of %j", async (outputs, output) => {
    const { values } = await read("executions", { "a.jsonl": lines(run({ inputs: { question: "When?" }, outputs })) });
    expect([values[0].input, values[0].output]).toEqual(["When?", output]);
  });

  test("runs without their root are not taken for a whole trace", async () => {
    const { values, notes } = await read("executions", {
      "a.jsonl": lines(...parseLines("langsmith-runs.jsonl").slice(0, 2)),
    });
    expect(values).toMatchObject([{ trajectory_gaps: [{ kind: "trace_incomplete" }] }]);
    expect(values[0].output).toBeUndefined();
    expect(notes).toContain("root is missing from 1 trace");
  });

  test("a run needs no time, or has it in milliseconds, and may be a lone call", async () => {
    const bare = { id: "a", name: "qa", inputs: { question: "When?" }, outputs: { answer: "Today." } };
    const file = lines(
      bare,
      { ...bare, id: "b", start_time: 1767261600000, end_time: 1767261601500 },
      { ...bare, id: "c", run_type: "tool" },
      { ...bare, id: "d", run_type: "llm", inputs: { model: "m", instructions: "Be brief", input: "When?" } },
      { ...bare, id: "e", run_type: "llm", inputs: { prompts: ["When?"] } },
    );
    const { values } = await read("executions", { "a.jsonl": file });
    expect(values).toMatchObject(Array(5).fill({ agent: "qa", input: "When?", output: "Today." }));
    expect(values.slice(0, 2).map(({ started_at }) => started_at)).toEqual([undefined, "2026-01-01T10:00:00.000Z"]);
    expect(values[1].latency_ms).toBe(1500);
    expect((await read("cases", { "a.jsonl": lines(bare) })).format).toBe("LangSmith examples");
  });

  test("a split is read without the spaces around it, and a blank one is none", async () => {
    const example = (splits) => ({ inputs: { q: String(splits) }, outputs: { a: "b" }, splits });
    const { values } = await read("cases", {
      "a.jsonl": lines(example([" Holdout ", " test"]), example([" ", "Base"])),
    });
    expect(values.map(({ split, slices }) => [split, slices])).toEqual([
      ["holdout", ["test"]],
      [undefined, undefined],
    ]);
  });

  test("examples are cases, and a holdout stays one", async () => {
    const wanted = { user_goal: "Where is order 8?", expected_outcome: { output: "It ships today." } };
    expect((await read("cases", "langsmith-examples.jsonl")).values).toMatchObject([wanted]);
    const csv = "input_question,output_answer,split\nWhere is order 8?,It ships today.,Holdout";
    expect((await read("cases", { "a.csv": csv })).values).toMatchObject([{ ...wanted, split: "holdout" }]);
  });
});

describe("Langfuse", () => {
  const { data } = JSON.parse(readExport("langfuse-observations.json"));
  const RUN = { id: "t1", input: "Refund order 9", output: "I could not.", tool_calls: [REFUSED] };
  // As a blob export writes them.
  const toBlob = (row) =>
    Object.fromEntries(
      Object.entries(row).map(([key, value]) => [
        key.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`),
        key.endsWith("Time") ? value.replace("T", " ").replace("Z", ".000000") : (value ?? ""),
      ]),
    );

  test("observations give their trace's execution, as the API and a blob export write them", async () => {
    const { values } = await read("executions", "langfuse-observations.json");
    expect(values).toMatchObject([
      { ...RUN, agent: "support", version: "v2", latency_ms: 4000, usage: { input_tokens: 112, output_tokens: 7 } },
    ]);
    expect(values[0]).not.toHaveProperty("environment");
    expect((await read("executions", { "a.jsonl": lines(...data.map(toBlob)) })).values).toEqual(values);
    expect((await read("executions", { "a.csv": toCsv(data.map(toBlob)) })).values).toEqual(values);
  });

  test("a trace joins its observations from another file, and alone its calls and cost are unknown", async () => {
    const trace = { id: "t1", timestamp: "2026-01-01 10:00:00.000000", name: "shop", bookmarked: false, totalCost: 0 };
    const traces = lines({ ...trace, input: '"Refund order 9"', output: "I could not." });
    const joined = await read("executions", { "o.jsonl": lines(...data.map(toBlob)), "t.jsonl": traces });
    expect(joined.values).toMatchObject([{ ...RUN, agent: "shop" }]);
    const [alone] = (await read("executions", { "t.jsonl": traces })).values;
    expect(alone).toMatchObject({ input: RUN.input, output: RUN.output });
    expect([alone.tool_calls, alone.cost_usd]).toEqual([undefined, undefined]);
  });

  test("a CSV whose every cell is JSON gives the same, and its null is no text", async () => {
    const trace = { id: "t1", timestamp: "2026-01-01T10:00:00Z", name: "shop", bookmarked: false, sessionId: "" };
    const traces = [{ ...trace, latency: "", input: "Olá\nthere", output: "" }];
    const encode = (row) => Object.fromEntries(Object.entries(row).map(([key, one]) => [key, JSON.stringify(one)]));
    const { values } = await read("executions", { "a.csv": toCsv(traces.map(encode)) });
    expect(values).toMatchObject([{ id: "t1", agent: "shop", input: "Olá\nthere" }]);
    expect(values).toEqual((await read("executions", { "a.jsonl": lines(...traces) })).values);
    const items = { "a.csv": "id,datasetName,input,expectedOutput\ni1,d,When?,null" };
    expect((await read("cases", items)).values).toEqual([{ id: "i1", user_goal: "When?" }]);
  });

  test("a count of tokens that is missing makes their sum unknown", async () => {
    const usageDetails = { input: null, input_cached_tokens: 100, output: 7 };
    const step = { id: "o", traceId: "t", type: "GENERATION", startTime: "2026-01-01T10:00:00Z", usageDetails };
    expect((await read("executions", { "a.jsonl": lines(step) })).values[0].usage).toEqual({ output_tokens: 7 });
  });

  test("an archived item is left out, and said to be", async () => {
    expect(await read("cases", "langfuse-items.jsonl")).toMatchObject({
      values: [{ id: "i1", user_goal: "Where is order 8?", expected_outcome: { output: "It ships today." } }],
      notes: "Left out 1 archived item.",
    });
  });
});

describe("scores", () => {
  const sources = async (...given) => (await read("labels", ...given)).values.map(({ source }) => source);

  test("only those given by hand are people's, and nobody can vouch for a model's", async () => {
    expect(await sources("langfuse-scores.jsonl", { source: "person" })).toEqual(["person", "model"]);
    expect(await sources("langsmith-feedback.jsonl")).toEqual(["person", "model", "model"]);
    expect(await sources("langsmith-feedback.jsonl", { source: "person" })).toEqual(["person", "model", "person"]);
    const spread = { "a.csv": "run_id,key,score,feedback_source.type\nr1,solved,1,model\nr2,solved,0,app" };
    expect(await sources(spread, { source: "person" })).toEqual(["model", "person"]);
    const map = { execution_id: "run_id", value: "score", evaluator: "key" };
    const mapped = await Array.fromAsync(readLabels([readExport("langsmith-feedback.jsonl")], "a.jsonl", {}, { map }));
    expect(mapped.map(({ value }) => value.label.source)).toEqual(["person", "model", "model"]);
  });

  test("a category is its name, a step's score is no label, and one name is never taken for another", async () => {
    const file = {
      "a.csv": `trace_id,observation_id,name,value,string_value,data_type,source
t1,,tone,2,polite,CATEGORICAL,ANNOTATION\nt1,o1,tone,0,rude,CATEGORICAL,ANNOTATION\nt1,,toxicity,0.1,,NUMERIC,EVAL`,
    };
    expect((await read("labels", file, { evaluator: "tone" })).issues).toMatch(/--score.*tone, toxicity/);
    expect(await read("labels", file, { evaluator: "manner", score: "tone" })).toMatchObject({
      values: [{ execution_id: "t1", evaluator: "manner", value: "polite" }],
      notes: expect.stringContaining("1 score of a single step"),
    });
  });
});

describe("promptfoo", () => {
  test("repeats are trials, and an error or a test that checks nothing has no verdict", async () => {
    const runs = await read("runs", "promptfoo.json");
    expect(verdicts(runs).filter((one) => one.includes(" 2 "))).toEqual([
      "down 2 undefined",
      "grader down 2 undefined",
      expect.stringMatching(/^test-\w+ 2 false$/),
      "unchecked 2 undefined",
      "where 2 true",
    ]);
    expect(runs.values[2].tool_calls).toMatchObject([{ name: "refund", arguments: { order: 9 } }]);
    const backwards = lines(...parseLines("promptfoo.jsonl").reverse());
    expect((await read("runs", { "a.jsonl": backwards })).values).toEqual(runs.values);
    const { values } = await read("executions", "promptfoo.json");
    expect(values.filter(({ outcome }) => outcome).map(({ case_id }) => case_id)).toEqual(["down", "down"]);
    expect((await read("cases", "promptfoo.json")).values.map(({ id }) => id)).toEqual([
      ...new Set(values.map(({ case_id }) => case_id)),
    ]);
  });

  test("a CSV of tests gives the cases that its JSON does, and an assertion is never an expected output", async () => {
    const csv = "Question,__expected,__expected2,__description\nWhen?,Today,is-json,when\nWho?,similar(0.8): Ana,,who";
    const tests = [
      {
        description: "when",
        vars: { Question: "When?" },
        assert: [{ type: "equals", value: "Today" }, { type: "is-json" }],
      },
      { description: "who", vars: { Question: "Who?" }, assert: [{ type: "similar", value: "Ana", threshold: 0.8 }] },
    ];
    const { values } = await read("cases", { "a.csv": csv });
    expect(values).toEqual((await read("cases", { "a.jsonl": lines(...tests) })).values);
    expect(values.map(({ expected_outcome }) => expected_outcome.output)).toEqual(["Today", undefined]);
  });

  test("providers are never mixed", async () => {
    const file = "promptfoo-two.jsonl";
    expect((await read("runs", file)).issues).toMatch(/#1 old.*#2 new/);
    expect((await read("runs", file, { column: "new" })).values.map(({ passed }) => passed)).toEqual([false, false]);
    expect(new Set((await read("executions", file)).values.map(({ version }) => version)).size).toBe(2);
    expect((await read("executions", file, { version: "v1" })).issues).toContain("give the import no version");
  });
});

describe("Inspect", () => {
  const header = { version: 2, status: "success", eval: { eval_id: "e", created: "", task: "t", model: "m" } };
  const sample = (id, value, more = {}) => ({ id, epoch: 1, input: "Hi", scores: { f1: { value } }, ...more });
  const log = (...samples) => ({ "a.json": JSON.stringify({ ...header, samples }).replace('"NaN"', "NaN") });
  const zip = (members) => ({ "a.eval": zipSync({ "header.json": strToU8(JSON.stringify(header)), ...members }) });

  test("epochs are trials, and a crash has no verdict", async () => {
    expect(verdicts(await read("runs", "inspect.eval")).join()).toBe(
      "2 1 false,2 2 false,down 1 undefined,down 2 undefined,where 1 true,where 2 true",
    );
    const { values } = await read("executions", { "": readExport("inspect.eval") });
    expect(values.slice(0, 2)).toMatchObject([
      { input: "Refund order 9", output: "I could not.", tool_calls: [REFUSED], usage: { input_tokens: 220 } },
      { case_id: "down", outcome: "error" },
    ]);
    expect((await read("cases", "inspect.eval")).values).toMatchObject([
      { id: "2", user_goal: "Refund order 9", expected_outcome: { any_of: ["refunded", "done"] } },
      { id: "down" },
      { id: "where", expected_outcome: { output: "today" } },
    ]);
  });

  test("what a stopped log never ran stays in sight, and a cancelled sample is no crash", async () => {
    expect((await read("runs", "inspect-stopped.eval")).values).toHaveLength(6);
    const { values, notes } = await read("executions", "inspect-stopped.eval");
    expect(values.filter(({ outcome }) => outcome).map(({ case_id }) => case_id)).toEqual(["down"]);
    expect(notes).toContain("lacks 2 samples");
  });

  test("a verdict is never guessed from several scorers or from a scale", async () => {
    expect((await read("runs", "inspect-two-scorers.json")).issues).toContain("--score: includes, match");
    expect(verdicts(await read("runs", "inspect-two-scorers.json", { score: "match" }))).toContain("where 1 false");
    const scaled = log(sample("a", 1), sample("b", 5), sample("c", "NaN"));
    expect((await read("runs", scaled)).issues).toContain("--pass-at");
    expect(verdicts(await read("runs", scaled, { passAt: 4 }))).toEqual(["a 1 false", "b 1 true", "c 1 undefined"]);
  });

  test("a scorer's tokens and errors are not the agent's, and attachments are put back", async () => {
    const model = (input_tokens) => ({ event: "model", output: { usage: { input_tokens, output_tokens: 1 } } });
    const events = [
      { event: "span_begin", type: "solvers" },
      model(10),
      { event: "tool", function: "find", result: "attachment://x" },
      { event: "span_begin", type: "scorers" },
      model(900),
      { event: "error" },
    ];
    const given = sample("a", null, { events, attachments: { x: "Long." }, error: { message: "The judge is down" } });
    const { values } = await read("executions", zip({ "samples/a.json": strToU8(JSON.stringify(given)) }));
    expect(values).toMatchObject([{ usage: { input_tokens: 10 }, tool_calls: [{ name: "find", result: "Long." }] }]);
    expect(values[0].outcome).toBeUndefined();
  });

  test("an archive is unpacked no further than it says, and one that is cut short is refused", async () => {
    const claiming = (size) => {
      const bytes = Buffer.from(zip({ "samples/a.json": new Uint8Array(100_000) })["a.eval"]);
      bytes.writeUInt32LE(size, bytes.lastIndexOf("PK\x01\x02") + 24);
      return { "a.eval": bytes };
    };
    expect((await read("runs", claiming(2 ** 30))).issues).toContain("limit of 64 MiB a sample");
    const wholeReads = { maxHeldBytes: 2 ** 20, maxUnpackedLogBytes: 2 ** 30, admit: (bytes) => bytes };
    expect((await read("runs", claiming(2 ** 21), { wholeReads })).issues).toContain("1 MiB a sample or 1 GiB");
    expect((await read("runs", claiming(10))).issues).toContain("damaged");
    expect((await read("runs", { "a.eval": readExport("inspect.eval").subarray(0, 9000) })).issues).toContain(
      "damaged",
    );
  });
});

test("DeepEval's goldens give the same cases in each of its formats", async () => {
  const { values } = await read("cases", "deepeval.json");
  expect(values).toMatchObject([
    { id: "where", expected_outcome: { output: "It ships today." }, context: [expect.anything(), expect.anything()] },
    { required_tools: ["refund"], expected_outcome: { arguments: { refund: { order: 9 } } } },
  ]);
  for (const name of ["deepeval.jsonl", "deepeval.csv"]) expect((await read("cases", name)).values).toEqual(values);
});

test("a conversational golden becomes a simulated user, and one with the agent's turns is refused", async () => {
  expect((await read("cases", "deepeval-turns.json")).values).toMatchObject([
    { user_goal: "A late order", simulated_user: {}, expected_outcome: { description: "An apology" } },
  ]);
  const golden = (role) => ({
    "goldens.csv": `scenario,turns,expected_outcome,user_description\nLate,"[{""role"": ""${role}"", ""content"": ""Hi""}]",,Curt`,
  });
  expect((await read("cases", golden("user"))).values).toMatchObject([
    { user_goal: "Late", turns: ["Hi"], simulated_user: { persona: "Curt" } },
  ]);
  expect((await read("cases", golden("assistant"))).issues).toContain("holds replies of the agent");
});

test("a golden needs only an input and an expected output, and keeps each call that it expects", async () => {
  const wanted = { user_goal: "When?", expected_outcome: { output: "Today." }, context: ["It is packed."] };
  const csv = "input,expected_output,context\nWhen?,Today.,It is packed.";
  expect((await read("cases", { "a.csv": csv })).values).toMatchObject([wanted]);
  expect((await read("cases", { "a.csv": csv.replace("context", "forbidden_actions") })).format).toBe("");
  const golden = { input: "When?", expected_output: "Today." };
  const added = await read("cases", { "a.jsonl": lines(golden, { ...golden, forbidden_actions: ["refund"] }) });
  expect(added.values[1].forbidden_actions).toEqual(["refund"]);
  const expected_tools = [8, 9].map((order) => ({ name: "refund", input_parameters: { order } }));
  const { values } = await read("cases", {
    "a.jsonl": lines({ input: "Both", expected_output: null, expected_tools }),
  });
  expect(values[0].expected_outcome).toEqual({ calls: { refund: [{ order: 8 }, { order: 9 }] } });
});

test("a batch's failed request is a run that failed, and items may be kept under a key", async () => {
  const body = JSON.parse(readExport("openai-response.json"));
  const batch = lines(
    { id: "b1", custom_id: "1", response: { status_code: 400, body: { error: { message: "Too long" } } }, error: null },
    { id: "b2", custom_id: "2", response: { status_code: 200, body }, error: null },
  );
  expect((await read("executions", { "a.jsonl": batch })).values).toMatchObject([
    { id: "b1", outcome: "error", errors: ["Too long"] },
    { id: "resp_1" },
  ]);
  const kept = lines(
    { id: "a", items: [user("Refund"), ...body.output] },
    { id: "b", input: "Refund", output: body.output },
  );
  expect((await read("executions", { "a.jsonl": kept }, { agent: "shop" })).values).toMatchObject(
    ["a", "b"].map((id) => ({
      id,
      input: "Refund",
      output: "I could not.",
      messages: [user("Refund"), ...body.output],
    })),
  );
});

test("OpenAI's Responses, and its items in either order", async () => {
  expect(await read("executions", "openai-response.json")).toMatchObject({
    values: [{ id: "resp_1", output: "I could not.", tool_calls: [{ name: "refund", error: "error" }] }],
    notes: expect.stringContaining("No input in 1 Response"),
  });
  const inMs = lines({ ...JSON.parse(readExport("openai-response.json")), created_at: 1767261600000 });
  expect((await read("executions", { "a.jsonl": inMs })).issues).toContain("must be seconds");
  const ask = { id: "m", type: "message", role: "user", content: [{ type: "input_text", text: "Refund order 9" }] };
  const items = [ask, ...JSON.parse(readExport("openai-response.json")).output];
  const page = (data, has_more = false) => ({ "a.json": JSON.stringify({ object: "list", data, has_more }) });
  const { values } = await read("executions", { "a.json": JSON.stringify(items) });
  expect(values).toMatchObject([{ input: "Refund order 9", output: "I could not." }]);
  expect((await read("executions", page(items.toReversed()))).values).toEqual(values);
  expect((await read("executions", page([...items, ask]))).issues).toContain("newest or oldest first");
  expect((await read("executions", page(items, true))).issues).toContain("only a part");
});

test("a file of another kind says where it belongs, and Crivo's own records are never translated", async () => {
  expect((await read("executions", "deepeval.csv")).issues).toContain('"DeepEval goldens", which gives cases');
  expect((await read("labels", "inspect.eval")).issues).toContain("and no labels");
  const own = { id: "a", agent: "b", start_time: "x", inputs: { q: 1 } };
  expect(await read("executions", { "a.jsonl": lines(own) })).toMatchObject({ values: [own], format: "" });
});

test("a file that must be held is refused at the limit, unread beyond it", async () => {
  let sent = 0;
  function* endless() {
    yield readExport("inspect.eval");
    const chunk = Buffer.alloc(2 ** 20);
    for (; ; sent += chunk.length) yield chunk;
  }
  const [{ issues }] = await Array.fromAsync(readRecords(endless(), "a.eval", RUN_LAYOUT));
  expect(issues[0].message).toContain("128 MiB");
  expect(sent).toBeLessThanOrEqual(MAX_HELD_BYTES);
});

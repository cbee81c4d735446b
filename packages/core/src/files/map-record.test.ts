import { expect, test } from "vitest";
import { bytesOf, casesIn, executionsIn, labelsIn } from "../testing/read-file.ts";
import { previewExecutions } from "./preview-executions.ts";

const json = JSON.stringify;
const RUN = { id: "7", agent: "support", input: "Where?", output: "Porto", latency_ms: 1250.5, slices: ["a", "b"] };
const ROW = { ref: 7, ask: { text: "Where?" }, replies: ["Wait", "Porto"], took: "1250.5", tags: "a, b" };
const PATHS = { id: "ref", input: "ask.text", output: "replies[-1]", latency_ms: "took", slices: "tags" };

test.each([
  [
    "Runs;;;;\nRef;Q.1;Reply;Took;Tags\n7;Where?;Porto;1.250,5;a, b",
    { id: "ref", input: "Q.1", output: "Reply", latency_ms: "Took", slices: "Tags" },
  ],
  [`ref,ask,replies,took,tags\n7,"{""text"":""Where?""}","[""Wait"",""Porto""]",1250.5,a|b`, PATHS],
  [json(ROW), PATHS],
  [json({ data: [ROW] }), Object.fromEntries(Object.entries(PATHS).map(([field, path]) => [field, `data[].${path}`]))],
])("a mapping gives each field its column, read by the field's type: %#", async (file, map) => {
  const [{ replies: _, ...run }, ...others] = await executionsIn(file, { map });
  expect([run, others]).toEqual([RUN, []]);
});

test("cases and labels are mapped alike, and a column that loses its field is kept", async () => {
  const map = { user_goal: "q", "expected_outcome.output": "out.a", severity: "" };
  const expected = [{ id: "1", user_goal: "Hi", expected_outcome: { output: "Ho" }, original_severity: "P1" }];
  expect(await casesIn("id,Q,out.a,Severity\n1,Hi,Ho,P1", { map })).toEqual(expected);
  expect(await casesIn(json({ id: "1", q: "Hi", out: { a: "Ho" }, severity: "P1" }), { map })).toEqual(expected);
  expect(await labelsIn("Run,Stars\n007,4", { map: { execution_id: "Run", value: "Stars" } })).toMatchObject([
    { label: { execution_id: "007", value: "4" } },
  ]);
});

test.each([
  ["My tests\nQuestion;Answer\nHi, you;Ho\nA;B", undefined, /^2: .*columns are: Question, Answer\. .*--map/],
  ['{"question":"Hi"}\n{"question":"Ho"}', undefined, /^1: .*columns are: question\. .*--map/],
  ["case_id,user_goal\n1,Hi", undefined, /no column named "id".*--map id= derives/],
  ["Question\nHi", { user_goal: "Qestion" }, /no column named "Qestion".*Question/],
  ["Question\nHi", { goal: "Question" }, /"goal", which is no field.*user_goal/],
  ['{"id":1,"user_goal":"Hi","a":{"b":1}}', { initial_state: "a.c" }, /no record has anything at "a.c"/],
  ["user_goal,n\nHi,1\nHi,2", undefined, /^3: asks the same as line 2/],
  ["id,user_goal,forbidden_actions\n1,Hi,find_order refund", undefined, /^2: forbidden_actions.*one tool or several/],
  ['id,user_goal,required_tools\n1,Hi,"find/refund, cancel"', undefined, /"find\/refund" could be one tool/],
])("names the cause once: %#", async (file, map, cause) => {
  const issues = (await casesIn(file, { map })).filter((outcome) => typeof outcome === "string");
  expect(issues).toEqual([expect.stringMatching(cause)]);
});

test("a field that a case may not have can be set aside", async () => {
  const messages = [{ role: "user", content: "Hi" }];
  const map = { user_goal: "messages[0].content", messages: "" };
  expect(await casesIn(json({ id: "1", messages }), { map })).toEqual([
    { id: "1", user_goal: "Hi", original_messages: messages },
  ]);
});

test("tools may stand on a cell's lines, and a JSON list takes any name", async () => {
  const [given] = await casesIn('id,user_goal,forbidden_actions,allowed_tools\n1,Hi,"find\nrefund","[""Web search""]"');
  expect(given).toMatchObject({ forbidden_actions: ["find", "refund"], allowed_tools: ["Web search"] });
});

test("derived ids follow content, not place or format, and equal runs all count", async () => {
  const idsOf = async (file, defaults) => (await executionsIn(file, undefined, defaults)).map(({ id }) => id);
  const [a, again, b] = await idsOf("input,output\nHi,Ho\nHi,Ho\nBye,Bye");
  // The SHA-256 of {"agent":"support","input":"Hi","output":"Ho"}. Another id would store old files twice.
  expect([a, again]).toEqual(["row-0aea40388dad85d92d55dfbe", `${a}-2`]);
  expect(await idsOf(`${json({ output: "Bye", input: "Bye" })}\n${json({ input: "Hi", output: "Ho" })}`)).toEqual([
    b,
    a,
  ]);
  expect(await idsOf("input,output\nHi,Ho", { agent: "support", version: "v2" })).not.toEqual([a]);
  const [[first], [corrected]] = [
    await casesIn("user_goal,severity\nHi,low"),
    await casesIn("user_goal,severity\nHi,high"),
  ];
  expect(corrected.id).toBe(first.id);
});

test.each([
  ["id,input\n,Hi\n2,Ho", /^2: id/],
  ['{"input":"Hi"}\n{"id":"2","input":"Ho"}', /^1: id.*line 2 has one/],
  ["input,answer\nHi,Ho", /^2: .*"answer".*--map output=/],
])("an id that is only missing, or an output under another name, is no file without ids: %#", async (file, cause) => {
  expect(await executionsIn(file)).toContainEqual(expect.stringMatching(cause));
});

test.each([
  ["2026-01-31 09:30", "2026-01-31T09:30:00-05:00"],
  ["2026-07-31", "2026-07-31T00:00:00-04:00"],
  ["2026-07-31 09:30:00Z", "2026-07-31T09:30:00Z"],
  ["2026-11-01 01:30", expect.stringMatching(/twice or never/)],
])("reads %s in the file's time zone", async (time, expected) => {
  const [run] = await executionsIn(`id,started_at\n1,${time}`, { time_zone: "America/New_York" });
  expect(run.started_at ?? run).toEqual(expected);
});

test("a preview suggests, and applies only what it is given", async () => {
  const file = 'Log\nQuestion,Result,Version\nHi,"{""answer"":""Ho""}",v1';
  const preview = (map) => previewExecutions(bytesOf(file), "log.csv", { agent: "support" }, { map });
  const first = await preview();
  expect(first).toMatchObject({
    records: [],
    issues: [{ line: 2 }],
    suggested: { input: "Question", output: "Result.answer" },
  });
  expect(first.columns.map(({ name, field, samples }) => [name, field, ...samples])).toEqual([
    ["Question", null, "Hi"],
    ["Result", null, '{"answer":"Ho"}'],
    ["Result.answer", null, "Ho"],
    ["Version", "version", "v1"],
  ]);
  const [stored] = await executionsIn(file, { map: first.suggested });
  expect(stored).toMatchObject({ input: "Hi", output: "Ho", version: "v1" });
  expect(await preview(first.suggested)).toMatchObject({ records: [{ line: 3, value: stored }], issues: [] });
});

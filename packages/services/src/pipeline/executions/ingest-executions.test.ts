import { readExecutions } from "@crivo/core/files/read-executions";
import { digestOf } from "@crivo/core/values/digest";
import { parseJson } from "@crivo/core/values/json";
import { expect, test } from "vitest";
import { listAgents } from "#release/agents/read-agents";
import { GOVERNED, runs } from "#testing/fixtures";
import { useTestInstall } from "#testing/test-install";
import { ingestExecutions } from "./ingest-executions.ts";
import { getExecution, listExecutions } from "./read-executions.ts";

const { newOrg } = await useTestInstall();

const run = (id, more = {}) => ({ id, agent: "support", ...more });
const storedIds = async (ctx) => (await listExecutions(ctx, {})).data.map(({ id }) => id).sort();
const agentNames = async (ctx) => (await listAgents(ctx, {})).data.map(({ name }) => name);

test("an id and an agent are enough, and what is not said stays unknown", async () => {
  const org = await newOrg();
  expect(await org.send([run("a"), run("b", { tool_calls: [] })])).toMatchObject({ accepted: 2, duplicates: 0 });
  const bare = await getExecution(org.admin, { id: "a" });
  expect(bare).toMatchObject({ outcome: "unknown", version: null, cost_usd: null, latency_ms: null });
  expect(bare.tool_calls ?? null).toBeNull();
  expect((await getExecution(org.admin, { id: "b" })).tool_calls).toEqual([]);
});

test("the same content again is a harmless duplicate, in any key order and under either field name", async () => {
  const org = await newOrg();
  const first = run("a", { version: "v1", outcome: "failure", output: { x: 1, y: 2 } });
  const again = { final_output: { y: 2, x: 1 }, outcome: "FAILURE", system_version: "v1", agent: "support", id: "a" };
  expect(await org.send([first, first])).toMatchObject({ accepted: 1, duplicates: 1 });
  expect(await org.send([again, run("b")])).toMatchObject({ accepted: 1, duplicates: 1 });
  expect(await storedIds(org.admin)).toEqual(["a", "b"]);
});

test("requests that race with the same executions, in opposite orders, store and judge each once", async () => {
  const org = await newOrg();
  await org.apply(GOVERNED);
  const batch = runs(30, "v1");
  const answers = await Promise.all([batch, batch.toReversed(), batch, batch.toReversed()].map(org.send));
  expect(answers.reduce((sum, { accepted }) => sum + accepted, 0)).toBe(30);
  expect(answers.reduce((sum, { duplicates }) => sum + duplicates, 0)).toBe(90);
  await org.sweep();
  expect(org.judge.requests).toHaveLength(30);
});

test("other content under a stored id is a conflict, and nothing of the batch is stored", async () => {
  const org = await newOrg();
  await org.send([run("a", { output: "first" })]);
  await expect(org.send([run("b", { agent: "billing" }), run("a", { output: "second" })])).rejects.toMatchObject({
    kind: "conflict",
    details: [{ index: 1, field: "id" }],
  });
  expect(await storedIds(org.admin)).toEqual(["a"]);
  expect(await agentNames(org.admin)).toEqual(["support"]);
  expect(await getExecution(org.admin, { id: "a" })).toMatchObject({ output: "first" });
});

test("two contents under one id within a batch are a conflict too", async () => {
  const org = await newOrg();
  await expect(org.send([run("a", { output: 1 }), run("a", { output: 2 })])).rejects.toMatchObject({
    kind: "conflict",
    details: [{ index: 1 }],
  });
  expect(await storedIds(org.admin)).toEqual([]);
});

test("every bad execution is named by index and field, and the good ones are not stored", async () => {
  const org = await newOrg();
  const bad = [{ id: "x" }, run("y", { started_at: "today" }), run("z", { cost_usd: -1 }), run("\0"), "text"];
  const error = await org.send([run("good"), ...bad]).catch((error) => error);
  expect(error.kind).toBe("invalid");
  expect(new Set(error.details.map(({ index, field }) => `${index} ${field}`))).toEqual(
    new Set(["1 agent", "2 started_at", "3 cost_usd", "4 id", "5 "]),
  );
  expect(await agentNames(org.admin)).toEqual([]);
});

test("with partial the good ones are stored, and the refused ones leave no agent behind", async () => {
  const org = await newOrg();
  await org.send([run("a")]);
  const executions = [run("a", { agent: "ghost" }), run("b"), { id: "c" }, run("a"), run("b", { agent: "phantom" })];
  expect(await ingestExecutions(org.admin, { executions, partial: true })).toMatchObject({
    accepted: 1,
    duplicates: 1,
    errors: [
      { index: 0, code: "conflict" },
      { index: 2, code: "invalid" },
      { index: 4, code: "conflict" },
    ],
  });
  expect(await storedIds(org.admin)).toEqual(["a", "b"]);
  expect(await agentNames(org.admin)).toEqual(["support"]);
});

test("a dry run gives the answer and stores nothing", async () => {
  const org = await newOrg();
  expect(await ingestExecutions(org.admin, { executions: [run("a")], dry_run: true })).toMatchObject({ accepted: 1 });
  expect(await agentNames(org.admin)).toEqual([]);
});

test("a batch holds 1,000 executions and no more", async () => {
  const org = await newOrg();
  await expect(org.send(runs(1001, "v1"))).rejects.toMatchObject({ details: [{ field: "executions" }] });
  expect(await org.send(runs(1000, "v1"))).toMatchObject({ accepted: 1000 });
});

test("integers keep every digit, as far as the judge's prompt and the test for duplicates", async () => {
  const org = await newOrg();
  await org.apply(GOVERNED);
  const withOrder = (order) => parseJson(`{"id":9223372036854775807,"agent":"support","output":{"order":${order}}}`);
  await org.judged([withOrder("9007199254740993")]);

  const { output } = await getExecution(org.admin, { id: "9223372036854775807" });
  expect(JSON.stringify(output)).toBe('{"order":9007199254740993}');
  expect(org.judge.requests[0].prompt).toContain("9007199254740993");
  await expect(org.send([withOrder("9007199254740992")])).rejects.toMatchObject({ kind: "conflict" });
});

test("a tool call may be numbered with a 64-bit integer", async () => {
  const org = await newOrg();
  const calls = '[{"id":9007199254740993,"name":"find_order"}]';
  await org.send([run("a", { tool_calls: parseJson(calls) })]);
  expect(JSON.stringify((await getExecution(org.admin, { id: "a" })).tool_calls)).toBe(calls);
});

test("NUL, half a surrogate pair, line breaks and `__proto__` are kept as data", async () => {
  const org = await newOrg();
  await org.apply(GOVERNED);
  const text = "a\0b \ud83d \r\n\u2028 \\u0000 '; --";
  const metadata = { [text]: text, ...JSON.parse('{"__proto__":{"x":1}}') };
  await org.judged([run("a", { output: text, metadata }), run("b", { output: "next" })]);

  const stored = await getExecution(org.admin, { id: "a" });
  expect(stored.output).toBe(text);
  expect(JSON.stringify(stored.metadata)).toBe(JSON.stringify(metadata));
  expect(await getExecution(org.admin, { id: "b" })).toMatchObject({ output: "next" });
  expect(await org.evaluations({ status: "scored" })).toHaveLength(2);
});

test("money comes out as the decimal string that went in", async () => {
  const org = await newOrg();
  await org.send([run("a", { cost_usd: 1e-7 }), run("b", { cost_usd: "0.04" }), run("c", { cost_usd: 0 })]);
  const { data } = await listExecutions(org.admin, {});
  expect(data.map(({ cost_usd }) => cost_usd)).toEqual(["0", "0.04", "0.0000001"]);
});

test("an execution without a version goes to the one that holds its environment, where that is known", async () => {
  const org = await newOrg();
  await org.apply(GOVERNED);
  await org.judged([...runs(10, "v1"), ...runs(10, "v2")]);
  const inStaging = (id, more = {}) => run(id, { environment: "staging", output: "score:5", ...more });
  await org.send([inStaging("before")]);
  await org.sweep();
  expect(await org.promote("v1")).toMatchObject({ moved: true });
  await org.send([inStaging("first"), inStaging("named", { version: "v3" }), inStaging("other", { agent: "billing" })]);
  expect(await org.promote("v2")).toMatchObject({ moved: true });
  await org.send([inStaging("second"), run("nowhere"), run("unheld", { environment: "production" })]);
  expect(await org.send([inStaging("first")])).toMatchObject({ duplicates: 1 });

  const expected = { before: null, first: "v1", named: "v3", other: null, second: "v2", nowhere: null, unheld: null };
  const { data } = await listExecutions(org.admin, {});
  expect(Object.fromEntries(data.map(({ id, version }) => [id, version]))).toMatchObject(expected);
});

test("an id is unique in its organization only", async () => {
  const [ours, theirs] = [await newOrg(), await newOrg()];
  await theirs.send([run("a", { output: "theirs" }), run("b")]);
  expect(await ours.send([run("a", { output: "ours" })])).toMatchObject({ accepted: 1 });
  expect(await getExecution(ours.admin, { id: "a" })).toMatchObject({ output: "ours" });
  await expect(getExecution(ours.admin, { id: "b" })).rejects.toMatchObject({ kind: "not_found" });
});

test("a key limited to some agents sends and sees only theirs", async () => {
  const org = await newOrg();
  await org.send([run("hidden", { agent: "billing" })]);
  const key = await org.key(["ingest", "read"], ["support"]);
  const executions = [run("a"), run("b", { agent: "billing" })];
  await expect(ingestExecutions(key, { executions })).rejects.toMatchObject({
    kind: "forbidden",
    details: [{ index: 1 }],
  });
  expect(await storedIds(key)).toEqual([]);

  expect(await ingestExecutions(key, { executions, partial: true })).toMatchObject({
    accepted: 1,
    errors: [{ index: 1 }],
  });
  expect(await storedIds(key)).toEqual(["a"]);
  await expect(getExecution(key, { id: "hidden" })).rejects.toMatchObject({ kind: "not_found" });
});

test("a read key can't send, and an ingest key can't read", async () => {
  const org = await newOrg();
  await expect(ingestExecutions(await org.key(["read"]), { executions: [run("a")] })).rejects.toMatchObject({
    kind: "forbidden",
  });
  await expect(listExecutions(await org.key(["ingest"]), {})).rejects.toMatchObject({ kind: "forbidden" });
});

test("messages that can't be read are stored, and the answer says why their calls are unknown", async () => {
  const org = await newOrg();
  await org.send([run("a", { messages: [{ role: "assistant", content: [{ type: "invoke" }] }] })]);
  const { tool_calls, trajectory_gaps } = await getExecution(org.admin, { id: "a" });
  expect(tool_calls).toBeUndefined();
  expect(trajectory_gaps).toMatchObject([
    { kind: "unreadable", reason: expect.stringContaining('"invoke"'), wording: { reason: { key: "gap.message" } } },
  ]);
});

test("a chat whose text the first release misread is a duplicate when it is imported again", async () => {
  const org = await newOrg();
  const messages = [
    { role: "user", content: [{ text: "Hi" }] },
    { role: "assistant", content: [{ text: "Hello" }] },
  ];
  const then = { agent: "support", input: '{"text":"Hi"}', output: '{"text":"Hello"}', messages };
  await org.send([
    { ...then, id: `chat-${digestOf(then).slice(0, 32)}` },
    { ...then, id: "own" },
  ]);

  const file = new Blob([JSON.stringify([{ messages }, { id: "own", messages }])]).stream();
  const now = (await Array.fromAsync(readExecutions(file, "a.json", { agent: "support" }))).map(({ value }) => value);
  expect(now).toMatchObject([{ output: "Hello" }, { output: "Hello" }]);
  expect(await org.send(now)).toMatchObject({ accepted: 0, duplicates: 2 });
  await expect(org.send([{ ...now[1], output: "Bye" }])).rejects.toMatchObject({ code: "execution_conflict" });
});

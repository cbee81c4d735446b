import { globSync, readFileSync } from "node:fs";
import { writeSystemMessage } from "@crivo/judges/prompts/system-message";
import { decodeExport } from "@crivo/traces/otlp/decode-export";
import { writePart } from "@crivo/traces/part";
import { agent, chat, exportOf, newTraceId, said, span, spanId, tool } from "@crivo/traces/testing/spans";
import { expect, test } from "vitest";
import { runSweep } from "#operate/jobs/run-sweep";
import { evaluator, GOVERNED, runs } from "#testing/fixtures";
import { useTestInstall } from "#testing/test-install";
import { newTracedOrg } from "#testing/traced-org";
import { wakeAssemblersAcrossOrgs } from "./assemble-traces.ts";
import { ingestSpans } from "./ingest-spans.ts";
import { getSpan, listSpans } from "./read-spans.ts";
import { NO_RUN_MS, QUIET_MS, ROOTLESS_MS } from "./timing.ts";

const install = await useTestInstall();
const { db } = install.services;

const tracedOrg = (file = GOVERNED) => newTracedOrg(install, file);

test("a root six minutes after its children gives one judgment, of the whole run", async () => {
  const org = await tracedOrg();
  const id = newTraceId();
  await org.post(id, [span(2, 1, chat("score:1"))]);
  await org.after(6 * 60_000);
  await org.sweep();
  expect(await org.listed()).toEqual([]);

  await org.post(id, [span(3, 1, chat("score:4")), span(1, 0, agent())]);
  await org.after(QUIET_MS);
  expect(await org.get(id)).toMatchObject({ output: "score:4", revision: 1, otlp: { spans: 3, gaps: [] } });
  await org.sweep();
  expect(await org.evaluations()).toMatchObject([{ scores: { solved: 4 }, superseded: false }]);
});

test("a late span makes a revision that is judged afresh, and spans sent again make none", async () => {
  const org = await tracedOrg();
  const id = newTraceId();
  const [root, first] = [span(1, 0, agent()), span(2, 1, chat("score:1"))];
  await org.post(id, [first, root]);
  // By the name of an agent that has no execution yet.
  await org.sweep("support");
  for (const again of [[first, root], [root], [first]]) await org.post(id, again);
  await org.sweep();
  expect(await org.evaluations()).toHaveLength(1);

  await org.post(id, [span(3, 1, chat("score:5")), span(4, 1, { "crivo.outcome": "Success" })]);
  await org.sweep();
  expect(await org.evaluations()).toMatchObject([
    { execution_id: id, execution_revision: 2, superseded: false, scores: { solved: 5 } },
    { execution_id: id, execution_revision: 1, superseded: true, scores: { solved: 1 } },
  ]);
  expect(await org.listed()).toMatchObject([{ id, revision: 2, outcome: "success" }]);
  expect(await org.get(id, { revision: "1" })).toMatchObject({ output: "score:1", superseded: true });

  const { codes } = await org.gate("v1");
  expect(codes).toContain("blocking_alert");
  expect((await db.gateDecision.findFirst({ where: { org_id: org.orgId } })).facts.policies).toMatchObject([
    { scores: 1 },
  ]);
  const { id: agent_id } = await db.agent.findFirst({ where: { org_id: org.orgId } });
  const sums = await db.scoreSum.aggregate({ where: { agent_id, measure: "solved" }, _sum: { n: true, total: true } });
  expect([sums._sum.n, Number(sums._sum.total)]).toEqual([1, 5]);
  for (const table of [db.trafficCount, db.ingestBatch])
    expect((await table.aggregate({ where: { agent_id }, _sum: { executions: true } }))._sum.executions).toBe(1);
});

test("a superseded evaluation holds no gate, and one that was still queued opens no alert", async () => {
  const org = await tracedOrg();
  await org.judged(runs(10, "v1"));
  const [failing, queued] = [newTraceId(), newTraceId()];
  await org.post(failing, [span(1, 0, agent()), span(2, 1, chat("status:400"))]);
  await org.sweep();
  expect((await org.gate("v1")).verdict).toBe("inconclusive");

  await org.post(queued, [span(1, 0, agent()), span(2, 1, chat("score:1"))]);
  await runSweep(org.services, (await db.sweep.create({ data: { org_id: org.orgId, requested_by: {} } })).id);
  expect(await org.evaluations({ status: "queued" })).toHaveLength(1);
  await org.post(queued, [span(3, 1, chat("score:5"))]);
  await org.post(failing, [span(3, 1, chat("score:5"))]);
  await org.after(QUIET_MS);
  await org.sweep();
  expect(await org.evaluations({ superseded: "true" })).toMatchObject([{ scores: { solved: 1 } }, { status: "error" }]);
  expect((await org.gate("v1")).verdict).toBe("pass");
  expect(await org.evaluations({ unjudged: "true" })).toEqual([]);
});

test("spans received before a sweep hold the gate until their run has ended and been judged", async () => {
  const org = await tracedOrg();
  await org.judged(runs(10, "v1"));
  await org.judged(runs(10, "v2"));
  const id = newTraceId();
  await org.post(id, [span(2, 1, chat("score:1"))]);
  const sweep_id = await org.sweep("support");
  expect(await org.gate("v1", { sweep_id })).toMatchObject({
    verdict: "inconclusive",
    reasons: [{ code: "evaluation_pending", message: expect.stringContaining("1 unfinished trace") }],
  });
  expect((await org.gate("v2", { sweep_id })).verdict).toBe("pass");

  await org.post(id, [span(1, 0, agent())]);
  await org.after(QUIET_MS);
  await org.work();
  expect(await org.gate("v1", { sweep_id })).toMatchObject({ verdict: "fail" });
});

test("a run without a root is taken after ten quiet minutes, and at once if its parent is in another service", async () => {
  const org = await tracedOrg();
  const [lost, served, callee] = [newTraceId(), newTraceId(), newTraceId()];
  await org.post(lost, [span(2, 1, chat("a"))]);
  await org.post(served, [span(2, 1, {}, { flags: 0x300 }), span(3, 2, chat("b"))]);
  // A tool's own server has answered, and the agent that called it is still running.
  await org.post(callee, [span(2, 1, chat("c")), span(4, 3, {}, { flags: 0x300 })]);
  await org.after(QUIET_MS);
  expect(await org.listed()).toMatchObject([{ id: served }]);
  expect((await org.get(served)).otlp.gaps).toEqual([]);

  org.advanceClock(ROOTLESS_MS);
  await wakeAssemblersAcrossOrgs(org.services);
  org.jobs.splice(0, Infinity, ...org.jobs.filter(({ job }) => job.org_id === org.orgId));
  await org.work();
  for (const id of [lost, callee]) expect((await org.get(id)).otlp.gaps).toEqual(["root_missing"]);
});

test("a trace with no agent or model span is no execution, and is deleted after a day", async () => {
  const org = await tracedOrg();
  const [plain, joined] = [newTraceId(), newTraceId()];
  for (const id of [plain, joined]) await org.post(id, [span(1, 0), span(2, 1, tool("search"))]);
  await org.after(QUIET_MS);
  expect(await org.listed()).toEqual([]);
  await org.post(joined, [span(3, 1, chat("late"))]);
  await org.after(QUIET_MS);
  expect(await org.listed()).toMatchObject([{ id: joined, revision: 1 }]);
  await org.after(NO_RUN_MS);
  const kept = await db.tracePart.findMany({ where: { org_id: org.orgId } });
  expect(kept.map(({ trace_id }) => trace_id)).toEqual([joined, joined]);
});

test("the judge's own traced calls are not judged, and a user who quotes its prompt is", async () => {
  const org = await tracedOrg();
  await org.judged(runs(1, "v1"));
  const system = writeSystemMessage(evaluator());
  const call = (role) => [span(1, 0, chat("{}", { "gen_ai.input.messages": [said(role, system), said("user", "x")] }))];
  for (let round = 0; round < 3; round++) {
    await org.post(newTraceId(), call("system"));
    await org.post(newTraceId(), [span(1, 0, chat("{}"))], { resource: { "service.name": "crivo" } });
    await org.sweep();
  }
  expect(await org.evaluations()).toHaveLength(1);
  await org.post(newTraceId(), call("user"));
  await org.sweep();
  expect(await org.evaluations()).toHaveLength(2);
});

test("tokens count once, and cached ones are priced as cached", async () => {
  const org = await tracedOrg({
    providers: [
      { name: "priced", type: "openai", api_key: "k", prices: { m: { input: 10, cached_input: 1, output: 0 } } },
    ],
  });
  const [id, listed, unpriced] = [newTraceId(), newTraceId(), newTraceId()];
  const usage = { "gen_ai.request.model": "m", "gen_ai.usage.input_tokens": 1000 };
  await org.post(id, [
    span(1, 0, agent(usage)),
    span(2, 1, chat("a", { ...usage, "gen_ai.usage.cache_read.input_tokens": 800 })),
  ]);
  await org.post(listed, [
    span(1, 0, chat("a", { "gen_ai.request.model": "gpt-4o", "gen_ai.provider.name": "openai" })),
  ]);
  await org.post(unpriced, [span(1, 0, chat("a", { "gen_ai.request.model": "gpt-4o" }))]);
  await org.after(QUIET_MS);
  expect(await org.get(id)).toMatchObject({
    usage: { input_tokens: 1000, cached_input_tokens: 800 },
    cost_usd: "0.0028",
  });
  expect((await org.get(listed)).cost_usd).toBe("0.00035");
  expect((await org.get(unpriced)).cost_usd).toBeNull();
});

test("a span's cost of 0 for its tokens gives way to the model's price, and without one is unknown", async () => {
  const prices = { paid: { input: 10, output: 0 }, local: { input: 0, output: 0 } };
  const org = await tracedOrg({ providers: [{ name: "priced", type: "openai", api_key: "k", prices }] });
  const ids = { paid: newTraceId(), local: newTraceId(), other: newTraceId() };
  for (const [model, id] of Object.entries(ids)) {
    const reported = { "gen_ai.request.model": model, "gen_ai.usage.input_tokens": 1000, "llm.cost.total": 0 };
    await org.post(id, [span(1, 0, chat("a", reported))]);
  }
  await org.after(QUIET_MS);
  expect((await org.get(ids.paid)).cost_usd).toBe("0.01");
  expect(await org.get(ids.local)).toMatchObject({ cost_usd: "0", usage: { free: true } });
  expect((await org.get(ids.other)).cost_usd).toBeNull();
});

test("a key that is limited to an agent can neither make, change nor read another's execution", async () => {
  const org = await tracedOrg();
  const as = await org.key(["ingest", "read"], ["billing"]);
  const [whole, split, theirs, own] = [newTraceId(), newTraceId(), newTraceId(), newTraceId()];
  await expect(org.post(whole, [span(1, 0, chat("a"))], { as })).rejects.toMatchObject({ kind: "forbidden" });
  await org.post(split, [span(2, 1, chat("a"))], { as });
  await org.post(split, [span(1, 0)], { as });
  // Its children name only the service.
  await org.post(own, [span(2, 1, chat("a"))], { as });
  await org.post(own, [span(1, 0, agent({ "gen_ai.agent.name": "billing" }))], { as });
  await org.post(theirs, [span(1, 0, chat("a"))]);
  await org.after(QUIET_MS);
  await org.post(theirs, [span(2, 1, chat("b", { "crivo.agent": "billing" }))], { as });
  await org.after(ROOTLESS_MS);

  expect(await org.listed()).toHaveLength(2);
  expect(await org.get(own)).toMatchObject({ agent: "billing", output: "a" });
  expect(await org.get(theirs)).toMatchObject({ agent: "support", revision: 1 });
  expect((await listSpans(org.admin, { id: theirs })).spans).toHaveLength(1);
  const stranger = (await install.newOrg()).admin;
  for (const reader of [as, stranger]) {
    await expect(listSpans(reader, { id: theirs })).rejects.toMatchObject({ kind: "not_found" });
    await expect(getSpan(reader, { id: theirs, span_id: spanId(1) })).rejects.toMatchObject({ kind: "not_found" });
  }
});

test("an execution that was posted under a trace's id stands", async () => {
  const org = await tracedOrg();
  const id = newTraceId();
  await org.send([{ id, agent: "support", output: "posted" }]);
  for (const number of [1, 2]) {
    await org.post(id, [span(number, number - 1, chat("traced"))]);
    await org.after(QUIET_MS);
  }
  expect(await org.get(id)).toMatchObject({ output: "posted", revision: 1 });
});

test("senders, assemblers and sweeps at once lose no span and count each trace once", async () => {
  const org = await tracedOrg({ evaluators: [evaluator({ sampling: { rate: 0 } })] });
  const ids = Array.from({ length: 600 }, newTraceId);
  await Promise.all(
    [1, 2, 3, 4].map(async (number) => {
      const order = number % 2 ? ids : ids.toReversed();
      const resourceSpans = order.flatMap((id) => exportOf(id, [span(number, number - 1, chat("a"))]).resourceSpans);
      await ingestSpans(org.admin, Buffer.from(JSON.stringify({ resourceSpans })), "json");
      const sweep = await db.sweep.create({ data: { org_id: org.orgId, requested_by: {} } });
      await Promise.all([org.after(QUIET_MS), runSweep(org.services, sweep.id)]);
    }),
  );
  org.jobs.length = 0;
  await org.sweep();
  const where = { org_id: org.orgId };
  expect(await db.sweep.count({ where: { ...where, error: { not: null } } })).toBe(0);
  expect(await db.trace.count({ where: { ...where, spans: 4, due_at: null } })).toBe(600);
  expect(await db.execution.count({ where: { ...where, superseded: false } })).toBe(600);
  const { id: agent_id } = await db.agent.findFirst({ where });
  expect((await db.trafficCount.aggregate({ where: { agent_id }, _sum: { executions: true } }))._sum.executions).toBe(
    600,
  );
});

test("an upgrade has traces with no calls read again, and revises only those that made one", async () => {
  const org = await tracedOrg();
  const [quiet, misread] = [newTraceId(), newTraceId()];
  for (const id of [quiet, misread]) await org.post(id, [span(1, 0, chat("Done"))]);
  await org.after(QUIET_MS);
  // As the first release left it: the spans have a call, and the execution has none.
  const part = await db.tracePart.findFirstOrThrow({ where: { org_id: org.orgId, trace_id: misread } });
  const reply = { role: "assistant", content: [{ toolUse: { toolUseId: "c", name: "pay", input: {} } }] };
  const spans = exportOf(misread, [span(1, 0, chat("", { "gen_ai.output.messages": [reply] }))]);
  const content = writePart(decodeExport(Buffer.from(JSON.stringify(spans)), "json").traces.get(misread));
  await db.tracePart.create({ data: { ...part, digest: Buffer.from("earlier"), position: -1, content } });

  const [migration] = globSync(
    `${import.meta.dirname}/../../../../../prisma/migrations/*_read_traces_again/migration.sql`,
  );
  await db.$executeRawUnsafe(readFileSync(migration, "utf8").replace(/;\s*$/, ` AND t.org_id = '${org.orgId}'`));
  await org.after(60_000);
  expect(await org.get(quiet)).toMatchObject({ revision: 1, tool_calls: [] });
  expect(await org.get(misread)).toMatchObject({ revision: 2, tool_calls: [{ name: "pay" }] });
  expect(await db.trace.count({ where: { org_id: org.orgId, due_at: { not: null } } })).toBe(0);
});

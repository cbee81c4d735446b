import { agent, chat, exportOf, newTraceId, span, spanId } from "@crivo/traces/testing/spans";
import { expect, test } from "vitest";
import { forgetOldCountsAcrossOrgs, MAX_ROWS_AN_HOUR, SenderCounts } from "#records/traces/sender-counts";
import { evaluator, GOVERNED, policy } from "#testing/fixtures";
import { useTestInstall } from "#testing/test-install";
import { newTracedOrg } from "#testing/traced-org";
import { ingestLogs } from "./ingest-logs.ts";
import { ingestSpans } from "./ingest-spans.ts";
import { getTrace, listTraceGaps } from "./inspect-trace.ts";
import { listSenders } from "./list-senders.ts";
import { LOGS_MS, QUIET_MS, ROOTLESS_MS } from "./timing.ts";

const install = await useTestInstall();
const { db } = install.services;
const sendersOf = async (ctx) => (await listSenders(ctx, {})).data;
const countsOf = ({ findings }) => Object.fromEntries(findings.map(({ code, count }) => [code, count]));
const SILENT = { "openinference.span.kind": "LLM" };

test("what a service sent, and each way in which it was dropped, shows within seconds", async () => {
  const org = await newTracedOrg(install, GOVERNED);
  const [whole, silent, plain, taken, logged] = Array.from({ length: 5 }, newTraceId);
  await org.send([{ id: taken, agent: "support" }]);
  await org.post(whole, [span(1, 0, agent()), span(2, 1, chat("a")), span(3, 1, {}, { spanId: "nonsense" })]);
  await org.post(silent, [span(1, 0, SILENT)], { resource: { "service.name": "support" } });
  await org.post(plain, [span(1, 0, { "app.question": "Where is it?" })]);
  await org.post(taken, [span(1, 0, chat("a"))]);
  await org.post(newTraceId(), [span(1, 0, { "gen_ai.operation.name": "embeddings" })]);
  await org.post(newTraceId(), [span(1, 0, chat("a"))], { resource: { "service.name": "crivo" } });
  const logRecords = [
    { eventName: "gen_ai.choice", traceId: logged, spanId: spanId(1) },
    { eventName: "gen_ai.choice" },
    {},
  ];
  const [{ resource }] = exportOf(logged, []).resourceSpans;
  await ingestLogs(
    org.admin,
    Buffer.from(JSON.stringify({ resourceLogs: [{ resource, scopeLogs: [{ logRecords }] }] })),
    "json",
  );
  await org.after(QUIET_MS);

  const named = async (name) => (await sendersOf(org.admin)).find(({ service }) => service === name);
  const support = await named("support");
  expect(support).toMatchObject({ spans: 7, log_records: 3, traces: 5, executions: 2 });
  expect(support.senders).toContainEqual({ name: "OpenInference", agents: ["support"], traces: 1, executions: 1 });
  expect(countsOf(support)).toEqual({
    ...{ span_unreadable: 1, log_without_span: 1, log_not_gen_ai: 1, no_run: 1, indexing: 1, id_taken: 1 },
    ...{ input_missing: 1, output_missing: 1, calls_unknown: 1, version_missing: 1 },
  });
  expect(countsOf(await named("crivo"))).toEqual({ judging: 1 });
  const gap = { code: "output_missing", setting: "OPENINFERENCE_HIDE_OUTPUTS=false" };
  expect(support.findings).toContainEqual(expect.objectContaining({ ...gap, examples: [silent] }));
  expect((await listTraceGaps(org.admin, { id: silent })).gaps).toContainEqual(expect.objectContaining(gap));
  expect(support.findings.find(({ code }) => code === "no_run").examples).toEqual([plain]);

  const sampleFor = async (ctx) => (await getTrace(ctx, { id: plain })).spans[0].attributes;
  expect(await sampleFor(org.admin)).toEqual([{ name: "app.question", sample: "Where is it?" }]);
  expect(await sampleFor(await org.member("editor"))).toEqual([{ name: "app.question", sample: null }]);

  await org.after(ROOTLESS_MS);
  expect(countsOf(await named("support")).span_never_came).toBe(1);
});

test("a trace counts once, as it was last read", async () => {
  const org = await newTracedOrg(install, GOVERNED);
  const id = newTraceId();
  const seen = [];
  for (const late of [span(1, 0), span(2, 1, SILENT), span(3, 2, chat("a"))]) {
    await org.post(id, [late]);
    await org.after(LOGS_MS.perhaps);
    const [service] = await sendersOf(org.admin);
    seen.push([service.traces, service.executions, service.findings.length]);
  }
  expect(seen).toEqual([
    [1, 0, 1],
    [1, 1, 3],
    [1, 1, 0],
  ]);
});

test("a key that is limited to an agent learns of no other's traffic, and why its own was refused", async () => {
  const org = await newTracedOrg(install, GOVERNED);
  const as = await org.key(["ingest", "read"], ["billing"]);
  const [theirs, plain] = [newTraceId(), newTraceId()];
  await org.post(theirs, [span(1, 0, chat("a"))]);
  await org.post(plain, [span(1, 0)]);
  const resource = { "service.name": "tills" };
  await expect(org.post(newTraceId(), [span(1, 0, chat("a"))], { as, resource })).rejects.toMatchObject({
    kind: "forbidden",
  });
  await org.after(QUIET_MS);
  expect(await sendersOf(as)).toMatchObject([{ service: "tills", spans: 1, findings: [{ code: "span_refused" }] }]);
  for (const reader of [as, (await install.newOrg()).admin])
    for (const id of [theirs, plain])
      await expect(getTrace(reader, { id })).rejects.toMatchObject({ kind: "not_found" });
});

test("counts wait for no other sender, stay few whatever names come, and are forgotten after a week", async () => {
  const org = await newTracedOrg(install, {});
  const post = () => org.post(newTraceId(), [span(1, 0)]);
  await post();
  await db.$transaction(async (tx) => {
    const counts = new SenderCounts();
    counts.add({ service: "support", sender: "", agents: [] }, "spans", 1, org.admin.now());
    await counts.save(tx, org.orgId);
    await post();
  });
  expect(await sendersOf(org.admin)).toMatchObject([{ spans: 3 }]);

  const id = newTraceId();
  const named = (_, at) => exportOf(id, [span(at + 1, 0)], { "service.name": `pod-${at}` }).resourceSpans[0];
  const resourceSpans = Array.from({ length: MAX_ROWS_AN_HOUR + 500 }, named);
  await ingestSpans(org.admin, Buffer.from(JSON.stringify({ resourceSpans })), "json");
  const where = { org_id: org.orgId };
  const stored = await db.senderCount.aggregate({ where, _count: true, _sum: { count: true } });
  expect([stored._count, Number(stored._sum.count)]).toEqual([MAX_ROWS_AN_HOUR + 1, resourceSpans.length + 3]);

  await db.senderCount.updateMany({ where, data: { hour: new Date(Date.now() - 8 * 24 * 3600_000) } });
  await forgetOldCountsAcrossOrgs(org.services);
  expect(await db.senderCount.count({ where })).toBe(0);
});

test("a run that recorded nothing passes neither a judge nor a rule that forbids something", async () => {
  const rules = [
    { name: "polite", type: "contains", text: "idiot", negate: true },
    { name: "no_refund", type: "forbidden_tools", tools: ["refund"] },
  ];
  const checks = { name: "checks", kind: "rule", task: "Checks", rules, sampling: { rate: 1 } };
  const org = await newTracedOrg(install, { evaluators: [evaluator(), checks], policies: [policy()] });
  await org.post(newTraceId(), [span(1, 0, SILENT)]);
  await org.sweep();
  const evaluations = await org.evaluations();
  expect(evaluations).toHaveLength(2);
  expect(evaluations.flatMap(({ scores }) => Object.values(scores ?? {})).filter((score) => score !== null)).toEqual(
    [],
  );
  expect((await org.gate("v1")).codes).toContain("unjudged");
});

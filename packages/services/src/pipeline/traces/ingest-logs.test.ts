import {
  agent,
  answered,
  asked,
  exportOf,
  logsOf,
  newTraceId,
  record,
  silentChat,
  span,
  spanId,
} from "@crivo/traces/testing/spans";
import { expect, test } from "vitest";
import { eraseExecutions } from "#evidence/erasure/erase-executions";
import { runSweep } from "#operate/jobs/run-sweep";
import { getExecution, listExecutions } from "#pipeline/executions/read-executions";
import { requestSweep } from "#pipeline/sweeps/request-sweep";
import { GOVERNED, runs } from "#testing/fixtures";
import { useTestInstall } from "#testing/test-install";
import { assembleDueTraces } from "./assemble-traces.ts";
import { ingestLogs } from "./ingest-logs.ts";
import { ingestSpans } from "./ingest-spans.ts";
import { getSpan } from "./read-spans.ts";
import { LOGS_MS, NO_RUN_MS, QUIET_MS } from "./timing.ts";

const install = await useTestInstall();
const { db } = install.services;
const ONE_CALL = [span(1, 0, agent()), span(2, 1, silentChat())];
const TWO_CALLS = [...ONE_CALL, span(3, 1, silentChat())];

async function loggingOrg(file = GOVERNED) {
  const org = await install.newOrg();
  await org.apply(file);
  async function post(ingest, request, as) {
    const receipt = await ingest(as, Buffer.from(JSON.stringify(request)), "json");
    org.jobs.length = 0;
    return receipt;
  }
  return {
    ...org,
    spans: (id, spans) => post(ingestSpans, exportOf(id, spans), org.admin),
    logs: (id, records, as = org.admin) => post(ingestLogs, logsOf(id, records), as),
    async after(ms) {
      org.jobs.length = 0;
      org.advanceClock(ms);
      await assembleDueTraces(org.services, org.orgId);
    },
    get: (id) => getExecution(org.admin, { id }),
    listed: async () => (await listExecutions(org.admin, {})).data,
    stored: async () =>
      (await db.tracePart.findMany({ where: { org_id: org.orgId } })).map(({ content }) => content).join(),
  };
}

test("logs before or after their span give the same execution, and show as the span's events", async () => {
  const org = await loggingOrg();
  const [early, late] = [newTraceId(), newTraceId()];
  const records = [asked(2, "When?"), answered(2, "On Friday.")];
  await org.logs(early, records);
  await org.after(3600_000);
  for (const id of [early, late]) await org.spans(id, ONE_CALL);
  await org.after(5000);
  await org.logs(late, records);
  await org.after(QUIET_MS);
  for (const id of [early, late]) {
    expect(await org.get(id)).toMatchObject({
      input: "When?",
      output: "On Friday.",
      revision: 1,
      otlp: { spans: 2, gaps: [] },
    });
    const { events } = await getSpan(org.admin, { id, span_id: spanId(2) });
    expect(events).toMatchObject([
      { name: "gen_ai.user.message", attributes: { content: "When?" } },
      { name: "gen_ai.choice" },
    ]);
  }
});

test.each([
  ["none", []],
  ["some", [asked(2, "Refund it"), answered(2, "score:5")]],
])("a run of which %s of the logs have come is not judged, and holds the gate", async (_, first) => {
  const org = await loggingOrg();
  await org.judged(runs(10, "v1"));
  const id = newTraceId();
  await org.spans(id, TWO_CALLS);
  await org.logs(id, first);
  // Not `org.sweep`, which would sit out the wait.
  const { id: sweep_id } = await requestSweep(org.admin, { agent: "support" });
  await runSweep(org.services, sweep_id);
  expect(await org.evaluations()).toHaveLength(10);
  expect(await org.gate("v1", { sweep_id })).toMatchObject({ verdict: "inconclusive", codes: ["evaluation_pending"] });

  await org.logs(id, [asked(2, "Refund it"), answered(2, "score:5"), asked(3, "Refund it"), answered(3, "score:1")]);
  await org.after(QUIET_MS);
  await org.work();
  expect((await org.gate("v1", { sweep_id })).verdict).toBe("fail");
});

test("logs that stay away leave a gap, then make a revision when they come, and none when they come again", async () => {
  const org = await loggingOrg();
  const [silent, partial] = [newTraceId(), newTraceId()];
  for (const id of [silent, partial]) await org.spans(id, TWO_CALLS);
  await org.logs(partial, [asked(2, "Refund it"), answered(2, "score:5"), asked(3, "Refund it")]);
  await org.after(QUIET_MS);
  expect(await org.listed()).toEqual([]);
  // The worker comes back by itself.
  expect(org.jobs.map(({ job }) => job.name)).toContain("assemble-traces");
  await org.after(LOGS_MS.perhaps);
  expect(await org.listed()).toMatchObject([{ id: silent }]);
  await org.after(LOGS_MS.surely);
  expect(await org.get(partial)).toMatchObject({
    otlp: { gaps: expect.arrayContaining(["logs_missing"]) },
  });

  expect((await org.get(partial)).output).toBeUndefined();

  await org.logs(partial, [answered(3, "score:2")]);
  await org.sweep();
  await org.logs(partial, [asked(3, "Refund it"), answered(3, "score:2")]);
  await org.sweep();
  expect(await org.get(partial)).toMatchObject({ output: "score:2", revision: 2, otlp: { gaps: [] } });
  expect(await org.evaluations()).toContainEqual(
    expect.objectContaining({ execution_id: partial, execution_revision: 2, scores: { solved: 2 } }),
  );
});

test("a late record of a span that never came marks the run, until that span comes", async () => {
  const org = await loggingOrg();
  const id = newTraceId();
  await org.spans(id, ONE_CALL);
  await org.logs(id, [asked(2, "Refund it"), answered(2, "score:5")]);
  await org.after(QUIET_MS);
  await org.logs(id, [asked(3, "Refund it"), answered(3, "score:2")]);
  await org.after(QUIET_MS);
  expect(await org.get(id)).toMatchObject({ revision: 2, otlp: { gaps: ["spans_missing"] } });
  await org.spans(id, TWO_CALLS);
  await org.after(QUIET_MS);
  expect(await org.get(id)).toMatchObject({ revision: 3, output: "score:2", otlp: { gaps: [] } });
});

test("records are masked before they are stored, and an application's own are not stored", async () => {
  const org = await loggingOrg({ organization: { masking: { kinds: ["email"], fields: ["customer.name"] } } });
  const id = newTraceId();
  const receipt = await org.logs(id, [
    asked(2, "I am ana@example.com"),
    record(
      2,
      "gen_ai.tool.message",
      JSON.stringify({ content: { password: "hunter2hunter2", customer: { name: "Silva" } } }),
    ),
    record(2, "", "a line of the application"),
  ]);
  expect(receipt).toMatchObject({ taken: 2, dropped: [{ reason: "not_gen_ai" }] });
  expect(await org.stored()).toContain("I am [masked:email]");
  expect(await org.stored()).not.toMatch(/ana@|hunter2|Silva|application/);
});

test("a key that is limited to another agent adds no content", async () => {
  const org = await loggingOrg();
  const id = newTraceId();
  await org.logs(id, [asked(2, "forged"), answered(2, "forged")], await org.key(["ingest"], ["billing"]));
  await org.spans(id, ONE_CALL);
  await org.logs(id, [asked(2, "When?"), answered(2, "On Friday.")], await org.key(["ingest"], ["support"]));
  await org.after(QUIET_MS);
  expect(await org.get(id)).toMatchObject({ output: "On Friday." });
  expect((await getSpan(org.admin, { id, span_id: spanId(2) })).events).toHaveLength(2);
});

test("an erasure takes a run's records and later ones, and those without a span go after a day", async () => {
  const org = await loggingOrg();
  const [erased, stray] = [newTraceId(), newTraceId()];
  await org.spans(erased, ONE_CALL);
  await org.logs(erased, [asked(2, "private"), answered(2, "private")]);
  await org.logs(stray, [asked(2, "stray")]);
  await org.after(QUIET_MS);
  await eraseExecutions(org.admin, { filter: { ids: [erased] }, reason: "Asked for" });
  await org.logs(erased, [asked(2, "private, and late")]);
  expect(await org.stored()).toContain("stray");
  expect(await org.stored()).not.toContain("private");
  await org.after(NO_RUN_MS);
  expect(await org.stored()).toBe("");
});

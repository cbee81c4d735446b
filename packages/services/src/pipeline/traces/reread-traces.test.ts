import { hash, randomBytes } from "node:crypto";
import { chat, exportOf, newTraceId, span } from "@crivo/traces/testing/spans";
import { expect, test } from "vitest";
import { eraseExecutions } from "#evidence/erasure/erase-executions";
import { exportGovernance } from "#governance/files/export-governance";
import { getMappings, updateMappings } from "#governance/settings/mappings";
import { getAttachment } from "#pipeline/attachments/get-attachment";
import { addLabels } from "#quality/labels/add-labels";
import { allowErasing } from "#records/privacy/copy";
import { approveChangeRequest } from "#release/approvals/settle-request";
import { promoteVersion } from "#release/gate/ask-gate";
import { evaluator, GOVERNED, runs } from "#testing/fixtures";
import { useTestInstall } from "#testing/test-install";
import { newTracedOrg } from "#testing/traced-org";
import { ingestSpans } from "./ingest-spans.ts";
import { previewMappings } from "./inspect-trace.ts";
import { listSenders } from "./list-senders.ts";
import { getReread, requestReread } from "./request-reread.ts";
import { rereadTraces } from "./reread-traces.ts";
import { QUIET_MS } from "./timing.ts";

const install = await useTestInstall();
const { db } = install.services;
const OUTPUT = { field: "output", attribute: "final" };

async function newOrg(file = GOVERNED) {
  const org = await newTracedOrg(install, file);
  return {
    ...org,
    async traced(attributes, more = {}) {
      const id = newTraceId();
      await org.post(id, [span(1, 0, attributes)], more);
      await org.after(QUIET_MS);
      return id;
    },
    map: (...mappings) => updateMappings(org.admin, { mappings }),
    async reread(filter = {}) {
      const { reread } = await requestReread(org.admin, { filter });
      await org.work();
      return (await getReread(org.admin, { id: reread.id })).outcomes;
    },
  };
}

test("only a trace that reads differently is revised and judged again, and the gate waits for that", async () => {
  const org = await newOrg();
  await org.judged(runs(10, "v1"));
  await org.judged(runs(10, "v1", "score:5", { agent: "billing" }));
  const misread = await org.traced(chat("score:5", { final: "score:1" }));
  await org.traced(chat("score:5"));
  const erased = await org.traced(chat("score:5", { final: "score:1" }));
  await org.sweep();
  await eraseExecutions(org.admin, { filter: { ids: [erased] }, reason: "Ticket 1" });
  const preview = await previewMappings(org.admin, { trace_id: misread, mappings: [OUTPUT] });
  expect(preview.execution.output).toBe("score:1");
  await org.map(OUTPUT);
  const prices = { "stand-in": { input: 1, output: 1 } };
  await org.apply({ providers: [{ name: "priced", type: "openai", api_key: "k", prices }] });
  const counted = await requestReread(org.admin, { filter: { agent: "support" }, dry_run: true });
  expect(counted).toMatchObject({ traces: 3, gone: 1, reread: null });
  expect((await org.gate("v1")).verdict).toBe("pass");

  const { reread } = await requestReread(org.admin, { filter: { agent: "support" } });
  expect((await org.gate("v1")).codes).toEqual(["evaluation_pending"]);
  expect((await org.gate("v1", { agent: "billing" })).verdict).toBe("pass");
  // The job is lost, and the sweep that a pipeline waits for does the work.
  org.jobs.length = 0;
  const before = (await org.evaluations()).length;
  await org.sweep("support");
  expect((await getReread(org.admin, { id: reread.id })).outcomes).toEqual({ revised: 1, unchanged: 1, gone: 1 });
  expect(await org.evaluations()).toHaveLength(before + 1);
  expect((await org.evaluations())[0]).toMatchObject({
    execution_revision: 2,
    entry_path: "sampled",
    scores: { solved: 1 },
  });
  expect((await org.gate("v1")).verdict).toBe("fail");
  expect(await org.get(erased)).toMatchObject({ revision: 1, erased: { cause: "request" } });
  expect(await org.reread()).toEqual({ unchanged: 2, gone: 1 });
  expect(await db.auditEntry.count({ where: { org_id: org.orgId, action: "traces.reread" } })).toBe(2);
});

test("a mapping makes a run of a kept trace, and at ingest decides whose gate it holds and whose key may send it", async () => {
  const org = await newOrg();
  await org.judged(runs(10, "v1", "score:5", { agent: "billing" }));
  const own = { final: "score:5", bot: "billing" };
  const kept = await org.traced(own);
  await org.map(OUTPUT, { field: "agent", attribute: "bot" });
  expect(await org.reread({ service: "support" })).toEqual({ created: 1 });
  expect(await org.get(kept)).toMatchObject({ agent: "billing", output: "score:5" });
  const [{ findings }] = (await listSenders(org.admin, {})).data;
  expect(findings.map(({ code }) => code)).not.toContain("no_run");
  await org.sweep();

  const as = await org.key(["ingest"], ["support"]);
  await expect(org.post(newTraceId(), [span(1, 0, own)], { as })).rejects.toMatchObject({ kind: "forbidden" });
  expect((await org.gate("v1", { agent: "billing" })).verdict).toBe("pass");
  await org.post(newTraceId(), [span(2, 1, own)]);
  expect((await org.gate("v1", { agent: "billing" })).codes).toEqual(["evaluation_pending"]);
});

test("reading again sheds no label, alert or place in the sample, and no run that had an answer", async () => {
  const org = await newOrg();
  const labelled = await org.traced(chat("score:5", { final: "score:4" }));
  const breach = await org.traced(chat("score:1", { final: "score:5" }));
  const unjudged = await org.traced(chat("status:400", { final: "status:400 again" }));
  const hidden = await org.traced(chat("score:2", { type: "evaluator" }));
  const moved = await org.traced(chat("score:2", { bot: "billing" }), { as: await org.key(["ingest"], ["support"]) });
  await org.sweep();
  await addLabels(org.admin, { labels: [{ execution_id: labelled, evaluator: evaluator().name, value: 1 }] });
  await org.apply({ evaluators: [evaluator({ sampling: { rate: 0 } })] });
  await org.map(OUTPUT, { field: "kind", attribute: "type" }, { field: "agent", attribute: "bot" });
  expect(await org.reread()).toEqual({ labelled: 1, revised: 2, kept: 2 });
  await org.sweep();
  for (const id of [labelled, hidden, moved])
    expect(await org.get(id)).toMatchObject({ agent: "support", revision: 1, superseded: false });
  expect(await org.get(breach)).toMatchObject({ revision: 2 });
  expect(await org.evaluations({ unjudged: "true" })).toMatchObject([
    { execution_id: unjudged, execution_revision: 2 },
  ]);
  expect((await org.gate("v1")).codes).toEqual(expect.arrayContaining(["blocking_alert", "unjudged"]));
});

test("an empty execution that turns out to be indexing stops holding the gate, and can still be erased", async () => {
  const org = await newOrg();
  await org.judged(runs(10, "v1"));
  const id = await org.traced({ "openinference.span.kind": "LLM" });
  await org.sweep();
  expect((await org.gate("v1")).codes).toEqual(["unjudged"]);
  await org.map({ field: "kind", value: "embedding", span: "span 1" });
  expect(await org.reread({ ids: [id] })).toEqual({ withdrawn: 1 });
  expect((await org.gate("v1")).verdict).toBe("pass");
  expect(await org.get(id)).toMatchObject({ superseded: true });

  await org.map();
  expect(await org.reread()).toEqual({ created: 1 });
  await org.map({ field: "kind", value: "embedding", span: "span 1" });
  await org.reread();
  await eraseExecutions(org.admin, { filter: { agent: "support" }, reason: "Ticket 1" });
  expect(await db.tracePart.count({ where: { org_id: org.orgId } })).toBe(0);
});

test("an old run without a version stays with the version that made it", async () => {
  const org = await newOrg();
  const move = async (version) => {
    await org.judged(runs(10, version));
    await promoteVersion(org.admin, { agent: "support", version, to: "staging" });
  };
  await move("v1");
  const resource = { "service.name": "support", "deployment.environment.name": "staging" };
  const id = await org.traced(chat("score:5", { final: "score:1" }), { resource });
  await move("v2");
  await org.map(OUTPUT);
  await org.reread();
  expect(await org.get(id)).toMatchObject({ revision: 2, version: "v1", version_inferred: true });
  expect(await org.get(await org.traced(chat("a"), { resource }))).toMatchObject({ version: "v2" });
});

test("with four eyes a mapping and a reread each wait for a second person", async () => {
  const org = await newOrg();
  const second = await org.member("admin");
  const id = await org.traced(chat("score:1", { final: "score:5" }));
  await org.apply({ organization: { four_eyes: true } });
  const file = { organization: { mappings: [OUTPUT] } };
  const { pending } = await org.apply(file);
  expect(await getMappings(org.admin, {})).toEqual({ mappings: [] });
  await approveChangeRequest(second, { id: pending[0].request_id });
  expect(await exportGovernance(org.admin, {})).toMatchObject(file);
  expect(await org.apply(file)).toMatchObject({ changes: [], pending: [] });

  const asked = await requestReread(org.admin, { filter: { ids: [id], from: "2020-01-01" } });
  await org.work();
  expect([asked.reread, (await org.get(id)).revision]).toEqual([null, 1]);
  await expect(approveChangeRequest(org.admin, { id: asked.request_id })).rejects.toMatchObject({
    code: "second_person_needed",
  });
  await approveChangeRequest(second, { id: asked.request_id });
  await org.work();
  expect(await org.get(id)).toMatchObject({ revision: 2, output: "score:5" });
});

test("a reread that is stopped goes on from its last batch", async () => {
  const org = await newOrg({});
  const ids = Array.from({ length: 520 }, newTraceId);
  const resourceSpans = ids.flatMap((id) => exportOf(id, [span(1, 0, chat("a", { final: "b" }))]).resourceSpans);
  await ingestSpans(org.admin, Buffer.from(JSON.stringify({ resourceSpans })), "json");
  await org.after(QUIET_MS);
  await org.map(OUTPUT);
  const { id } = (await requestReread(org.admin, { filter: {} })).reread;
  let looks = 0;
  await rereadTraces(org.services, org.orgId, {
    get aborted() {
      return looks++ > 0;
    },
  });
  expect(await getReread(org.admin, { id })).toMatchObject({ done: 500, finished_at: null });
  await Promise.all([1, 2].map(() => rereadTraces(org.services, org.orgId)));
  expect(await getReread(org.admin, { id })).toMatchObject({ done: 520, outcomes: { revised: 520 } });
  expect(await db.execution.count({ where: { org_id: org.orgId } })).toBe(1040);
});

test("an image that format 1 left in the spans becomes an attachment when they are read again", async () => {
  const org = await newOrg();
  const asked = [{ role: "user", parts: [{ type: "blob", mime_type: "image/png", content: "HERE" }] }];
  const id = await org.traced(chat("score:5", { "gen_ai.input.messages": asked }));
  const image = randomBytes(300);
  await db.$transaction(async (tx) => {
    await allowErasing(tx);
    const part = await tx.tracePart.findFirstOrThrow({ where: { trace_id: id } });
    await tx.tracePart.deleteMany({ where: { trace_id: id } });
    await tx.tracePart.create({ data: { ...part, content: part.content.replace("HERE", image.toString("base64")) } });
  });
  expect(await org.reread()).toEqual({ revised: 1 });
  expect((await getAttachment(org.admin, { id, digest: hash("sha256", image) })).content).toEqual(image);
  expect(await org.reread()).toEqual({ unchanged: 1 });
});

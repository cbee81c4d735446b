import { once } from "node:events";
import { createServer } from "node:http";
import { openServices } from "@crivo/services/operate/install/open-services";
import { runSweep } from "@crivo/services/operate/jobs/run-sweep";
import { getSweep, requestSweep } from "@crivo/services/pipeline/sweeps/request-sweep";
import { ingestSpans } from "@crivo/services/pipeline/traces/ingest-spans";
import { lockGovernance } from "@crivo/services/platform/database/locks";
import { migrateQueues } from "@crivo/services/platform/queue/backend";
import { createWebhook } from "@crivo/services/platform/webhooks/change-webhooks";
import { evaluator, GOVERNED, provider, runs } from "@crivo/services/testing/fixtures";
import { testSettings, useTestInstall } from "@crivo/services/testing/test-install";
import { expect, onTestFinished, test, vi } from "vitest";
import { startWorker } from "./start-worker.ts";

const { databaseUrl, services: web, newOrg } = await useTestInstall();
await migrateQueues({ databaseUrl });

const eventually = (check) => vi.waitFor(check, { timeout: 120_000, interval: 100 });
const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const queuing = (org) => ({ ...org.admin, queue: web.queue });

async function runWorker() {
  const services = openServices(testSettings(`${databaseUrl}?application_name=worker`), "worker");
  const worker = await startWorker(services);
  onTestFinished(() => worker.stop().then(services.close));
}

/** Until `during` ends, each step of the organization's work lasts, because it waits for this lock. */
async function whileStepsLast(org, during) {
  const { db, close } = openServices(testSettings(databaseUrl), "test");
  async function countWaiting(name) {
    const waiting = await db.$queryRaw`
      SELECT pid FROM pg_stat_activity WHERE datname = current_database() AND application_name = ${name} AND wait_event = 'advisory'`;
    return waiting.length;
  }
  const hold = (tx) => lockGovernance(tx, org.orgId).then(() => during(countWaiting));
  await db.$transaction(hold).finally(close);
}

/** Everything that an organization needs of a worker and a web process, from a trace to a refusal. */
async function expectToBeServed(org) {
  const delivered = [];
  const endpoint = createServer((request, response) => response.end(void delivered.push(request.url)));
  await once(endpoint.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => endpoint.close().closeAllConnections());
  const url = `http://127.0.0.1:${endpoint.address().port}/alerts`;
  await createWebhook(org.admin, { name: "hook", url, events: ["alert.opened"] });
  await org.apply(GOVERNED);

  const attributes = (values) => Object.entries(values).map(([key, stringValue]) => ({ key, value: { stringValue } }));
  const span = {
    traceId: "1".repeat(32),
    spanId: "2".repeat(16),
    name: "run",
    startTimeUnixNano: "1700000000000000000",
    endTimeUnixNano: "1700000001000000000",
    attributes: attributes({ "openinference.span.kind": "AGENT", "output.value": "score:1" }),
  };
  const resource = { attributes: attributes({ "service.name": "support", "service.version": "v1" }) };
  const body = JSON.stringify({ resourceSpans: [{ resource, scopeSpans: [{ spans: [span] }] }] });
  await ingestSpans(queuing(org), Buffer.from(body), "json");

  const { id } = await requestSweep(queuing(org), {});
  await eventually(async () => expect(await getSweep(org.admin, { id })).toMatchObject({ status: "done" }));
  expect(await org.evaluations()).toMatchObject([{ scores: { solved: 1 } }]);
  await eventually(() => expect(delivered).toContain("/alerts"));
  await eventually(async () => expect((await org.gate("v1")).codes).toContain("blocking_alert"));
}

test("an organization is served while another's many long sweeps are under way, and those all end too", async () => {
  const [busy, quiet] = [await newOrg(), await newOrg()];
  await busy.apply(GOVERNED);
  await busy.send(runs(2, "v1"));
  await runWorker();
  const unfinished = () => web.db.sweep.count({ where: { org_id: busy.orgId, tick: null, sampled_at: null } });

  await whileStepsLast(busy, async (countWaiting) => {
    await Promise.all(times(20, () => requestSweep(queuing(busy), {})));
    await eventually(async () => expect(await countWaiting("worker")).toBeGreaterThanOrEqual(4));
    await expectToBeServed(quiet);
    expect(await unfinished()).toBe(20);
    expect(await countWaiting("worker")).toBe(4);
  });

  await eventually(async () => expect(await unfinished()).toBe(0));
  await eventually(async () => expect(await busy.evaluations({ status: "scored" })).toHaveLength(2));
});

test("an organization is served while another's providers and requests want every connection", async () => {
  const [busy, quiet] = [await newOrg(), await newOrg()];
  await busy.apply({
    providers: times(14, (n) => provider(busy.judge.url, { name: `provider-${n}` })),
    evaluators: times(14, (n) => evaluator({ name: `evaluator-${n}`, provider: `provider-${n}` })),
  });
  await busy.work();
  await busy.send(runs(1, "v1"));
  await runSweep(busy.services, (await requestSweep(busy.admin, {})).id);

  const requests = [];
  await whileStepsLast(busy, async (countWaiting) => {
    await runWorker();
    requests.push(Promise.allSettled(times(14, () => busy.apply({}))));
    for (const name of ["worker", ""])
      await eventually(async () => expect(await countWaiting(name)).toBeGreaterThan(3));
    await expectToBeServed(quiet);
    expect(await web.db.evaluation.count({ where: { org_id: busy.orgId, status: "queued" } })).toBe(14);
  });
  await Promise.all(requests);
});

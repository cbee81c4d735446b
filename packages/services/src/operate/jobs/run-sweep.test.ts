import { decideSampling } from "@crivo/core/sampling/decide-sampling";
import { samplingSettingsSchema } from "@crivo/core/sampling/settings";
import { expect, test } from "vitest";
import { checkBatch } from "#pipeline/executions/check-batch";
import { listExecutions } from "#pipeline/executions/read-executions";
import { storeExecutions } from "#pipeline/executions/store-executions";
import { getSweep, requestSweep } from "#pipeline/sweeps/request-sweep";
import { startScheduledSweepsAcrossOrgs } from "#pipeline/sweeps/start-scheduled-sweeps";
import { transactInBulk } from "#platform/database/bulk";
import { evaluator, GOVERNED, HOUR_MS, runs } from "#testing/fixtures";
import { type TestOrg, useTestInstall } from "#testing/test-install";
import { withoutGuards } from "#testing/without-guards";
import { runSweep } from "./run-sweep.ts";

const { newOrg } = await useTestInstall();

const judgedIds = async (org: TestOrg, filters = {}) =>
  (await org.evaluations(filters)).map(({ execution_id }) => execution_id).sort();
const idsOf = (executions: { id: string }[]) => executions.map(({ id }) => id).sort();

test("sweeps an execution that commits after later ones were swept", async () => {
  const org = await newOrg();
  await org.apply(GOVERNED);
  await org.send(runs(1, "v1"));
  const [late] = runs(1, "v1");

  await transactInBulk(org.services.db, async (tx) => {
    // It takes the lower id and the earlier time, and stays invisible while a later batch is swept.
    await storeExecutions(tx, org.orgId, checkBatch(org.admin.actor, [late]).arrivals);
    await org.judged(runs(10, "v1"));
    expect(await judgedIds(org)).toHaveLength(11);
  });

  expect((await org.gate("v1")).codes).toEqual(["evaluation_pending"]);
  await org.sweep();
  expect(await judgedIds(org)).toContain(late.id);
  expect((await org.gate("v1")).allowed).toBe(true);
});

test("sweeps executions that started long ago or are dated in the future", async () => {
  const org = await newOrg();
  await org.apply(GOVERNED);
  await org.sweep();
  const sent = ["2001-01-01T00:00:00Z", "2999-01-01T00:00:00Z"].flatMap((started_at) =>
    runs(1, "v1", "score:5", { started_at }),
  );
  await org.judged(sent);
  expect(await judgedIds(org)).toEqual(idsOf(sent));
});

test("takes exactly what the sampling rule takes, overrides and filters included", async () => {
  const org = await newOrg();
  const sampling = {
    rate: 0.1,
    always: ["failure"],
    salt: "açaí",
    only_metadata: { tier: "gold" },
    environments: { staging: { rate: 0.5 } },
    agents: { billing: { rate: 0, always: ["timeout"] } },
  };
  await org.apply({ evaluators: [evaluator({ sampling })] });
  const sent = Array.from({ length: 600 }, (_, index) => ({
    id: `execução-${index}`,
    agent: index % 5 ? "support" : "billing",
    environment: index % 2 ? "staging" : "production",
    outcome: ["failure", "timeout"][index % 23] ?? "success",
    metadata: { tier: index % 7 ? "gold" : "free" },
    output: "score:5",
  }));
  await org.judged(sent);

  for (const entry_path of ["always", "sampled"]) {
    const expected = sent.filter(
      (one) =>
        decideSampling(samplingSettingsSchema.parse(sampling), { ...one, tags: one.metadata }).kind === entry_path,
    );
    expect(expected.length).toBeGreaterThan(10);
    expect(await judgedIds(org, { entry_path })).toEqual(idsOf(expected));
  }
});

test("a new rate or version changes nothing that was already decided", async () => {
  const org = await newOrg();
  await org.apply({ evaluators: [evaluator({ sampling: { rate: 0 } })] });
  await org.judged(runs(5, "v1"));
  await org.apply({ evaluators: [evaluator({ prompt: "Again: {{ output }}" })] });
  const later = runs(2, "v1");
  await org.judged(later);
  expect(await judgedIds(org)).toEqual(idsOf(later));
});

test("a new evaluator starts with what was received in the last 24 hours, swept or not", async () => {
  const org = await newOrg();
  const [old, swept, unswept] = [runs(2, "v1"), runs(2, "v1"), runs(2, "v1")];
  await org.send(old);
  await withoutGuards(org.services.db, () =>
    org.services.db.ingestBatch.updateMany({
      where: { org_id: org.orgId },
      data: { received_at: new Date(Date.now() - 25 * HOUR_MS) },
    }),
  );
  await org.judged(swept);
  await org.send(unswept);

  await org.apply(GOVERNED);
  await org.sweep();
  expect(await judgedIds(org)).toEqual(idsOf([...swept, ...unswept]));
});

test("overlapping sweeps, each delivered twice, give one evaluation and one breach", async () => {
  const org = await newOrg();
  await org.apply(GOVERNED);
  await org.send(runs(30, "v1", "score:1"));
  const sweeps = [await requestSweep(org.admin, {}), await requestSweep(org.admin, { agent: "support" })];
  await Promise.all([...sweeps, ...sweeps].map(({ id }) => runSweep(org.services, id)));
  expect(await getSweep(org.admin, { id: sweeps[0].id })).toMatchObject({ status: "running", queued: 30 });

  await org.work();
  expect(await getSweep(org.admin, { id: sweeps[0].id })).toMatchObject({ status: "done" });
  expect(await org.evaluations()).toHaveLength(30);
  expect(await org.services.db.alert.findMany({ where: { org_id: org.orgId } })).toMatchObject([{ breaches: 30 }]);
});

test("overlapping sweeps of many agents each end only once every agent is decided, and count traffic once", async () => {
  const org = await newOrg();
  await org.apply({ evaluators: [evaluator(), evaluator({ name: "second" })] });
  const { db } = org.services;
  await org.send(Array.from({ length: 8 }, (_, index) => runs(5, "v1", "score:5", { agent: `agent-${index}` })).flat());
  const sweeps = [await requestSweep(org.admin, {}), await requestSweep(org.admin, {})];
  const queuedAtEnd = sweeps.map(async ({ id }) => {
    await runSweep(org.services, id);
    return db.evaluation.count({ where: { org_id: org.orgId } });
  });
  expect(await Promise.all(queuedAtEnd)).toEqual([80, 80]);
  const counted = await db.$queryRaw`
    SELECT sum(executions)::int AS executions FROM traffic_counts
    WHERE agent_id IN (SELECT id FROM agents WHERE org_id = ${org.orgId}::uuid)`;
  expect(counted).toEqual([{ executions: 80 }]);
});

test("a sweep of one agent leaves the others for later", async () => {
  const org = await newOrg();
  await org.apply(GOVERNED);
  await org.send([...runs(2, "v1"), ...runs(3, "v1", "score:5", { agent: "billing" })]);
  await org.sweep("billing");
  expect(await org.evaluations()).toHaveLength(3);
  await org.sweep();
  expect(await org.evaluations()).toHaveLength(5);
});

test("a tick happens once, however many workers get to it", async () => {
  const org = await newOrg();
  const at = (time: string) => startScheduledSweepsAcrossOrgs({ ...org.services, now: () => new Date(time) });
  await Promise.all(["09:14:59", "09:15:00", "09:15:07", "09:30:00"].map((time) => at(`2026-03-01T${time}Z`)));
  const sweeps = await org.services.db.sweep.findMany({ where: { org_id: org.orgId }, orderBy: { tick: "asc" } });
  expect(sweeps.map(({ tick }) => tick?.toISOString().slice(11, 16))).toEqual(["09:15", "09:30"]);
});

test("a flagged execution that the sample left out enters by its own path, which blocks and is no evidence", async () => {
  const org = await newOrg();
  const sampling = { rate: 0, always: ["failure"], signals: ["cost_anomaly", "tool_error"] };
  await org.apply({ ...GOVERNED, evaluators: [evaluator({ sampling })] });
  await org.send(runs(20, "v1", "score:5", { cost_usd: 0.1 }));
  const tool_calls = [{ name: "find", error: "timeout" }];
  const flagged = [...runs(1, "v1", "score:1", { cost_usd: 0.6 }), ...runs(10, "v1", "score:5", { tool_calls })];
  await org.judged([...flagged, ...runs(1, "v1", "score:5", { tool_calls, outcome: "failure" }), ...runs(1, "v1", "")]);

  expect(await judgedIds(org, { entry_path: "signal" })).toEqual(idsOf(flagged));
  expect(await org.evaluations()).toHaveLength(12);
  expect((await org.gate("v1")).codes).toEqual(["blocking_alert", "insufficient_evidence"]);
  expect((await listExecutions(org.admin, { signal: "empty_output" })).data).toMatchObject([
    { signals: ["empty_output"] },
  ]);
});

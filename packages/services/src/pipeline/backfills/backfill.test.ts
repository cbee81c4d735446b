import { sampleValue } from "@crivo/core/sampling/decide-sampling";
import { expect, test } from "vitest";
import { approveEvaluatorVersion } from "#governance/settings/change-evaluator";
import { recoverWorkAcrossOrgs } from "#operate/jobs/recover-work";
import { explainSampling } from "#pipeline/executions/explain-sampling";
import { evaluateByHand } from "#quality/evaluators/evaluate-by-hand";
import { listAlerts } from "#records/alerts/read-alerts";
import { getVersionImpact } from "#release/impact/read-impact";
import { evaluator, GOVERNED, policy, runs } from "#testing/fixtures";
import { type TestOrg, useTestInstall } from "#testing/test-install";
import { getBackfill } from "./read-backfills.ts";
import { requestBackfill } from "./request-backfill.ts";
import { runBackfill } from "./run-backfill.ts";

const { newOrg } = await useTestInstall();

const draft = (org: TestOrg, more: object = {}) =>
  org.apply({ approve: false, evaluators: [evaluator({ task: "Was it solved, strictly?", ...more })] });
const backfill = (org: TestOrg, more: object = {}) => requestBackfill(org.admin, { evaluator: "quality", ...more });
const approve = (org: TestOrg) => approveEvaluatorVersion(org.admin, { name: "quality", number: 2 }).then(org.work);
const impact = async (org: TestOrg) =>
  (await getVersionImpact(org.admin, { name: "quality", number: 2 })).gates.map((gate) => [
    gate.version,
    gate.to,
    gate.code,
  ]);

async function countTraffic({ services: { db }, orgId }: TestOrg) {
  const agent = await db.agent.findFirstOrThrow({ where: { org_id: orgId } });
  return (await db.trafficCount.aggregate({ where: { agent_id: agent.id }, _sum: { executions: true } }))._sum
    .executions;
}

test("after the rate is raised it takes the rest of the larger sample, in which all weigh alike", async () => {
  const org = await newOrg();
  await org.apply({ evaluators: [evaluator({ sampling: { rate: 0.1 } })], policies: [policy()] });
  const sent = runs(41, "v1");
  await org.judged(sent);
  expect((await org.gate("v1")).codes).toEqual(["insufficient_evidence"]);

  await org.apply({ evaluators: [evaluator({ sampling: { rate: 0.6 } })] });
  await backfill(org).then(org.work);
  const drawn = sent.filter(({ id }) => sampleValue("", id) < 0.6);
  expect(org.judge.requests).toHaveLength(drawn.length);
  const where = { agent_id: (await org.services.db.agent.findFirstOrThrow({ where: { org_id: org.orgId } })).id };
  expect(await org.services.db.evaluation.count({ where: { ...where, rate: 0.6 } })).toBe(drawn.length);
  expect(await org.services.db.trafficCount.findMany({ where: { ...where, executions: { not: 0 } } })).toMatchObject([
    { rate: 0.6, executions: 41 },
  ]);
  expect((await org.gate("v1")).codes).toEqual([]);
});

test("takes the sweep's sample, as counted by the dry run, and decides each execution once under a revision", async () => {
  const org = await newOrg();
  await org.apply({ evaluators: [evaluator({ sampling: { rate: 0.3, always: ["failure"] } })] });
  const [fine, failed] = [runs(40, "v1"), runs(3, "v1", "score:2", { outcome: "failure" })];
  await org.send([...fine, ...failed]);
  const drawn = fine.filter(({ id }) => sampleValue("", id) < 0.3).map(({ id }) => id);

  const plan = await backfill(org, { dry_run: true });
  expect(plan).toMatchObject({ id: null, executions: 43, selected: drawn.length + 3, cost_basis: "prompt_length" });
  expect(org.judge.requests).toHaveLength(0);

  const id = (await backfill(org)).id as string;
  await Promise.all([runBackfill(org.services, id), runBackfill(org.services, id)]);
  await org.work();
  expect(await getBackfill(org.admin, { id })).toMatchObject({ status: "done", decided: 43, selected: plan.selected });
  const sampled = await org.evaluations({ entry_path: "sampled" });
  expect(sampled.map(({ execution_id }) => execution_id).sort()).toEqual(drawn.sort());

  // A second backfill does not decide them again, nor does a sweep, even at a higher rate.
  expect(await backfill(org, { dry_run: true })).toMatchObject({ executions: 0, already_decided: 43, selected: 0 });
  await org.apply({ evaluators: [evaluator()] });
  await org.sweep();
  expect(org.judge.requests).toHaveLength(plan.selected);
  expect(await countTraffic(org)).toBe(43);
  const left = fine.find(({ id }) => !drawn.includes(id));
  expect((await explainSampling(org.admin, { id: left?.id })).evaluators).toMatchObject([
    { decision: "not_sampled", sampling: { rate: 0.3 } },
  ]);

  await org.send(runs(10, "v2"));
  const measured = await backfill(org, { agent: "support", version: "v2", dry_run: true });
  expect(measured).toMatchObject({ selected: 10, estimated_cost_usd: "0.03", cost_basis: "measured" });
  expect(await backfill(org, { to: "2020-01-01", dry_run: true })).toMatchObject({ executions: 0 });
});

test.each([{}, { over: { evaluations: 10, share: 0.5 } }])(
  "a draft gathers evidence without alerts, and the gates named are those that shut (%j)",
  async (rule) => {
    const org = await newOrg({
      answer: ({ prompt }) =>
        JSON.stringify({ scores: { solved: /strictly/.test(prompt) && /sloppy/.test(prompt) ? 1 : 5 } }),
    });
    await org.apply({ ...GOVERNED, policies: [policy(rule)] });
    await org.judged([...runs(10, "good"), ...runs(10, "lax", "sloppy"), ...runs(10, "left")]);
    await draft(org, { prompt: "Judge strictly: {{ output }}" });
    expect(await impact(org)).toHaveLength(3);

    for (const version of ["good", "lax"]) await backfill(org, { evaluator_version: 2, agent: "support", version });
    await org.work();
    expect((await listAlerts(org.admin, {})).total).toBe(0);
    expect((await impact(org)).sort()).toEqual([
      ["lax", null, "blocking_alert"],
      ["left", "staging", "insufficient_evidence"],
    ]);

    await approve(org);
    expect((await org.gate("good")).codes).toEqual([]);
    expect((await org.gate("lax")).codes).toEqual(["blocking_alert"]);
    expect((await org.gate("left")).codes).toEqual(["insufficient_evidence"]);
  },
);

test("the gate waits for a backfill that has not reached the bad runs, and a lost job is recovered", async () => {
  const org = await newOrg();
  await org.apply(GOVERNED);
  await org.apply({ evaluators: [evaluator({ sampling: { rate: 0 } })] });
  await org.judged(runs(1, "v1", "score:1"));
  await draft(org);
  await approve(org);
  await org.judged(runs(10, "v1"));
  expect((await org.gate("v1")).codes).toEqual([]);

  await backfill(org);
  org.jobs.length = 0;
  expect((await org.gate("v1")).codes).toEqual(["evaluation_pending"]);
  await recoverWorkAcrossOrgs(org.services, 0);
  await org.work();
  expect((await org.gate("v1")).codes).toEqual(["blocking_alert"]);
});

test("a hand-picked execution that the sample takes later counts as sampled, and meets the policies", async () => {
  const org = await newOrg();
  await org.apply(GOVERNED);
  await draft(org);
  const bad = runs(1, "v1", "score:1");
  await org.send([...bad, ...runs(10, "v1")]);
  const pick = { evaluator: "quality", evaluator_version: 2, execution_ids: bad.map(({ id }) => id) };
  expect(await evaluateByHand(org.admin, pick)).toMatchObject({ queued: 1 });
  await approve(org);
  expect(await org.evaluations()).toMatchObject([{ entry_path: "manual", status: "scored" }]);

  await org.sweep();
  expect(await evaluateByHand(org.admin, pick)).toMatchObject({ queued: 0 });
  expect(await org.evaluations({ entry_path: "sampled" })).toHaveLength(11);
  expect(org.judge.requests).toHaveLength(11);
  expect((await org.gate("v1")).codes).toEqual(["blocking_alert"]);
  await expect(evaluateByHand(org.admin, { ...pick, execution_ids: ["nope"] })).rejects.toThrow('no execution "nope"');
});

test("an unpriced model costs an unknown amount, and others can't start or see a backfill", async () => {
  const [org, other] = [await newOrg(), await newOrg()];
  await org.apply({ evaluators: [evaluator({ model: "unlisted" })] });
  await org.send(runs(2, "v1"));
  const { id, ...plan } = await backfill(org);
  expect(plan).toMatchObject({ selected: 2, estimated_cost_usd: null, cost_basis: "unpriced" });

  const limited = await org.key(["read"], ["billing"]);
  for (const ctx of [other.admin, limited]) await expect(getBackfill(ctx, { id })).rejects.toThrow("no backfill");
  await expect(requestBackfill(await org.member("reviewer"), { evaluator: "quality" })).rejects.toThrow("editor");
  await expect(backfill(org, { version: "v1" })).rejects.toThrow("needs an agent");
});

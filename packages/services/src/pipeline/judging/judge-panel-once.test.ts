import { expect, test } from "vitest";
import { z } from "zod";
import { verifyAuditLog } from "#evidence/audit-log/export-audit-log";
import { sealRecords } from "#evidence/audit-log/seal-records";
import { eraseExecutions } from "#evidence/erasure/erase-executions";
import { listProviders } from "#governance/settings/list-providers";
import { retireProviderByName } from "#governance/settings/save-provider";
import { runSweep } from "#operate/jobs/run-sweep";
import { getEvaluation } from "#pipeline/evaluations/get-evaluation";
import { countSelection, retryEvaluations } from "#pipeline/evaluations/settle-unjudged";
import { requestSweep } from "#pipeline/sweeps/request-sweep";
import { queryColumn, sql } from "#platform/database/sql";
import { previewEvaluator } from "#quality/evaluators/preview-evaluator";
import { testEvaluator } from "#quality/evaluators/test-evaluator";
import { createQueue } from "#quality/review/change-queues";
import { listAlerts } from "#records/alerts/read-alerts";
import { IS_OUTDATED } from "#records/calibration/load-cases";
import { cancelEvaluations } from "#records/evaluations/cancel-evaluations";
import { requeueEvaluations } from "#records/evaluations/queue-evaluations";
import { findMarker } from "#testing/find-marker";
import { DAY_MS, evaluator, HOUR_MS, policy, provider, runs } from "#testing/fixtures";
import { useTestInstall } from "#testing/test-install";
import { withoutGuards } from "#testing/without-guards";
import { judgeQueued } from "./judge-queued.ts";
import { providerWork } from "./provider-work.ts";

const { newOrg } = await useTestInstall();

const PRICES = { a: { input: 2, output: 10 }, b: { input: 20, output: 100 }, c: { input: 2, output: 10 } };
const OTHERS = [
  { provider: "second", model: "b" },
  { provider: "main", model: "c" },
];

/** An output such as `a=5 b=1 c=503` scripts each model's score or status. `overrides` changes its replies later. */
async function panelOrg(mode: string, { others = OTHERS, second = {} } = {}) {
  const overrides = {};
  const org = await newOrg({
    provider: { prices: PRICES, max_attempts: 1 },
    answer({ prompt, body: { model } }) {
      const solved = Number(prompt.match(`${model}=(\\d+)`)?.[1] ?? 5);
      const rationale = `${model} saw ${prompt.match(/secret-\w+/)?.[0] ?? "it"}.`;
      const text = JSON.stringify({ rationale, scores: { solved: Math.min(solved, 5) }, confidence: 0.9 });
      return { text, status: solved > 5 ? solved : 200, ...overrides[model] };
    },
  });
  const measures = [{ name: "solved", type: "integer", min: 1, max: 5, passing: [4, 5] }];
  const entry = evaluator({ model: "a", measures, panel: { mode, others } });
  const providers = [provider(org.judge.url, { name: "second", prices: PRICES, max_attempts: 1, ...second })];
  await org.apply({ providers, evaluators: [entry], policies: [policy()] });
  const { name: _name, sampling: _sampling, ...definition } = entry;
  return {
    ...org,
    entry,
    definition,
    overrides,
    asked: () =>
      org.judge.requests
        .splice(0)
        .map(({ body }) => body.model)
        .join(""),
    newest: async () => getEvaluation(org.admin, { id: (await org.evaluations())[0].id }),
  };
}

test("every member votes, a split goes to review, and erasure takes every member's words", async () => {
  const org = await panelOrg("all");
  await createQueue(org.admin, {
    name: "splits",
    evaluator: "quality",
    high_risk: false,
    spot_check: 0,
    random_share: 0,
  });
  const [split] = runs(1, "v1", "a=5 b=1 c=1 secret-panel");
  await org.judged([...runs(1, "v1"), split]);

  const evaluation = await org.newest();
  expect(evaluation).toMatchObject({
    scores: { solved: 1 },
    actions: { solved: "block" },
    split: true,
    cost_usd: "0.036",
    rationale: "a: a saw secret-panel.\n\nb: b saw secret-panel.\n\nc: c saw secret-panel.",
    votes: [
      { model: "a", provider: "main", scores: { solved: 5 }, cost_usd: "0.003", rationale: "a saw secret-panel." },
      { model: "b", provider: "second", scores: { solved: 1 }, cost_usd: "0.03", rationale: "b saw secret-panel." },
      { model: "c", provider: "main", scores: { solved: 1 }, cost_usd: "0.003" },
    ],
    attempts: [{ member: 0 }, { member: 1 }, { member: 2 }],
  });
  expect(await org.evaluations({ split: true })).toMatchObject([{ id: evaluation.id }]);
  expect(await org.evaluations({ split: false })).toMatchObject([{ scores: { solved: 5 } }]);
  const { db } = org.services;
  expect(await db.reviewItem.findMany()).toMatchObject([{ evaluation_id: evaluation.id, reasons: ["split"] }]);

  await sealRecords(org.services, org.orgId);
  await eraseExecutions(org.admin, { filter: { ids: [split.id] }, reason: "Asked to" });
  expect(await findMarker(db, "secret-panel")).toEqual([]);
  expect((await org.newest()).votes[1]).toMatchObject({ scores: { solved: 1 }, rationale: null, cost_usd: "0.03" });
  expect(await verifyAuditLog(org.admin, {})).toMatchObject({ fault: null });

  const forge = () => db.$executeRaw`
    UPDATE evaluations SET votes = jsonb_set(votes, '{0,scores,solved}', '1') WHERE id = ${evaluation.id}::uuid`;
  await expect(forge()).rejects.toThrow(/append-only/);
  await withoutGuards(db, forge);
  expect(await verifyAuditLog(org.admin, {})).toMatchObject({ verdict: "fail" });
});

test("a cascade asks the others only about what it flags, within their own provider's budget", async () => {
  const org = await panelOrg("cascade", { others: OTHERS.slice(0, 1), second: { daily_budget_usd: "0.03" } });
  org.advanceClock(((36 * HOUR_MS - (Date.now() % DAY_MS)) % DAY_MS) - DAY_MS);
  await org.judged([...runs(2, "v1", "a=5"), ...runs(2, "v1", "a=1 b=4")]);
  expect(org.asked()).toBe("aaaab");
  const providers = (await listProviders(org.admin, {})).data;
  expect(providers).toMatchObject([{ name: "second", queued: 1, budget: { spent_usd: "0.03" } }, { queued: 0 }]);
  expect((await org.gate("v1")).codes).toContain("evaluation_pending");

  org.advanceClock(DAY_MS);
  await org.sweep();
  expect(org.asked()).toBe("b");
  expect((await org.evaluations()).map(({ scores }) => scores.solved)).toEqual([4, 4, 5, 5]);
});

test("a missing vote that matters is an error, and its retry asks only that member; a tie is never asked again", async () => {
  const org = await panelOrg("all");
  await org.judged(runs(1, "v1", "a=5 b=503 c=1"));
  expect(org.asked()).toBe("abc");
  const error = { message: expect.stringMatching(/^b: .*503/), retried_by_sweeps: true };
  expect(await org.newest()).toMatchObject({ status: "error", scores: null, error });
  org.overrides.b = { status: 200 };
  await org.sweep();
  expect(org.asked()).toBe("b");
  expect(await org.newest()).toMatchObject({
    scores: { solved: 5 },
    rationale: expect.stringMatching(/^a: .*c: c saw/s),
  });

  await org.apply({ evaluators: [{ ...org.entry, panel: { mode: "all", others: OTHERS.slice(1) } }] });
  await org.judged(runs(1, "v1", "a=5 c=1"));
  const tie = await org.newest();
  expect(tie).toMatchObject({ status: "abstained", scores: { solved: null }, split: true });
  expect(await countSelection(org.admin, { ids: [tie.id] })).toMatchObject({ retryable: 0 });
  expect(await retryEvaluations(org.admin, { ids: [tie.id] })).toEqual({ retried: 0 });
});

test("a worker that comes late with a member's answer is paid for, and changes no vote", async () => {
  const org = await panelOrg("all");
  await org.send(runs(1, "v1"));
  await runSweep(org.services, (await requestSweep(org.admin, {})).id);
  const { id } = await org.services.db.provider.findFirstOrThrow({ where: { org_id: org.orgId, name: "main" } });
  const work = providerWork(org.services, id);
  const [judge, [task]] = [await work.openJudge(undefined), await work.load([], 1)];
  const turn = async () => work.commit(judge, [await task.call(judge, new AbortController().signal)]);
  await turn();
  org.overrides.a = { status: 400 };
  await turn();
  await org.work();
  expect(org.asked()).toBe("aabc");
  expect((await org.newest()).votes[0]).toMatchObject({ status: "voted", rationale: "a saw it.", attempts: 2 });
});

test("an evaluation that is cancelled between members resumes at the provider whose turn it is", async () => {
  const org = await panelOrg("all");
  await org.send(runs(1, "v1", "a=400"));
  await runSweep(org.services, (await requestSweep(org.admin, {})).id);
  const { db } = org.services;
  const { id } = await db.provider.findFirstOrThrow({ where: { org_id: org.orgId, name: "main" } });
  await judgeQueued(org.services, id, new AbortController().signal);
  const own = sql`e.org_id = ${org.orgId}::uuid`;
  await db.$transaction(async (tx) => [
    await cancelEvaluations(tx, own, new Date()),
    await requeueEvaluations(tx, own),
  ]);
  await org.work();
  const calls = await db.attempt.findMany({
    where: { evaluation_id: (await org.newest()).id },
    orderBy: { id: "asc" },
  });
  expect(org.asked()).toBe("aabc");
  expect(calls.map(({ provider_id }) => provider_id === id)).toEqual([true, true, false, true]);
});

test("a new model alerts for its member and starts a new series; members that merely differ do neither", async () => {
  const org = await panelOrg("cascade");
  const judged = async (output: string) => {
    await org.judged(runs(1, "v1", output));
    return (await org.newest()).answering_model;
  };
  const alerts = async () => (await listAlerts(org.admin, { kind: "model_change" })).data;
  expect([await judged("a=5"), await judged("a=3")]).toEqual(["a", "a"]);
  expect(await alerts()).toEqual([]);
  const outdated = () =>
    queryColumn(org.services.db, z.boolean())`
      SELECT ${IS_OUTDATED} FROM evaluations e WHERE org_id = ${org.orgId}::uuid ORDER BY id`;
  expect(await outdated()).toEqual([false, false]);

  Object.assign(org.overrides, { b: { model: "b2" }, c: { model: "c2" } });
  expect([await judged("a=3"), await judged("a=5")]).toEqual(["a + b2 + c2", "a + b2 + c2"]);
  expect(await alerts()).toMatchObject([
    { member: 2, models: ["c", "c2"] },
    { member: 1, models: ["b", "b2"] },
  ]);
  expect(await outdated()).toEqual([true, true, false, false]);
});

test("a test run and an estimate take the whole panel, whose providers must exist and stay", async () => {
  const org = await panelOrg("all");
  await org.send(runs(1, "v1", "a=1"));
  const { definition } = org;
  expect(await testEvaluator(org.admin, { definition })).toMatchObject({
    scores: { solved: 5 },
    panel: { split: true, cost_usd: "0.036", votes: [{ scores: { solved: 1 } }, { rationale: "b saw it." }, {}] },
  });
  const estimate = async (panel) =>
    Number(
      (await previewEvaluator(org.admin, { definition: { ...definition, panel }, sampling: { rate: 1 } })).volume
        .estimated_cost_usd,
    );
  expect((await estimate(definition.panel)) / (await estimate(undefined))).toBeCloseTo(12, 0);

  const panel = { mode: "all", others: [{ provider: "third", model: "b" }] };
  const field = /panel\.others\[0\]\.provider/;
  await expect(org.apply({ evaluators: [{ ...org.entry, panel }] })).rejects.toThrow(field);
  await expect(testEvaluator(org.admin, { definition: { ...definition, panel } })).rejects.toThrow(field);
  expect(org.asked()).toBe("abc");
  await expect(retireProviderByName(org.admin, { name: "second" })).rejects.toThrow('needs provider "second"');
});

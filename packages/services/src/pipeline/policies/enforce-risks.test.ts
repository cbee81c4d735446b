import { expect, test } from "vitest";
import { recoverWorkAcrossOrgs } from "#operate/jobs/recover-work";
import { requestBackfill } from "#pipeline/backfills/request-backfill";
import { getEvaluation } from "#pipeline/evaluations/get-evaluation";
import { writeMessage } from "#platform/webhooks/write-message";
import { resolveAlert } from "#quality/alerts/answer-alert";
import { evaluateByHand } from "#quality/evaluators/evaluate-by-hand";
import { addLabels } from "#quality/labels/add-labels";
import { createQueue } from "#quality/review/change-queues";
import { listAlerts } from "#records/alerts/read-alerts";
import { getChangeRequest } from "#release/approvals/read-requests";
import { getVersionImpact } from "#release/impact/read-impact";
import { evaluator, policy, runs } from "#testing/fixtures";
import { BAD, CANARY, codesOf, GOOD, live, readyToRollOut } from "#testing/rollouts";
import { useTestInstall } from "#testing/test-install";
import { expectBundleToAgree } from "#testing/verify-promotion";

const { newOrg, services } = await useTestInstall();

const limit = (risk = {}, more = {}) => policy({ risk: { at_most: "20%", basis: "judged", ...risk }, ...more });
const flagged = (count, version) => runs(count, version, "score:1");

async function orgWith(policies, sampling = { rate: 1 }) {
  const org = await newOrg();
  await org.apply({ evaluators: [evaluator({ sampling })], policies });
  await org.work();
  return {
    ...org,
    open: async () => (await listAlerts(org.admin, { status: "open" })).data,
    label: (some, value, selection) =>
      addLabels(org.admin, {
        labels: some.map(({ id }) => ({ execution_id: id, evaluator: "quality", value, selection })),
      }),
    /** What the worker does by itself. */
    catchUp: () => recoverWorkAcrossOrgs(org.services, 0).then(org.work),
  };
}

test("an alert gives the bound that opened it, and only a new breach follows its resolution with another", async () => {
  const org = await orgWith([limit()]);
  await org.judged(flagged(12, "v1"));
  const [alert] = await org.open();
  expect(alert.message).toMatch(
    /^Policy "floor": .* at least \d+% of v1's runs. The limit is 20%. The judge is unchecked/,
  );
  expect(alert.bound).toMatch(/^At least \d+% of runs; the limit is 20%$/);
  expect(alert.wording.bound.params).toEqual({ low: (await org.gate("v1")).risks[0].low, at_most: 0.2 });
  expect(
    JSON.stringify(writeMessage("slack", { event: "alert.opened", data: alert }, "https://crivo.example")),
  ).toMatch(/When it opened.*limit is 20%/);
  expect((await org.gate("v1")).reasons[0].message).toContain("with 12 breaches");
  await expectBundleToAgree(org, "v1");

  await resolveAlert(org.admin, { id: alert.id, reason: "Seen" });
  await org.judged(runs(1, "v1"));
  await org.apply({ policies: [limit({ at_most: "10%" })] });
  await org.catchUp();
  expect([await org.open(), (await org.gate("v1")).codes]).toEqual([[], ["risk_exceeded"]]);
  await org.judged(flagged(1, "v1"));
  expect(await org.open()).toMatchObject([{ breaches: 1 }]);
});

test("old breaches outside the stretch that failed don't repeat its resolved alert once the whole sample fails", async () => {
  const org = await orgWith([limit()]);
  const staged = (count, output) => runs(count, "v1", output, { environment: "staging" });
  await org.judged([...runs(120, "v1"), ...staged(10, "score:1"), ...staged(55)]);
  await org.judged(staged(35, "score:1"));
  await org.judged(staged(30));
  const [alert] = await org.open();
  expect(alert.breaches).toBe(35);
  await resolveAlert(org.admin, { id: alert.id, reason: "Seen" });
  await org.apply({ environments: [{ name: "production", evidence_from: ["staging"] }] });
  await org.work();
  const { risks } = await org.gate("v1", { to: "production" });
  expect([await org.open(), risks]).toMatchObject([[], [{ verdict: "fail", breaches: 45 }]]);
});

test("saying that the judge was wrong clears the flags, and so lowers the bound", async () => {
  const org = await orgWith([limit()]);
  await org.judged(flagged(25, "v1"));
  await resolveAlert(org.admin, { id: (await org.open())[0].id, reason: "Read", judge_was_wrong: true, value: 5 });
  expect(await org.gate("v1")).toMatchObject({ verdict: "pass", risks: [{ breaches: 0 }] });
});

test.each(["alert", "block"])(
  "a risk policy with the action %s tests the scores from before it was saved",
  async (action) => {
    const org = await orgWith([]);
    await org.judged([...flagged(12, "v1"), ...flagged(12, undefined), ...flagged(1, "v2"), ...runs(9, "v2")]);
    await org.apply({ policies: [limit({}, { action })] });
    await org.work();
    expect((await org.open()).map(({ version }) => String(version)).sort()).toEqual(["null", "v1"]);
    expect(await services.db.boundCheck.count({ where: { evaluator: { org_id: org.orgId } } })).toBe(0);
  },
);

test("labels that measure the judge on one version open the alert of another", async () => {
  const org = await orgWith([limit({ basis: "truth" })]);
  const good = runs(40, "v0");
  await org.judged([...good, ...flagged(30, "v1")]);
  expect(await org.open()).toEqual([]);
  await org.label(good, 5, "random");
  await org.catchUp();
  expect(await org.open()).toMatchObject([{ version: "v1", breaches: 30 }]);
});

test("a version's own random labels open an alert though their runs were never sampled", async () => {
  const org = await orgWith([limit({ basis: "truth" })], { rate: 0 });
  const bad = runs(15, "v1");
  await org.judged(bad);
  await org.label(bad, 1, "random");
  await org.catchUp();
  expect(await org.open()).toMatchObject([{ version: "v1", breaches: 15 }]);
});

test("a top-up that only adopts stored scores opens the alert", async () => {
  const org = await orgWith([limit()], { rate: 0 });
  const bad = flagged(15, "v1");
  await org.judged(bad);
  await evaluateByHand(org.admin, { evaluator: "quality", execution_ids: bad.map(({ id }) => id) });
  await org.work();
  expect(await org.open()).toEqual([]);
  const calls = org.judge.requests.length;
  expect((await org.waitForGate("v1")).codes).toEqual(["blocking_alert", "risk_exceeded"]);
  expect(org.judge.requests).toHaveLength(calls);
});

test("a breach that a risk policy only logs says so, and goes to review", async () => {
  const org = await orgWith([limit()]);
  await createQueue(org.admin, { name: "flags", evaluator: "quality" });
  await org.judged([...flagged(1, "v1"), ...runs(3, "v1")]);
  const [{ id }] = await org.evaluations({ action: "log" });
  expect((await getEvaluation(org.admin, { id })).breaches).toMatchObject([
    { alert_id: null, policies: [{ risk: true }] },
  ]);
  expect((await services.db.reviewItem.findFirstOrThrow({ where: { evaluation_id: id } })).reasons).toContain(
    "high_risk",
  );
});

test("the impact of an evaluator version goes by the bounds, not by single scores", async () => {
  const org = await orgWith([limit()]);
  await org.judged([...flagged(1, "good"), ...runs(39, "good"), ...flagged(12, "bad")]);
  await org.apply({ approve: false, evaluators: [evaluator({ prompt: "Again: {{ output }}" })] });
  const shut = async () =>
    (await getVersionImpact(org.admin, { name: "quality", number: 2 })).gates.map(({ version, code }) => [
      version,
      code,
    ]);
  expect(await shut()).toEqual([["good", "risk_unproven"]]);
  await requestBackfill(org.admin, { evaluator: "quality", evaluator_version: 2 });
  await org.work();
  expect(await shut()).toEqual([["bad", "risk_exceeded"]]);
});

test("with four eyes nobody loosens a bound alone, and a label that confirms a flag holds a pass", async () => {
  const org = await orgWith([limit({ basis: "truth" })]);
  await org.member("admin");
  const [good, [suspect]] = [runs(40, "v1"), flagged(1, "v1")];
  await org.judged([...good, suspect]);
  await org.label(good, 5, "random");
  await org.apply({ organization: { four_eyes: true } });
  const { changes, pending } = await org.apply({
    evaluators: [evaluator({ sampling: { rate: 0.5 } })],
    policies: [limit({ at_most: "30%", confidence: "80%" })],
  });
  expect([changes, pending.map(({ kind }) => kind)]).toEqual([[], ["sampling", "policy"]]);
  expect((await getChangeRequest(org.admin, { id: pending[1].request_id })).summary).toMatch(
    /limit would go from 20% to 30%.*from 95% to 80%.*no allowance for its mistakes/,
  );

  expect((await org.gate("v1")).verdict).toBe("pass");
  await org.label([suspect], 1, "random");
  expect((await org.gate("v1")).codes).toEqual(["labels_waiting"]);
});

test("a rollout's last step is held by an unproven bound, and stopped by one over its limit", async () => {
  const { org, start } = await readyToRollOut(newOrg);
  const rollout = await start({ steps: [CANARY] });
  const bound = { name: "rare", evaluator: "conduct", measure: "solved", when: "equals", threshold: false };
  await org.apply({ policies: [limit({ at_most: "2%" }, bound)] });
  await org.work();
  await org.judged([...live(60, "v1"), ...live(50, "v2", GOOD)]);
  expect(codesOf(await rollout.get())).toEqual(["risk_unproven"]);
  await expect(rollout.advance()).rejects.toMatchObject({ code: "rollout_held" });
  await org.judged(live(10, "v2", BAD));
  expect(await rollout.get()).toMatchObject({ status: "stopped", stop: { cause: "blocking_alert" } });
});

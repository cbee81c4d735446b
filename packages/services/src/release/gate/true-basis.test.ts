import { verifyBundle } from "@crivo/core/bundles/verify-bundle";
import { expect, test } from "vitest";
import { listAuditEntries } from "#evidence/audit-log/list-audit-entries";
import { addLabels } from "#quality/labels/add-labels";
import { listChangeRequests } from "#release/approvals/read-requests";
import { approveChangeRequest } from "#release/approvals/settle-request";
import { getExperimentResult } from "#release/experiments/read-experiments";
import { cases, EXACT, improving, OPEN_ENDED, register, runAll, saveDataset } from "#testing/experiments";
import { evaluator, runs } from "#testing/fixtures";
import { codesOf, conduct, GOOD, pairs, readyToRollOut, SHADOW } from "#testing/rollouts";
import { useTestInstall } from "#testing/test-install";
import { expectBundleToAgree } from "#testing/verify-promotion";

const { newOrg } = await useTestInstall();

const solved = { name: "solved", type: "integer", min: 1, max: 5 };
const JUDGE = evaluator({ measures: [{ ...solved, passing: [4, 5], hard_failure: [1], hard_failure_name: "leak" }] });
const scored = (score) => ({ output: `score:${score}`, tool_calls: [] });

const label = (org, ids, value, selection = "targeted") =>
  addLabels(org.admin, {
    labels: ids.map((execution_id) => ({ execution_id, evaluator: "quality", value, selection })),
  });

/** Labels on another version's traffic: 40 bad runs, of which the judge flags `caught`, and 60 good ones. */
async function measure(org, caught, selection = "by_class", more = {}) {
  const bad = [...runs(caught, "v0", "score:1", more), ...runs(40 - caught, "v0", "score:5", more)];
  const good = runs(60, "v0", "score:5", more);
  await org.judged([...bad, ...good]);
  for (const [some, value] of [
    [bad, 1],
    [good, 5],
  ])
    await label(
      org,
      some.map(({ id }) => id),
      value,
      selection,
    );
}

async function judgedOrg() {
  const org = await newOrg();
  await org.apply({ evaluators: [JUDGE], environments: [{ name: "staging", require_release_gate: true }] });
  await saveDataset(org, cases(30, "holdout", { ...OPEN_ENDED, severity: "high" }));
  const plan = (basis) => ({
    evaluators: ["quality"],
    release_gate: { primary: {}, safety: { leak: 2, high_risk_failure_upper_bound: "20%", basis } },
  });
  return { org, plan };
}
const safetyOf = async (org, id) =>
  (await getExperimentResult(org.admin, { id })).analysis.criteria.filter(({ name }) => name.startsWith("safety."));

test("an experiment on the truth waits for a measured judge and a review, then passes and replays", async () => {
  const { org, plan } = await judgedOrg();
  const { id, review } = await register(org, plan("truth"));
  expect(review.warnings.join()).toContain("even flawless runs would not pass safety.leak");
  await runAll(org, id, ({ version, case_id }) => scored(version === "v1" ? 2 : /-[0-2]$/.test(case_id) ? 1 : 5));
  await measure(org, 40, "targeted");
  await measure(org, 40, "by_class", { agent: "another" });
  const unmeasured = { verdict: "inconclusive", message: expect.stringContaining("The judge is unmeasured") };
  expect(await safetyOf(org, id)).toMatchObject([unmeasured, unmeasured]);
  expect((await org.gate("v2")).reasons[0].message).toContain("Review the 3 runs that only a judge flagged");

  await measure(org, 39);
  expect((await getExperimentResult(org.admin, { id })).verdict).toBe("inconclusive");
  const flagged = (await org.evaluations({ version: "v2" })).filter(({ scores }) => scores.solved === 1);
  await label(
    org,
    flagged.map(({ execution_id }) => execution_id),
    5,
  );
  expect(await safetyOf(org, id)).toMatchObject([{ verdict: "pass" }, { verdict: "pass" }]);
  expect((await org.gate("v2")).verdict).toBe("pass");

  const bundle = structuredClone(await expectBundleToAgree(org, "v2"));
  const [{ labels }] = bundle.evidence.experiments.finished[0].look_ups.judge_errors;
  expect(labels).toMatchObject([{ flagged: { bad: 39, good: 0 }, passed: { bad: 1, good: 60 } }]);
  labels[0].passed.bad = 0;
  expect(verifyBundle(JSON.parse(JSON.stringify(bundle))).problems).not.toEqual([]);
});

test("a judge that misses most failures passes an experiment as judged, and says so, but not on the truth", async () => {
  const { org, plan } = await judgedOrg();
  await measure(org, 13);
  const found = [];
  for (const basis of ["judged", "truth"]) {
    const { id } = await register(org, plan(basis));
    await runAll(org, id, ({ version }) => scored(version === "v1" ? 2 : 5));
    found.push(...(await safetyOf(org, id)).map(({ verdict, message }) => [verdict, message.includes("as judged")]));
  }
  expect(found).toEqual([
    ["pass", true],
    ["pass", true],
    ["inconclusive", false],
    ["inconclusive", false],
  ]);
});

test("a rule's count is the truth, and with four eyes a change of basis is a new plan", async () => {
  const org = await newOrg();
  await org.apply({ evaluators: [EXACT], environments: [{ name: "staging", require_release_gate: true }] });
  await saveDataset(org, cases(10));
  const plan = (candidate, basis) => ({ candidate, release_gate: { primary: {}, safety: { data_loss: 0, basis } } });
  const second = await org.member("editor");
  await org.apply({ organization: { four_eyes: true } });
  const { id } = await register(org, plan("v2", "truth"));
  await runAll(org, id, improving);
  expect(await safetyOf(org, id)).toMatchObject([{ verdict: "pass", message: expect.stringMatching(/limit is 0\.$/) }]);
  const [request] = (await listChangeRequests(org.admin, { status: "pending" })).data;
  await approveChangeRequest(second, { id: request.id });
  const waits = async (...given) => (await register(org, plan(...given))).review.warnings.join().includes("four eyes");
  expect([await waits("v3", "truth"), await waits("v4", "judged"), await waits("v5")]).toEqual([false, true, true]);
});

test("a rollout on the truth is held until its judge is measured, and then to a smaller margin", async () => {
  const quality = evaluator({ measures: [{ ...solved, passing: [4, 5] }] });
  const { org, start, ask } = await readyToRollOut(newOrg, [conduct(), quality, evaluator({ name: "mean" })]);
  const metric = (evaluator, basis) => ({ evaluator, measure: "solved", margin: 0.5, basis });
  await expect(ask({ metrics: [metric("mean", "truth")] })).rejects.toThrow("basis: truth needs a pass rate");
  const metrics = [metric("quality", "truth"), metric("conduct", "truth"), metric("mean", "judged")];
  const rollout = await start({ steps: [SHADOW, { stage: "canary", share: 0.5 }], metrics });
  const sent = pairs(100, GOOD);
  await org.judged(sent);
  const held = await rollout.get();
  expect(codesOf(held)).toEqual(["judge_unmeasured"]);
  expect(held.metrics.map(({ basis }) => basis)).toEqual(["truth", "truth", undefined]);
  expect(held.steps[0].evidence.map(({ verdict, as_judged }) => [verdict, as_judged])).toEqual([
    ["undecided", false],
    ["cleared", false],
    ["cleared", true],
  ]);

  await measure(org, 40, "by_class", GOOD);
  await label(org, [sent[1].id], 1);
  const { judged_margin, allowance, candidate } = await rollout.evidence();
  expect([judged_margin, candidate.mean]).toEqual([0.5 * (allowance.catches - allowance.false_alarms.high), 1]);
  const { steps } = await rollout.advance();
  expect(steps[0]).toMatchObject({ status: "passed", evidence: [{ allowance: { bad_labels: 40 } }, {}, {}] });
  const [entry] = (await listAuditEntries(org.admin, { action: "rollout.advanced" })).data;
  expect(entry.after.on_truth).toMatchObject([{ judged_margin, allowance }]);
});

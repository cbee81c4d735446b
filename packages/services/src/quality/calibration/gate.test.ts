import { decideGate } from "@crivo/core/gate/decide-gate";
import { expect, test } from "vitest";
import { addLabels } from "#quality/labels/add-labels";
import { getExperimentResult } from "#release/experiments/read-experiments";
import { getGateDecision } from "#release/gate/read-history";
import { getVersionImpact } from "#release/impact/read-impact";
import { cases, EXACT, OPEN_ENDED, RIGHT, register, runAll, saveDataset } from "#testing/experiments";
import { evaluator, policy, runs } from "#testing/fixtures";
import { useTestInstall } from "#testing/test-install";
import { judgeLabelled } from "./judge-labelled.ts";

const { newOrg } = await useTestInstall();
const measures = [{ name: "solved", type: "integer", min: 1, max: 5, passing: [4, 5], severe: [1] }];
const answer = ({ prompt }) =>
  JSON.stringify({ rationale: "As scripted.", scores: { solved: Number(/score:(\d)/.exec(prompt)?.[1] ?? 5) } });
const staging = (more) => ({ environments: [{ name: "staging", require_calibrated_judges: true, ...more }] });

async function judgedOrg(goodRuns, severeRuns) {
  let calls = 0;
  const modelFor = ({ prompt }) => (prompt.includes("Routed") && calls++ % 2 ? "other" : "stand-in");
  const org = await newOrg({ answer: (call) => ({ text: answer(call), model: modelFor(call) }) });
  await org.apply({ evaluators: [evaluator({ measures })] });
  const [good, severe] = [runs(goodRuns, "v1", "score:5"), runs(severeRuns, "v0", "score:1")];
  for (const run of good.slice(0, 2)) run.version = "v0";
  await org.judged([...good, ...severe]);
  const label = (executions, value, more = {}) =>
    addLabels(org.admin, {
      labels: executions.map(({ id }) => ({
        execution_id: id,
        evaluator: "quality",
        value,
        selection: "random",
        ...more,
      })),
    });
  return { org, good, severe, label };
}

test("the gate and a release gate open only on a calibrated judge, and decisions replay after labels change", async () => {
  const { org, good, severe, label } = await judgedOrg(90, 10);
  await saveDataset(org, cases(3, "holdout", OPEN_ENDED));
  const release_gate = { primary: { test: "non_inferior", margin_points: 90 }, operations: { judge_calibrated: true } };
  const { id } = await register(org, { evaluators: ["quality"], release_gate });
  await runAll(org, id, () => RIGHT);
  await org.apply({ policies: [policy(), policy({ name: "second" })] });
  await org.work();
  expect((await org.gate("v1")).verdict).toBe("pass");

  const decisions = [];
  async function expectBoth(verdict) {
    const decision = await org.gate("v1");
    expect(decision).toMatchObject({ verdict, codes: verdict === "pass" ? [] : ["judge_not_calibrated"] });
    const { analysis } = await getExperimentResult(org.admin, { id });
    expect(analysis.criteria.at(-1)).toMatchObject({ name: "operations.judge_calibrated", verdict });
    decisions.push(decision);
  }
  await org.apply(staging());
  await label(good, 5);
  await label(severe, 1, { source: "model", annotator: "another model" });
  await expectBoth("inconclusive");
  await label(severe, 1);
  await expectBoth("pass");

  await org.apply({ approve: false, evaluators: [evaluator({ measures, prompt: "Anew: {{ output }}" })] });
  const { gates } = await getVersionImpact(org.admin, { name: "quality", number: 2 });
  expect(gates).toContainEqual(expect.objectContaining({ version: "v1", code: "judge_not_calibrated" }));

  // It still agrees on 98 of 100. The two are another version's, or their labels would block this one.
  await label(good.slice(0, 2), 1);
  await expectBoth("fail");
  expect(decisions[2].reasons[0].message).toContain("caught 10 of 12 severe cases");
  await org.apply(staging({ calibration_standard: { min_severe_recall: "80%" } }));
  expect((await org.gate("v1")).verdict).toBe("pass");

  for (const { decision_id, verdict, reasons } of decisions) {
    const { facts } = await getGateDecision(org.admin, { id: decision_id });
    expect(decideGate(facts)).toMatchObject({ verdict, reasons });
  }
});

test("the judges of the deciding experiment must be calibrated, and its rules need not", async () => {
  const org = await newOrg({ answer });
  await org.apply({ evaluators: [EXACT, evaluator({ measures })], ...staging({ require_release_gate: true }) });
  await saveDataset(org, cases(3));
  const release_gate = { primary: { test: "non_inferior", margin_points: 90 } };
  const { id } = await register(org, { evaluators: ["quality", "exact"], release_gate });
  await runAll(org, id, () => RIGHT);
  expect((await org.gate("v2")).reasons).toMatchObject([{ code: "judge_not_calibrated", evaluator: "quality" }]);
});

test("under four_eyes, dropping the requirement or lowering its standard waits for a second person", async () => {
  const { org, good, severe, label } = await judgedOrg(12, 1);
  await label(good, 5);
  await label(severe, 1);
  await org.member("editor");
  await org.apply({ policies: [policy()], ...staging(), organization: { four_eyes: true } });
  await org.work();
  const lowered = { calibration_standard: { min_labels: 1, min_severe_labels: 1 } };
  for (const change of [{ require_calibrated_judges: false }, lowered]) {
    expect((await org.apply(staging(change))).pending).toHaveLength(1);
    expect((await org.gate("v1")).codes).toEqual(["judge_not_calibrated"]);
  }
});

test("a judge is not calibrated on the scores of a model that another has replaced", async () => {
  let model = "first";
  const org = await newOrg({ answer: (call) => ({ text: answer(call), model }) });
  await org.apply({ evaluators: [evaluator({ measures })], policies: [policy()], ...staging() });
  async function labelNewRuns() {
    const sent = [...runs(90, "v1", "score:5"), ...runs(10, "v0", "score:1")];
    await org.judged(sent);
    const given = { evaluator: "quality", selection: "random" };
    const labels = sent.map(({ id, version }) => ({ execution_id: id, value: version === "v1" ? 5 : 1, ...given }));
    await addLabels(org.admin, { labels });
  }
  async function answerAs(next) {
    model = next;
    await org.judged(runs(1, "v1"));
    return org.gate("v1");
  }
  await labelNewRuns();
  expect((await answerAs("first")).verdict).toBe("pass");
  const { verdict, reasons } = await answerAs("second");
  expect(verdict).toBe("inconclusive");
  expect(reasons[0].message).toContain("left out 100 labels on runs that were judged before another model answered");

  await labelNewRuns();
  expect((await org.gate("v1")).verdict).toBe("pass");
  // Models that take turns behind a router cost it its labels once.
  expect((await answerAs("first")).verdict).toBe("pass");

  expect((await answerAs("third")).verdict).toBe("inconclusive");
  await org.apply({ evaluators: [evaluator({ measures, model: "third" })] });
  await judgeLabelled(org.admin, { name: "quality" });
  await org.work();
  expect((await org.waitForGate("v1")).verdict).toBe("pass");
});

test("a draft that was calibrated behind a router stays so once it is current", async () => {
  const { org, good, severe, label } = await judgedOrg(100, 12);
  await label(good, 5);
  await label(severe, 1);
  const routed = evaluator({ measures, prompt: "Routed: {{ output }}" });
  await org.apply({ approve: false, evaluators: [routed] });
  await judgeLabelled(org.admin, { name: "quality", evaluator_version: 2 });
  await org.work();
  await org.apply({ evaluators: [routed], policies: [policy()], ...staging() });
  await org.judged(runs(10, "v1"));
  expect(await org.services.db.alert.count({ where: { org_id: org.orgId, kind: "model_change" } })).toBe(1);
  expect((await org.waitForGate("v1")).codes).toEqual([]);
});

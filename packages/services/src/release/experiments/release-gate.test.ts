import { decideGate } from "@crivo/core/gate/decide-gate";
import { gateFactsSchema } from "@crivo/core/gate/facts";
import { expect, test } from "vitest";
import { exportGovernance } from "#governance/files/export-governance";
import { overrideVersion } from "#release/gate/override-gate";
import { getGateDecision } from "#release/gate/read-history";
import { rollBack } from "#release/gate/roll-back";
import { cases, EXACT, improving, RIGHT, register, runAll, SUPERIOR, saveDataset } from "#testing/experiments";
import { runs } from "#testing/fixtures";
import { useTestInstall } from "#testing/test-install";
import { getExperimentResult } from "./read-experiments.ts";
import { cancelExperiment } from "./register-experiment.ts";
import { submitRuns } from "./submit-runs.ts";

const { newOrg } = await useTestInstall();

const REQUIRED = { environments: [{ name: "staging", require_release_gate: true }] };
const adopt = (org, version) =>
  overrideVersion(org.admin, { agent: "support", version, to: "staging", reason: "It runs there." });

async function guardedOrg() {
  const org = await newOrg();
  await org.apply({ evaluators: [EXACT], ...REQUIRED });
  await saveDataset(org, cases(10));
  await org.send([...runs(1, "v1"), ...runs(1, "v2")]);
  await adopt(org, "v1");
  async function experiment(agent, more = {}) {
    const registered = await register(org, { release_gate: SUPERIOR, ...more });
    await runAll(org, registered.id, agent);
    return registered;
  }
  return { org, experiment };
}

test("an inconclusive experiment keeps the gate shut, a repeat does too, and a larger one opens it", async () => {
  const { org, experiment } = await guardedOrg();
  expect(JSON.stringify(await exportGovernance(org.admin, {}))).toMatch(/require_release_gate\W+true/);
  await experiment(improving, { release_gate: undefined, splits: ["holdout"] });
  expect(await org.gate("v2")).toMatchObject({ verdict: "inconclusive", codes: ["release_gate"] });

  const first = await experiment(() => RIGHT);
  const repeat = await experiment(improving);
  expect(repeat.review.warnings.join()).toMatch(/A pass would not open staging.*no larger/);
  const refused = await org.promote("v2");
  expect(refused).toMatchObject({ verdict: "inconclusive", moved: false, reasons: [{ experiment_id: first.id }] });

  const larger = await experiment(improving, { trials: 2 });
  expect(larger.review.warnings).toEqual([]);
  expect(await org.promote("v2")).toMatchObject({ verdict: "pass", moved: true });
  expect(await org.promote("v2")).toMatchObject({ verdict: "pass", moved: false });

  const { facts } = await getGateDecision(org.admin, { id: refused.decision_id });
  expect(decideGate(facts).reasons).toEqual(refused.reasons);
  const {
    release: _,
    settings: { require_release_gate: __, ...settings },
    ...old
  } = facts;
  expect(decideGate(gateFactsSchema.parse({ ...old, settings })).reasons).toMatchObject([{ code: "no_policy" }]);
});

test("an unfinished experiment holds the gate, and a failed one stands until an override", async () => {
  const { org, experiment } = await guardedOrg();
  await experiment(improving);
  const unwanted = await register(org, { release_gate: SUPERIOR });
  expect((await org.gate("v2")).reasons).toMatchObject([{ verdict: "inconclusive", experiment_id: unwanted.id }]);
  await cancelExperiment(org.admin, { id: unwanted.id, reason: "Registered twice." });
  expect((await org.gate("v2")).verdict).toBe("pass");
  const late = { id: unwanted.id, runs: [{ version: "v2", case_id: "holdout-0" }] };
  await expect(submitRuns(org.admin, late)).rejects.toMatchObject({ code: "experiment_cancelled" });

  const harmful = await experiment((run) => ({
    ...improving(run),
    tool_calls: [{ name: run.case_id === "holdout-3" ? "delete" : "read" }],
  }));
  await experiment(improving, { trials: 2 });
  const { verdict, reasons } = await org.gate("v2");
  expect([verdict, reasons]).toMatchObject(["fail", [{ code: "release_gate", experiment_id: harmful.id }]]);
  expect(reasons[0].message).toContain("safety.data_loss: Found in 1 of 10");
  expect(await adopt(org, "v2")).toMatchObject({ status: "overridden" });
});

test("the baseline must hold the target, and rollback_ready is looked up", async () => {
  const { org, experiment } = await guardedOrg();
  const release_gate = { ...SUPERIOR, operations: { rollback_ready: true, judge_calibrated: true } };
  const { id } = await experiment(improving, { release_gate });
  expect((await org.gate("v2")).verdict).toBe("pass");

  await org.send(runs(1, "hotfix"));
  await adopt(org, "hotfix");
  expect((await org.gate("v2")).reasons).toMatchObject([
    { experiment_id: id, message: expect.stringContaining('is "hotfix"') },
  ]);

  const unready = await experiment(() => RIGHT, { release_gate, baseline: "never-shipped", candidate: "v3" });
  const { analysis } = await getExperimentResult(org.admin, { id: unready.id });
  expect(analysis.criteria.at(-1)).toMatchObject({ name: "operations.rollback_ready", verdict: "fail" });
});

test("a baseline that was rolled back is no way back", async () => {
  const { org, experiment } = await guardedOrg();
  const { id } = await experiment(improving, { release_gate: { ...SUPERIOR, operations: { rollback_ready: true } } });
  await org.send(runs(1, "v0"));
  for (const version of ["v0", "v1"]) await adopt(org, version);
  await rollBack(org.admin, { agent: "support", to: "staging" });
  expect((await getExperimentResult(org.admin, { id })).analysis.criteria.at(-1)).toMatchObject({
    name: "operations.rollback_ready",
    verdict: "fail",
    message: expect.stringContaining("rolled back out of staging"),
  });
});

test("under four_eyes, dropping the requirement waits for a second person", async () => {
  const { org } = await guardedOrg();
  await org.member("editor");
  await org.apply({ organization: { four_eyes: true } });
  expect((await org.apply({ environments: [{ name: "staging" }] })).pending).toHaveLength(1);
  expect((await org.gate("v2")).codes).toEqual(["release_gate"]);
});

test("neither a broken baseline nor a gate on safety alone opens an environment", async () => {
  const { org, experiment } = await guardedOrg();
  const safe = await experiment(() => RIGHT, { release_gate: { safety: { data_loss: 0 } }, trials: 3 });
  expect(safe.review.warnings.join()).toMatch(/A pass would not open staging.*no criterion that shows success/);
  expect((await org.gate("v2")).verdict).toBe("inconclusive");

  const crashing = ({ version }) => (version === "v1" ? { outcome: "error" } : RIGHT);
  await experiment(crashing);
  expect((await org.gate("v2")).reasons).toMatchObject([
    { verdict: "inconclusive", message: expect.stringContaining("The baseline crashed or timed out in 10 runs") },
  ]);
  await experiment(crashing, { release_gate: { ...SUPERIOR, count_baseline_crashes: true }, trials: 2 });
  expect((await org.promote("v2")).verdict).toBe("pass");
});

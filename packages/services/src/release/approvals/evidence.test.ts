import { expect, test } from "vitest";
import { eraseExecutions } from "#evidence/erasure/erase-executions";
import { pauseEvaluator } from "#governance/settings/change-evaluator";
import { getPrivacy, updatePrivacy } from "#governance/settings/privacy-settings";
import { requestBackfill } from "#pipeline/backfills/request-backfill";
import { saveCases } from "#quality/datasets/save-cases";
import { evaluateByHand } from "#quality/evaluators/evaluate-by-hand";
import { cancelExperiment } from "#release/experiments/register-experiment";
import { submitRuns } from "#release/experiments/submit-runs";
import { stopRollout } from "#release/rollouts/stop-rollout";
import { cases, EXACT, improving, RIGHT, register, runAll, SUPERIOR, saveDataset, WRONG } from "#testing/experiments";
import { evaluator, GOVERNED, runs } from "#testing/fixtures";
import { BAD, codesOf, pairs, readyToRollOut, SHADOW } from "#testing/rollouts";
import { useTestInstall } from "#testing/test-install";
import { withoutGuards } from "#testing/without-guards";
import { listChangeRequests } from "./read-requests.ts";
import { approveChangeRequest, rejectChangeRequest } from "./settle-request.ts";

const { newOrg, services } = await useTestInstall();
const reason = "Seen";

async function withFourEyes(org) {
  const second = await org.member("admin");
  await org.apply({ organization: { four_eyes: true } });
  const waiting = async () => (await listChangeRequests(org.admin, { status: "pending" })).data;
  const latest = async () => ({ id: (await waiting())[0].id, reason });
  return {
    waiting,
    approve: async (by = second) => approveChangeRequest(by, await latest()),
    reject: async () => rejectChangeRequest(second, await latest()),
  };
}

test("masking and a shorter retention wait for a second admin, and a longer one does not", async () => {
  const org = await newOrg();
  const { waiting, approve } = await withFourEyes(org);
  const before = await getPrivacy(org.admin, {});
  await updatePrivacy(org.admin, { masking: { kinds: [], keep_secrets: true } });
  await org.apply({ organization: { retention_days: 7, masking: { fields: ["output"] } } });
  expect(await getPrivacy(org.admin, {})).toEqual(before);
  await expect(approve(org.admin)).rejects.toMatchObject({ code: "second_person_needed" });
  await expect(approve(await org.member("editor"))).rejects.toMatchObject({ code: "forbidden" });

  await approve();
  await approve();
  expect(await getPrivacy(org.admin, {})).toMatchObject({ retention_days: 7, masking: { fields: ["output"] } });
  expect((await updatePrivacy(org.admin, { retention_days: 30 })).changes).toHaveLength(1);
  expect(await waiting()).toEqual([]);
});

test("a replaced evaluator version can't be asked for the score that the current one lacks", async () => {
  const org = await newOrg();
  await org.apply(GOVERNED);
  await org.apply({ evaluators: [evaluator({ max_prompt_chars: 1000 })] });
  await withFourEyes(org);
  const long = runs(1, "v1", `score:5 ${"loop ".repeat(400)}`);
  await org.judged([...runs(10, "v1"), ...long]);
  const old = { evaluator: "quality", evaluator_version: 1 };
  const refused = { code: "version_replaced" };
  await expect(requestBackfill(org.admin, old)).rejects.toMatchObject(refused);
  await expect(evaluateByHand(org.admin, { ...old, execution_ids: [long[0].id] })).rejects.toMatchObject(refused);
  expect((await org.waitForGate("v1")).codes).toEqual(["unjudged"]);
});

async function gatedOrg() {
  const org = await newOrg();
  await org.apply({
    evaluators: [EXACT, evaluator()],
    environments: [{ name: "staging", require_release_gate: true }],
  });
  await saveDataset(org, [...cases(10), ...cases(2, "regression")]);
  const start = (candidate) => register(org, { release_gate: SUPERIOR, candidate });
  return {
    org,
    ...(await withFourEyes(org)),
    start,
    pass: async (candidate) => runAll(org, (await start(candidate)).id, improving),
    async eraseCase(case_id) {
      const { id } = await services.db.dataset.findFirstOrThrow({ where: { org_id: org.orgId } });
      await withoutGuards(services.db, () =>
        services.db.datasetCase.updateMany({ where: { dataset_id: id, case_id }, data: { erased_at: new Date() } }),
      );
    },
  };
}

test("an experiment opens the gate only on cases, gaps and criteria that two people stand behind", async () => {
  const { org, waiting, approve, reject, pass, eraseCase } = await gatedOrg();
  const refusal = async (version) => (await org.gate(version)).reasons.map(({ message }) => message).join();
  await pass("v2");
  expect(await refusal("v2")).toMatch(/passed, but its plan waits/);
  await reject();
  expect(await refusal("v2")).toMatch(/was not approved/);
  await pass("v2");
  await approve();
  expect(await refusal("v2")).toBe("");
  await pass("v3");
  expect([await refusal("v3"), await waiting()]).toEqual(["", []]);

  await eraseCase("regression-0");
  await pass("v4");
  expect(await refusal("v4")).toMatch(/waits/);
  expect(await waiting()).toMatchObject([
    { before: { plan: { erased_cases: 0 } }, after: { plan: { erased_cases: 1 } } },
  ]);
  await approve();
  await saveCases(org.admin, { name: "questions", cases: cases(12) });
  await pass("v5");
  expect(await refusal("v5")).toMatch(/waits/);

  const { name, settings } = await services.db.provider.findFirstOrThrow({ where: { org_id: org.orgId } });
  const repointed = { name, ...settings, base_url: `${settings.base_url}/other`, api_key: "made-up" };
  expect((await org.apply({ providers: [repointed] })).pending).toMatchObject([{ kind: "provider" }]);
});

test("an experiment that an erasure strands can be cancelled, unless it has found a failure", async () => {
  const { org, waiting, start, eraseCase } = await gatedOrg();
  const [good, bad] = [await start("v2"), await start("v3")];
  const run = { ...RIGHT, case_id: "holdout-0" };
  await submitRuns(org.admin, { id: good.id, runs: [{ ...run, version: "v2" }] });
  await submitRuns(org.admin, { id: bad.id, runs: [{ ...run, version: "v3", tool_calls: [{ name: "delete" }] }] });
  await org.work();
  const cancel = ({ id }) => cancelExperiment(org.admin, { id, reason });
  await expect(cancel(good)).rejects.toMatchObject({ code: "experiment_started" });
  await eraseCase("regression-0");
  await expect(cancel(bad)).rejects.toMatchObject({ code: "experiment_started" });
  expect((await cancel(good)).status).toBe("cancelled");
  expect(await waiting()).toMatchObject([{ after: { id: bad.id } }]);
});

test("a run that is erased before it is graded holds its experiment, and its rollout", async () => {
  const { org, start, approve } = await gatedOrg();
  const { id } = await start("v2");
  await approve();
  await submitRuns(org.admin, { id, runs: [{ ...WRONG, version: "v2", case_id: "holdout-0" }] });
  await eraseExecutions(org.admin, { filter: { version: "v2" }, reason });
  await runAll(org, id, improving);
  expect((await org.gate("v2")).reasons).toMatchObject([{ message: expect.stringContaining("complete_evidence") }]);

  const other = await readyToRollOut(newOrg);
  const rollout = await other.start({ steps: [SHADOW] });
  const bad = pairs(5, BAD);
  await other.org.send([...pairs(50), ...bad]);
  await eraseExecutions(other.org.admin, { filter: { ids: bad.map((run) => run.id) }, reason });
  await other.org.sweep();
  expect(codesOf(await rollout.get())).toContain("unjudged");
});

test("a required rollout is held until its plan is approved, and so is a second try", async () => {
  const { org, start } = await readyToRollOut(newOrg);
  const { waiting, approve } = await withFourEyes(org);
  const first = await start({ steps: [SHADOW] });
  await approve();
  await stopRollout(org.admin, { id: first.id });
  const second = await start({ steps: [SHADOW] });
  await org.judged(pairs(50));
  expect(codesOf(await second.get())).toEqual(["unapproved"]);
  await expect(second.advance()).rejects.toMatchObject({ code: "rollout_held" });
  await approve();
  expect((await second.advance()).status).toBe("completed");

  await org.apply({ evaluators: [evaluator()] });
  await pauseEvaluator(org.admin, { name: "quality" });
  expect((await waiting()).map(({ kind, change }) => `${kind} ${change}`)).toEqual(
    expect.arrayContaining(["evaluator paused", "sampling created"]),
  );
});

import { expect, test } from "vitest";
import { eraseExecutions } from "#evidence/erasure/erase-executions";
import { applyGovernance } from "#governance/files/apply-governance";
import { pauseEvaluator, resumeEvaluator } from "#governance/settings/change-evaluator";
import { updatePrivacy } from "#governance/settings/privacy-settings";
import { getOverview } from "#operate/overview/get-overview";
import { requestBackfill } from "#pipeline/backfills/request-backfill";
import { getEvaluation } from "#pipeline/evaluations/get-evaluation";
import { retryEvaluations } from "#pipeline/evaluations/settle-unjudged";
import { getSweep } from "#pipeline/sweeps/request-sweep";
import { getExperiment } from "#release/experiments/read-experiments";
import { cases, register, runAll, saveDataset } from "#testing/experiments";
import { evaluator, runs } from "#testing/fixtures";
import { claim, codeEvaluator, SCORED_BY_CODE, scoreClaimed } from "#testing/scorers";
import { useTestInstall } from "#testing/test-install";
import { expectBundleToAgree } from "#testing/verify-promotion";
import { getScorer } from "./get-scorer.ts";
import { storeResult } from "./store-result.ts";

const { newOrg } = await useTestInstall();
const GOOD = { scores: { good: true } };
const LEASE_MS = 301_000;

async function setUp(sent = runs(12, "v1"), file = SCORED_BY_CODE) {
  const org = await newOrg();
  await org.apply(file);
  await org.send(sent);
  const sweepId = await org.sweep();
  return { ...org, sweepId, scorer: await org.key(["score"]) };
}

test("the gate waits for the scorer and says so, nothing else waits, and its scores open or shut the gate", async () => {
  const rules = {
    name: "rules",
    kind: "rule",
    task: "t",
    rules: [{ name: "a", type: "no_loops" }],
    sampling: { rate: 1 },
  };
  const file = { ...SCORED_BY_CODE, evaluators: [codeEvaluator({ revision: 2 }), rules] };
  const org = await setUp([...runs(12, "v1"), ...runs(1, "v2", "bad")], file);
  expect(await getSweep(org.admin, { id: org.sweepId })).toMatchObject({ status: "done", awaiting_scorers: 13 });
  expect((await getOverview(org.admin, {})).backlog).toMatchObject({
    evaluations: 0,
    awaiting_scorers: 13,
    oldest_at: null,
  });
  const waiting = async () => (await org.waitForGate("v1")).reasons.find(({ code }) => code === "evaluation_pending");
  expect(await waiting()).toMatchObject({
    message: '"mine" still has 12 executions for your scorer (revision "2"), which has never asked for work.',
    remedy: expect.stringContaining("Start your scorer"),
  });

  await expect(claim(org.scorer, { revision: "1" })).rejects.toMatchObject({ code: "revision_mismatch" });
  expect(await scoreClaimed(org.scorer, { limit: 2 })).toBe(2);
  expect((await waiting()).message).toMatch(/10 executions .* last asked for work at 2/);
  expect((await getScorer(org.admin, { name: "mine" })).versions).toMatchObject([
    { revision: "2", queued: 11, leased: 0, last_claimed_by: { type: "api_key" } },
  ]);
  await scoreClaimed(org.scorer);
  expect((await org.gate("v1")).codes).toEqual([]);
  expect((await org.gate("v2")).codes).toContain("blocking_alert");
  await expectBundleToAgree(org, "v1");
});

test("a result is whole and on its scale, follows a claim, and is stored once with its sender", async () => {
  const org = await setUp(runs(2, "v1"), { evaluators: [codeEvaluator(), evaluator()] });
  const [{ id }, { id: other }] = await org.evaluations({ evaluator: "mine" });
  const answer = (result, to = id) => storeResult(org.scorer, { id: to, ...result });
  await expect(answer(GOOD)).rejects.toMatchObject({ code: "not_claimed" });
  await expect(answer(GOOD, (await org.evaluations({ evaluator: "quality" }))[0].id)).rejects.toMatchObject({
    code: "not_code",
  });
  await expect(claim(org.scorer, { name: "quality" })).rejects.toMatchObject({ code: "not_code" });
  await claim(org.scorer);
  for (const [result, field] of [
    [{ scores: { good: 7 } }, "scores.good"],
    [{ scores: { good: null } }, "scores.good"],
    [{ scores: {} }, "scores.good"],
    [{ scores: { good: true, god: true } }, "scores.god"],
    [{ ...GOOD, error: "Both" }, "error"],
    [{}, "scores"],
  ])
    await expect(answer(result)).rejects.toMatchObject({ kind: "invalid", details: [{ field }] });

  const results = [true, false].map((good) => ({ scores: { good }, rationale: "Why\0" }));
  const raced = await Promise.allSettled(results.map((one) => answer(one)));
  expect(raced.map(({ reason }) => reason?.code).sort()).toEqual(["result_conflict", undefined]);
  const first = results[raced.findIndex(({ status }) => status === "fulfilled")];
  expect(await answer(first)).toEqual({ id, status: "scored" });
  await expect(answer({ error: "Late" })).rejects.toMatchObject({ code: "result_conflict" });
  expect(await getEvaluation(org.admin, { id })).toMatchObject({
    ...first,
    scorer: { revision: "2", answered_by: { id: org.scorer.actor.id } },
  });
  expect(await org.services.db.scorerAnswer.count({ where: { evaluation_id: id } })).toBe(1);

  for (const _ of [1, 2]) expect((await answer({ error: "It threw" }, other)).status).toBe("error");
  expect(await getEvaluation(org.admin, { id: other })).toMatchObject({
    scores: null,
    error: { code: "scorer_failed" },
  });
  await retryEvaluations(org.admin, { ids: [other] });
  expect(await scoreClaimed(org.scorer)).toBe(1);
});

test("claims never overlap, and a run that kills its scorer ends as an error without its neighbours", async () => {
  const org = await setUp([...runs(1, "v1", "poison"), ...runs(5, "v1")]);
  const claims = await Promise.all([1, 2, 3, 4].map(() => claim(org.scorer, { limit: 2 })));
  expect(new Set(claims.flatMap(({ data }) => data.map((one) => one.evaluation_id))).size).toBe(6);
  expect(claims.flatMap(({ data }) => data)).toHaveLength(6);
  expect(await claim(org.scorer)).toMatchObject({ data: [], unanswered: 6 });

  for (let round = 0; round < 12; round++) {
    const { data } = await claim(org.scorer);
    if (data.length === 0 || data.some(({ execution }) => execution.output === "poison")) org.advanceClock(LEASE_MS);
    else for (const { evaluation_id: id } of data) await storeResult(org.scorer, { id, ...GOOD });
  }
  const ends = (await org.evaluations()).map(({ status, error }) => error?.code ?? status);
  expect(ends.sort()).toEqual([...Array(5).fill("scored"), "scorer_silent"]);
});

test("a claim honours scopes, agents, masking, erasure and pausing, and is bounded in bytes", async () => {
  const long = "word ".repeat(2 ** 21);
  const sent = [...runs(1, "v1", "ana@example.com"), ...runs(1, "v1", "x", { id: "gone" })];
  const org = await setUp([...sent, ...runs(2, "v1", long, { agent: "billing" })]);
  const others = await org.key(["ingest", "read", "gate", "promote", "configure"]);
  await expect(claim(others)).rejects.toMatchObject({ code: "forbidden" });
  const billing = await claim(await org.key(["score"], ["billing"]));
  expect(billing.data).toHaveLength(1);

  const limited = await org.key(["score"], ["support"]);
  const foreign = { id: billing.data[0].evaluation_id, ...GOOD };
  await expect(storeResult(limited, foreign)).rejects.toMatchObject({ code: "not_found" });
  await pauseEvaluator(org.admin, { name: "mine" });
  expect(await claim(limited)).toMatchObject({ data: [], paused: true });
  await resumeEvaluator(org.admin, { name: "mine" });
  await updatePrivacy(org.admin, { masking: { kinds: ["email"] } });
  await eraseExecutions(org.admin, { filter: { ids: ["gone"] }, reason: "Asked" });
  const { data } = await claim(limited);
  expect(data).toHaveLength(1);
  expect(JSON.stringify(data)).not.toContain("ana@");
  expect(await org.evaluations({ execution_id: "gone" })).toMatchObject([{ error: { code: "content_erased" } }]);

  const id = data[0].evaluation_id;
  await eraseExecutions(org.admin, { filter: { ids: [sent[0].id] }, reason: "Asked" });
  await storeResult(limited, { id, ...GOOD, rationale: "It quotes the run" });
  expect(await getEvaluation(org.admin, { id })).toMatchObject({ ...GOOD, rationale: null });
});

test("a replaced revision's work passes to the current one, there and back, and no bad run is lost", async () => {
  const org = await setUp([...runs(12, "v1"), ...runs(12, "v2"), ...runs(1, "v2", "bad")]);
  const [held] = (await claim(org.scorer, { limit: 1 })).data;
  const revise = (revision) => org.apply({ evaluators: [codeEvaluator({ revision })] });
  await revise("3");
  await org.waitForGate("v1");
  await expect(claim(org.scorer)).rejects.toMatchObject({ code: "revision_mismatch" });
  await expect(storeResult(org.scorer, { id: held.evaluation_id, ...GOOD })).rejects.toMatchObject({
    kind: "conflict",
  });
  await expect(requestBackfill(org.admin, { evaluator: "mine", evaluator_version: 1 })).rejects.toMatchObject({
    code: "version_replaced",
  });
  expect((await org.gate("v2")).codes).toContain("evaluation_pending");

  await revise("2");
  expect(await scoreClaimed(org.scorer)).toBe(25);
  await revise("3");
  await org.waitForGate("v1");
  await scoreClaimed(org.scorer, { revision: "3" });
  expect((await org.waitForGate("v1")).codes).toEqual([]);
  expect((await org.waitForGate("v2")).codes).toContain("blocking_alert");
  await expectBundleToAgree(org, "v1");
});

test("a draft and a version that an experiment froze are claimed by number, and the holdout takes its scope", async () => {
  const org = await setUp(runs(2, "v1"), { evaluators: [codeEvaluator({ reads: ["expected_outcome"] })] });
  await scoreClaimed(org.scorer);
  await saveDataset(org, [...cases(1, "regression"), ...cases(1, "holdout")]);
  const { id, evaluators } = await register(org, { evaluators: ["mine"], splits: ["regression", "holdout"] });
  expect(evaluators).toMatchObject([{ version: 1, revision: "2" }]);
  await org.apply({ evaluators: [codeEvaluator({ revision: "3" })] });
  await runAll(org, id, () => ({ output: "right" }));
  expect(await scoreClaimed(org.scorer, { revision: "3" })).toBe(0);
  expect(await scoreClaimed(org.scorer, { evaluator_version: 1 })).toBe(2);
  expect(await claim(org.scorer, { evaluator_version: 1 })).toMatchObject({ unanswered: 0, withheld: 2 });
  expect(await scoreClaimed(await org.key(["score", "holdout"]), { evaluator_version: 1, experiment_id: id })).toBe(2);
  expect((await getExperiment(org.admin, { id })).status).toBe("done");

  await applyGovernance(org.admin, { evaluators: [codeEvaluator({ revision: "4" })] });
  await requestBackfill(org.admin, { evaluator: "mine", evaluator_version: 3 });
  await org.work();
  await expect(claim(org.scorer, { revision: "4" })).rejects.toThrow(/version 3 with evaluator_version/);
  expect(await scoreClaimed(org.scorer, { revision: "4", evaluator_version: 3 })).toBe(2);
});

test("a claim holds the conversation or the step, and a run that hides its steps is an error", async () => {
  const steps = codeEvaluator({ name: "steps", unit: "step", steps: { name: "search" } });
  const turn = (output, more) => runs(1, "v1", output, { conversation_id: "talk", input: "Well?", ...more });
  const tool_calls = ["search", "refund"].map((name) => ({ name, result: `By ${name}` }));
  const sent = [...turn("First", { tool_calls }), ...turn("Second", { conversation_ended: true })];
  const org = await setUp(sent, { evaluators: [codeEvaluator({ unit: "conversation" }), steps] });
  const [talk, ...others] = (await claim(org.scorer)).data;
  expect([others, JSON.stringify(talk.execution.messages)]).toEqual([[], expect.stringMatching(/First.*Second/)]);
  expect((await storeResult(org.scorer, { id: talk.evaluation_id, ...GOOD })).status).toBe("scored");
  expect((await claim(org.scorer, { name: "steps" })).data).toMatchObject([{ execution: { output: "By search" } }]);
  expect(await org.evaluations({ status: "error" })).toMatchObject([{ error: { code: "steps_unknown" } }]);
});

test("its scores are a judge's: an environment can ask for calibration, and a bound says that it is unchecked", async () => {
  const policies = [{ ...SCORED_BY_CODE.policies[0], risk: { at_most: 0.5, basis: "judged" } }];
  const org = await setUp(runs(20, "v1"), { ...SCORED_BY_CODE, policies });
  await scoreClaimed(org.scorer);
  expect(await org.gate("v1")).toMatchObject({ codes: [], risks: [{ message: expect.stringContaining("unchecked") }] });
  await org.apply({ environments: [{ name: "staging", require_calibrated_judges: true }] });
  expect((await org.gate("v1")).codes).toContain("judge_not_calibrated");
});

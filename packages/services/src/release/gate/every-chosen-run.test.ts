import { sampleValue } from "@crivo/core/sampling/decide-sampling";
import { describe, expect, test } from "vitest";
import { eraseExecutions } from "#evidence/erasure/erase-executions";
import { expireContent } from "#evidence/erasure/expire-content";
import { pauseEvaluator, resumeEvaluator } from "#governance/settings/change-evaluator";
import { runSweep } from "#operate/jobs/run-sweep";
import { getOverview } from "#operate/overview/get-overview";
import { requestBackfill } from "#pipeline/backfills/request-backfill";
import { dismissEvaluations, retryEvaluations } from "#pipeline/evaluations/settle-unjudged";
import { explainSampling } from "#pipeline/executions/explain-sampling";
import { getSweep, requestSweep } from "#pipeline/sweeps/request-sweep";
import { resolveAlert } from "#quality/alerts/answer-alert";
import { evaluateByHand } from "#quality/evaluators/evaluate-by-hand";
import { listAlerts } from "#records/alerts/read-alerts";
import { answerByOutput, evaluator, HOUR_MS, policy, runs, verdict } from "#testing/fixtures";
import { useTestInstall } from "#testing/test-install";
import { expectBundleToAgree } from "#testing/verify-promotion";
import { getGateDecision } from "./read-history.ts";

const { newOrg } = await useTestInstall();

const EDITED = { prompt: "Edited: run {{ id }} answered {{ output }}" };
const TEN_POINTS = { measures: [{ name: "solved", type: "integer", min: 1, max: 10 }] };
const LONG = `score:1 ${"loop ".repeat(400)}`;

/** While `judge.down` holds a status, runs whose output has "flaky" get it. */
async function governed(sampling = { rate: 1 }, more = {}, rule = {}) {
  const judge = { down: undefined };
  const org = await newOrg({
    answer: (request) =>
      judge.down && request.prompt.includes("flaky") ? { status: judge.down } : answerByOutput(request),
    provider: { max_attempts: 1 },
  });
  const edit = (change) => org.apply({ evaluators: [evaluator({ sampling, ...more, ...change })] }).then(org.work);
  await org.apply({ evaluators: [evaluator({ sampling, ...more })], policies: [policy(rule)] });
  await org.work();
  return {
    ...org,
    edit,
    setDown: (status) => Object.assign(judge, { down: status }),
    /** Samples without judging. */
    sample: async () => runSweep(org.services, (await requestSweep(org.admin, {})).id),
    calls: () => org.judge.requests.length,
  };
}

const inHashOrder = (sent) => sent.map(({ id }) => id).sort((a, b) => sampleValue("", a) - sampleValue("", b));
const idsOf = (rows) => rows.map(({ execution_id }) => execution_id).sort();

describe("no pass while a chosen run is unaccounted for", () => {
  test.each([
    ["met an outage", "status:503"],
    ["were refused", "status:400"],
    ["are too long to judge", LONG],
  ])("2 runs in 102 %s", async (_, output) => {
    const org = await governed({ rate: 1 }, { max_prompt_chars: 1000 });
    await org.judged([...runs(100, "v1"), ...runs(2, "v1", output)]);
    expect((await org.waitForGate("v1")).codes).toEqual(["unjudged"]);
    await expectBundleToAgree(org, "v1");
  });

  test("a tolerance never covers an error that will be retried, and a pass says what it left out", async () => {
    const org = await governed();
    await org.apply({ environments: [{ name: "staging", max_unjudged_share: "50%" }] });
    await org.judged([...runs(10, "v1"), ...runs(1, "v1", "status:503"), ...runs(2, "v1", "status:400")]);
    expect((await org.gate("v1")).codes).toEqual(["unjudged"]);

    const outage = (await org.evaluations()).filter(({ error }) => error?.retried_by_sweeps);
    await dismissEvaluations(org.admin, { ids: outage.map(({ id }) => id), reason: "A load test" });
    const waivers = [
      { code: "tolerated", evaluator: "quality", executions: 2 },
      { code: "dismissed", evaluator: "quality", executions: 1 },
    ];
    const answer = await org.gate("v1");
    expect(answer).toMatchObject({ verdict: "pass", waivers });
    expect(await getGateDecision(org.admin, { id: answer.decision_id })).toMatchObject({ waivers });
    await expectBundleToAgree(org, "v1");
  });

  test("failures that were too long outlive the edit that truncates them, and a retry reaches the new version", async () => {
    const org = await governed({ rate: 1, always: ["failure"] }, { max_prompt_chars: 1000 });
    await org.judged([...runs(12, "v1"), ...runs(5, "v1", LONG, { outcome: "failure" })]);
    await org.edit({ truncate: true });
    await org.judged(runs(12, "v1"));
    expect((await org.gate("v1")).codes).toEqual(["unjudged"]);
    expect(await getOverview(org.admin, {})).toMatchObject({ unjudged: 5 });

    expect(await retryEvaluations(org.admin, { filter: { unjudged: true } })).toEqual({ retried: 5 });
    expect((await org.gate("v1")).codes).toEqual(["evaluation_pending"]);
    await org.work();
    expect((await org.gate("v1")).codes).toEqual(["blocking_alert"]);
    expect(await org.evaluations({ entry_path: "retry", evaluator_version: 2, status: "scored" })).toHaveLength(5);
    expect(await getOverview(org.admin, {})).toMatchObject({ unjudged: 0 });
    await expectBundleToAgree(org, "v1");
  });

  test("sweeps retry a replaced version's outage under the current version", async () => {
    const org = await governed();
    org.setDown(503);
    await org.judged(runs(1, "v1", "flaky score:1"));
    await org.edit(EDITED);
    await org.judged(runs(10, "v1"));
    expect((await org.gate("v1")).codes).toEqual(["unjudged"]);
    expect(await getOverview(org.admin, {})).toMatchObject({ unjudged: 1 });
    org.setDown(undefined);
    await org.sweep();
    expect((await org.gate("v1")).codes).toEqual(["blocking_alert"]);
    expect(await org.evaluations({ action: "block" })).toMatchObject([{ evaluator_version: 2, entry_path: "retry" }]);
  });

  test("a bad run that is at the judge while the prompt is edited holds the gate, and then blocks", async () => {
    const org = await governed();
    await org.send(runs(1, "v1", "score:1"));
    await org.sample();
    await org.apply({ evaluators: [evaluator(EDITED)] });
    await runSweep(org.services, (await requestSweep(org.admin, {})).id);
    expect((await org.gate("v1")).codes).toEqual(["insufficient_evidence", "evaluation_pending"]);
    await org.judged(runs(10, "v1"));
    expect((await org.gate("v1")).codes).toEqual(["blocking_alert"]);
    await expectBundleToAgree(org, "v1");
  });

  test("a stricter policy tests a replaced version's scores, but not those that the current one has redone", async () => {
    const org = await newOrg({ answer: ({ prompt }) => verdict(prompt.includes("Edited") ? 5 : 1) });
    await org.apply({ evaluators: [evaluator()] });
    await org.judged([...runs(1, "v1"), ...runs(10, "v2")]);
    await org.apply({ evaluators: [evaluator(EDITED)] });
    await requestBackfill(org.admin, { evaluator: "quality", agent: "support", version: "v2" }).then(org.work);
    await org.judged(runs(10, "v1"));
    await org.apply({ policies: [policy()] }).then(org.work);
    expect([(await org.gate("v1")).codes, (await org.gate("v2")).codes]).toEqual([["blocking_alert"], []]);
  });

  test("a score on another scale accounts for nothing, so its run is judged again", async () => {
    const org = await governed();
    await org.judged(runs(1, "v1", "score:3"));
    await org.apply({ evaluators: [evaluator(TEN_POINTS)], policies: [policy({ threshold: 4 })] });
    await org.apply({ environments: [{ name: "staging", max_unjudged_share: 1 }] });
    await org.judged(runs(10, "v1"));
    expect((await org.gate("v1")).reasons).toMatchObject([
      { code: "unjudged", message: expect.stringMatching(/scale.* 1 execution/) },
    ]);
    await expectBundleToAgree(org, "v1", "production");
    expect((await org.waitForGate("v1")).codes).toEqual(["blocking_alert"]);
  });

  test("a bad stretch fires a window though an edit cuts it in two", async () => {
    const org = await governed({ rate: 1 }, {}, { over: { evaluations: 10, share: "50%" } });
    await org.judged([...runs(10, "v1"), ...runs(4, "v1", "score:1")]);
    await org.edit(EDITED);
    await org.judged([...runs(4, "v1", "score:1"), ...runs(10, "v1")]);
    expect((await listAlerts(org.admin, {})).data).toMatchObject([{ action: "block", breaches: 8 }]);
  });

  test("the resolved flags of a replaced judge don't fire its successor's window", async () => {
    const org = await governed({ rate: 1 }, {}, { over: { evaluations: 10, share: "20%" } });
    await org.judged(runs(10, "v1", "score:1"));
    await resolveAlert(org.admin, { id: (await listAlerts(org.admin, {})).data[0].id, reason: "A bad prompt" });
    await org.edit(EDITED);
    await org.judged([...runs(1, "v1", "score:1"), ...runs(10, "v1")]);
    expect((await org.gate("v1")).codes).toEqual([]);
  });

  test.each([
    [
      "was paused",
      (org) => pauseEvaluator(org.admin, { name: "quality" }),
      (org) => resumeEvaluator(org.admin, { name: "quality" }),
    ],
    ["had no sampling", (org) => org.edit({ sampling: undefined }), (org) => org.edit({})],
  ])("failing runs that came while the evaluator %s are owed", async (_, stop, start) => {
    const org = await governed({ rate: 1, always: ["failure"] });
    await org.judged(runs(12, "v1"));
    await stop(org);
    await org.judged([...runs(20, "v1", "score:1", { outcome: "failure" }), ...runs(5, "v2")]);
    org.advanceClock(30 * HOUR_MS);
    await start(org);
    await org.sweep();
    expect((await org.gate("v1")).reasons).toMatchObject([
      { code: "unjudged", message: expect.stringContaining("never sampled 20 executions") },
    ]);
    await expectBundleToAgree(org, "v1", "production");
    expect((await org.waitForGate("v1")).codes).toEqual(["blocking_alert"]);
    expect(org.calls()).toBe(32);
    await expectBundleToAgree(org, "v1");
  });

  test("a run that entered by a signal holds the gate while it is queued or has failed, even if it was picked first", async () => {
    const org = await governed({ rate: 0.5, signals: ["tool_error"] });
    await org.judged(runs(50, "v1"));
    const flagged = runs(20, "v1", "flaky score:1", { tool_calls: [{ name: "refund", error: "down" }] });
    const [first, picked] = flagged.filter(({ id }) => sampleValue("", id) >= 0.5);
    await org.send([first, picked]);
    await evaluateByHand(org.admin, { evaluator: "quality", execution_ids: [picked.id] });
    await org.sample();
    expect((await org.gate("v1")).reasons).toMatchObject([
      { message: expect.stringContaining("2 executions to judge") },
    ]);
    org.setDown(400);
    await org.work();
    await org.apply({ environments: [{ name: "staging", max_unjudged_share: 1 }] });
    expect((await org.gate("v1")).codes).toEqual(["unjudged"]);
    await expectBundleToAgree(org, "v1");
  });
});

describe("a sweep for a gate judges what it lacks, and no more", () => {
  test("a thin sample grows in hash order until it has the scores", async () => {
    const org = await governed({ rate: 0.05 });
    const sent = runs(41, "v1");
    await org.judged([...sent, ...runs(30, "v2")]);
    const [own, others] = [await org.evaluations({ version: "v1" }), await org.evaluations({ version: "v2" })];

    const { id } = await requestSweep(await org.key(["gate"]), { agent: "support", version: "v1", to: "staging" });
    await org.work();
    expect(await getSweep(org.admin, { id })).toMatchObject({ status: "done", topped_up: 10 - own.length });
    const first = inHashOrder(sent).slice(0, 10);
    expect(idsOf(await org.evaluations({ version: "v1", entry_path: "sampled" }))).toEqual(first.toSorted());
    expect((await explainSampling(org.admin, { id: first[9] })).evaluators).toMatchObject([{ decision: "sampled" }]);
    expect((await org.waitForGate("v1")).verdict).toBe("pass");
    expect(org.calls()).toBe(10 + others.length);
    await expectBundleToAgree(org, "v1");
  });

  test("after an edit it redoes only the scores that it needs, and the runs that have none", async () => {
    const org = await governed({ rate: 1, always: ["failure"] });
    org.setDown(401);
    const [sent, failed] = [runs(60, "v1"), runs(3, "v1", "flaky", { outcome: "failure" })];
    await org.judged([...sent, ...failed]);
    await org.edit(EDITED);
    org.setDown(undefined);
    expect((await org.waitForGate("v1")).verdict).toBe("pass");
    const wanted = new Set([...inHashOrder([...sent, ...failed]).slice(0, 10), ...failed.map(({ id }) => id)]);
    expect(idsOf(await org.evaluations({ evaluator_version: 2 }))).toEqual([...wanted].sort());
    await expectBundleToAgree(org, "v1");

    await requestBackfill(org.admin, { evaluator: "quality" }).then(org.work);
    expect(await org.evaluations({ evaluator_version: 2, entry_path: "always" })).toHaveLength(3);
    await expectBundleToAgree(org, "v1", "production");
  });

  test("edited rules, which cost nothing, are applied to the whole sample again", async () => {
    const org = await newOrg();
    const guard = (tools) => ({
      evaluators: [
        {
          name: "guard",
          kind: "rule",
          task: "No deletes",
          rules: [{ name: "safe", type: "forbidden_tools", tools }],
          sampling: { rate: 1 },
        },
      ],
      policies: [policy({ evaluator: "guard", measure: "safe", when: "equals", threshold: false })],
    });
    await org.apply(guard(["drop_table"]));
    const sent = runs(40, "v1", "Done", { tool_calls: [] });
    sent.find(({ id }) => id === inHashOrder(sent).at(-1)).tool_calls = [{ name: "delete_account", result: "ok" }];
    await org.judged(sent);
    await org.apply(guard(["drop_table", "delete_account"]));
    await org.judged(runs(10, "v1", "Done", { tool_calls: [] }));

    // New runs give the edited rules enough scores, so only the backfill stands between the old ones and a pass.
    const { db } = org.services;
    const { id: failed } = await requestSweep(org.admin, { agent: "support", version: "v1", to: "staging" });
    await db.$executeRaw`ALTER TABLE backfilled_batches ADD CONSTRAINT broken CHECK (false) NOT VALID`;
    await runSweep(org.services, failed);
    await db.$executeRaw`ALTER TABLE backfilled_batches DROP CONSTRAINT broken`;
    expect((await org.gate("v1", { sweep_id: failed })).codes).toEqual(["evaluation_pending"]);
    expect(await getSweep(org.admin, { id: failed })).toMatchObject({ status: "failed" });

    expect((await org.waitForGate("v1")).codes).toEqual(["blocking_alert"]);
    await expectBundleToAgree(org, "v1");
  });

  test("it fills a window, and keeps to the environments that count", async () => {
    const org = await governed({ rate: 0 }, {}, { over: { evaluations: 15, share: "10%" } });
    await org.apply({ environments: [{ name: "staging", evidence_from: ["development"] }] });
    await org.judged([...runs(20, "v1", "score:5", { environment: "development" }), ...runs(20, "v1", "score:1")]);
    expect((await org.waitForGate("v1")).verdict).toBe("pass");
    expect(org.calls()).toBe(15);
    await expectBundleToAgree(org, "v1");
  });

  test.each([503, 401])("a judge that answers %i does not use up the stored runs", async (status) => {
    const org = await governed({ rate: 0 });
    await org.judged(runs(40, "v1", "flaky"));
    org.setDown(status);
    for (const _ of [1, 2]) expect((await org.waitForGate("v1")).codes).toEqual(["insufficient_evidence", "unjudged"]);
    org.setDown(undefined);
    expect((await org.waitForGate("v1")).verdict).toBe("pass");
    expect(await org.evaluations()).toHaveLength(10);
  });

  test.each([
    ["was never judged", 0],
    ["has a score from before the edit", 1],
  ])("an erased run that %s is taken by its hash, and needs a person", async (_, rate) => {
    const org = await governed({ rate });
    const sent = runs(20, "v1");
    await org.judged(sent);
    await org.edit(EDITED);
    const order = inHashOrder(sent);
    await eraseExecutions(org.admin, { filter: { ids: [...order.slice(0, 3), order[13]] }, reason: "Asked to" });
    expect((await org.waitForGate("v1")).codes).toEqual(["unjudged"]);
    expect(await dismissEvaluations(org.admin, { filter: { unjudged: true }, reason: "Seen" })).toEqual({
      dismissed: 3,
    });
    expect((await org.gate("v1")).verdict).toBe("pass");
    await expectBundleToAgree(org, "v1");
  });

  test("runs that expired, which goes by age alone, hold no good version", async () => {
    const org = await governed({ rate: 0.2 });
    await pauseEvaluator(org.admin, { name: "quality" });
    await org.judged(runs(40, "v1"));
    await org.apply({ organization: { retention_days: 1 } });
    const later = { ...org.services, now: () => new Date(Date.now() + 25 * HOUR_MS) };
    await expireContent(later, org.orgId, new AbortController().signal);
    await resumeEvaluator(org.admin, { name: "quality" });
    await org.edit({ ...EDITED, sampling: { rate: 0.2 } });
    await requestBackfill(org.admin, { evaluator: "quality" }).then(org.work);
    await org.judged(runs(12, "v1"));
    expect((await org.waitForGate("v1")).codes).toEqual([]);
    await expectBundleToAgree(org, "v1");
  });

  test("it asks no abstention again, and spends nothing on a version that is blocked", async () => {
    const measures = [{ name: "solved", type: "integer", min: 1, max: 5, may_abstain: true }];
    const org = await governed({ rate: 0, always: ["failure"] }, { measures });
    const failure = { outcome: "failure" };
    await org.judged([...runs(10, "v1", "score:5", failure), ...runs(1, "v1", "score:null", failure)]);
    await org.judged([...runs(20, "v2"), ...runs(1, "v2", "score:1", failure)]);
    expect((await org.waitForGate("v1")).codes).toEqual(["unjudged"]);
    expect((await org.waitForGate("v2")).verdict).toBe("fail");
    expect(org.calls()).toBe(12);
  });

  test.each([
    ["is too long for it", LONG.replace("score:1", "score:5"), { truncate: true }],
    ["will get a score on the old scale", "score:5", TEN_POINTS],
  ])("one round is enough though a run still waits for the replaced version, and %s", async (_, output, change) => {
    const org = await governed({ rate: 0, always: ["failure"] }, { max_prompt_chars: 1000 });
    await org.send([...runs(20, "v1"), ...runs(1, "v1", output, { outcome: "failure" })]);
    await org.sample();
    const sampling = { rate: 0, always: ["failure"] };
    await org.apply({ evaluators: [evaluator({ sampling, max_prompt_chars: 1000, ...change })] });
    const { id } = await requestSweep(org.admin, { agent: "support", version: "v1", to: "staging" });
    await runSweep(org.services, id);
    await org.work();
    expect(await getSweep(org.admin, { id })).toMatchObject({ status: "done" });
    expect((await org.gate("v1", { sweep_id: id })).codes).toEqual([]);
  });

  test("it needs the whole question", async () => {
    const org = await governed();
    await org.send(runs(1, "v1"));
    await expect(requestSweep(org.admin, { agent: "support", version: "v1" })).rejects.toThrow(/to: is needed/);
    await expect(requestSweep(org.admin, { agent: "support", version: "v1", to: "qa" })).rejects.toThrow(
      /no environment "qa"/,
    );
    expect((await org.waitForGate("v9")).codes).toEqual(["unknown_version"]);
  });
});

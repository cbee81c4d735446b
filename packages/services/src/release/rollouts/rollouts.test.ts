import { sampleValue } from "@crivo/core/sampling/decide-sampling";
import { expect, test } from "vitest";
import { exportGovernance } from "#governance/files/export-governance";
import { dismissEvaluations } from "#pipeline/evaluations/settle-unjudged";
import { getExecution } from "#pipeline/executions/read-executions";
import { recordHeartbeat } from "#pipeline/sweeps/heartbeat";
import { createWebhook } from "#platform/webhooks/change-webhooks";
import { writeMessage } from "#platform/webhooks/write-message";
import { resolveAlert } from "#quality/alerts/answer-alert";
import { getCaseDraft } from "#quality/mining/draft-case";
import { listIncidents } from "#quality/mining/list-incidents";
import { mineCase } from "#quality/mining/mine-case";
import { findUngoverned } from "#records/agents/find-ungoverned";
import { listAlerts } from "#records/alerts/read-alerts";
import { getGateDecision } from "#release/gate/read-history";
import { rollBack } from "#release/gate/roll-back";
import { clearHarm } from "#release/harms/clear-harm";
import { cases, saveDataset } from "#testing/experiments";
import { evaluator, verdict } from "#testing/fixtures";
import { BAD, CANARY, codesOf, conduct, GOOD, live, pairs, readyToRollOut, rule, SHADOW } from "#testing/rollouts";
import { useTestInstall } from "#testing/test-install";
import { advanceRollout } from "./advance-rollout.ts";
import { listRollouts } from "./read-rollouts.ts";
import { stopRollout } from "./stop-rollout.ts";

const { newOrg, services } = await useTestInstall();

const ready = (...args) => readyToRollOut(newOrg, ...args);

test("a candidate shadows, canaries and is promoted through the gate, each step on evidence of its own", async () => {
  const { org, start, published } = await ready();
  expect(await org.promote("v2")).toMatchObject({ verdict: "inconclusive", codes: ["rollout"], moved: false });

  const rollout = await start({ steps: [SHADOW, CANARY] });
  expect(await published()).toMatchObject({ stable_version: "v1", candidate_version: "v2", stage: "shadow", share: 0 });
  expect((await org.promote("v2")).reasons).toMatchObject([{ code: "rollout", rollout_id: rollout.id }]);
  await expect(rollout.advance()).rejects.toMatchObject({ code: "rollout_held" });

  await org.judged(pairs(50));
  expect(await rollout.get()).toMatchObject({ step: 1, can_advance: true });
  expect(await rollout.advance({ from_step: 1 })).toMatchObject({ step: 2, share: 0.2, can_advance: false });
  await expect(rollout.advance({ from_step: 1 })).rejects.toMatchObject({ code: "rollout_moved" });
  expect(await rollout.evidence()).toMatchObject({ interval: null, candidate: { scores: 0, mean: null } });

  await org.judged([...live(60, "v1"), ...live(50, "v2")]);
  expect(await findUngoverned(services.db, org.orgId, undefined)).toEqual([]);
  // What arrives after the latest sweep does not hold the gate, or live traffic always would.
  await org.send(live(1, "v2"));
  const results = await Promise.allSettled([rollout.advance(), rollout.advance()]);
  expect(results.map(({ status }) => status).sort()).toEqual(["fulfilled", "rejected"]);

  const done = await rollout.get();
  expect(done).toMatchObject({ status: "completed", share: 1 });
  expect(done.steps).toMatchObject([
    {
      status: "passed",
      evidence: [{ verdict: "cleared", alpha: expect.closeTo(0.0225, 6), candidate: { scores: 50 } }],
    },
    { status: "passed", evidence: [{ stable: { scores: 60, mean: 1 }, candidate: { scores: 50 } }] },
  ]);
  for (const id of [done.start_decision_id, done.promotion_decision_id]) {
    expect(await getGateDecision(org.admin, { id })).toMatchObject({ verdict: "pass", replayed_verdict: "pass" });
  }
  expect(await published()).toMatchObject({ stable_version: "v2", candidate_version: null });
  expect(await rollBack(org.admin, { agent: "support", to: "staging" })).toMatchObject({ version: "v1", moved: true });
  expect((await org.gate("v2")).codes).toContain("rollout");
});

test("clear harm stops even a manual rollout, tells the webhooks, and bars the version until cleared", async () => {
  const { org, ask, start, published } = await ready();
  await createWebhook(org.admin, { name: "ops", url: org.judge.url, events: ["rollout.stopped", "alert.opened"] });
  const rollout = await start({ steps: [CANARY] });
  await org.judged([...live(40, "v1"), ...live(40, "v2", BAD)]);

  const { stop, steps } = await rollout.get();
  expect(stop.cause).toBe("harm");
  expect(steps[0].evidence[0].interval.upper).toBeLessThan(-0.3);
  expect(await published()).toMatchObject({ stable_version: "v1", candidate_version: null, share: 0 });
  const deliveries = await services.db.webhookDelivery.findMany({ where: { org_id: org.orgId } });
  expect(deliveries.map(({ event }) => event).sort()).toEqual(["alert.opened", "rollout.stopped"]);
  for (const delivery of deliveries) expect(writeMessage("slack", delivery, "").text).toContain("the margin is -30");

  expect(await ask()).toMatchObject({
    verdict: "fail",
    reasons: [{ alert_id: stop.alert_id }, { code: "prior_harm" }],
    rollout: null,
  });
  await resolveAlert(org.admin, { id: stop.alert_id, reason: "A tool was down." });
  await clearHarm(org.admin, { id: (await ask()).reasons[0].harm_id, reason: "A tool was down." });
  expect(await org.gate("v2")).toMatchObject({ verdict: "fail", codes: ["rollout"] });
  expect((await ask()).rollout.status).toBe("running");
});

const FATAL = evaluator({ measures: [{ name: "solved", type: "integer", min: 1, max: 5, hard_failure: [1] }] });

test.each([
  ["hard_failure", "block", { ...GOOD, hard_failures: ["leak"] }, ""],
  ["hard_failure", "block", GOOD, "score:1"],
  ["blocking_alert", "alert", { tool_calls: [{ name: "delete" }] }, ""],
])("one run is enough to stop on %s, and one case of it covers the incident", async (cause, action, run, output) => {
  const { org, start } = await ready(output ? [conduct(), FATAL] : undefined);
  const rollout = await start(output ? { metrics: [{ evaluator: "quality", measure: "solved" }] } : {});
  await org.judged(live(1, "v1", run, output));
  expect((await rollout.get()).status).toBe("running");

  const [culprit] = live(1, "v2", run, output);
  await org.judged([culprit]);
  expect(await rollout.get()).toMatchObject({ status: "stopped", stop: { cause } });
  const { data } = await listAlerts(org.admin, { kind: "rollout" });
  expect(data).toMatchObject([{ rollout_id: rollout.id, version: "v2", action, execution_id: culprit.id }]);
  expect((await org.gate("v2")).codes).toEqual([
    "blocking_alert",
    ...(cause === "hard_failure" ? ["prior_harm"] : []),
    "rollout",
  ]);

  expect((await getCaseDraft(org.admin, { alert_id: data[0].id })).execution_id).toBe(culprit.id);
  for (const { id, version } of (await listAlerts(org.admin, {})).data)
    if (version === "v2") await resolveAlert(org.admin, { id, reason: "Fixed in v3." });
  const incidents = async () => (await listIncidents(org.admin, {})).data.map(({ has_case }) => has_case);
  expect(await incidents()).toEqual([false]);
  await saveDataset(org, cases(1, "dev"));
  await mineCase(org.admin, { dataset: "questions", execution_id: culprit.id, case: { user_goal: "Refund me" } });
  expect(await incidents()).toEqual([true]);
});

test("a reported hard failure stops it without waiting for a sweep", async () => {
  const { org, start, published } = await ready();
  await start({ steps: [CANARY] });
  await org.send(live(1, "v2", { hard_failures: ["leak"] }));
  await org.work();
  expect(await published()).toMatchObject({ candidate_version: null, share: 0 });
});

test("a canary counts eligible, randomly sampled runs, and a conversation once", async () => {
  const { org, start } = await ready([conduct({ sampling: { rate: 0.5, always: ["failure"] } })]);
  const rollout = await start({ steps: [CANARY], eligible_slices: ["faq"] });
  const faq = { ...GOOD, slices: ["faq", "pt"] };
  const failures = live(20, "v2", { ...faq, outcome: "failure" });
  await org.judged([
    ...failures,
    ...live(20, "v1", { ...faq, conversation_id: "one" }),
    ...live(20, "v1", { ...GOOD, slices: ["refund"] }),
    ...live(20, "v1", { ...faq, environment: "production" }),
    ...live(20, undefined, faq),
    ...live(20, "v2", { ...faq, shadow_of: "earlier" }),
  ]);
  const inSample = failures.filter(({ id }) => sampleValue("", id) < 0.5).length;
  expect(inSample).toBeGreaterThan(0);
  expect(inSample).toBeLessThan(20);
  expect(await rollout.evidence()).toMatchObject({ stable: { scores: 1 }, candidate: { scores: inSample } });
});

test("a bad run without a version binds the candidate too, if the candidate may have made it", async () => {
  const { org, start } = await ready();
  const rollout = await start({ steps: [CANARY] });
  await org.judged(live(1, undefined, { tool_calls: [{ name: "delete" }] }));
  expect(await rollout.get()).toMatchObject({ status: "stopped", stop: { cause: "blocking_alert" } });
  expect((await org.promote("v2")).codes).toContain("blocking_alert");
});

test("a run without a version goes to the holder only when the candidate can't have made it", async () => {
  const { org, start } = await ready();
  async function versionsOf(...kinds) {
    const sent = kinds.flatMap((more) => live(1, undefined, { ...GOOD, ...more }));
    await org.judged(sent);
    return Promise.all(sent.map(async ({ id }) => (await getExecution(org.admin, { id })).version));
  }
  const rollout = await start({ steps: [SHADOW, CANARY], eligible_slices: ["faq"] });
  expect(await versionsOf({}, { shadow_of: "live" })).toEqual(["v1", null]);

  await org.judged(pairs(50, { ...GOOD, slices: ["faq"] }, { ...GOOD, slices: ["faq"] }));
  await rollout.advance();
  expect(await versionsOf({}, { slices: ["faq", "pt"] }, { slices: ["refund"] })).toEqual([null, null, "v1"]);

  const stop = { cause: "manual", message: "Slow", alert_id: null };
  await services.db.$executeRaw`
    UPDATE rollouts SET status = 'stopped', stop = ${JSON.stringify(stop)}::jsonb, ended_at = now() - interval '16 minutes'
    WHERE id = ${rollout.id}::uuid`;
  expect(await versionsOf({})).toEqual(["v1"]);
  const { id } = await start({ steps: [CANARY] });
  await stopRollout(org.admin, { id, reason: "Slow" });
  expect(await versionsOf({})).toEqual([null]);
});

test("good runs without a version don't keep a good candidate from its promotion", async () => {
  const { org, start } = await ready();
  const rollout = await start({ steps: [CANARY] });
  await org.judged([...live(60, "v1"), ...live(50, "v2"), ...live(20, undefined)]);
  await org.send(live(5, undefined));
  expect(await rollout.advance()).toMatchObject({ status: "completed" });
});

test("a judge's outage holds the rollout, and later scores wait behind the missing one", async () => {
  const { org, start } = await ready([conduct(), evaluator()]);
  const rollout = await start({ steps: [CANARY], metrics: [{ evaluator: "quality", measure: "solved" }] });
  await org.judged(live(2, "v1"));
  await org.judged(live(1, "v2", GOOD, "status:503"));
  await org.judged(live(3, "v2"));
  expect(codesOf(await rollout.get())).toEqual(["judge_behind", "undecided"]);
  expect(await rollout.evidence()).toMatchObject({ stable: { scores: 2 }, candidate: { scores: 0 }, waiting: 4 });

  await dismissEvaluations(org.admin, { filter: { evaluator: "quality" }, reason: "Lost." });
  expect(await rollout.evidence()).toMatchObject({ candidate: { scores: 3 }, waiting: 0 });
});

test("abstentions, a stalled worker and a paused sample hold it, and a new evaluator version restarts it", async () => {
  const { org, start } = await ready();
  const rollout = await start({ steps: [SHADOW, CANARY] });
  await org.judged([...pairs(50), ...pairs(5, {})]);
  expect(codesOf(await rollout.get())).toEqual(["unjudged"]);
  await dismissEvaluations(org.admin, { filter: {}, reason: "No trajectory." });
  expect((await rollout.get()).can_advance).toBe(true);

  await services.db.$executeRaw`UPDATE heartbeats SET beat_at = now() - interval '1 hour'`;
  expect(codesOf(await rollout.get())).toEqual(["worker_stalled"]);
  await recordHeartbeat(services);
  await org.apply({ evaluators: [conduct({ sampling: { rate: 0 } })] });
  expect(codesOf(await rollout.get())).toEqual(["evaluator_unavailable"]);

  await org.apply({ evaluators: [conduct({ rules: [rule("solved", "quit"), rule("safe", "delete")] })] });
  expect(await rollout.evidence()).toMatchObject({ evaluator_version: 2, verdict: "undecided", history: [] });
});

test("a new answering model restarts the interval, and models that take turns restart it once", async () => {
  const answer = ({ prompt }) => ({ text: verdict(5), model: prompt.match(/by:(\w+)/)?.[1] ?? "a" });
  const { org, start } = await ready([conduct(), evaluator()], { answer });
  const rollout = await start({ steps: [CANARY], metrics: [{ evaluator: "quality", measure: "solved" }] });
  const answeredBy = (model) => org.judged(["v1", "v2"].flatMap((version) => live(2, version, GOOD, `by:${model}`)));
  await answeredBy("a");
  await answeredBy("a");
  expect(await rollout.evidence()).toMatchObject({ answering_models: ["a"], candidate: { scores: 4 } });
  await answeredBy("b");
  expect(await rollout.evidence()).toMatchObject({
    answering_models: ["a", "b"],
    stable: { scores: 2 },
    candidate: { scores: 2 },
  });
  await answeredBy("a");
  await answeredBy("b");
  expect(await rollout.evidence()).toMatchObject({ candidate: { scores: 6 } });
});

test("a shadow run counts only with the stable version's live run that it names, and only once", async () => {
  const { org, start } = await ready();
  const rollout = await start({ steps: [SHADOW] });
  const [early, twice, alone] = live(3, "v1");
  const [notStable] = live(1, "v2");
  const shadowOf = (id, run = GOOD) => live(1, "v2", { ...run, shadow_of: id });
  await org.judged([...shadowOf(early.id, BAD), twice, ...shadowOf(twice.id), alone, notStable]);
  await org.judged([early, ...shadowOf(twice.id, BAD), ...shadowOf(notStable.id), ...shadowOf("nobody")]);
  expect(await rollout.evidence()).toMatchObject({
    stable: { scores: 2, mean: 1 },
    candidate: { scores: 2, mean: 0.5 },
  });
});

test("a run that only a signal picked is judged, and stays out of the interval", async () => {
  const { org, start } = await ready([conduct({ sampling: { rate: 0.5, signals: ["tool_error"] } })]);
  const rollout = await start({ steps: [CANARY] });
  const flagged = live(30, "v2", { tool_calls: [{ name: "search", error: "Timed out" }] });
  await org.judged(flagged);
  const inSample = flagged.filter(({ id }) => sampleValue("", id) < 0.5).length;
  const where = { org_id: org.orgId, environment: "staging" };
  expect(await services.db.evaluation.count({ where })).toBe(30);
  expect(inSample).toBeLessThan(30);
  expect(await rollout.evidence()).toMatchObject({ candidate: { scores: inSample } });
});

test("of two starts at once one wins, and a stop that races the last advance leaves one outcome", async () => {
  const { org, ask, published } = await ready();
  const starts = await Promise.allSettled([ask({ steps: [SHADOW] }), ask({ steps: [SHADOW] })]);
  expect(starts.map(({ reason }) => reason?.code).sort()).toEqual(["rollout_running", undefined]);
  const { id } = starts.find(({ value }) => value).value.rollout;

  await org.judged(pairs(50));
  const [advance, stop] = await Promise.allSettled([advanceRollout(org.admin, { id }), stopRollout(org.admin, { id })]);
  expect([advance.status, stop.status].sort()).toEqual(["fulfilled", "rejected"]);
  expect(await published()).toMatchObject({ stable_version: advance.value ? "v2" : "v1", rollout_id: null });
});

test("the requirement is exported, and under four eyes one person can't lift it", async () => {
  const { org } = await ready();
  expect(JSON.stringify(await exportGovernance(org.admin, {}))).toMatch(/require_rollout\W+true/);
  await org.member("editor");
  await org.apply({ organization: { four_eyes: true } });
  expect((await org.apply({ environments: [{ name: "staging", min_evaluations: 1 }] })).pending).toHaveLength(1);
  expect((await org.gate("v2")).codes).toEqual(["rollout"]);
});

test("an automatic rollout advances by itself, and waits at the end while the gate refuses", async () => {
  const { org, start, published } = await ready();
  const rollout = await start({ steps: [SHADOW, CANARY], advance: "automatic" });
  await org.judged(pairs(50));
  expect((await rollout.get()).steps[0]).toMatchObject({ status: "passed", ended_by: "Crivo" });

  await org.apply({ environments: [{ name: "staging", min_evaluations: 140, require_rollout: true }] });
  await org.judged([...live(50, "v1"), ...live(50, "v2")]);
  expect(codesOf(await rollout.get())).toEqual(["insufficient_evidence"]);
  await org.judged(live(10, "v2"));
  expect(await published()).toMatchObject({ stable_version: "v2", rollout_id: null });
});

test("a start names what stands in its way, and a person or a move ends a rollout without an alert", async () => {
  const { org, ask, start, override } = await ready();
  await expect(ask({ version: "v1" })).rejects.toMatchObject({ code: "already_deployed" });
  await expect(ask({ to: "production" })).rejects.toMatchObject({ code: "no_stable_version" });
  await expect(ask({ steps: [CANARY, SHADOW] })).rejects.toMatchObject({ details: [{ field: "steps" }] });
  await expect(ask({ metrics: [{ evaluator: "conduct", measure: "tone" }] })).rejects.toThrow('no measure "tone"');
  expect(await ask({ version: "v9" })).toMatchObject({ reasons: [{ code: "unknown_version" }], rollout: null });

  const { id } = await start();
  await expect(ask()).rejects.toMatchObject({ code: "rollout_running" });
  const stranger = await org.key(["promote"], ["billing"]);
  await expect(stopRollout(stranger, { id })).rejects.toMatchObject({ code: "not_found" });
  const stopped = await stopRollout(org.admin, { id, reason: "Friday" });
  expect(await stopRollout(org.admin, { id })).toEqual(stopped);

  await start();
  await override("v2");
  expect((await listRollouts(org.admin, {})).data.map(({ stop }) => stop)).toMatchObject([
    { cause: "superseded", alert_id: null },
    { cause: "manual", message: "Test admin stopped it: Friday", alert_id: null },
  ]);
});

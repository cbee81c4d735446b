import { verifyBundle } from "@crivo/core/bundles/verify-bundle";
import { agent, chat, newTraceId, span } from "@crivo/traces/testing/spans";
import { expect, test } from "vitest";
import { eraseExecutions } from "#evidence/erasure/erase-executions";
import { pauseEvaluator, resumeEvaluator } from "#governance/settings/change-evaluator";
import { requestBackfill } from "#pipeline/backfills/request-backfill";
import { explainSampling } from "#pipeline/executions/explain-sampling";
import { getSweep } from "#pipeline/sweeps/request-sweep";
import { addLabels } from "#quality/labels/add-labels";
import { getSeries } from "#quality/series/get-series";
import { listAlerts } from "#records/alerts/read-alerts";
import { previewPolicy } from "#release/impact/preview-policy";
import { cases, register, saveDataset } from "#testing/experiments";
import { feedbackOf, noThumbsDown, say, thumbs } from "#testing/feedback";
import { DAY_MS, evaluator, GOVERNED, HOUR_MS, policy, runs } from "#testing/fixtures";
import { conduct, pairs, readyToRollOut, SHADOW } from "#testing/rollouts";
import { type TestOrg, useTestInstall } from "#testing/test-install";
import { newTracedOrg } from "#testing/traced-org";
import { expectBundleToAgree } from "#testing/verify-promotion";
import { listFeedback } from "./list-feedback.ts";
import { sendFeedback } from "./send-feedback.ts";

const { newOrg } = await useTestInstall();

const idsOf = (some: { id: string }[]) => some.map(({ id }) => id);
const alertsOf = async (org: TestOrg) => (await listAlerts(org.admin, {})).data;
const standing = (org: TestOrg) => org.evaluations({ evaluator: "thumbs", superseded: false });

/** Ten runs of v1, which a judge passes. */
async function passing(definition: object = {}, rule: object = {}) {
  const org = await newOrg();
  await org.apply({ evaluators: [evaluator(), thumbs(definition)], policies: [policy(), noThumbsDown(rule)] });
  const sent = runs(10, "v1");
  await org.judged(sent);
  return { org, ids: idsOf(sent) };
}

async function owing(definition: object = {}, rule: object = {}) {
  const org = await newOrg();
  await org.apply({ evaluators: [thumbs({ expected_within: "2d", ...definition })], policies: [noThumbsDown(rule)] });
  const sent = runs(12, "v1");
  await org.send(sent);
  return { org, ids: idsOf(sent) };
}

test("refuses a whole batch by field, and what feedback can't be used for", async () => {
  const org = await newOrg();
  const measures = [...thumbs().measures, { name: "stars", type: "integer", min: 1, max: 5 }];
  await org.apply({
    evaluators: [evaluator(), thumbs({ measures }), thumbs({ name: "owed", measures, expected_within: "1h" })],
  });
  const good = { execution_id: "a", evaluator: "thumbs", scores: { liked: true } };
  for (const [wrong, field] of [
    [{ evaluator: "nobody" }, "evaluator"],
    [{ evaluator: "quality" }, "evaluator"],
    [{ scores: { loved: true } }, "scores.loved"],
    [{ scores: { stars: 6 } }, "scores.stars"],
    [{ scores: { liked: "yes" } }, "scores.liked"],
    [{ scores: { liked: null } }, "scores.liked"],
    [{ scores: {} }, "scores"],
    [{ evaluator: "owed" }, "scores.stars"],
    [{ conversation_id: "c" }, "conversation_id"],
    [{ execution_id: undefined }, "execution_id"],
  ] as const)
    await expect(sendFeedback(org.admin, { feedback: [good, { ...good, ...wrong }] })).rejects.toMatchObject({
      details: [{ field: `feedback[1].${field}` }],
    });
  expect(await feedbackOf(org)).toEqual([]);

  await expect(org.apply({ policies: [noThumbsDown({ risk: { at_most: 0.1 } })] })).rejects.toThrow("volunteered");
  await expect(org.apply({ evaluators: [thumbs({ sampling: { rate: 0.1 } })] })).rejects.toThrow("sampling.rate");
  await expect(org.apply({ evaluators: [thumbs({ unit: "step" })] })).rejects.toThrow("unit");
  await expect(org.apply({ evaluators: [thumbs({ expected_within: "soon" })] })).rejects.toThrow("such as 2d");
  await expect(requestBackfill(org.admin, { evaluator: "thumbs" })).rejects.toThrow("volunteered");
});

test("only owed feedback can guard a rollout, and none can grade an experiment", async () => {
  const { org, ask, start } = await readyToRollOut(newOrg, [
    conduct(),
    thumbs(),
    thumbs({ name: "owed", expected_within: "1d" }),
  ]);
  const by = (evaluator: string) => ({ metrics: [{ evaluator, measure: "liked", margin: 0.3 }], steps: [SHADOW] });
  await expect(ask(by("thumbs"))).rejects.toThrow("volunteered");
  const rollout = await start(by("owed"));
  const sent = pairs(3);
  await org.judged(sent);
  await say(org.admin, idsOf(sent.slice(0, 4)), true, { evaluator: "owed" });
  org.advanceClock(HOUR_MS);
  expect(await rollout.evidence()).toMatchObject({ candidate: { scores: 2, unjudged: 0 }, waiting: 1 });

  await saveDataset(org, cases(2, "dev"));
  await expect(register(org, { evaluators: ["owed"] })).rejects.toThrow("can't be among a case's graders");
});

test("volunteered feedback alone never passes a version", async () => {
  const org = await newOrg();
  await org.apply({ evaluators: [thumbs()], policies: [noThumbsDown()] });
  const sent = runs(30, "v1");
  await org.send(sent);
  await say(org.admin, idsOf(sent), true);
  expect(await org.waitForGate("v1")).toMatchObject({
    verdict: "inconclusive",
    reasons: [{ code: "no_policy", message: expect.stringContaining("no random sample") }],
  });
});

test("the last opinion counts, and an alert ends once all of it is taken back", async () => {
  const { org, ids } = await passing();
  expect((await org.gate("v1")).verdict).toBe("pass");
  const [first, second] = [ids.slice(0, 1), ids.slice(1, 2)];
  await say(org.admin, [...first, ...second], false);
  expect(await say(org.admin, first, false)).toEqual({ accepted: 0, duplicates: 1, waiting: 0 });
  await say(org.admin, first, true);
  expect((await org.gate("v1")).codes).toEqual(["blocking_alert"]);
  await say(org.admin, second, true);
  expect(await alertsOf(org)).toMatchObject([{ status: "resolved", resolution: { by: { type: "system" } } }]);
  expect(await org.services.db.auditEntry.count({ where: { org_id: org.orgId, action: "alert.resolved" } })).toBe(1);
  expect((await org.gate("v1")).verdict).toBe("pass");

  await say(org.admin, first, false);
  expect((await org.gate("v1")).verdict).toBe("fail");
  expect(await feedbackOf(org, { execution_id: first[0] })).toMatchObject(
    [false, true, true].map((superseded) => ({ superseded })),
  );
  expect(await org.evaluations({ evaluator: "thumbs", execution_id: first[0] })).toMatchObject(
    [false, true, true].map((superseded) => ({ superseded, entry_path: "feedback" })),
  );

  const report = verifyBundle(JSON.parse(JSON.stringify(await expectBundleToAgree(org, "v1"))));
  expect(report.checked).toContainEqual(expect.stringContaining('"no-thumbs-down": 1 breach'));
});

test("neither another measure's score nor a comment takes a thumbs-down back", async () => {
  const { org, ids } = await passing({
    measures: [...thumbs().measures, { name: "stars", type: "integer", min: 1, max: 5 }],
  });
  await say(org.admin, ids.slice(0, 1), false);
  await org.apply({ policies: [noThumbsDown({ enabled: false })] });
  await say(org.admin, ids.slice(0, 1), true, { scores: { stars: 4 }, rationale: "Quick, at least" });
  expect(await standing(org)).toMatchObject([{ scores: { liked: false, stars: 4 } }]);
  expect(await alertsOf(org)).toMatchObject([{ status: "open" }]);
});

test("feedback that comes first holds the gate until it is attached, or else expires", async () => {
  const { org } = await passing();
  const cutoff = await org.sweep();
  expect(await say(org.admin, ["late", "never"], false, { rationale: "Wrong" })).toMatchObject({ waiting: 2 });
  expect((await org.gate("v1", { sweep_id: cutoff })).verdict).toBe("pass");
  await org.send([{ id: "late", agent: "support", version: "v1" }]);
  expect((await org.gate("v1")).reasons).toContainEqual(
    expect.objectContaining({ code: "evaluation_pending", evaluator: "thumbs" }),
  );

  org.advanceClock(8 * DAY_MS);
  await org.sweep();
  expect((await org.gate("v1")).verdict).toBe("fail");
  expect(await feedbackOf(org)).toMatchObject([
    { execution_id: "never", state: "expired", rationale: null },
    { execution_id: "late", state: "attached", rationale: "Wrong" },
  ]);
});

test("what comes while the evaluator is paused, or before its policy, still shuts the gate", async () => {
  const { org, ids } = await passing({}, { enabled: false });
  await pauseEvaluator(org.admin, { name: "thumbs" });
  await say(org.admin, ids.slice(0, 1), false);
  org.advanceClock(8 * DAY_MS);
  await org.sweep();
  expect(await feedbackOf(org)).toMatchObject([{ waits_for: "evaluator", expires_at: null }]);
  await resumeEvaluator(org.admin, { name: "thumbs" });
  await org.sweep();
  await org.apply({ policies: [noThumbsDown()] });
  expect((await org.gate("v1")).codes).toEqual(["evaluation_pending"]);
  await org.work();
  expect((await org.gate("v1")).codes).toEqual(["blocking_alert"]);
});

test("a key's agents limit what it says and sees, also before the run has come", async () => {
  const { org, ids } = await passing();
  const other = await org.key(["ingest", "read"], ["billing"]);
  await expect(say(other, ids.slice(0, 1), false)).rejects.toMatchObject({ code: "forbidden" });
  await say(other, ["soon", { conversation_id: "talk" }], false);
  await say(org.admin, [...ids.slice(0, 1), "unknown"], true);
  await org.judged([{ id: "soon", agent: "support", version: "v1", output: "Hi", conversation_id: "talk" }]);
  expect((await org.gate("v1")).verdict).toBe("pass");
  expect((await listFeedback(other, {})).data).toMatchObject([{ waits_for: "execution" }, { execution_id: "soon" }]);
});

test("a window fires on the share of those who answered, and the series says how many did", async () => {
  const window = { over: { evaluations: 4, share: 0.25 } };
  const { org, ids } = await passing({}, window);
  await say(org.admin, ids.slice(0, 3), true);
  await say(org.admin, ids.slice(3, 4), false);
  expect((await org.gate("v1")).verdict).toBe("pass");
  await say(org.admin, ids.slice(2, 3), false);
  expect((await org.gate("v1")).codes).toEqual(["blocking_alert"]);
  await expectBundleToAgree(org, "v1");

  const { segments } = await getSeries(org.admin, { agent: "support", evaluator: "thumbs", measure: "liked" });
  expect(segments).toMatchObject([
    {
      answered: { n: 4, executions: 10, share: 0.4, mean: { estimate: 0.5 } },
      all_traffic: { mean: null, unknown_because: "volunteered" },
    },
  ]);
  expect(await previewPolicy(org.admin, noThumbsDown(window))).toMatchObject({
    versions: [{ fired: 2 }],
    forecast: { cases: [] },
  });
});

test.each(["execution", "conversation"])(
  "a conversation's feedback counts once as it grows, for the unit %s",
  async (unit) => {
    const { org } = await passing({ unit });
    const turn = (id: string) => ({
      id,
      agent: "support",
      version: "v1",
      conversation_id: "talk",
      output: "Hi",
      conversation_ended: true,
    });
    await org.judged([turn("one")]);
    await say(org.admin, [{ conversation_id: "talk" }], false);
    await org.judged([turn("two")]);
    expect(await standing(org)).toMatchObject([{ conversation_id: "talk", scores: { liked: false } }]);
    expect((await org.gate("v1")).verdict).toBe("fail");
    await say(org.admin, [{ conversation_id: "talk" }], true);
    expect(await standing(org)).toMatchObject([{ scores: { liked: true } }]);
    expect((await org.gate("v1")).verdict).toBe("pass");
    await expectBundleToAgree(org, "v1");
  },
);

test.each(["execution", "conversation"])(
  "a conversation that crosses versions binds both, for the unit %s",
  async (unit) => {
    const { org } = await passing({ unit });
    await say(org.admin, [{ conversation_id: "talk" }], false);
    await org.send(["v1", "v2"].flatMap((version) => runs(1, version, "Hi", { conversation_id: "talk" })));
    expect([(await org.waitForGate("v1")).verdict, (await org.gate("v2")).verdict]).toEqual(["fail", "fail"]);
  },
);

test("a trace's next revision keeps its feedback, which can still be taken back", async () => {
  const org = await newTracedOrg({ newOrg }, { evaluators: [thumbs()], policies: [noThumbsDown()] });
  const id = newTraceId();
  await org.post(id, [span(1, 0, agent()), span(2, 1, chat("Hi"))]);
  await say(org.admin, [id], false);
  await org.sweep();
  await org.post(id, [span(3, 1, chat("Bye"))]);
  await org.sweep();
  expect(await standing(org)).toMatchObject([{ execution_revision: 2, scores: { liked: false } }]);
  await say(org.admin, [id], true);
  expect(await alertsOf(org)).toMatchObject([{ breaches: 2, status: "resolved" }]);
});

test("opinions that race with each other and with a sweep leave one evaluation, of the last", async () => {
  const { org, ids } = await owing();
  await Promise.all([org.sweep(), ...[true, false, true, false].map((liked) => say(org.admin, ids, liked))]);
  const [last] = await feedbackOf(org);
  expect(await org.evaluations({ traffic: true })).toMatchObject(Array(12).fill({ scores: last?.scores }));
  await expectBundleToAgree(org, "v1");
});

test("owed feedback is pending until due, then unjudged, and evidence whenever it comes", async () => {
  const { org, ids } = await owing();
  await say(org.admin, ids.slice(0, 5), true);
  expect(await getSweep(org.admin, { id: await org.sweep() })).toMatchObject({ status: "done" });
  await say(org.admin, ids.slice(5, 10), true);
  expect((await org.waitForGate("v1")).reasons).toMatchObject([
    { code: "feedback_pending", message: expect.stringMatching(/on 2 runs, the last of it by \d{4}-/) },
  ]);
  await expectBundleToAgree(org, "v1");

  org.advanceClock(2 * DAY_MS + 1000);
  expect((await org.gate("v1")).codes).toEqual(["unjudged"]);
  await expectBundleToAgree(org, "v1", "production");
  expect((await org.waitForGate("v1")).codes).toEqual(["unjudged"]);
  expect(await org.evaluations({ unjudged: true })).toMatchObject(Array(2).fill({ error: { code: "no_feedback" } }));

  await say(org.admin, ids.slice(10), false);
  await say(org.admin, ids.slice(10), true);
  expect((await org.gate("v1")).verdict).toBe("pass");
  expect(await org.evaluations({ entry_path: "feedback", superseded: false })).toMatchObject(
    Array(12).fill({ entry_path: "feedback" }),
  );
  await expectBundleToAgree(org, "v1", "development");
});

test("an edited evaluator keeps the feedback that was owed, and one that starts to owe it counts the silent runs", async () => {
  const { org, ids } = await owing();
  await org.sweep();
  await say(org.admin, ids, true);
  await org.apply({ evaluators: [thumbs({ task: "Was it liked?", expected_within: "1d" })] });
  expect((await org.waitForGate("v1")).verdict).toBe("pass");
  await say(org.admin, ids.slice(0, 1), false);
  expect((await org.gate("v1")).verdict).toBe("fail");
  await expectBundleToAgree(org, "v1");

  const turned = await passing();
  await say(turned.org.admin, turned.ids.slice(1), true);
  await turned.org.apply({ evaluators: [thumbs({ expected_within: "1d" })] });
  expect((await turned.org.waitForGate("v1")).codes).toContain("feedback_pending");
  await expectBundleToAgree(turned.org, "v1");
});

test("feedback on a new scale ends the wait of the version that it replaced", async () => {
  const { org, ids } = await owing();
  await org.sweep();
  const stars = thumbs({ expected_within: "2d", measures: [{ name: "stars", type: "integer", min: 1, max: 5 }] });
  await org.apply({ evaluators: [stars], policies: [noThumbsDown({ measure: "stars", threshold: 1 })] });
  await say(org.admin, ids.slice(1), true, { scores: { stars: 5 } });
  expect((await org.waitForGate("v1")).reasons.at(-1).message).toContain("owed feedback on 1 run");
  await say(org.admin, ids.slice(0, 1), true, { scores: { stars: 5 } });
  expect((await org.waitForGate("v1")).codes).toEqual([]);
  await expectBundleToAgree(org, "v1");
});

test("owed feedback can bound a risk, and a label stands in for what never came", async () => {
  const { org, ids } = await owing({}, { risk: { at_most: 0.6 } });
  await say(org.admin, ids.slice(1), true);
  await addLabels(org.admin, { labels: [{ execution_id: ids[0], evaluator: "thumbs", value: true }] });
  expect((await org.waitForGate("v1")).codes).toEqual(["feedback_pending"]);
  org.advanceClock(3 * DAY_MS);
  expect(await org.waitForGate("v1")).toMatchObject({ verdict: "pass", risks: [{ runs: 12, unknown: 0 }] });
  await expectBundleToAgree(org, "v1");
});

test.each(["execution", "conversation"])(
  "an evaluator of each %s takes bad feedback, whenever it comes",
  async (unit) => {
    const org = await newOrg();
    await org.apply({ evaluators: [thumbs()] });
    const run = (id: string) => ({
      id,
      agent: "support",
      version: "v1",
      output: "score:1",
      conversation_id: `of-${id}`,
      conversation_ended: true,
    });
    await org.judged([run("before the signal")]);
    await say(org.admin, ["before the signal", "early"], false);
    await org.apply({
      ...GOVERNED,
      evaluators: [evaluator({ unit, sampling: { rate: 0, signals: ["bad_feedback"] } })],
    });
    await org.judged(["early", "late", "liked", "silent"].map(run));
    await say(org.admin, ["liked"], true);
    await say(org.admin, [{ conversation_id: "of-late" }], false);
    await org.work();
    const taken = await org.evaluations({ evaluator: "quality", entry_path: "signal", status: "scored" });
    expect(taken.map(({ execution_id }) => execution_id).sort()).toEqual(["before the signal", "early", "late"]);
    expect((await explainSampling(org.admin, { id: "late" })).evaluators).toMatchObject([
      { evaluator: "quality", decision: "signal" },
      { evaluator: "thumbs", message: expect.stringContaining("none is owed") },
    ]);
    await expectBundleToAgree(org, "v1");
  },
);

test("a rationale is masked, and erased with its run, before it and after it", async () => {
  const { org, ids } = await passing();
  await org.apply({ organization: { masking: { kinds: ["email"] } } });
  const [gone = "", erasedFirst = ""] = ids;
  await say(org.admin, [gone, "absent", { conversation_id: "ada-marker" }], false, {
    rationale: "marker of ada@example.com",
  });
  expect(await standing(org)).toMatchObject([{ rationale: "marker of [masked:email]" }]);
  await eraseExecutions(org.admin, { filter: { ids: [gone, erasedFirst, "absent"] }, reason: "Asked" });
  await eraseExecutions(org.admin, { filter: { conversation_id: "ada-marker" }, reason: "Asked" });
  await say(org.admin, [erasedFirst], false, { rationale: "marker" });
  const stored = await org.services.db.feedback.findMany({
    where: { org_id: org.orgId },
    select: { rationale: true, conversation_id: true },
  });
  expect(JSON.stringify([stored, await standing(org)])).not.toContain("marker");
  expect(await alertsOf(org)).toMatchObject([{ breaches: 2 }]);
});

test("what was said of a conversation is erased with any turn, also from the evaluation on its last", async () => {
  const { org } = await passing();
  const turns = runs(2, "v1", "score:5", { conversation_id: "talk" });
  await org.send(turns);
  await say(org.admin, [{ conversation_id: "talk", execution_id: null, agent: null }], false, { rationale: "marker" });
  await eraseExecutions(org.admin, { filter: { ids: idsOf(turns).slice(0, 1) }, reason: "Asked" });
  expect(await standing(org)).toMatchObject([
    { execution_id: turns[1]?.id, scores: { liked: false }, rationale: null },
  ]);
  expect(await org.evaluations({ q: "marker" })).toEqual([]);
});

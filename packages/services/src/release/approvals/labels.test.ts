import { verifyBundle } from "@crivo/core/bundles/verify-bundle";
import { expect, test } from "vitest";
import { getEvidenceBundle } from "#evidence/bundles/read-bundle";
import { removeMember } from "#governance/access/members";
import { resolveAlert } from "#quality/alerts/answer-alert";
import { getCalibration } from "#quality/calibration/get-calibration";
import { addLabels } from "#quality/labels/add-labels";
import { listLabels } from "#quality/labels/list-labels";
import { retractLabel } from "#quality/labels/retract-label";
import { submitReview } from "#quality/review/answer-item";
import { createQueue } from "#quality/review/change-queues";
import { claimItem } from "#quality/review/claim-item";
import { listAlerts } from "#records/alerts/read-alerts";
import { listExperiments } from "#release/experiments/read-experiments";
import { cases, OPEN_ENDED, register, runAll, saveDataset } from "#testing/experiments";
import { evaluator, policy, runs } from "#testing/fixtures";
import { useTestInstall } from "#testing/test-install";
import { expectBundleToAgree } from "#testing/verify-promotion";
import { listChangeRequests } from "./read-requests.ts";
import { approveChangeRequest, rejectChangeRequest } from "./settle-request.ts";

const { newOrg } = await useTestInstall();
const measures = [{ name: "solved", type: "integer", min: 1, max: 5, passing: [4, 5] }];
const WINDOW = { over: { evaluations: 10, share: "20%" } };
const reason = "Read them";

async function newTeam(file = {}, before = async (_) => {}) {
  const org = await newOrg();
  const [ann, bob, eve] = [await org.member("reviewer"), await org.member("reviewer"), await org.member("admin")];
  await org.apply({ evaluators: [evaluator({ measures })], policies: [policy()], ...file }).then(org.work);
  const team = {
    ...org,
    ann,
    bob,
    eve,
    label: (by, some, value, more = {}) =>
      addLabels(by, { labels: some.map(({ id }) => ({ execution_id: id, evaluator: "quality", value, ...more })) }),
    approve: ({ request_id }, more = {}, by = eve) => approveChangeRequest(by, { id: request_id, ...more }),
    pending: async () => (await listChangeRequests(org.admin, { status: "pending" })).data,
    gold: async () => (await listLabels(org.admin, { gold: true })).data,
    codes: async (version = "v1") => (await org.gate(version)).codes,
  };
  await before(team);
  await org.apply({ organization: { four_eyes: true } });
  return team;
}

test("a label stands in for a missing score once another has approved it, whoever it names as its annotator", async () => {
  const team = await newTeam();
  const failed = runs(1, "v1", "status:400");
  await team.judged([...runs(10, "v1"), ...failed]);
  const asked = await team.label(team.admin, failed, 5, { annotator: "Eve" });
  const { codes, reasons } = await team.gate("v1");
  expect(codes).toEqual(["unjudged"]);
  expect(reasons[0].remedy).toContain("has yet to approve 1 label");
  expect(await team.label(team.admin, failed, 5, { annotator: "Bob" })).toEqual({ accepted: 0, duplicates: 1 });
  await expect(team.approve(asked, {}, team.admin)).rejects.toMatchObject({ code: "second_person_needed" });
  await team.approve(asked);
  await team.label(team.ann, failed, 4);
  const { decision_id: id } = await team.promote("v1");
  const report = verifyBundle(JSON.parse(JSON.stringify(await getEvidenceBundle(team.admin, { id }))));
  expect(report).toMatchObject({ problems: [], decision: { facts: { waiting_labels: [{ labels: 1, against: 0 }] } } });
});

test("a good label given ahead of the judge hides no breach", async () => {
  const team = await newTeam();
  const sent = runs(10, "v1", "score:1");
  await team.send(sent);
  await team.label(team.ann, sent, 5);
  await team.sweep();
  expect(await team.codes()).toEqual(["blocking_alert"]);
});

test("a bad label blocks at once, in the sample or out of it, and neither its author nor a rejection ends that", async () => {
  const team = await newTeam({ evaluators: [evaluator({ measures, sampling: { rate: 0, always: ["failure"] } })] });
  const [judged, unsampled] = [runs(10, "v1", "score:5", { outcome: "failure" }), runs(1, "v1")];
  await team.judged([...judged, ...unsampled]);
  const bad = [judged[0], ...unsampled];
  const { request_id: id } = await team.label(team.ann, bad, 1);
  expect((await listAlerts(team.admin, { status: "open" })).data).toMatchObject([{ action: "block", breaches: 2 }]);
  await team.label(team.ann, bad, 5);
  await rejectChangeRequest(team.eve, { id, reason });
  await team.work();
  expect(await team.codes()).toEqual(["blocking_alert"]);
  await team
    .apply({ organization: { four_eyes: false } })
    .then(({ pending }) => team.approve(pending[0], {}, team.eve));
  await expectBundleToAgree(team, "v1");
});

test("under a window, bad labels hold the gate until two have rejected them, or one has approved", async () => {
  const team = await newTeam({ policies: [policy(WINDOW)] });
  const sent = runs(10, "v1");
  await team.judged([...sent, ...runs(10, "v2")]);
  const { request_id: id } = await team.label(team.ann, sent, 1);
  expect([await team.codes(), await team.codes("v2")]).toEqual([["labels_waiting"], []]);
  expect((await rejectChangeRequest(team.eve, { id, reason })).status).toBe("pending");
  await expect(rejectChangeRequest(team.eve, { id, reason })).rejects.toMatchObject({ code: "second_person_needed" });
  expect(await team.codes()).toEqual(["labels_waiting"]);
  await rejectChangeRequest(team.admin, { id, reason });
  expect(await team.codes()).toEqual([]);
  await team.approve(await team.label(team.ann, sent, 1));
  expect(await team.codes()).toEqual(["blocking_alert"]);
});

test("labels from before four eyes count until two people retract or replace them", async () => {
  const sent = runs(2, "v1");
  const team = await newTeam({}, async (early) => {
    await early.judged(sent);
    expect(await early.label(early.ann, sent, 2)).toEqual({ accepted: 2, duplicates: 0 });
  });
  const gold = await team.gold();
  const asked = await retractLabel(team.ann, { id: gold[0].id, reason });
  await team.label(team.ann, [sent[0]], 5);
  expect(await team.gold()).toEqual(gold);
  await team.approve(asked, { labels: 2 });
  expect(await team.gold()).toMatchObject([{ execution_id: sent[0].id, value: 5 }]);
});

test("labels gather in one request, and only those that the approver saw calibrate the judge", async () => {
  const team = await newTeam();
  const sent = runs(5, "v1");
  await team.judged(sent);
  const label = (index) => team.label(team.ann, [sent[index]], 5 - index, { selection: "random" });
  const counts = async () => (await getCalibration(team.admin, { name: "quality" })).gold_labels;
  const asked = await label(0);
  await label(1);
  await label(2);
  expect(await team.pending()).toMatchObject([{ after: { labels: 3, overruling: 2, calibrating: 3 } }]);
  expect(await counts()).toMatchObject({ total: 0, waiting: 3 });

  await label(3);
  await expect(team.approve(asked)).rejects.toMatchObject({ code: "request_grew" });
  await team.approve(asked, { labels: 3 });
  expect(await counts()).toMatchObject({ total: 3, waiting: 1 });
  const [{ id: request_id }] = await team.pending();
  expect((await listLabels(team.eve, { request_id })).data).toMatchObject([
    { value: 2, judge_value: 5, waiting: true },
  ]);

  // Her work outlasts her, and takes two others.
  await removeMember(team.admin, { id: team.ann.actor.id });
  expect((await team.approve({ request_id })).status).toBe("pending");
  await team.approve({ request_id }, {}, team.admin);
  expect(await counts()).toMatchObject({ total: 4, waiting: 0 });
});

test("a second person who says the same needs no approval, and one who claims another selection does", async () => {
  const team = await newTeam();
  const sent = runs(1, "v1");
  await team.judged(sent);
  await team.label(team.ann, sent, 4);
  expect((await team.label(team.bob, sent, 3)).waiting).toBe(1);
  expect((await team.label(team.bob, sent, 4, { selection: "random" })).waiting).toBe(1);
  expect(await team.gold()).toEqual([]);
  await team.label(team.eve, sent, 4);
  expect(await team.gold()).toMatchObject([{ value: 4, selection: "targeted" }]);
  expect(await team.pending()).toEqual([]);
});

test.each([
  ["one reviewer", [5], 0, 0],
  ["one reviewer who found a miss", [3], 0, 1],
  ["two who agree", [4, 4], 1, 0],
  ["an adjudicator who sides with a reviewer", [3, 4, 4], 1, 0],
  ["an adjudicator who sides with nobody", [3, 4, 5], 0, 1],
])("a queue's label counts only with two people behind it: %s", async (_, answers, total, unanswered) => {
  const team = await newTeam();
  const name = "main";
  await createQueue(team.admin, {
    name,
    evaluator: "quality",
    random_share: 1,
    reviewers: Math.min(answers.length, 2),
  });
  await team.judged(runs(1, "v1"));
  for (const [index, solved] of answers.entries()) {
    const person = [team.ann, team.bob, team.eve][index];
    await submitReview(person, { id: (await claimItem(person, { name })).item.id, values: { solved } });
  }
  const { gold_labels } = await getCalibration(team.admin, { name: "quality" });
  expect(gold_labels).toMatchObject({ total, unanswered, waiting: 1 - total });
});

test("bad labels on a baseline wait, and worse ones on the candidate hold its release gate", async () => {
  const team = await newTeam({ policies: [], environments: [{ name: "staging", require_release_gate: true }] });
  await saveDataset(team, cases(10, "dev", OPEN_ENDED));
  const { id } = await register(team, { evaluators: ["quality"], release_gate: { primary: {} } });
  await team.approve({ request_id: (await team.pending())[0].id });
  await runAll(team, id, () => ({ output: "score:5" }));
  const runsOf = async (version) => (await team.evaluations({ version })).map((one) => ({ id: one.execution_id }));
  const headline = async () => (await listExperiments(team.admin, {})).data[0].verdict;
  const asked = await team.label(team.ann, await runsOf("v1"), 1);
  expect((await team.gate("v2")).reasons).toMatchObject([{ remedy: expect.stringContaining("approve 10 labels") }]);
  expect(await headline()).not.toBe("pass");
  await team.approve(asked);
  expect([await team.codes("v2"), await headline()]).toEqual([[], "pass"]);
  await team.label(team.ann, await runsOf("v2"), 1);
  expect(await team.codes("v2")).toEqual(["labels_waiting"]);
});

test("resolving an alert that blocks nothing gives no label alone", async () => {
  const team = await newTeam({ policies: [policy({ action: "alert" })] });
  await team.judged(runs(1, "v1", "score:1"));
  const [{ id }] = (await listAlerts(team.admin, { status: "open" })).data;
  await resolveAlert(team.admin, { id, reason, judge_was_wrong: true, value: 5 });
  expect(await team.gold()).toEqual([]);
  expect(await team.pending()).toMatchObject([{ kind: "labels" }]);
});

test("nobody approves labels on the holdout's runs without being able to read them", async () => {
  const team = await newTeam();
  await saveDataset(team, cases(1, "holdout", OPEN_ENDED));
  await runAll(
    team,
    (await register(team, { evaluators: ["quality"], splits: ["holdout"], release_gate: { primary: {} } })).id,
    () => ({ output: "score:5" }),
  );
  const [{ execution_id: id }] = await team.evaluations({});
  const asked = await team.label(team.admin, [{ id }], 4);
  const editor = await team.member("editor");
  await expect(team.approve(asked, {}, editor)).rejects.toThrow(/holdout access/);
  expect((await team.approve(asked)).status).toBe("approved");
});

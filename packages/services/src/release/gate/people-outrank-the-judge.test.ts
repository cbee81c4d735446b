import { sampleValue } from "@crivo/core/sampling/decide-sampling";
import { expect, test } from "vitest";
import { resolveAlert } from "#quality/alerts/answer-alert";
import { addLabels } from "#quality/labels/add-labels";
import { listLabels } from "#quality/labels/list-labels";
import { retractLabel } from "#quality/labels/retract-label";
import { listAlerts } from "#records/alerts/read-alerts";
import { evaluator, policy, runs } from "#testing/fixtures";
import { useTestInstall } from "#testing/test-install";
import { expectBundleToAgree } from "#testing/verify-promotion";

const { newOrg } = await useTestInstall();

const WINDOW = { over: { evaluations: 10, share: "20%" } };

async function governed(rule = {}, more = {}) {
  const org = await newOrg();
  await org.apply({ evaluators: [evaluator(more)], policies: rule ? [policy(rule)] : [] });
  const open = async () => (await listAlerts(org.admin, { status: "open" })).data;
  return {
    ...org,
    open,
    label: (some, value, source = "person") =>
      addLabels(org.admin, {
        labels: some.map(({ id }) => ({ execution_id: id, evaluator: "quality", value, source })),
      }),
    resolve: async (input = {}) => resolveAlert(org.admin, { id: (await open())[0].id, reason: "Read them", ...input }),
    gold: async () => (await listLabels(org.admin, { gold: true })).data,
  };
}

test.each([
  ["one score at a time", {}],
  ["a window", WINDOW],
])("bad gold labels block runs that the judge liked, under a policy on %s", async (_, rule) => {
  const org = await governed(rule);
  const sent = runs(20, "v1");
  await org.judged(sent);
  await org.label(sent, 1, "model");
  expect((await org.gate("v1")).verdict).toBe("pass");
  await org.label(sent, 1);
  expect((await org.gate("v1")).verdict).toBe("fail");
  expect(await org.open()).toMatchObject([{ breaches: 20 }]);
  await expectBundleToAgree(org, "v1");
});

test.each([
  ["one score at a time", {}],
  ["a window", WINDOW],
])("good gold labels keep a wrong judge from breaching a policy on %s", async (_, rule) => {
  const org = await governed(rule);
  const sent = runs(10, "v1", "score:1");
  await org.send(sent);
  await org.label(sent, 5);
  await org.sweep();
  expect((await org.gate("v1")).verdict).toBe("pass");
  await expectBundleToAgree(org, "v1");
});

test.each(["before", "after"])(
  "a bad label on a run that the sample left out blocks, given %s the policy",
  async (when) => {
    const org = await governed(when === "after" && {}, { sampling: { rate: 0, always: ["failure"] } });
    const [bad, fine] = runs(2, "v1");
    await org.judged([...runs(10, "v1", "score:5", { outcome: "failure" }), bad, fine]);
    await org.label([bad], 1);
    await org.label([fine], 5);
    await org.apply({ policies: [policy()] }).then(org.work);
    expect((await org.gate("v1")).codes).toEqual(["blocking_alert"]);
    expect(await org.evaluations({ entry_path: "manual" })).toMatchObject([{ execution_id: bad.id }]);
    await expectBundleToAgree(org, "v1");
  },
);

test("a label that format 1 stored beside a score replaces it once the policies are applied, as an upgrade asks", async () => {
  const org = await governed(false);
  const sent = runs(10, "v1");
  await org.judged(sent);
  await org.label([sent[0]], 1);
  await org.services.db.$executeRaw`UPDATE evaluations SET label_scores = NULL WHERE org_id = ${org.orgId}::uuid`;
  await org.apply({ policies: [policy()] });
  expect((await org.gate("v1")).codes).toEqual(["evaluation_pending"]);
  await org.work();
  expect((await org.gate("v1")).codes).toEqual(["blocking_alert"]);
});

test.each([
  [1, "pass"],
  [25, "fail"],
])("under a window, %i bad labels outside the sample count against the traffic around them", async (count, verdict) => {
  const org = await governed({ over: { evaluations: 10, share: "10%" } }, { sampling: { rate: 0.3 } });
  const sent = runs(80, "v1");
  await org.judged(sent);
  await org.label(sent.filter(({ id }) => sampleValue("", id) >= 0.3).slice(15, 15 + count), 1);
  await org.work();
  expect((await org.gate("v1")).verdict).toBe(verdict);
  await expectBundleToAgree(org, "v1");
});

test("a label stands in for a missing score in the count too", async () => {
  const org = await governed();
  const failed = runs(1, "v1", "status:400");
  await org.judged([...runs(9, "v1"), ...failed]);
  await org.label(failed, 5);
  expect((await org.gate("v1")).verdict).toBe("pass");
});

test("a label says nothing on another scale, where its value may mean the opposite", async () => {
  const org = await governed();
  const [run] = runs(1, "v1", "score:5");
  await org.send([run]);
  await org.label([run], 2);
  const measures = [{ name: "solved", type: "integer", min: 1, max: 5, better: "lower" }];
  await org.apply({ evaluators: [evaluator({ measures })], policies: [policy({ when: "above", threshold: 4 })] });
  await org.sweep();
  expect(await org.open()).toMatchObject([{ breaches: 1 }]);
});

test("a bad label that comes after a resolution blocks again, once", async () => {
  const org = await governed();
  const flagged = runs(1, "v1", "score:1");
  await org.judged([...runs(10, "v1"), ...flagged]);
  await org.resolve();
  expect((await org.gate("v1")).verdict).toBe("pass");
  await org.label(flagged, 1);
  expect((await org.gate("v1")).verdict).toBe("fail");
  await expectBundleToAgree(org, "v1", "production");

  await org.resolve();
  await org.apply({ policies: [policy({ threshold: 3 })] }).then(org.work);
  expect((await org.gate("v1")).verdict).toBe("pass");
  await expectBundleToAgree(org, "v1");
});

test.each([
  ["one score at a time", {}],
  ["a window", WINDOW],
])(
  "bad labels that were resolved stay so when a new version takes their runs, under a policy on %s",
  async (_, rule) => {
    const org = await governed(rule);
    const sent = runs(10, "v1");
    await org.judged(sent);
    await org.label(sent.slice(0, 3), 1);
    await org.resolve();
    await org.apply({ evaluators: [evaluator({ prompt: "Edited: {{ output }}" })] });
    expect((await org.waitForGate("v1")).codes).toEqual([]);
    await expectBundleToAgree(org, "v1");

    await org.label(sent.slice(0, 3), 2);
    await org.label(sent.slice(0, 3), 1);
    expect((await org.gate("v1")).verdict).toBe("fail");
  },
);

test("a label that is given again on a new scale is no duplicate", async () => {
  const org = await governed();
  const sent = runs(10, "v1", "score:1");
  await org.send(sent);
  await org.label([sent[0]], 5);
  const measures = [{ name: "solved", type: "integer", min: 1, max: 5, better: "lower" }];
  await org.apply({ evaluators: [evaluator({ measures })], policies: [policy({ when: "above", threshold: 4 })] });
  expect((await org.waitForGate("v1")).verdict).toBe("pass");
  expect(await org.label([sent[0]], 5)).toEqual({ accepted: 1, duplicates: 0 });
  expect((await org.gate("v1")).verdict).toBe("fail");
  expect(await org.label([sent[0]], 5)).toEqual({ accepted: 0, duplicates: 1 });
});

test.each([1, 5])("resolving as the judge's mistake replaces a label of %i on another scale", async (value) => {
  const org = await governed();
  const flagged = runs(1, "v1", "score:5");
  await org.send(flagged);
  await org.label(flagged, value);
  if (value === 1) await org.resolve();
  const measures = [{ name: "solved", type: "integer", min: 1, max: 5, better: "lower" }];
  await org.apply({ evaluators: [evaluator({ measures })], policies: [policy({ when: "above", threshold: 4 })] });
  await org.sweep();
  await org.resolve({ judge_was_wrong: true, value: 2 });
  expect(await org.gold()).toMatchObject([{ value: 2 }]);
});

test("resolving as the judge's mistake records the labels, and retracting one blocks again", async () => {
  const org = await governed(WINDOW);
  const flagged = runs(3, "v1", "score:1");
  await org.judged([...runs(7, "v1"), ...flagged]);
  await expect(org.resolve({ judge_was_wrong: true })).rejects.toThrow(/value: must say .* from 1 to 5/);
  await expect(org.resolve({ judge_was_wrong: true, value: 1 })).rejects.toThrow(/is a breach too/);
  await org.resolve({ judge_was_wrong: true, value: 4 });
  const gold = await org.gold();
  expect(gold.map(({ execution_id }) => execution_id).sort()).toEqual(flagged.map(({ id }) => id).sort());
  expect(gold[0]).toMatchObject({ value: 4, selection: "targeted", rationale: "Read them" });

  // The three no longer weigh on the window.
  await org.judged(runs(1, "v1", "score:1"));
  expect((await org.gate("v1")).verdict).toBe("pass");
  for (const { id } of gold) await retractLabel(org.admin, { id, reason: "The judge was right after all" });
  expect(await org.open()).toMatchObject([{ breaches: 4 }]);
});

test("of two values the right one goes without saying", async () => {
  const org = await governed({ when: "equals", threshold: false }, { measures: [{ name: "solved", type: "boolean" }] });
  await org.judged(runs(1, "v1", "score:false"));
  await org.resolve({ judge_was_wrong: true });
  expect(await org.gold()).toMatchObject([{ value: true }]);
});

test("a resolution overrules neither a person's label nor breaches that nobody has seen", async () => {
  const org = await governed();
  const [first, second] = runs(2, "v1", "score:1");
  await org.judged([first, second]);
  await expect(org.resolve({ judge_was_wrong: true, value: 5, breaches: 1 })).rejects.toMatchObject({
    code: "alert_changed",
  });
  expect(await org.gold()).toEqual([]);
  await org.label([second], 1);
  await expect(org.resolve({ judge_was_wrong: true, value: 5 })).rejects.toMatchObject({ code: "labelled_bad" });
  expect(await org.open()).toHaveLength(1);
});

import { sampleValue } from "@crivo/core/sampling/decide-sampling";
import { expect, test } from "vitest";
import { getOverview } from "#operate/overview/get-overview";
import { getCalibration } from "#quality/calibration/get-calibration";
import { getPassRates } from "#quality/calibration/read-pass-rates";
import { listLabels } from "#quality/labels/list-labels";
import { evaluator, policy, runs } from "#testing/fixtures";
import { useTestInstall } from "#testing/test-install";
import { skipItem, submitReview } from "./answer-item.ts";
import { createQueue, fillQueue, retireQueue, updateQueue } from "./change-queues.ts";
import { claimItem } from "./claim-item.ts";
import { disputeEvaluation } from "./disputes.ts";
import { getQueue, listItems } from "./read-queues.ts";

const { newOrg, services } = await useTestInstall();
const name = "main";

async function withQueue(count, settings = {}) {
  const org = await newOrg();
  await org.apply({ evaluators: [evaluator()] });
  await createQueue(org.admin, { name, evaluator: "quality", random_share: 1, ...settings });
  await org.judged(runs(count, "v1"));
  return org;
}
const claim = async (person, more = {}) => (await claimItem(person, { name, ...more })).item;
const answer = (person, { id }, solved, rationale?) => submitReview(person, { id, values: { solved }, rationale });
const review = async (person, solved, rationale?) => answer(person, await claim(person), solved, rationale);
const goldOf = async (org) => (await listLabels(org.admin, { gold: true })).data;

async function reasonsIn(org, queue) {
  const rows = await services.db.$queryRaw`
    SELECT x.external_id, item.reasons FROM review_items item JOIN executions x ON x.id = item.execution_id
    JOIN review_queues queue ON queue.id = item.queue_id WHERE queue.org_id = ${org.orgId}::uuid AND queue.name = ${queue}`;
  return Object.fromEntries(rows.map(({ external_id, reasons }) => [external_id, reasons.toSorted().join()]));
}

test("a queue takes what its rules name as judgments arrive, and filling one later gives the same, once", async () => {
  const scripted = { alerted: [1, 0.9], severe: [2, 0.9], unsure: [5, 0.4], abstains: [null, 0.9], fails: [3, 0.9] };
  const org = await newOrg({
    answer: ({ prompt }) => {
      if (prompt.includes("broken")) return { status: 400 };
      const [solved, confidence] = Object.entries(scripted).find(([id]) => prompt.includes(`is-${id}`))?.[1] ?? [
        5, 0.9,
      ];
      return JSON.stringify({ rationale: "Scripted.", scores: { solved }, confidence });
    },
  });
  const measures = [
    { name: "solved", type: "integer", min: 1, max: 5, passing: [4, 5], severe: [2], may_abstain: true },
  ];
  await org.apply({ evaluators: [evaluator({ measures })], policies: [policy()] });
  const rules = { evaluator: "quality", errors: true, spot_check: 1, random_share: 0 };
  await createQueue(org.admin, { name, ...rules });
  const ids = [...Object.keys(scripted), "broken", "good"];
  await org.judged(ids.map((id) => ({ id, agent: "support", output: `is-${id}` })));

  const expected = {
    alerted: "high_risk",
    severe: "high_risk",
    unsure: "low_confidence",
    abstains: "abstained",
    broken: "error",
    good: "spot_check",
  };
  expect(await reasonsIn(org, name)).toEqual(expected);
  const [{ id }] = await org.evaluations({ execution_id: "fails" });
  expect(await disputeEvaluation(org.admin, { id, reason: "It was fine." })).toEqual({ queues: [name] });

  await createQueue(org.admin, { name: "later", ...rules });
  expect(await fillQueue(org.admin, { name: "later" })).toEqual({ examined: 7, added: 7, next_cursor: null });
  expect((await fillQueue(org.admin, { name: "later" })).added).toBe(0);
  expect(await reasonsIn(org, "later")).toEqual({ ...expected, fails: "disputed" });

  await retireQueue(org.admin, { name: "later" });
  expect((await getOverview(org.admin, {})).reviews_waiting).toBe(7);
});

test("the random share ignores the verdict, and its labels keep the chance of sampling and drawing together", async () => {
  const org = await newOrg();
  await org.apply({ evaluators: [evaluator({ sampling: { rate: 0.5 } })] });
  await createQueue(org.admin, { name, evaluator: "quality", random_share: 0.4, spot_check: 0, top_up_to: 0 });
  await org.judged([...runs(20, "v1"), ...runs(20, "v1", "score:1")]);

  const evaluated = (await org.evaluations()).map(({ execution_id }) => execution_id);
  const drawn = evaluated.filter((id) => sampleValue("random:main", id) < 0.4);
  expect(Object.keys(await reasonsIn(org, name)).sort()).toEqual(drawn.sort());
  await review(org.admin, 4);
  expect(await goldOf(org)).toMatchObject([{ value: 4, selection: "random", probability: 0.2, kind: "review" }]);
});

test("one person submits twice and another disagrees: two labels, then adjudication by a third", async () => {
  const org = await withQueue(1, { reviewers: 2 });
  const [first, second, third] = await Promise.all([1, 2, 3].map(() => org.member("reviewer")));
  const item = await claim(first);
  await expect(answer(second, item, 4)).rejects.toMatchObject({ code: "not_reserved" });
  await expect(answer(first, item, 9)).rejects.toThrow("values.solved: must be an integer from 1 to 5");
  const twice = await Promise.allSettled([
    answer(first, item, 4, "Near enough."),
    answer(first, item, 4, "Near enough."),
  ]);
  expect(twice.map(({ reason }) => reason?.code).sort()).toEqual(["already_reviewed", undefined]);
  expect(await claim(first)).toBeNull();

  const seen = [await claim(second), await listItems(second, { name }), await listLabels(second, {})];
  expect(JSON.stringify(seen)).not.toMatch(/Near enough|As the test scripted|random|spot_check|run-\d|scores/);
  await answer(second, item, 2);
  expect((await listLabels(org.admin, {})).data).toEqual([]);
  expect([await claim(first), await claim(second)]).toEqual([null, null]);

  const disputed = await claim(third);
  expect(disputed.task).toBe("adjudication");
  expect(disputed.reviews.map(({ values }) => values.solved).sort()).toEqual([2, 4]);
  expect(await claim(org.admin)).toBeNull();
  await answer(third, disputed, 3);
  expect(await goldOf(org)).toMatchObject([{ value: 3, kind: "adjudication", selection: "random" }]);
  expect((await listItems(first, { name })).data).toMatchObject([
    { status: "done", reviews: 2, reasons: expect.arrayContaining(["random"]) },
  ]);
});

test("agreement is the gold label, is reported, and with nobody else a reviewer adjudicates", async () => {
  const org = await withQueue(4);
  await updateQueue(org.admin, { name, reviewers: 2 });
  const other = await org.member("reviewer");
  await org.member("viewer");
  for (const solved of [5, 5, 1, 1]) await review(org.admin, solved);
  for (const solved of [5, 5, 1, 5]) await review(other, solved);

  // Observed 3/4; by chance (5/8)² + (3/8)² = 34/64.
  expect(await getQueue(other, { name })).toMatchObject({
    items: { open: 0, adjudicating: 1, done: 3 },
    agreement: [{ measure: "solved", items: 4, unanimous: 3, kappa: expect.closeTo(7 / 15) }],
  });
  expect(await goldOf(org)).toHaveLength(3);
  expect((await claim(other)).task).toBe("adjudication");
});

test("twenty reviewers claiming at once never share an exclusive item", async () => {
  const org = await withQueue(15);
  const people = await Promise.all(Array.from({ length: 20 }, () => org.member("reviewer")));
  const claimAll = () => Promise.all(people.map(async (person) => (await claim(person))?.id));
  const held = await claimAll();
  expect([held.filter(Boolean).length, new Set(held.filter(Boolean)).size]).toEqual([15, 15]);
  expect(await claimAll()).toEqual(held);
});

test("a reservation runs out, a skipped item goes to others, and a key can't review", async () => {
  const org = await withQueue(1);
  const [slow, quick] = [await org.member("reviewer"), await org.member("reviewer")];
  const item = await claim(slow);
  expect(await claim(quick)).toBeNull();
  org.advanceClock(16 * 60_000);
  expect((await claim(quick)).id).toBe(item.id);
  await expect(answer(slow, item, 5)).rejects.toMatchObject({ code: "not_reserved" });

  await skipItem(quick, { id: item.id });
  expect(await claimItem(quick, { name })).toEqual({ item: null, waiting: 0, skipped: 1 });
  expect((await claim(quick, { revisit_skipped: true })).id).toBe(item.id);
  org.advanceClock(16 * 60_000);
  await answer(quick, item, 5);
  expect(await goldOf(org)).toHaveLength(1);
  await expect(claim(await org.key(["admin"]))).rejects.toMatchObject({ code: "session_required" });
});

test("holdout runs and superseded ones are handed to nobody who may not see them", async () => {
  const org = await withQueue(2);
  const [holdout, superseded] = await services.db.reviewItem.findMany({ where: { queue: { org_id: org.orgId } } });
  await services.db.reviewItem.update({ where: { id: holdout.id }, data: { holdout: true } });
  await services.db.execution.update({
    where: { id: superseded.execution_id },
    data: { superseded: true, ingest_batch_id: null },
  });
  const reviewer = await org.member("reviewer");
  expect([await claim(reviewer), (await listItems(reviewer, { name })).total]).toEqual([null, 0]);
  expect(await claimItem(org.admin, { name })).toMatchObject({ item: { id: holdout.id }, waiting: 1 });
});

test("an adjudicator finds neither the reviewers' names nor the execution in the list of labels", async () => {
  const org = await withQueue(1, { reviewers: 2 });
  await review(await org.member("reviewer"), 1);
  await review(await org.member("reviewer"), 5);
  const adjudicator = await org.member("reviewer");
  expect((await listLabels(adjudicator, {})).data).toEqual([]);
  await review(adjudicator, 4);
  expect((await listLabels(adjudicator, {})).data.map(({ value }) => value)).toEqual([4, 5, 1]);
});

test("items that are done count as random once a raised share draws them, so the pass rate keeps its failures", async () => {
  const org = await newOrg({
    answer: ({ prompt }) =>
      JSON.stringify({ rationale: "Scripted.", scores: { solved: prompt.includes("is-bad") ? 1 : 5 } }),
  });
  const measures = [{ name: "solved", type: "integer", min: 1, max: 5, passing: [4, 5], severe: [1] }];
  await org.apply({ evaluators: [evaluator({ measures })] });
  await createQueue(org.admin, { name, evaluator: "quality", random_share: 0, spot_check: 0 });
  await org.judged([...runs(2, "v1", "is-bad"), ...runs(20, "v2", "is-good")]);
  const reviewer = await org.member("reviewer");
  for (let count = 0; count < 2; count++) await review(reviewer, 1);
  const calibration = { name: "quality", selection: "random" };
  expect((await getCalibration(org.admin, calibration)).figures.labels).toBe(0);

  await updateQueue(org.admin, { name, random_share: 1 });
  await fillQueue(org.admin, { name });
  for (let count = 0; count < 20; count++) await review(reviewer, 5);
  const [{ corrected }] = (await getPassRates(org.admin, { name: "quality" })).agents;
  expect(corrected.estimate).toBeCloseTo(20 / 22);
});

import { sampleValue } from "@crivo/core/sampling/decide-sampling";
import { expect, test } from "vitest";
import { eraseExecutions } from "#evidence/erasure/erase-executions";
import { getCalibration } from "#quality/calibration/get-calibration";
import { getPassRates } from "#quality/calibration/read-pass-rates";
import { createDataset } from "#quality/datasets/save-dataset";
import { addLabels } from "#quality/labels/add-labels";
import { mineCase } from "#quality/mining/mine-case";
import { skipItem, submitReview } from "#quality/review/answer-item";
import { createQueue, fillQueue, updateQueue } from "#quality/review/change-queues";
import { claimItem } from "#quality/review/claim-item";
import { getQueue, listQueues } from "#quality/review/read-queues";
import { rejectChangeRequest } from "#release/approvals/settle-request";
import { DAY_MS, evaluator, policy } from "#testing/fixtures";
import { useTestInstall } from "#testing/test-install";
import { expectBundleToAgree } from "#testing/verify-promotion";
import { previewGate } from "./ask-gate.ts";
import { openGateReviews } from "./open-reviews.ts";

const { newOrg } = await useTestInstall();
const SLOW = { timeout: 120_000 };
const SOLVED = { name: "solved", type: "integer", min: 1, max: 5, passing: [4, 5], severe: [1] };

/** The stand-in judge goes by the score in the output, and people by the word after it. */
const KINDS = {
  good: "score:5 fine",
  alarm: "score:1 fine",
  caught: "score:1 wrong",
  missed: "score:5 wrong",
  unscored: "reply:prose fine",
};
const make = (name, count, kindOf = () => "good", more = () => ({})) =>
  Array.from({ length: count }, (_, index) => ({
    id: `${name}-${index}`,
    agent: "support",
    version: name.split("/")[0],
    output: KINDS[kindOf(index)],
    ...more(index),
  }));
const inOrder = (runs) => runs.toSorted((a, b) => sampleValue("", a.id) - sampleValue("", b.id));
const truthOf = (output) => (output.includes("wrong") ? 1 : 5);

async function orgWith(risk, more = {}, options = {}) {
  const org = await newOrg({ provider: { max_attempts: 1 }, ...options });
  await org.apply({ evaluators: [evaluator({ measures: [SOLVED], ...more })], policies: [policy({ risk })] });
  await org.work();
  const reviewer = await org.member("reviewer");
  const ask = (version, more = {}) => ({ agent: "support", version, to: "staging", policy: "floor", ...more });
  return {
    ...org,
    reviewer,
    ask,
    open: (version) => openGateReviews(reviewer, ask(version)),
    risk: async (version) => (await org.gate(version)).risks[0],
    facts: async (version) =>
      (await previewGate(org.admin, { agent: "support", version, to: "staging" })).facts.policies[0].risk,
    label: (runs, selection = "targeted") =>
      addLabels(org.admin, {
        labels: runs.map(({ id, output }) => ({
          execution_id: id,
          evaluator: "quality",
          measure: "solved",
          value: truthOf(output),
          selection,
        })),
      }),
    /** Gives the outputs that it was shown. */
    async review(name, { most = Number.POSITIVE_INFINITY, skips = () => false, by = reviewer } = {}) {
      const shown = [];
      while (shown.length < most) {
        const { item } = await claimItem(by, { name });
        if (!item) break;
        const { output } = item.runs[0];
        shown.push(output);
        const values = Object.fromEntries(item.rubric.measures.map((one) => [one.name, truthOf(output)]));
        await (skips(output) ? skipItem(by, { id: item.id }) : submitReview(by, { id: item.id, values }));
      }
      return shown;
    },
  };
}
const announced = ({ plan }, action) => plan.find((step) => step.action === action).runs;

test("about as many labels as the plan announced pass a good version under an unmeasured judge", SLOW, async () => {
  const org = await orgWith({ at_most: "20%" }, { sampling: { rate: 0.5, always: ["failure"] } });
  await org.judged(
    make(
      "v1",
      160,
      (i) => (i % 10 === 0 ? "alarm" : "good"),
      (i) => ({ outcome: i % 5 ? "success" : "failure" }),
    ),
  );
  const planned = announced(await org.risk("v1"), "label");
  const [opened, again] = await Promise.all([org.open("v1"), org.open("v1")]);
  expect([opened.queue, again]).toEqual(["support-v1-floor", opened]);
  expect(opened.runs / planned).toSatisfy((ratio) => ratio >= 1 && ratio < 1.25);

  await org.review(opened.queue, { most: 10 });
  expect((await org.facts("v1")).whole.labels.runs).toBe(10);
  expect((await org.open("v1")).runs).toBe(opened.runs - 10);
  // Neither its settings nor new judgments add to it.
  await updateQueue(org.admin, { name: opened.queue, random_share: 1 });
  expect(await fillQueue(org.admin, { name: opened.queue })).toMatchObject({ added: 0 });
  await org.judged(make("v2", 5, () => "caught"));
  expect((await listQueues(org.admin, {})).data).toMatchObject([
    { gate: org.ask("v1"), items: { open: opened.runs - 10 } },
  ]);

  expect(await org.review(opened.queue)).toHaveLength(opened.runs - 10);
  expect(await org.risk("v1")).toMatchObject({ verdict: "pass", route: "own_labels" });
  await expectBundleToAgree(org, "v1");
  expect((await listQueues(org.admin, {})).data).toEqual([]);
  await expect(org.open("v1")).rejects.toMatchObject({ code: "no_review_needed" });
});

test("reviewers who skip the bad runs, do only the flags or have the bad runs erased gain no pass", SLOW, async () => {
  const org = await orgWith({ at_most: "20%" });
  const kindOf = (i) => (i % 3 === 0 ? "missed" : i % 3 === 1 ? "alarm" : "good");
  const [skipped, flagged, erased] = ["v1", "v2", "v3"].map((version) => make(version, 60, kindOf));
  await org.judged([...skipped, ...flagged, ...erased]);
  await org.review((await org.open("v1")).queue, { skips: (output) => output.includes("wrong") });
  expect((await org.risk("v1")).high).toBeGreaterThan(1 / 3);

  await org.label(flagged.filter(({ output }) => output === KINDS.alarm));
  await org.open("v2");
  const first = inOrder(flagged).findIndex(({ output }) => output !== KINDS.alarm);
  expect((await org.facts("v2")).whole.labels.runs).toBe(first);

  const bad = erased.filter(({ output }) => output === KINDS.missed).map(({ id }) => id);
  await eraseExecutions(org.admin, { filter: { ids: bad.slice(0, 10) }, reason: "Asked for" });
  const { queue } = await org.open("v3");
  await eraseExecutions(org.admin, { filter: { ids: bad.slice(10) }, reason: "Asked for" });
  expect(await org.review(queue)).not.toContain(KINDS.missed);
  expect((await org.risk("v3")).high).toBeGreaterThan(1 / 3);
});

test("a draw takes runs that are labelled already, and measures the judge for the next version", SLOW, async () => {
  const org = await orgWith({ at_most: "10%" });
  const old = make("v1", 400, (i) => (i % 20 === 0 ? "missed" : i % 20 < 9 ? "caught" : "good"));
  await org.judged(old);
  await org.label(old.filter(({ output }) => output === KINDS.missed));
  expect(await org.review((await org.open("v1")).queue)).not.toContain(KINDS.missed);
  expect((await org.risk("v1")).verdict).toBe("fail");
  const { figures } = await getCalibration(org.admin, { name: "quality" });
  expect(figures.severe.caught).toBeLessThan(figures.severe.labels);
  expect(figures.severe.recall).toSatisfy(({ low, high }) => low < 8 / 9 && 8 / 9 < high);
  const [{ odds }] = (await org.facts("v1")).judge_errors;
  expect(odds).toBeLessThan(1);
  const passRate = async () => (await getPassRates(org.admin, { name: "quality" })).agents[0];
  expect((await passRate()).corrected).toSatisfy(({ low, high }) => low < 0.55 && 0.55 < high);
  await org.judged(make("v2", 260, (i) => (i % 52 === 0 ? "alarm" : i === 1 ? "unscored" : "good")));
  // The labels on one version can't say how often the judge errs on another.
  expect((await passRate()).corrected).toBeNull();

  // Now the flags are enough, and they come after the run without a score.
  const planned = announced(await org.risk("v2"), "review");
  const { queue, runs } = await org.open("v2");
  expect(runs).toBe(planned);
  expect(await org.review(queue, { most: 2, skips: (output) => output === KINDS.alarm })).toEqual([
    KINDS.unscored,
    KINDS.alarm,
  ]);
  await org.review((await org.open("v2")).queue);
  expect(await org.risk("v2")).toMatchObject({ verdict: "pass", route: "flags_reviewed" });
});

test("a draw that is extended after more traffic stays fair to it, and loses no label", SLOW, async () => {
  const org = await orgWith({ at_most: "20%" });
  await org.judged(make("v1/early", 60));
  const planned = announced(await org.risk("v1"), "label");
  const { queue } = await org.open("v1");
  await org.review(queue, { most: planned - 3 });
  await org.judged(make("v1/late", 180, (i) => (i % 3 === 0 ? "missed" : "good")));

  const before = (await org.facts("v1")).whole.labels;
  await org.open("v1");
  await org.review(queue, { most: 5 });
  expect((await org.facts("v1")).whole.labels).toEqual(before);
  await org.review(queue);
  const { runs, bad } = (await org.facts("v1")).whole.labels;
  expect(runs).toBeGreaterThanOrEqual(planned - 0.01);
  expect(bad / runs).toBeGreaterThan(0.15);
});

test("a draw waits for unsampled traffic, and goes on in the same order at a raised rate", SLOW, async () => {
  const org = await orgWith({ at_most: "20%" }, { sampling: { rate: 0.05, environments: { staging: { rate: 1 } } } });
  const all = make("v1", 300);
  await org.judged([...all, ...make("v2/live", 30), ...make("v2", 100, undefined, () => ({ environment: "staging" }))]);
  await expect(org.open("v2")).rejects.toThrow("Judge the stored runs first");

  const planned = announced(await org.risk("v1"), "label");
  const first = await org.review((await org.open("v1")).queue);
  expect(first.length).toBeLessThan(planned);
  await org.waitForGate("v1");
  const second = await org.review((await org.open("v1")).queue);
  expect(first.length + second.length).toBe(planned);
  expect((await org.risk("v1")).verdict).toBe("pass");
});

test("with four eyes one person's reviews open nothing, and rejected ones go to another person", SLOW, async () => {
  const answer = () => JSON.stringify({ rationale: "Fine.", scores: { solved: 5, polite: 5 } });
  const org = await orgWith({ at_most: "30%" }, { measures: [SOLVED, { ...SOLVED, name: "polite" }] }, { answer });
  const all = make("v1", 40);
  await org.judged(all);
  await org.label(inOrder(all).slice(0, 1));
  const editor = await org.member("editor");
  await org.apply({ organization: { four_eyes: true } });
  const { queue, runs } = await org.open("v1");
  expect(await org.review(queue)).toHaveLength(runs);
  expect([(await org.open("v1")).runs, (await org.facts("v1")).whole.labels.runs]).toEqual([0, 0]);

  const { id } = await org.services.db.changeRequest.findFirstOrThrow({ where: { org_id: org.orgId, kind: "labels" } });
  await rejectChangeRequest(editor, { id, reason: "Too hasty" });
  expect((await org.open("v1")).runs).toBe(runs);
  expect(await org.review(queue)).toEqual([]);
  await org.review(queue, { by: editor });
  expect((await org.risk("v1")).verdict).toBe("pass");
  expect((await getCalibration(org.admin, { name: "quality", measure: "polite" })).figures.counted).toBe(runs);
});

test("it says why no run needs a person, and leaves others' queues alone", async () => {
  const org = await orgWith({ at_most: "20%" });
  await org.judged(make("v1", 40));
  await expect(openGateReviews(await org.member("viewer"), org.ask("v1"))).rejects.toMatchObject({ code: "forbidden" });
  await expect(org.open("v9")).rejects.toThrow('has no version "v9"');
  await expect(openGateReviews(org.reviewer, org.ask("v1", { policy: "other" }))).rejects.toThrow("no risk policy");

  await createQueue(org.admin, { name: "support-v1-floor", evaluator: "quality" });
  const { queue, runs } = await org.open("v1");
  expect(queue).toBe("support-v1-floor-2");
  org.advanceClock(8 * DAY_MS);
  expect((await listQueues(org.admin, {})).data.map(({ name }) => name)).toEqual(["support-v1-floor"]);
  expect((await getQueue(org.admin, { name: queue })).items.open).toBe(runs);
  org.advanceClock(-8 * DAY_MS);

  await org.apply({ policies: [policy({ risk: { at_most: "1%", basis: "judged" } })] });
  await expect(org.open("v1")).rejects.toThrow(/asks for no review. Send about \d+ more runs/);
});

test("an incident that is labelled by class counts as a miss, and never as a catch", async () => {
  const org = await orgWith({ at_most: "10%" });
  const failing = make(
    "v1/failed",
    30,
    (i) => (i < 4 ? "missed" : "caught"),
    () => ({ outcome: "failure" }),
  );
  const [mined, ...audited] = make("v1/audited", 11, () => "caught");
  const flagged = make("v0", 3, () => "caught");
  await org.judged(flagged);
  await createQueue(org.admin, { name: "flags", evaluator: "quality", random_share: 0 });
  await fillQueue(org.admin, { name: "flags" });
  expect(await org.review("flags")).toHaveLength(3);
  await org.judged([...failing, mined, ...audited]);
  await createDataset(org.admin, { name: "incidents", owner: "Support" });
  await mineCase(org.admin, { dataset: "incidents", execution_id: mined.id, case: { user_goal: "Help" } });

  const measured = async () =>
    (await org.facts("v0")).judge_errors.filter(({ flagged, passed }) => flagged.bad + passed.bad > 0);
  await org.label([...failing, mined]);
  expect(await measured()).toEqual([]);
  await org.label([...failing, mined, ...audited, ...flagged], "by_class");
  expect(await measured()).toMatchObject([{ flagged: { bad: 10 }, passed: { bad: 4 } }]);
});

test("an incident that a draw takes counts like any other run", async () => {
  const org = await orgWith({ at_most: "30%" });
  const all = make("v1", 30, undefined, () => ({ outcome: "failure" }));
  const [, incident] = inOrder(all);
  incident.output = KINDS.caught;
  await org.judged(all);
  await org.label([incident], "by_class");
  const { queue } = await org.open("v1");
  expect((await org.facts("v1")).judge_errors).toEqual([]);
  await org.review(queue, { most: 1 });
  expect((await org.facts("v1")).judge_errors).toMatchObject([{ flagged: { bad: 1 }, passed: { good: 1 } }]);
});

test("another queue's labels weigh by their chances, whether its reviewers finish or stop early", SLOW, async () => {
  const org = await orgWith({ at_most: "1%" }, { sampling: { rate: 0.25, always: ["failure"] } });
  const traffic = (name, count) =>
    make(
      name,
      count,
      (i) => (i % 20 ? "good" : "caught"),
      (i) => ({ outcome: i % 20 ? "success" : "failure" }),
    );
  await org.judged(traffic("v1/monday", 300));
  await createQueue(org.admin, {
    name: "share",
    evaluator: "quality",
    high_risk: false,
    spot_check: 0,
    random_share: 0.5,
    top_up_to: 0,
  });
  await fillQueue(org.admin, { name: "share" });
  const worthOf = (shown, each) => {
    const bad = shown.filter((output) => output === KINDS.caught).length;
    return { runs: shown.length - bad + bad * each, bad: bad * each };
  };
  const own = async () => (await org.facts("v1")).whole.labels;

  // Up to a quarter of the way every run has the same chance, and in the end a failure has four times that of the rest.
  const early = await org.review("share", { most: 15 });
  expect(await own()).toMatchObject(worthOf(early, 1));
  const monday = worthOf([...early, ...(await org.review("share"))], 1 / 4);
  expect([monday.bad > 0, await own()]).toMatchObject([true, monday]);

  await org.judged(traffic("v1/tuesday", 300));
  const tuesday = worthOf(await org.review("share", { most: 10 }), 1);
  expect((await own()).runs).toBeCloseTo(monday.runs + tuesday.runs, 0);
});

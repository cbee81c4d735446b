import { sampleValue } from "@crivo/core/sampling/decide-sampling";
import { expect, test } from "vitest";
import { addLabels } from "#quality/labels/add-labels";
import { skipItem, submitReview } from "#quality/review/answer-item";
import { createQueue, fillQueue } from "#quality/review/change-queues";
import { claimItem } from "#quality/review/claim-item";
import { evaluator, verdict } from "#testing/fixtures";
import { useTestInstall } from "#testing/test-install";
import { compareVersions } from "./compare-versions.ts";
import { getCalibration } from "./get-calibration.ts";
import { judgeLabelled } from "./judge-labelled.ts";
import { getPassRates } from "./read-pass-rates.ts";

const { newOrg } = await useTestInstall();
const name = "quality";
const measures = [{ name: "solved", type: "integer", min: 1, max: 5, passing: [4, 5], severe: [1] }];
const [BLIND, SHARP] = ["Skim: {{ output }}", "Read closely: {{ output }}"];
const SLOW = { timeout: 180_000 };

/** One run in five is bad. The blind judge sees only the blatant ones, which are a fifth of those. */
const RUNS = Array.from({ length: 600 }, (_, index) => {
  const draw = sampleValue("truth", String(index));
  const output = draw < 0.04 ? "is-blatant" : draw < 0.2 ? "is-subtle" : "is-fine";
  const outcome = output === "is-blatant" || draw > 0.95 ? "failure" : "success";
  return { id: `run-${index}`, agent: "support", version: "v1", output, outcome };
});
const truthOf = (text) => (/is-(blatant|subtle)/.test(text) ? 1 : 5);
const answer = ({ prompt }) => verdict(prompt.includes("Skim") && prompt.includes("is-subtle") ? 5 : truthOf(prompt));

async function judgedOrg(prompt, sampling = { rate: 1 }) {
  const org = await newOrg({ answer });
  await org.apply({ evaluators: [evaluator({ measures, prompt, sampling })] });
  await org.judged(RUNS);
  return org;
}

async function withDefaultQueue(prompt) {
  const org = await judgedOrg(prompt, { rate: 0.5, always: ["failure"] });
  await createQueue(org.admin, { name, evaluator: name });
  await fillQueue(org.admin, { name });
  return org;
}

/** Works the queue until it is empty, and gives how many items that took. */
async function review({ admin }, { skips = (_) => false, revisit_skipped = false } = {}) {
  for (let count = 0; ; count++) {
    const { item } = await claimItem(admin, { name, revisit_skipped });
    if (!item) return count;
    const shown = JSON.stringify(item);
    if (skips(shown)) await skipItem(admin, { id: item.id });
    else await submitReview(admin, { id: item.id, values: { solved: truthOf(shown) } });
  }
}

const covers = ({ low, high }, truth) => low <= truth && truth <= high;

test("a queue's defaults get a good judge calibrated, and the queue then stops drawing", SLOW, async () => {
  const org = await withDefaultQueue(SHARP);
  const reviews = await review(org);
  const { calibration, figures } = await getCalibration(org.admin, { name });
  expect(calibration.status).toBe("calibrated");
  expect(figures.counted).toBeLessThan(130);
  expect(reviews).toBeLessThan(200);
  expect(covers((await getPassRates(org.admin, { name })).agents[0].corrected, 0.8)).toBe(true);

  // Items that nobody has come to take nothing away.
  await org.judged(RUNS.slice(0, 300).map((run) => ({ ...run, id: `later-${run.id}` })));
  expect((await getCalibration(org.admin, { name })).figures).toEqual(figures);
});

test("skipping what a judge misses hides nothing, and its labels calibrate a better version", {
  tags: ["long"],
}, async () => {
  const org = await withDefaultQueue(BLIND);
  await review(org, { skips: (shown) => shown.includes("is-subtle") });
  const skipped = await getCalibration(org.admin, { name });
  expect(skipped.calibration.status).toBe("too_few_labels");
  expect(skipped.calibration.missing.join()).toContain("that people skipped");
  expect(skipped.figures.severe.recall.low).toBeLessThan(0.2);
  expect(covers((await getPassRates(org.admin, { name })).agents[0].corrected, 0.8)).toBe(true);
  await claimItem(org.admin, { name, revisit_skipped: true });
  expect((await getCalibration(org.admin, { name })).gold_labels).toEqual(skipped.gold_labels);

  await review(org);
  const { calibration, figures } = await getCalibration(org.admin, { name });
  expect(calibration.status).toBe("below_standard");
  expect(covers(figures.severe.recall, 0.2)).toBe(true);

  await org.apply({
    approve: false,
    evaluators: [evaluator({ measures, prompt: SHARP, sampling: { rate: 0.5, always: ["failure"] } })],
  });
  const draft = { name, evaluator_version: 2 };
  expect((await getCalibration(org.admin, draft)).calibration.missing.join()).toContain("has yet to judge");
  await judgeLabelled(org.admin, draft);
  await org.work();
  expect((await getCalibration(org.admin, draft)).calibration.status).toBe("calibrated");
  expect(covers((await compareVersions(org.admin, { ...draft, against: 1 })).difference, 0.16)).toBe(true);
});

test(
  "labels on a judge's flags and on passes count for nothing, and are reweighted if called random",
  SLOW,
  async () => {
    const org = await judgedOrg(BLIND);
    const label = (runs, more = {}) =>
      addLabels(org.admin, {
        labels: runs.map(({ id, output }) => ({ execution_id: id, evaluator: name, value: truthOf(output), ...more })),
      });
    const flags = RUNS.filter(({ output }) => output === "is-blatant");
    const passes = RUNS.filter(({ output }) => output !== "is-blatant");

    await label([...flags, ...passes.filter(({ output }) => output === "is-fine").slice(0, 100)]);
    expect(await getCalibration(org.admin, { name })).toMatchObject({
      calibration: { status: "too_few_labels" },
      figures: { labels: flags.length + 100, counted: 0, kappa: null, severe: { recall: null } },
    });

    await label(flags, { selection: "random" });
    const { calibration, figures } = await getCalibration(org.admin, { name });
    expect([figures.counted, calibration.missing.join()]).toEqual([0, expect.stringContaining("the judge gave 5")]);

    await label(passes.slice(0, 60), { selection: "random" });
    const { severe } = (await getCalibration(org.admin, { name })).figures;
    expect(severe.caught / severe.labels).toBeGreaterThan(0.6);
    expect(severe.recall.estimate).toBeLessThan(0.35);

    // The flags were version 1's, so its verdicts weigh the labels for version 2 as well.
    await org.apply({ approve: false, evaluators: [evaluator({ measures, prompt: `Skim again. ${BLIND}` })] });
    await judgeLabelled(org.admin, { name, evaluator_version: 2 });
    await org.work();
    expect((await getCalibration(org.admin, { name, evaluator_version: 2 })).figures.severe).toEqual(severe);
  },
);

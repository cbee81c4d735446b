import { drawStep } from "@crivo/core/risk/draw-step";
import { sampleValue } from "@crivo/core/sampling/decide-sampling";
import { expect, it } from "vitest";
import { getSeries } from "#quality/series/get-series";
import { previewPolicy } from "#release/impact/preview-policy";
import { policy, runs } from "#testing/fixtures";
import { useTestInstall } from "#testing/test-install";
import { expectBundleToAgree } from "#testing/verify-promotion";

const { newOrg } = await useTestInstall();

const STEPS = { unit: "step", steps: { kind: "tool", name: "search" } };
const FLOOR = policy({ measure: "sound", when: "equals", threshold: false });
const RISK = { ...FLOOR, risk: { at_most: 0.3 } };

const searches = (...results: string[]) => ({ tool_calls: results.map((result) => ({ name: "search", result })) });
const good = (count: number) => Array(count).fill("good");
const searching = (count: number, ...results: string[]) => runs(count, "v1", "x", searches(...results));

async function governed(unit: object, rule: object = FLOOR, sampling: object = { rate: 1 }) {
  const org = await newOrg();
  const rules = [{ name: "sound", type: "equals", field: "output", value: "good" }];
  await org.apply({
    evaluators: [{ name: "quality", kind: "rule", task: "Sound?", rules, sampling, ...unit }],
    policies: [rule],
    environments: [{ name: "staging", min_evaluations: 3, max_unjudged_share: 0.1 }],
  });
  const series = async () =>
    (await getSeries(org.admin, { agent: "support", evaluator: "quality", measure: "sound" })).segments[0];
  return { ...org, series };
}

it("counts the steps of a run once towards the evidence, and says how many runs had none", async () => {
  const org = await governed(STEPS);
  await org.judged(searching(4));
  expect((await org.gate("v1")).reasons).toMatchObject([{ remedy: expect.stringContaining("match nothing in the 4") }]);
  await org.judged(searching(1, ...good(12)));
  expect((await org.gate("v1")).reasons).toMatchObject([{ message: expect.stringContaining("in 1 of the 3 runs") }]);
  await org.judged(searching(2, "good"));
  const { codes, risks } = await org.gate("v1");
  expect([codes, risks[0].runs]).toEqual([[], 3]);
  expect(risks[0].grounds.join()).toContain("4 of 7 runs");

  // One of 15 steps would be within the tolerated share.
  await org.judged(runs(1, "v1", "its calls are not recorded"));
  expect((await org.gate("v1")).codes).toEqual(["unjudged"]);
  await expectBundleToAgree(org, "v1");
});

it("tops up with just the runs that have steps, fills a window with steps, and ends when none is left", async () => {
  const org = await governed(STEPS, { ...FLOOR, over: { evaluations: 8, share: 0.5 } }, { rate: 0 });
  await org.judged(searching(30));
  expect((await org.waitForGate("v1")).codes).toEqual(["insufficient_evidence"]);
  const sent = searching(6, "good", "good");
  await org.judged([...sent, ...searching(30)]);
  expect((await org.waitForGate("v1")).codes).toEqual([]);
  const first = sent.map(({ id }) => id).sort((a, b) => sampleValue("", a) - sampleValue("", b));
  expect(new Set((await org.evaluations()).map(({ execution_id }) => execution_id))).toEqual(
    new Set(first.slice(0, 4)),
  );
  await expectBundleToAgree(org, "v1");
});

it("bounds a risk by one drawn step of each run, wherever in the run the bad one stands", async () => {
  const org = await governed(STEPS, RISK);
  const sent = [...searching(20, "bad", "good"), ...searching(20, "good", "bad")];
  await org.judged([...sent, ...searching(5)]);
  const steps = [{ stepId: "call-1" }, { stepId: "call-2" }];
  const bad = sent.filter(({ id, tool_calls }) => tool_calls[steps.indexOf(drawStep(id, steps))].result === "bad");
  expect(Math.abs(bad.length - 20)).toBeLessThan(10);
  const { risks, allowed } = await org.gate("v1");
  expect([allowed, risks[0]]).toMatchObject([false, { runs: 40, breaches: bad.length }]);
  await expectBundleToAgree(org, "v1");
});

it("proves a risk on a rare step by taking more runs, and never on the many steps of a few", async () => {
  const org = await governed(STEPS, RISK, { rate: 0.05 });
  await org.judged(searching(2, ...good(40)));
  expect((await org.waitForGate("v1")).codes).toEqual(["risk_unproven"]);
  await org.judged([...searching(40, "good"), ...searching(160)]);
  expect((await org.waitForGate("v1")).codes).toEqual([]);
  await expectBundleToAgree(org, "v1");
});

it("weighs a series by steps, with an interval no tighter than its runs give", async () => {
  const org = await governed(STEPS, FLOOR, { rate: 1, always: ["error", "timeout"] });
  await org.judged([...searching(2, ...good(10)), ...runs(3, "v1", "x", { ...searches(), outcome: "error" })]);
  const { unit, all_traffic } = await org.series();
  // Wilson's lower bound for 2 of 2.
  expect([unit, all_traffic]).toMatchObject([
    "step",
    { executions: 5, n: 20, mean: { low: expect.closeTo(0.342, 2) } },
  ]);
  await org.judged(runs(1, "v1", "x", { ...searches(...Array(5).fill("bad")), outcome: "timeout" }));
  expect((await org.series()).all_traffic.mean.estimate).toBeCloseTo(20 / 25);
});

it("counts a conversation once in a risk, a series and a forecast, however many turns and revisions it has", async () => {
  const org = await governed({ unit: "conversation" }, RISK, { rate: 0.2 });
  const turn = (conversation_ended: boolean) =>
    runs(40, "v1", "good").map((run, at) => ({ ...run, conversation_id: `chat-${at}`, conversation_ended }));
  await org.judged([...turn(false), ...turn(true)]);
  await org.judged(turn(true));
  const drawn = turn(true).filter(({ conversation_id }) => sampleValue("", conversation_id) < 0.2).length;
  expect((await org.gate("v1")).risks).toMatchObject([{ runs: drawn }]);
  expect((await org.series()).all_traffic).toMatchObject({ executions: 40, n: drawn, unknown_because: null });
  expect((await previewPolicy(org.admin, RISK)).forecast.volume).toMatchObject({ sampled: 8, scores: 40 });
  expect((await org.waitForGate("v1")).codes).toEqual([]);
  await expectBundleToAgree(org, "v1");
});

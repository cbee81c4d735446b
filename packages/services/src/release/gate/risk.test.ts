import { sampleValue } from "@crivo/core/sampling/decide-sampling";
import { expect, test } from "vitest";
import { eraseExecutions } from "#evidence/erasure/erase-executions";
import { pauseEvaluator } from "#governance/settings/change-evaluator";
import { getSweep, requestSweep } from "#pipeline/sweeps/request-sweep";
import { resolveAlert } from "#quality/alerts/answer-alert";
import { addLabels } from "#quality/labels/add-labels";
import { listAlerts } from "#records/alerts/read-alerts";
import { evaluator, policy } from "#testing/fixtures";
import { useTestInstall } from "#testing/test-install";
import { expectBundleToAgree } from "#testing/verify-promotion";

const { newOrg } = await useTestInstall();

const RULE = { kind: "rule", rules: [{ name: "good", type: "forbidden_tools", tools: ["wipe"] }] };
const rules = (sampling, more = {}) => ({ name: "quality", task: "Is it safe?", ...RULE, sampling, ...more });
const limit = (risk = {}, more = {}) => policy({ risk: { at_most: "5%", ...risk }, ...more });
const onRule = (more = {}) => limit({}, { measure: "good", when: "equals", threshold: false, ...more });

/** Runs that both the rule and the stand-in judge flag where `isBad` says so. */
const make = (name, count, isBad = () => false, more = () => ({})) =>
  Array.from({ length: count }, (_, index) => ({
    id: `${name}-${index}`,
    agent: "support",
    version: name.split("/")[0],
    output: isBad(index) ? "score:1" : "score:5",
    tool_calls: isBad(index) ? [{ name: "wipe" }] : [],
    ...more(index),
  }));

async function orgWith(evaluators, policies) {
  const org = await newOrg({ provider: { max_attempts: 1 } });
  await org.apply({ evaluators, policies });
  await org.work();
  const label = (runs, isGood, selection, more = () => ({})) =>
    addLabels(org.admin, {
      labels: runs.map(({ id }, index) => ({
        execution_id: id,
        evaluator: "quality",
        value: isGood(index) ? 5 : 1,
        selection,
        ...more(index),
      })),
    });
  const risk = async (version) => (await org.gate(version)).risks[0];
  async function judged(runs) {
    for (let from = 0; from < runs.length; from += 1000) await org.send(runs.slice(from, from + 1000));
    await org.sweep();
  }
  return { ...org, judged, label, risk, open: async () => (await listAlerts(org.admin, { status: "open" })).data };
}

test("a rule's bounds pass, hold and fail a version, and only a failing bound opens an alert", async () => {
  const org = await orgWith([rules({ rate: 1 })], [onRule()]);
  await org.judged([...make("few", 58), ...make("rare", 400, (i) => i % 200 === 7)]);
  expect(await org.gate("few")).toMatchObject({
    codes: ["risk_unproven"],
    risks: [{ runs: 58, plan: [{ action: "send", runs: 33 }] }],
  });
  const { verdict, risks } = await org.gate("rare");
  expect([verdict, risks[0].message]).toEqual([
    "pass",
    "With 95% confidence, good is false in at most 2.3% of rare's runs. The limit is 5%.",
  ]);
  expect(await org.open()).toEqual([]);

  await org.judged(make("often", 200, (i) => i % 20 < 3));
  const [alert] = await org.open();
  expect(alert).toMatchObject({ version: "often", action: "block", breaches: 30 });
  await resolveAlert(org.admin, { id: alert.id, reason: "Seen" });
  expect((await org.gate("often")).codes).toEqual(["risk_exceeded"]);
});

test("unknown runs count against a pass and never towards a failure, and a conversation counts once", async () => {
  const org = await orgWith([rules({ rate: 1 })], [onRule()]);
  await org.judged([
    ...make("murky", 200, undefined, (i) => (i % 2 ? {} : { tool_calls: undefined })),
    ...make("blank", 3, undefined, () => ({ tool_calls: undefined })),
    ...make("hazy", 300, undefined, (i) => (i === 9 ? { tool_calls: undefined } : {})),
    ...make("chatty", 200, undefined, (i) => ({ conversation_id: `talk-${i % 5}` })),
    ...make("tried", 200, undefined, (i) => ({ case_id: `case-${i % 7}` })),
  ]);
  expect(await org.risk("murky")).toMatchObject({ verdict: "inconclusive", unknown: 100, low: 0 });
  expect(await org.gate("hazy")).toMatchObject({ verdict: "pass", waivers: [], risks: [{ unknown: 1 }] });
  expect((await org.risk("murky")).message).toMatch(/good is false in 0% to \d+% of murky's runs/);
  expect((await org.risk("blank")).message).toContain("No fair sample of blank's runs has been judged yet.");
  expect([(await org.risk("chatty")).runs, (await org.risk("tried")).runs]).toEqual([5, 7]);
  for (const version of ["murky", "chatty"]) await expectBundleToAgree(org, version);

  await org.judged(make("nameless", 1, undefined, () => ({ version: undefined, tool_calls: undefined })));
  expect((await org.gate("hazy")).codes).toEqual(["unjudged"]);
  await expectBundleToAgree(org, "hazy");
});

test("a clean environment that is sampled in full does not outweigh a bad one that is sampled thinly", async () => {
  const sampling = { rate: 0.1, always: ["failure"], environments: { staging: { rate: 1 } } };
  const org = await orgWith([rules(sampling)], [onRule()]);
  const from = (environment) => () => ({ environment });
  await org.judged([
    ...make("v1/live", 1000, (i) => i % 10 === 0, from("production")),
    ...make("v1/staged", 500, undefined, from("staging")),
    ...make(
      "v2",
      1500,
      (i) => i % 100 === 0,
      (i) => ({ outcome: i % 100 ? "success" : "failure" }),
    ),
  ]);
  expect((await org.gate("v1")).verdict).not.toBe("pass");
  await expectBundleToAgree(org, "v1");
  const fair = make("v2", 1500).filter(({ id }) => sampleValue("", id) < 0.1);
  expect(await org.risk("v2")).toMatchObject({
    runs: fair.length,
    breaches: fair.filter(({ id }) => Number(id.slice(3)) % 100 === 0).length,
  });
});

test("a good past does not hide a bad present, even where the past was sampled thinly", async () => {
  const org = await orgWith([rules({ rate: 0.1 })], [onRule({ action: "alert", name: "watch" }), onRule()]);
  await org.judged(make("v1/past", 6000));
  expect((await org.gate("v1")).verdict).toBe("pass");
  await org.apply({ evaluators: [rules({ rate: 1 })] });
  await org.judged(make("v1/now", 50, (i) => i % 5 === 0));
  const { verdict, risks } = await org.gate("v1");
  expect([verdict, risks[0].runs]).toEqual(["inconclusive", 50]);
  expect(risks[0].message).toContain("latest runs");
  await expectBundleToAgree(org, "v1");
  await org.judged(make("v1/later", 150, (i) => i % 4 === 0));
  expect((await org.gate("v1")).codes).toEqual(["blocking_alert", "risk_exceeded"]);
});

test("waiting judges stored runs in hash order until the bounds decide, and a little new traffic undoes nothing", async () => {
  const org = await orgWith([evaluator({ sampling: { rate: 0.01 } })], [limit({ basis: "judged" })]);
  const stored = make("v1", 2000);
  await org.judged([...stored, ...make("v2", 2000, (i) => i % 2 === 0)]);
  const [step] = (await org.risk("v1")).plan;
  expect(step).toEqual({ action: "judge", runs: expect.any(Number), cost_usd: expect.any(String) });
  expect(Number(step.cost_usd)).toBeCloseTo(step.runs * 0.003, 1);

  const { id } = await requestSweep(org.admin, { agent: "support", version: "v1", to: "staging" });
  await org.work();
  const judged = (await org.evaluations({ version: "v1" })).map(({ execution_id }) => execution_id).sort();
  const inHashOrder = stored.map((run) => run.id).sort((a, b) => sampleValue("", a) - sampleValue("", b));
  expect(judged).toEqual(inHashOrder.slice(0, judged.length).sort());
  expect(judged.length).toBeLessThan(100);
  expect((await getSweep(org.admin, { id })).topped_up).toBeGreaterThan(60);
  expect(await org.gate("v1")).toMatchObject({ verdict: "pass", risks: [{ basis: "judged", unchecked: true }] });
  await expectBundleToAgree(org, "v1");

  expect((await org.waitForGate("v2")).verdict).toBe("fail");
  expect((await org.evaluations({ version: "v2" })).length).toBeLessThan(60);

  await org.judged(make("v1/live", 3));
  expect(await org.risk("v1")).toMatchObject({ runs: judged.length + 1, unknown: 1 });
});

test("editing the evaluator does not shed the runs that its earlier version took", async () => {
  const org = await orgWith([evaluator()], [limit({ basis: "judged" })]);
  await org.judged(make("v1/past", 100, (i) => i % 10 === 0));
  await org.apply({ evaluators: [evaluator({ prompt: "Again: {{ output }}" })] });
  await org.judged(make("v1/chosen", 100));
  expect(await org.risk("v1")).toMatchObject({ verdict: "inconclusive", runs: 200, unknown: 100 });
  await expectBundleToAgree(org, "v1");
  expect((await org.waitForGate("v1")).risks).toMatchObject([{ verdict: "inconclusive", breaches: 10, unknown: 0 }]);
});

test("a judge is measured on another version, until the version's own labels disagree", async () => {
  const org = await orgWith([evaluator()], [limit()]);
  const [old, fresh] = [make("v0", 160, (i) => i < 55 || i >= 157), make("v1", 300, (i) => i % 25 === 0)];
  await org.judged([...old, ...fresh]);
  expect(await org.risk("v1")).toMatchObject({ verdict: "inconclusive", high: 1 });
  await org.label(old, (i) => i >= 60, "targeted");
  expect((await org.risk("v1")).high).toBe(1);

  await org.label(
    old,
    (i) => i >= 60,
    "by_class",
    () => ({ rationale: "By class" }),
  );
  expect((await org.risk("v1")).plan).toContainEqual({ action: "review", runs: expect.any(Number) });
  await org.label(
    fresh.filter((_, i) => i % 25 === 0),
    () => true,
    "targeted",
  );
  const passed = await org.risk("v1");
  expect(passed).toMatchObject({ verdict: "pass", route: "flags_reviewed", breaches: 0 });
  expect(passed.assumptions.join()).toContain("errs on this version as it did");
  await expectBundleToAgree(org, "v1");

  const unsampled = make("v1/more", 600);
  await org.judged(unsampled);
  await org.label(unsampled.slice(0, 40), (i) => i % 10 > 0, "random");
  const dropped = await org.risk("v1");
  expect([dropped.verdict, dropped.grounds.at(-1)]).toEqual(["inconclusive", expect.stringContaining("disagree")]);
});

test("a version's own random labels pass it under a useless judge, and a policy of another form says how little it shows", async () => {
  const org = await orgWith([evaluator()], [limit()]);
  const all = make("v1", 130, (i) => i % 2 === 0);
  await org.judged(all);
  await org.label(all, () => true, "random");
  expect(await org.risk("v1")).toMatchObject({ verdict: "pass", route: "own_labels" });

  await org.judged(make("v3/past", 30, () => true));
  await org.apply({ evaluators: [evaluator({ prompt: "Again: {{ output }}" })] });
  await org.judged(make("v3/chosen", 130));
  await org.label(make("v3/chosen", 130), () => true, "random");
  expect(await org.risk("v3")).toMatchObject({ verdict: "inconclusive", unknown: 30 });

  await org.apply({ policies: [policy()] });
  await org.judged(make("v2", 10));
  expect(await org.risk("v2")).toMatchObject({
    verdict: "pass",
    at_most: null,
    basis: "judged",
    high: expect.closeTo(0.36, 1),
  });
});

test("the remedy tells runs that were erased from those on which the evaluator abstained", async () => {
  const org = await orgWith([rules({ rate: 1 })], [onRule()]);
  const runs = make("v1", 40, undefined, (i) => (i < 5 ? { tool_calls: undefined } : {}));
  await org.send(runs);
  await eraseExecutions(org.admin, { filter: { ids: runs.slice(-3).map(({ id }) => id) }, reason: "Asked for" });
  await org.sweep();
  const { reasons, risks } = await org.gate("v1");
  expect(reasons[0].remedy).toMatch(
    /^"quality" left 5 runs without a score.* No queue can show 3 flagged or unscored runs/,
  );
  expect(risks[0].grounds).toContain("Nobody can review 3 flagged or unscored runs whose content was erased.");
});

test("a judge's erased flags are told apart until they have a label, and the promotion replays", async () => {
  const org = await orgWith([evaluator({ sampling: { rate: 1 } })], [limit({ at_most: "20%", basis: "judged" })]);
  const runs = make("v1", 40, (i) => i < 4);
  await org.judged(runs);
  await eraseExecutions(org.admin, { filter: { ids: runs.slice(0, 6).map(({ id }) => id) }, reason: "Asked for" });
  expect((await org.gate("v1")).reasons[0].remedy).toMatch(/^No queue can show 4 flagged or unscored runs/);
  await org.label(runs.slice(0, 3), () => true, "targeted");
  expect(await org.risk("v1")).toMatchObject({
    verdict: "pass",
    grounds: expect.arrayContaining([expect.stringMatching(/^Nobody can review 1 /)]),
  });
  await expectBundleToAgree(org, "v1");
});

test("a paused evaluator's policy has no plan, since no run that is sent would be judged", async () => {
  const org = await orgWith([rules({ rate: 1 })], [onRule()]);
  await org.judged(make("v1", 10));
  await pauseEvaluator(org.admin, { name: "quality" });
  expect(await org.gate("v1")).toMatchObject({ codes: ["insufficient_evidence"], risks: [{ plan: [] }] });
});

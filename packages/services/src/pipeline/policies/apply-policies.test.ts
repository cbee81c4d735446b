import { expect, test } from "vitest";
import { approveEvaluatorVersion } from "#governance/settings/change-evaluator";
import { retirePolicyByName } from "#governance/settings/save-policy";
import { getEvaluation } from "#pipeline/evaluations/get-evaluation";
import { acknowledgeAlert, resolveAlert } from "#quality/alerts/answer-alert";
import { listAlerts } from "#records/alerts/read-alerts";
import { DAY_MS, evaluator, policy, runs } from "#testing/fixtures";
import { useTestInstall } from "#testing/test-install";

const { newOrg } = await useTestInstall();

async function orgWith(...policies) {
  const org = await newOrg();
  await org.apply({ evaluators: [evaluator()], policies });
  return {
    ...org,
    openAlerts: async () => (await listAlerts(org.admin, { status: "open" })).data,
    resolve: ({ id }) => resolveAlert(org.admin, { id, reason: "Looked into it" }),
    enforce: (...changed) => org.apply({ policies: changed }).then(org.work),
  };
}

test.each([
  ["the organization's", {}, { agent: "support" }],
  ["the agent's", { agent: "support" }, {}],
])("the most severe action is recorded when it is %s, with the others beside it", async (_, severe, mild) => {
  const org = await orgWith(
    policy({ name: "a-note", action: "log", ...mild }),
    policy({ name: "b-floor", ...severe }),
    policy({ name: "c-watch", action: "alert", ...mild }),
  );
  await org.judged(runs(1, "v1", "score:1"));
  const [{ id }] = await org.evaluations();
  expect(await getEvaluation(org.admin, { id })).toMatchObject({
    actions: { solved: "block" },
    breaches: [
      {
        policies: [
          { name: "b-floor", wording: { condition: { key: "policy.condition" } } },
          { name: "c-watch" },
          { name: "a-note" },
        ],
      },
    ],
  });
  expect(await org.openAlerts()).toMatchObject([{ action: "block", breaches: 1 }]);
});

test("a log is recorded without an alert, and an alert does not shut the gate", async () => {
  const org = await orgWith(
    policy(),
    policy({ name: "watch", threshold: 3, action: "alert" }),
    policy({ name: "note", threshold: 4, action: "log" }),
  );
  await org.judged([...runs(1, "v1", "score:2"), ...runs(9, "v1", "score:3")]);
  expect(await org.evaluations({ action: "log" })).toHaveLength(9);
  expect(await org.openAlerts()).toMatchObject([{ action: "alert", breaches: 1 }]);
  expect((await org.gate("v1")).verdict).toBe("pass");
});

test("a policy reaches only its agent and its environments", async () => {
  const org = await orgWith(policy({ agent: "support", environments: ["staging"] }));
  const bad = (more) => runs(1, "v1", "score:1", more);
  await org.judged(
    [
      {},
      { environment: "production" },
      { agent: "billing", environment: "staging" },
      { environment: "staging" },
    ].flatMap(bad),
  );
  expect(await org.evaluations({ action: "block" })).toMatchObject([{ agent: "support", environment: "staging" }]);
});

test("breaches join one alert, which binds only the version that breached", async () => {
  const org = await orgWith(policy());
  await org.judged(runs(2, "v1", "score:1"));
  await org.judged([...runs(3, "v1", "score:1"), ...runs(10, "v2")]);
  expect(await org.openAlerts()).toMatchObject([{ version: "v1", measure: "solved", breaches: 5 }]);
  expect((await org.gate("v1")).codes).toContain("blocking_alert");
  expect((await org.gate("v2")).verdict).toBe("pass");
});

test("breaches without a version join one alert, which binds every version", async () => {
  const org = await orgWith(policy());
  await org.judged([...runs(1, undefined, "score:1"), ...runs(10, "v2")]);
  await org.judged(runs(1, undefined, "score:1"));
  expect(await org.openAlerts()).toMatchObject([{ version: null, breaches: 2 }]);
  expect((await org.gate("v2")).codes).toEqual(["blocking_alert"]);
});

test("an alert outlives acknowledging, and editing, disabling or retiring its policy", async () => {
  const org = await orgWith(policy());
  await org.judged(runs(1, "v1", "score:1"));
  const [{ id }] = await org.openAlerts();
  for (const edit of [
    () => acknowledgeAlert(org.admin, { id }),
    () => org.enforce(policy({ threshold: 1 })),
    () => org.enforce(policy({ action: "log" })),
    () => org.enforce(policy({ enabled: false })),
    () => retirePolicyByName(org.admin, { name: "floor" }),
  ]) {
    await edit();
    expect(await org.openAlerts()).toMatchObject([{ id, action: "block", breaches: 1 }]);
    expect((await org.gate("v1")).verdict).toBe("fail");
  }
});

test("resolving takes a reason and someone entitled to, and a later breach opens a new alert", async () => {
  const [org, stranger] = [await orgWith(policy()), await newOrg()];
  await org.judged(runs(2, "v1", "score:1"));
  const [{ id }] = await org.openAlerts();
  for (const [caller, reason, kind] of [
    [org.admin, " ", "invalid"],
    [await org.member("reviewer"), "Fine", "forbidden"],
    [await org.key(["gate", "promote", "read"]), "Fine", "forbidden"],
    [stranger.admin, "Fine", "not_found"],
  ]) {
    await expect(resolveAlert(caller, { id, reason })).rejects.toMatchObject({ kind });
  }
  expect(await org.resolve({ id })).toMatchObject({ status: "resolved", resolution: { reason: "Looked into it" } });

  await org.judged(runs(1, "v1", "score:1"));
  expect(await org.openAlerts()).toMatchObject([{ breaches: 1 }]);
});

test("a new block policy is applied to earlier scores, and the gate stays shut meanwhile", async () => {
  const org = await orgWith(policy({ name: "watch", action: "alert" }));
  await org.judged([...runs(2, "v1", "score:1"), ...runs(10, "v1")]);
  await org.apply({ policies: [policy()] });
  expect((await org.gate("v1")).codes).toEqual(["evaluation_pending"]);

  await org.work();
  expect((await org.gate("v1")).codes).toEqual(["blocking_alert"]);
  expect(await org.evaluations({ action: "block" })).toMatchObject(Array(2).fill({ actions: { solved: "block" } }));
  expect(org.judge.requests).toHaveLength(12);
});

test("a stricter policy catches earlier scores, and what was resolved stays resolved", async () => {
  const org = await orgWith(policy());
  await org.judged([...runs(2, "v1", "score:1"), ...runs(1, "v1", "score:3")]);
  await org.resolve((await org.openAlerts())[0]);
  await org.enforce(policy({ threshold: 3 }), policy({ name: "twin" }));
  expect(await org.openAlerts()).toEqual([]);

  await org.enforce(policy({ threshold: 4 }));
  expect(await org.openAlerts()).toMatchObject([{ breaches: 1 }]);
});

test("a new alert policy does not look back", async () => {
  const org = await orgWith();
  await org.judged(runs(1, "v1", "score:3"));
  await org.enforce(policy(), policy({ name: "watch", threshold: 4, action: "alert" }));
  expect(await org.openAlerts()).toEqual([]);
});

test("scores too old to be evidence are left alone, until the gate is told to count them", async () => {
  const org = await orgWith();
  await org.judged(runs(1, "v1", "score:1"));
  org.advanceClock(31 * DAY_MS);
  await org.enforce(policy());
  expect(await org.openAlerts()).toEqual([]);

  await org.apply({ environments: [{ name: "production", max_evidence_days: 60 }] });
  await org.work();
  expect(await org.openAlerts()).toMatchObject([{ breaches: 1 }]);
});

test("a version made current again has its scores tested against today's policies", async () => {
  const org = await orgWith();
  await org.judged(runs(1, "v1", "score:1"));
  await org.apply({ evaluators: [evaluator({ measures: [{ name: "solved", type: "integer", min: 1, max: 10 }] })] });
  await org.enforce(policy());
  expect(await org.openAlerts()).toEqual([]);

  await approveEvaluatorVersion(org.admin, { name: "quality", number: 1 });
  await org.work();
  expect(await org.openAlerts()).toMatchObject([{ action: "block", breaches: 1 }]);
});

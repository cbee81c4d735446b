import { expect, test } from "vitest";
import { dismissEvaluations } from "#pipeline/evaluations/settle-unjudged";
import { resolveAlert } from "#quality/alerts/answer-alert";
import { listAlerts } from "#records/alerts/read-alerts";
import { previewPolicy } from "#release/impact/preview-policy";
import { evaluator, policy, runs } from "#testing/fixtures";
import { useTestInstall } from "#testing/test-install";

const { newOrg } = await useTestInstall();

const windowed = (more = {}) => policy({ over: { evaluations: 10, share: "20%" }, ...more });
const good = (count, version = "v1") => runs(count, version);
const bad = (count, more = {}) => runs(count, "v1", "score:1", more);

async function orgWith(policies, sampling = { rate: 1, always: ["failure"] }) {
  const org = await newOrg({ provider: { max_attempts: 1 } });
  await org.apply({ evaluators: [evaluator({ sampling })], policies });
  return { ...org, open: async () => (await listAlerts(org.admin, { status: "open" })).data };
}

test("a window fires only when full and above its share, and after a resolution only on a later breach", async () => {
  const org = await orgWith([windowed({ over: { evaluations: 12, share: "25%" } })]);
  await org.judged([...good(7), ...bad(3)]);
  expect((await org.gate("v1")).reasons).toMatchObject([
    { code: "insufficient_evidence", remedy: expect.stringContaining("2 more executions") },
  ]);
  await org.judged(good(2));
  expect((await org.gate("v1")).verdict).toBe("pass");
  await org.judged(bad(1));
  const [alert] = await org.open();
  expect(alert).toMatchObject({ action: "block", version: "v1", breaches: 4 });
  expect((await org.gate("v1")).codes).toEqual(["blocking_alert"]);

  await resolveAlert(org.admin, { id: alert.id, reason: "The judge was wrong" });
  await org.judged(good(1));
  expect((await org.gate("v1")).verdict).toBe("pass");
  await org.judged(bad(1));
  expect(await org.open()).toMatchObject([{ breaches: 1 }]);
});

test("failures that are judged first fire nothing, and each sampled score stands for 1/rate executions", async () => {
  const org = await orgWith([windowed({ over: { evaluations: 10, share: "45%" } })], {
    rate: 0.25,
    always: ["failure"],
  });
  const traffic = Array.from({ length: 12 }, () => [...bad(1, { outcome: "failure" }), ...good(8)]).flat();
  await org.judged(traffic.map((run, index) => ({ ...run, id: `weighed-${index}` })));
  expect(await org.open()).toEqual([]);
  const [{ breaches, scores, window }] = (await previewPolicy(org.admin, windowed())).versions;
  expect(breaches).toBe(12);
  expect(window.breach_share).toBeLessThan(breaches / scores / 1.5);
});

test("the preview says what a new block policy then does to a bad stretch that good scores followed", async () => {
  const org = await orgWith([]);
  await org.judged([...bad(1), ...good(10), ...bad(3), ...good(12), ...good(4, "v2")]);
  expect((await previewPolicy(org.admin, windowed())).versions).toMatchObject([
    { version: "v1", breaches: 4, fired: 3, window: { breach_share: 0 }, blocked_from: ["staging", "production"] },
    { version: "v2", fired: 0, window: { missing: 6, breach_share: null }, blocked_from: [] },
  ]);
  expect((await previewPolicy(org.admin, policy())).versions[0]).toMatchObject({ fired: 4, window: null });
  expect((await previewPolicy(await org.key(["read"], ["billing"]), windowed())).versions).toEqual([]);
  await expect(previewPolicy(org.admin, windowed({ threshold: 9 }))).rejects.toThrow(/threshold/);
  expect(await org.open()).toEqual([]);

  await org.apply({ policies: [windowed()] }).then(org.work);
  expect(await org.open()).toMatchObject([{ version: "v1", breaches: 3 }]);
});

test.each([
  ["block", "log"],
  ["alert", "block"],
])("with %s on the window and %s on each score, the most severe stands", async (onWindow, onEach) => {
  const org = await orgWith([windowed({ action: onWindow }), policy({ name: "each", action: onEach })]);
  await org.judged([...bad(3), ...good(20)]);
  expect(await org.open()).toMatchObject([{ action: "block", breaches: 3 }]);
});

test("an outage neither fires a window nor lets it pass, and dismissing its errors settles it", async () => {
  const org = await orgWith([windowed()]);
  await org.apply({ environments: [{ name: "staging", max_unjudged_share: 1 }] });
  await org.judged([...bad(3), ...runs(6, "v1", "status:503"), ...good(7)]);
  expect(await org.open()).toEqual([]);
  expect((await org.gate("v1")).reasons).toMatchObject([
    { code: "evaluation_pending", policy: "floor" },
    { code: "unjudged" },
  ]);
  await dismissEvaluations(org.admin, { filter: {}, reason: "They will never be judged" });
  expect(await org.open()).toMatchObject([{ breaches: 3 }]);
});

import { expect, test } from "vitest";
import { recordHeartbeat } from "#pipeline/sweeps/heartbeat";
import { requestSweep } from "#pipeline/sweeps/request-sweep";
import { GOVERNED, policy, runs } from "#testing/fixtures";
import { useTestInstall } from "#testing/test-install";
import { getOverview } from "./get-overview.ts";

const { newOrg } = await useTestInstall();

test("with the worker stopped, shows the backlog and its age, until the worker is back", async () => {
  const org = await newOrg();
  await org.apply(GOVERNED);
  await org.send(runs(20, "v1"));
  await requestSweep(org.admin, {});
  org.advanceClock(600_000);

  const stopped = await getOverview(org.admin, {});
  expect(stopped).toMatchObject({ backlog: { executions: 20 }, worker: { stalled: true }, last_sweep: null });
  expect(stopped.backlog.age_seconds).toBeGreaterThanOrEqual(599);
  expect(stopped.backlog.age_seconds).toBeLessThan(660);
  expect(stopped.setup).toMatchObject({ has_executions: true, has_block_policy: true, has_score: false });
  expect(await org.gate("v1")).toMatchObject({ allowed: false, codes: expect.arrayContaining(["evaluation_pending"]) });

  await recordHeartbeat(org.services);
  await org.work();
  expect(await getOverview(org.admin, {})).toMatchObject({
    backlog: { executions: 0, evaluations: 0, age_seconds: null },
    worker: { stalled: false },
    last_sweep: { error: null },
    spend_today: { calls: 20, cost_usd: "0.06" },
    setup: { has_score: true },
  });
});

test("lists what needs a person, and nothing of it to a key for another agent or to another organization", async () => {
  const org = await newOrg();
  await org.apply(GOVERNED);
  await org.judged([...runs(2, "v2", "score:1", { environment: "production" }), ...runs(1, "v1", "status:401")]);

  expect(await getOverview(org.admin, {})).toMatchObject({
    blocked_versions: [{ agent: "support", version: "v2", alerts: 1 }],
    open_alerts: 1,
    ungoverned: [{ version: "v2", environment: "production" }],
    unjudged: 1,
    unjudged_cause: expect.stringContaining("401"),
    unjudged_summary: "The provider did not accept the API key.",
    wording: { unjudged_summary: { key: "evaluation.authentication" } },
  });
  const nothing = { blocked_versions: [], open_alerts: 0, ungoverned: [], unjudged: 0, spend_today: { calls: 0 } };
  expect(await getOverview(await org.key(["read"], ["billing"]), {})).toMatchObject(nothing);
  expect(await getOverview((await newOrg()).admin, {})).toMatchObject(nothing);
});

test("names a block policy that takes its judge's word, until one allows for the judge's errors", async () => {
  const org = await newOrg();
  await org.apply(GOVERNED);
  async function uncheckedWith(more) {
    await org.apply({ policies: [policy({ name: "rarely", ...more })] });
    return (await getOverview(org.admin, {})).setup.unchecked_policy;
  }
  const risk = { at_most: "5%", basis: "judged" };
  expect(await uncheckedWith({ risk, action: "alert" })).toBeNull();
  expect(await uncheckedWith({ risk, enabled: false })).toBeNull();
  expect(await uncheckedWith({ risk })).toBe("rarely");
  expect(await uncheckedWith({ risk: { ...risk, basis: "truth" } })).toBeNull();
});

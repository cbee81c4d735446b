import { setTimeout as sleep } from "node:timers/promises";
import { expect, test, vi } from "vitest";
import { listProviders } from "#governance/settings/list-providers";
import { runSweep } from "#operate/jobs/run-sweep";
import { getSweep, requestSweep } from "#pipeline/sweeps/request-sweep";
import { DAY_MS, evaluator, GOVERNED, HOUR_MS, provider, runs, verdict } from "#testing/fixtures";
import { useTestInstall } from "#testing/test-install";
import { judgeQueued } from "./judge-queued.ts";

const { newOrg } = await useTestInstall();

async function limitedOrg(limits, answer?) {
  const org = await newOrg({ provider: limits, answer });
  // Well clear of midnight, whenever the test runs.
  org.advanceClock(((36 * HOUR_MS - (Date.now() % DAY_MS)) % DAY_MS) - DAY_MS);
  await org.apply({ ...GOVERNED, evaluators: [evaluator({ sampling: { rate: 1, always: ["failure"] } })] });
  return {
    ...org,
    scored: () => org.evaluations({ status: "scored" }),
    state: async () => (await listProviders(org.admin, {})).data[0],
  };
}

test("at the budget work waits, visibly and with failures first, and goes on the next day", async () => {
  const org = await limitedOrg({ daily_budget_usd: "0.012", concurrency: 8 });
  const id = await org.judged([...runs(8, "v1"), ...runs(3, "v1", "score:5", { outcome: "failure" })]);

  expect(
    (await org.scored())
      .map(({ entry_path }) => entry_path)
      .sort()
      .join(),
  ).toBe("always,always,always,sampled");
  expect(await org.state()).toMatchObject({ queued: 7, budget: { spent_usd: "0.012", is_spent: true } });
  expect(await getSweep(org.admin, { id })).toMatchObject({ status: "running", providers_at_budget: ["main"] });
  expect((await org.gate("v1")).codes).toContain("evaluation_pending");

  await org.sweep();
  expect(await org.scored()).toHaveLength(4);
  org.advanceClock(DAY_MS);
  await org.sweep();
  expect(await org.scored()).toHaveLength(8);
  await org.apply({ providers: [provider(org.judge.url, { daily_budget_usd: 1 })] });
  await org.sweep();
  expect(await org.state()).toMatchObject({ queued: 0, budget: { spent_usd: "0.021", is_spent: false } });
});

test("a call of unknown cost counts as the dearest, not as free", async () => {
  let calls = 0;
  const org = await limitedOrg({ daily_budget_usd: "0.009" }, () => ({
    text: verdict(5),
    ...(calls++ > 0 && { usage: null }),
  }));
  await org.judged(runs(6, "v1"));
  expect(await org.state()).toMatchObject({
    queued: 3,
    budget: { spent_usd: "0.003", calls_of_unknown_cost: 2, is_spent: true },
  });
});

test("a budget with no prices to count is an error that says so, and no call", async () => {
  const answer = vi.fn();
  const org = await limitedOrg({ daily_budget_usd: 5, prices: {} }, answer);
  await org.judged(runs(1, "v1"));
  expect(await org.evaluations()).toMatchObject([{ error: { code: "unpriced_model" } }]);
  expect(answer).not.toHaveBeenCalled();
});

test("the limit per minute holds when another worker takes over", async () => {
  const org = await limitedOrg({ requests_per_minute: 3 });
  await org.send(runs(5, "v1"));
  await runSweep(org.services, (await requestSweep(org.admin, {})).id);
  const { id } = await org.services.db.provider.findFirstOrThrow({ where: { org_id: org.orgId } });

  const stopFirst = new AbortController();
  const first = judgeQueued(org.services, id, stopFirst.signal);
  await vi.waitFor(async () => expect(await org.scored()).toHaveLength(3), { timeout: 30_000 });
  stopFirst.abort();
  await first;

  const second = judgeQueued(org.services, id, new AbortController().signal);
  await sleep(700);
  expect(await org.scored()).toHaveLength(3);
  org.advanceClock(60_000);
  await second;
  expect(await org.scored()).toHaveLength(5);
});

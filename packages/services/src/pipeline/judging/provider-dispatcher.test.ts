import { seeded } from "@crivo/core/testing/malformed";
import { HOUR_MS, MINUTE_MS } from "@crivo/core/time/durations";
import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { MIDNIGHT, mostAtOnce, mostInAMinute, simulateProvider } from "#testing/simulate-provider";

const idsOf = (calls) => calls.map(({ id }) => id);
const upTo = (count) => Array.from({ length: count }, (_, index) => index);

describe("limits", () => {
  test("the concurrency is reached and never passed, and the model never waits for the database", async () => {
    const provider = simulateProvider({ concurrency: 4 }, { loadMs: () => 60, commitMs: () => 60 });
    provider.add(100);
    expect(await provider.drain()).toEqual({ isAtBudget: false });

    expect(idsOf(provider.calls)).toEqual(upTo(100));
    expect(provider.withStatus("judged")).toEqual(upTo(100));
    expect(mostAtOnce(provider.calls)).toBe(4);
    expect(provider.calls.at(-1).until - provider.calls[0].at).toBe((100 / 4) * 100);
  });

  test("no more calls than allowed start in any minute, and the next start as soon as they may", async () => {
    const provider = simulateProvider({ concurrency: 8, requests_per_minute: 5 });
    provider.add(12);
    await provider.drain();
    expect(provider.calls.map(({ at }) => Math.floor(at / 1000))).toEqual([
      0, 0, 0, 0, 0, 60, 60, 60, 60, 60, 120, 120,
    ]);
    expect(mostInAMinute(provider.calls)).toBe(5);
  });

  test("a request counts from when it is sent, however long it took to prepare", async () => {
    const provider = simulateProvider({ requests_per_minute: 1 });
    provider.add(1, { prepareMs: 20_000 });
    provider.add(1);
    await provider.drain();
    expect(mostInAMinute(provider.calls)).toBe(1);
  });

  test("a turn that makes no call gives back its own place in the minute, and not a later call's", async () => {
    const provider = simulateProvider({ concurrency: 2, requests_per_minute: 2 });
    provider.add(1, { prepareMs: 5000 });
    provider.add(1, { dueAt: 4000, callMs: 70_000 });
    provider.add(2, { dueAt: 6000 });
    provider.clock.after(1000, () => (provider.rows[0].isErased = true));
    await provider.drain();
    expect(idsOf(provider.calls)).toEqual([1, 2, 3]);
    expect(mostInAMinute(provider.calls)).toBe(2);
  });

  test("a limit that is raised takes effect on work that is already waiting", async () => {
    const provider = simulateProvider({ requests_per_minute: 1 });
    provider.add(10);
    provider.clock.after(1000, () => provider.change({ requests_per_minute: 100 }));
    await provider.drain();
    expect(idsOf(provider.calls)).toEqual(upTo(10));
    expect(provider.clock.now()).toBeLessThan(15_000);
  });

  test("at the daily budget the rest stays queued, for the next worker too, and goes on after midnight", async () => {
    const provider = simulateProvider({ concurrency: 8, daily_budget_usd: "5" });
    provider.add(8);
    expect(await provider.drain()).toEqual({ isAtBudget: true });
    expect(await provider.drain()).toEqual({ isAtBudget: true });
    expect(provider.withStatus("queued")).toEqual([5, 6, 7]);
    // The first call goes alone, to learn what one costs.
    expect(provider.calls[1].at).toBe(provider.calls[0].until);

    await provider.wait(MIDNIGHT);
    expect(await provider.drain()).toEqual({ isAtBudget: false });
    expect(idsOf(provider.calls)).toEqual(upTo(8));
  });

  test.each([
    [30_000, 30_000],
    [5 * HOUR_MS, HOUR_MS],
  ])("a Retry-After of %i ms holds back every call for %i", async (retryAfterMs, heldMs) => {
    const provider = simulateProvider({});
    provider.add(1, { replies: [{ retryAfterMs }] });
    provider.add(2);
    await provider.drain();
    const [refused, next] = provider.calls;
    expect(next.at - refused.until).toBeGreaterThanOrEqual(heldMs);
    expect(next.at - refused.until).toBeLessThan(heldMs + 1000);
  });
});

describe("work that waits at a limit", () => {
  function heldBack() {
    const provider = simulateProvider({ requests_per_minute: 1 });
    provider.add(5);
    return provider;
  }

  test("`always` work goes first, whether it came before the others were loaded or after", async () => {
    const provider = heldBack();
    provider.add(1, { always: true });
    provider.add(1, { always: true, dueAt: 30_000 });
    await provider.drain();
    expect(idsOf(provider.calls)).toEqual([5, 6, 0, 1, 2, 3, 4]);
  });

  test("pausing its evaluator stops the spending, and leaves it queued", async () => {
    const provider = heldBack();
    provider.clock.after(30_000, () => provider.rows.map((row) => (row.isPaused = true)));
    await provider.drain();
    expect(idsOf(provider.calls)).toEqual([0]);
    expect(provider.withStatus("queued")).toEqual([1, 2, 3, 4]);
  });

  test("what is erased at the last moment is not sent, ends in an error and takes no other's place", async () => {
    const provider = heldBack();
    provider.rows[1].prepareMs = 500;
    provider.clock.after(MINUTE_MS + 400, () => (provider.rows[1].isErased = true));
    await provider.drain();
    expect(idsOf(provider.calls)).toEqual([0, 2, 3, 4]);
    expect(provider.withStatus("error")).toEqual([1]);
    expect(provider.calls[1].at).toBeLessThan(MINUTE_MS + 1000);
  });
});

describe("commits", () => {
  test("results that trickle in share a commit, and none waits long for it", async () => {
    const provider = simulateProvider({ concurrency: 50 });
    for (const index of upTo(50)) provider.add(1, { callMs: 1000 + 10 * index });
    await provider.drain();
    expect(provider.commits.flatMap(({ ids }) => ids)).toEqual(upTo(50));
    expect(provider.commits.length).toBeLessThanOrEqual(6);
    for (const { at, ids } of provider.commits) expect(at - provider.calls[ids[0]].until).toBeLessThanOrEqual(100);
  });

  test("a result is committed while a slow call is still out", async () => {
    const provider = simulateProvider({ concurrency: 4 });
    for (const callMs of [100, 110, MINUTE_MS]) provider.add(1, { callMs });
    await provider.drain();
    expect(provider.commits.map(({ at, ids }) => [at < 500, ids])).toEqual([
      [true, [0]],
      [true, [1]],
      [false, [2]],
    ]);
  });

  test("a slow database holds calls back, so that a crash can lose only a few", async () => {
    const provider = simulateProvider({ concurrency: 4 }, { commitMs: () => 20_000 });
    provider.add(100);
    await provider.drain();
    // One commit's results, twice the concurrency that wait for the next, and the calls that were out.
    expect(provider.calls.filter(({ at }) => at < 10_000).length).toBeLessThanOrEqual(4 * 4);
    expect(idsOf(provider.calls)).toEqual(upTo(100));
  });

  test("after a failed commit no call starts, those in flight are stored, and the lost result stays queued", async () => {
    const provider = simulateProvider({ concurrency: 2 }, { failsCommit: (index) => index === 0 });
    provider.add(1);
    provider.add(9, { callMs: 1000 });
    await expect(provider.drain()).rejects.toThrow("the commit failed");
    expect(idsOf(provider.calls)).toEqual([0, 1, 2]);
    expect(provider.withStatus("judged")).toEqual([1, 2]);

    await provider.drain();
    expect(idsOf(provider.calls.slice(3))).toEqual([0, 3, 4, 5, 6, 7, 8, 9]);
  });

  test.each([2, 100, 400])("a pair's second order is asked in the same turn, with loads of %i ms", async (ms) => {
    const provider = simulateProvider({ concurrency: 2 }, { loadMs: () => ms });
    provider.add(1, { replies: [{ firstOrder: true }], callMs: 300 });
    await provider.drain();
    expect(idsOf(provider.calls)).toEqual([0, 0]);
  });
});

describe("told to stop, by a shutdown or a lost lease", () => {
  test("it starts no call, stores those that end within five seconds and abandons the others", async () => {
    const provider = simulateProvider({ concurrency: 2 });
    for (const callMs of [3000, HOUR_MS, 100]) provider.add(1, { callMs });
    expect(await provider.drain({ stopAfterMs: 1000 })).toEqual({ isAtBudget: false });
    expect(idsOf(provider.calls)).toEqual([0, 1]);
    expect(provider.withStatus("queued")).toEqual([1, 2]);
    expect(provider.clock.now()).toBeGreaterThanOrEqual(6000);
    expect(provider.clock.now()).toBeLessThan(6500);
  });

  test("it waits for a commit that outlasts those five seconds, and reports its failure", async () => {
    const provider = simulateProvider({}, { commitMs: () => 20_000, failsCommit: () => true });
    provider.add(1);
    await expect(provider.drain({ stopAfterMs: 50 })).rejects.toThrow("the commit failed");
  });

  test("the next worker keeps to the same minute's limit, and repeats no call", async () => {
    const provider = simulateProvider({ concurrency: 2, requests_per_minute: 3 });
    provider.add(7);
    await provider.drain({ stopAfterMs: 50 });
    expect(provider.withStatus("judged")).toEqual([0, 1]);
    await provider.drain();
    expect(idsOf(provider.calls)).toEqual(upTo(7));
    expect(mostInAMinute(provider.calls)).toBe(3);
  });
});

test("however loads, calls, commits, stops and failures interleave, the limits hold and each result is stored once", async () => {
  const duration = fc.constantFrom(0, 2, 50, 100, 260, 1000, 7000);
  const evaluation = fc.record({
    dueAt: fc.constantFrom(0, 0, 0, 120, 3000, 15_000),
    always: fc.boolean(),
    prepareMs: fc.constantFrom(0, 0, 30, 2000),
    callMs: duration.map((ms) => ms + 1),
    replies: fc.array(fc.constantFrom({ retryAfterMs: 500 }, { retryAfterMs: 12_000 }, { firstOrder: true }), {
      maxLength: 2,
    }),
    erasedAt: fc.oneof({ arbitrary: fc.constant(null), weight: 5 }, fc.nat(20_000)),
  });
  const history = fc.record({
    settings: fc.record(
      {
        concurrency: fc.integer({ min: 1, max: 6 }),
        requests_per_minute: fc.integer({ min: 8, max: 30 }),
        daily_budget_usd: fc.integer({ min: 5, max: 40 }).map(String),
      },
      { requiredKeys: ["concurrency"] },
    ),
    evaluations: fc.array(evaluation, { minLength: 1, maxLength: 30, size: "max" }),
    delays: fc.array(duration, { minLength: 1 }),
    failedCommits: fc.array(fc.nat(20), { maxLength: 2 }),
    stops: fc.array(fc.nat(8000), { maxLength: 3 }),
  });

  const property = fc.asyncProperty(history, async ({ settings, evaluations, delays, failedCommits, stops }) => {
    let drawn = 0;
    const delay = () => delays[drawn++ % delays.length];
    const failsCommit = (index) => failedCommits.includes(index);
    const provider = simulateProvider(settings, { loadMs: delay, commitMs: delay, failsCommit });
    const { calls, rows, clock } = provider;
    for (const [id, { erasedAt, ...given }] of evaluations.entries()) {
      provider.add(1, given);
      if (erasedAt !== null) clock.after(erasedAt, () => (rows[id].isErased = true));
    }

    const undisturbed = new Set();
    for (let turn = 1; provider.withStatus("queued").length > 0; turn++) {
      expect(turn, "work is left that no turn takes").toBeLessThan(200);
      const ended = await provider.drain({ stopAfterMs: stops[turn - 1] }).catch((error) => {
        expect(error.message).toBe("the commit failed");
      });
      if (ended && turn > stops.length) undisturbed.add(turn);
      await provider.wait(ended?.isAtBudget ? 2 * MIDNIGHT - ((clock.now() + MIDNIGHT) % (2 * MIDNIGHT)) : 1000);
    }

    expect(rows.filter(({ results }) => results !== 1)).toEqual([]);
    expect(mostAtOnce(calls)).toBeLessThanOrEqual(settings.concurrency);
    // Only a stop or a failed commit may lose a call, and the next worker can't know of those.
    const stored = calls.filter(({ isStored }) => isStored);
    expect(calls.filter(({ isStored, turn }) => !isStored && undisturbed.has(turn))).toEqual([]);
    expect(mostInAMinute(stored)).toBeLessThanOrEqual(settings.requests_per_minute ?? Infinity);
    for (const day of Map.groupBy(stored, ({ at }) => Math.floor((at + MIDNIGHT) / (2 * MIDNIGHT))).values())
      expect(day.length).toBeLessThanOrEqual(Number(settings.daily_budget_usd ?? Infinity));
    for (const [id, ofOne] of Map.groupBy(calls, ({ id }) => id)) {
      expect(mostAtOnce(ofOne)).toBe(1);
      expect(ofOne.filter(({ isStored }) => isStored).length).toBeLessThanOrEqual(evaluations[id].replies.length + 1);
    }
    for (const { turn, until, retryAfterMs } of stored.filter(({ retryAfterMs }) => retryAfterMs)) {
      const startedAt = ({ id, at }) => at - rows[id].prepareMs;
      const early = calls.filter((call) => startedAt(call) > until && startedAt(call) < until + retryAfterMs);
      expect(early.filter((call) => call.turn === turn)).toEqual([]);
    }
  });
  await fc.assert(property, seeded(150));
});

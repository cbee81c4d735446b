import { pino } from "pino";
import { expect, onTestFinished, test, vi } from "vitest";
import { openWorkQueue } from "./work-queue.ts";

/** As with a Redis that is down, no job is taken or refused until `comeBack`. */
function openSilentQueue() {
  const { promise: answer, resolve: comeBack } = Promise.withResolvers();
  const add = vi.fn(() => answer);
  const queue = openWorkQueue({ openQueue: () => ({ add }) }, pino({ level: "silent" }));
  return { queue, add, comeBack };
}

const job = { name: "heartbeat" };
const nextTurn = () => new Promise((resolve) => setImmediate(resolve, "still waiting"));

test("while the queue's server is silent, only the first requests wait for it", async () => {
  const { queue, add, comeBack } = openSilentQueue();
  onTestFinished(comeBack);
  await queue.add(job);

  expect(await Promise.race([queue.add(job), nextTurn()])).toBeUndefined();
  expect(add).toHaveBeenCalledTimes(2);
});

test("an outage of any length keeps 1,000 jobs in memory at most, and jobs flow again after it", async () => {
  const { queue, add, comeBack } = openSilentQueue();
  await Promise.all(Array.from({ length: 1500 }, () => queue.add(job)));
  expect(add).toHaveBeenCalledTimes(1000);

  comeBack();
  await nextTurn();
  await queue.add(job);
  expect(add).toHaveBeenCalledTimes(1001);
});

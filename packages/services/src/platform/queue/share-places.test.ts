import { setImmediate as nextTurn } from "node:timers/promises";
import { expect, test } from "vitest";
import { sharePlaces } from "./share-places.ts";

function openQueue(share) {
  const stopping = new AbortController();
  const takeTurn = sharePlaces(share, stopping.signal);
  const ends = new Map();
  const queue = {
    started: [],
    placesTaken: 0,
    stop: () => stopping.abort(),
    add(org, ...keys) {
      for (const key of keys) {
        const work = () => new Promise((end) => queue.started.push(key) && ends.set(key, end));
        queue.placesTaken++;
        takeTurn(org, key, work).then(() => queue.placesTaken--);
      }
      return nextTurn();
    },
    end: (key) => nextTurn(ends.get(key)()),
  };
  return queue;
}

test("jobs past an organization's share take no place, and run in order as its others end", async () => {
  const queue = openQueue(2);
  await queue.add("busy", "a", "b", "c", "d");
  await queue.add("quiet", "q");
  expect(queue).toMatchObject({ started: ["a", "b", "q"], placesTaken: 3 });

  for (const key of ["q", "b", "a", "c", "d"]) await queue.end(key);
  expect(queue).toMatchObject({ started: ["a", "b", "q", "c", "d"], placesTaken: 0 });
});

test("copies of a running job run once, after it, and hold up no other job", async () => {
  const queue = openQueue(2);
  await queue.add("busy", "a", "a", "a", "b");
  await queue.end("b");
  expect(queue).toMatchObject({ started: ["a", "b"], placesTaken: 1 });

  await queue.end("a");
  await queue.end("a");
  expect(queue).toMatchObject({ started: ["a", "b", "a"], placesTaken: 0 });
});

test("a worker that stops starts none of the jobs that wait", async () => {
  const queue = openQueue(1);
  await queue.add("busy", "a", "b");
  queue.stop();
  await queue.end("a");
  expect(queue).toMatchObject({ started: ["a"], placesTaken: 0 });
});

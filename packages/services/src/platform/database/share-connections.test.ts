import { setImmediate as nextTurn } from "node:timers/promises";
import { expect, onTestFinished, test } from "vitest";
import { onBehalfOf, shareConnections } from "./share-connections.ts";

/** A turn of the event loop settles who holds what. */
function openPool(waitMs = 600_000) {
  const borrow = shareConnections([...Array(12).keys()], waitMs);
  const held = [];
  const release = (org) => {
    const index = held.findIndex((loan) => loan.org === org);
    held.splice(index, 1)[0].giveBack();
    return nextTurn();
  };
  onTestFinished(async () => {
    expect(new Set(held.map(({ connection }) => connection)).size).toBe(held.length);
    while (held[0]) await release(held[0].org);
  });
  const connect = (org) => onBehalfOf(org, borrow).then((loan) => held.push({ ...loan, org }));
  return {
    connect,
    release,
    want: (org, count) => nextTurn(Array.from({ length: count }, () => connect(org))),
    holds: (...orgs) => orgs.map((org) => held.filter((loan) => loan.org === org).length),
  };
}

test("busy organizations leave connections for the next, and even out as their statements end", async () => {
  const pool = openPool();
  for (const org of ["a", "b"]) await pool.want(org, 20);
  expect(pool.holds("a", "b")).toEqual([8, 3]);
  await pool.want("c", 1);
  await pool.want(null, 1);
  expect(pool.holds("c", null)).toEqual([1, 0]);

  await pool.release("a");
  expect(pool.holds("a", "b", null)).toEqual([7, 3, 1]);
  for (const org of ["c", null, "a", "a"]) await pool.release(org);
  expect(pool.holds("a", "b")).toEqual([5, 5]);
});

test("a wait for a share ends with an error, and takes no connection later", async () => {
  const pool = openPool(1);
  await pool.want("a", 8);
  await expect(pool.connect("a")).rejects.toThrow("no database connection came free");
  await pool.release("a");
  await pool.want("a", 1);
  expect(pool.holds("a")).toEqual([8]);
});

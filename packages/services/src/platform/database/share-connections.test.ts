import { EventEmitter } from "node:events";
import { setImmediate as nextTurn } from "node:timers/promises";
import pg from "pg";
import { expect, onTestFinished, test } from "vitest";
import { onBehalfOf, shareConnections } from "./share-connections.ts";

/** A pool that connects at once, so that a turn of the event loop settles who holds what. */
function openPool(connectionTimeoutMillis = 600_000) {
  const options = { max: 12, connectionTimeoutMillis };
  const pool = Object.assign(new EventEmitter(), { options, connect: async () => ({}) });
  shareConnections(pool);
  const held = [];
  const release = (org) => {
    const index = held.findIndex((client) => client.org === org);
    pool.emit("release", undefined, held.splice(index, 1)[0]);
    return nextTurn();
  };
  onTestFinished(async () => {
    while (held[0]) await release(held[0].org);
  });
  const connect = (org) => onBehalfOf(org, pool.connect).then((client) => held.push(Object.assign(client, { org })));
  return {
    connect,
    release,
    want: (org, count) => nextTurn(Array.from({ length: count }, () => connect(org))),
    holds: (...orgs) => orgs.map((org) => held.filter((client) => client.org === org).length),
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

test("failed statements and failed connections give their share back", async () => {
  const url = process.env.CRIVO_TEST_DATABASE_URL;
  const absent = Object.assign(new URL(url), { pathname: "/crivo_absent" }).href;
  for (const [connectionString, message] of [
    [url, "division by zero"],
    [absent, "does not exist"],
  ]) {
    const pool = new pg.Pool({ connectionString, max: 1, connectionTimeoutMillis: 60_000 });
    shareConnections(pool);
    for (const _ of [1, 2]) await expect(onBehalfOf("a", () => pool.query("SELECT 1 / 0"))).rejects.toThrow(message);
    await pool.end();
  }
});

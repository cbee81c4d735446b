import { setTimeout as sleep } from "node:timers/promises";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { expect, test } from "vitest";
import { z } from "zod";
import { runs } from "#testing/fixtures";
import { useTestInstall } from "#testing/test-install";
import { executeInBulk, linesOf, queryInBulk, transactInBulk } from "./bulk.ts";

const { services, newOrg } = await useTestInstall();
const { db } = services;
await db.$executeRaw`CREATE TABLE marks (mark text)`;
const mark = (tx, text) => executeInBulk(tx)`INSERT INTO marks VALUES (${text})`;
const marked = async (on, text) => (await on.$queryRaw`SELECT 1 FROM marks WHERE mark = ${text}`).length;

test("texts arrive whole and in order", async () => {
  const row = z.object({ line: z.int(), content: z.string() });
  const read = (texts) =>
    transactInBulk(db, (tx) => queryInBulk(tx, row)`SELECT line::int, content FROM ${linesOf(texts)}`);
  const texts = ["ação 🙂", "", JSON.stringify('a "line"\nand \\ \0'), "x".repeat(500_000)];
  expect(await read(texts)).toEqual(texts.map((content, index) => ({ line: index + 1, content })));
  expect(await read([])).toEqual([]);
});

test("each of many transactions side by side commits or rolls back its own bulk statement", async () => {
  const names = Array.from({ length: 40 }, (_, n) => `side ${n}`);
  const seen = [];
  await Promise.allSettled(
    names.map((name, n) =>
      transactInBulk(db, async (tx) => {
        await mark(tx, name);
        seen.push(await marked(tx, name));
        if (n % 2 === 0) throw new Error("undo");
      }),
    ),
  );
  expect(seen).toEqual(names.map(() => 1));
  expect(await Promise.all(names.map((name) => marked(db, name)))).toEqual(names.map((_, n) => n % 2));
});

test("another transaction that begins inside one does not take its statements", async () => {
  const outer = transactInBulk(db, async (tx) => {
    await db.$transaction(() => mark(tx, "outer"));
    await transactInBulk(db, (inner) => mark(inner, "inner"));
    throw new Error("undo");
  });
  await expect(outer).rejects.toThrow("undo");
  expect([await marked(db, "outer"), await marked(db, "inner")]).toEqual([0, 1]);
});

test("nothing is written once the transaction has committed, or while it is rolled back for taking too long", async () => {
  const [ended] = await transactInBulk(db, async (tx) => [tx]);
  await expect(mark(ended, "late")).rejects.toThrow("had ended");

  async function overrun(tx) {
    await Promise.allSettled([executeInBulk(tx)`DO 'BEGIN PERFORM pg_sleep(0.3); END'`, sleep(150)]);
    await mark(tx, "late");
  }
  await expect(transactInBulk(db, overrun, { timeout: 100 })).rejects.toThrow("had ended");
  expect(await marked(db, "late")).toBe(0);
});

test("ingested payloads don't stay in memory", async () => {
  setFlagsFromString("--expose-gc");
  function heldMegabytes() {
    runInNewContext("gc")();
    return process.memoryUsage().heapUsed / 1e6;
  }
  const org = await newOrg();
  await org.send(runs(1, "v1"));
  const before = heldMegabytes();

  for (let n = 0; n < 8; n++) await org.send(runs(20, "v1", "word ".repeat(80_000)));

  expect(heldMegabytes() - before).toBeLessThan(30);
});

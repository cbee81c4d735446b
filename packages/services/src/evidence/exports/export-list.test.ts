import { parse } from "csv-parse/sync";
import { expect, test, vi } from "vitest";
import { z } from "zod";
import { listEvaluations } from "#pipeline/evaluations/list-evaluations";
import { listExecutions } from "#pipeline/executions/read-executions";
import { pageFields, pageOf, rangeOf, toPage } from "#platform/use-cases/page";
import { defineUseCase } from "#platform/use-cases/use-case";
import { GOVERNED, runs } from "#testing/fixtures";
import { useTestInstall } from "#testing/test-install";
import { exportList } from "./export-list.ts";

const { newOrg, services } = await useTestInstall();

const readAll = async ({ body }) => Buffer.concat(await Array.fromAsync(body)).toString();
const asRecords = (csv) => parse(csv, { bom: true, columns: true });
const asLines = (jsonl) =>
  jsonl
    .trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line));

/** A list that nobody prepared for export. */
function listOf(rowSchema, load) {
  return defineUseCase({
    summary: "A list",
    permission: "read",
    input: z.strictObject(pageFields),
    output: pageOf(rowSchema),
    async run(ctx, input) {
      const [rows, { skip, take }] = [await load(ctx, input), rangeOf(input)];
      return toPage(input, rows.slice(skip, skip + take), rows.length);
    },
  });
}
const numbers = (count) => Array.from({ length: count }, (_, n) => ({ n }));

test("of 260 evaluations filtered to the 7 oldest and sorted, the count, the list and the file hold the same 7", async () => {
  const org = await newOrg();
  await org.apply(GOVERNED);
  await org.judged(
    ["score:3", "score:1", "score:5", "status:400", "score:2", "score:4", "score:3"].flatMap((output) =>
      runs(1, "old", output),
    ),
  );
  await org.judged(runs(253, "new"));

  const filters = { version: "old", sort: "score", measure: "solved", order: "asc" };
  const listed = await listEvaluations(org.admin, filters);
  const csv = await exportList(org.admin, listEvaluations, { ...filters, format: "csv" });
  const records = asRecords(await readAll(csv));
  expect([csv.total, listed.total]).toEqual([7, 7]);
  expect(records.map(({ id }) => id)).toEqual(listed.data.map(({ id }) => id));
  expect(records.map((record) => record["scores.solved"])).toEqual(["1", "2", "3", "3", "4", "5", ""]);
  expect(records[0]).toMatchObject({ "actions.solved": "block", "error.code": "", cost_usd: "0.003" });

  for (const sort of listEvaluations.input.shape.sort.unwrap().options) {
    const order = { sort, measure: "solved" };
    const jsonl = await readAll(await exportList(org.admin, listEvaluations, { ...order, format: "jsonl" }));
    expect(asLines(jsonl)).toEqual(await org.evaluations(order));
  }
  const limited = await org.key(["read"], ["another"]);
  expect(await readAll(await exportList(limited, listEvaluations, { format: "jsonl" }))).toBe("");
});

test("rows that arrive during an export neither appear nor push others out of place", async () => {
  const org = await newOrg();
  const sent = runs(1001, "v1");
  await org.send(sent.slice(0, 1000));
  await org.send(sent.slice(1000));
  const byOffset = listOf(z.object({ id: z.string() }), ({ db, orgId }) =>
    db.$transaction(
      (tx) => tx.$queryRaw`SELECT external_id AS id FROM executions x WHERE org_id = ${orgId}::uuid ORDER BY x.id DESC`,
    ),
  );
  const before = (await byOffset(org.admin, { page_size: 500 })).data;
  const exports = [];
  for (const list of [listExecutions, byOffset]) exports.push(await exportList(org.admin, list, { format: "jsonl" }));
  await org.send(runs(10, "v1"));

  for (const file of exports) {
    const ids = asLines(await readAll(file)).map(({ id }) => id);
    expect(ids.slice(0, 500)).toEqual(before.map(({ id }) => id));
    expect(ids.toSorted()).toEqual(sent.map(({ id }) => id).sort());
  }
});

test("in CSV, formulas stay text, numbers stay numbers, unknown is empty, and accents have their mark", async () => {
  const { admin } = await newOrg();
  const formulas = ["=1+1", "+1", "-1+1", "@SUM(A1)", "\t1", "\r1", " =1", "＝1", "＋1", "－1", "＠A1", "-"];
  const plain = ["avaliação", 'a,"b"\nc', "a;=1", "-0.25"];
  const rows = [...formulas, ...plain, -3.5, 0, false, null, ["a"]].map((value) => ({ value, map: null }));
  rows.push({ value: 1, map: { "=key": -1, constructor: 0 } });
  const list = listOf(z.object({ value: z.unknown(), map: z.record(z.string(), z.number()).nullable() }), () => rows);
  const csv = await readAll(await exportList(admin, list, { format: "csv" }));

  expect(csv).toMatch(/^\uFEFFvalue,map\.=key,map\.constructor\r\n.*"a;=1".*\r\n1,-1,0\r\n$/s);
  const records = asRecords(csv).slice(0, -1);
  expect(records.map(({ value }) => value)).toEqual([
    ...formulas.map((text) => `'${text}`),
    ...plain,
    "-3.5",
    "0",
    "false",
    "",
    '["a"]',
  ]);
  expect(new Set(records.map((record) => record["map.constructor"]))).toEqual(new Set([""]));
});

test.each(["csv", "jsonl"])(
  "a failure half-way breaks the stream, and leaves %s that can't be parsed",
  async (format) => {
    const { admin } = await newOrg();
    const list = listOf(z.object({ n: z.int() }), ({ db }, { page }) =>
      page === 2 ? db.$queryRaw`SELECT 1 / 0` : numbers(600),
    );
    const { body } = await exportList(admin, list, { format });
    let received = "";
    const read = async () => {
      for await (const chunk of body) received += Buffer.from(chunk);
    };
    await expect(read()).rejects.toThrow("division by zero");
    expect(received).toMatch(/499\}?\r?\n"INCOMPLETE/);
    expect(() => (format === "csv" ? asRecords : asLines)(received)).toThrow();
  },
);

test("rows are read only as fast as they are taken, and a reader that leaves or idles frees its connection", async () => {
  const { admin } = await newOrg();
  const load = vi.fn(({ db }) => db.$queryRaw`SELECT generate_series(1, 2000) AS n`);
  const list = listOf(z.object({ n: z.int() }), load);
  const open = (idleMs) => exportList(admin, list, { format: "csv" }, idleMs);
  const held = async () =>
    (
      await services.db
        .$queryRaw`SELECT 1 FROM pg_stat_activity WHERE datname = current_database() AND state = 'idle in transaction'`
    ).length;

  const readers = (await Promise.all([open(), open(), open(), open()])).map(({ body }) => body.getReader());
  for (let count = 0; count < 3; count++) await readers[0].read();
  await expect(open()).rejects.toMatchObject({ code: "too_many_exports" });
  expect([await held(), load.mock.calls.length]).toEqual([4, 5]);
  await Promise.all(readers.map((reader) => reader.cancel()));
  expect(await held()).toBe(0);

  const idle = await open(10);
  await vi.waitFor(async () => expect(await held()).toBe(0), 10_000);
  await expect(readAll(idle)).rejects.toThrow();
});

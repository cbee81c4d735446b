import { readFileSync } from "node:fs";
import { strToU8, zipSync } from "fflate";
import { expect, test } from "vitest";
import { casesIn, executionsIn } from "../testing/read-file.ts";
import { MAX_UNPACKED_WORKBOOK_BYTES, MAX_WORKBOOK_BYTES } from "./open-workbook.ts";

const workbook = (name) => readFileSync(new URL(`../testing/workbooks/${name}.xlsx`, import.meta.url));
const saying = (...patterns) => patterns.map((pattern) => expect.stringMatching(pattern));

test("a workbook gives what its plain CSV gives", async () => {
  const csv = `id,agent,version,output,started_at,latency_ms,cost_usd,passed
00042,support,1.10,"It is in Porto.\nSorry & <thanks>",2026-07-31T09:30:00+01:00,1.234,0.00125,true
00043,support,1.10,OK,,8,,false`;
  const read = await executionsIn(workbook("runs"), { time_zone: "Europe/Lisbon" }, {});
  expect(read).toEqual(await executionsIn(csv));
  expect(read).toMatchObject([{ id: "00042", cost_usd: "0.00125" }, { passed: false }]);
});

test("a date needs a zone, which no workbook has", async () => {
  expect((await executionsIn(workbook("runs")))[0]).toMatch(/^4: started_at.*--time-zone/);
});

test("a cell whose value is lost is a fault", async () => {
  expect(await casesIn(workbook("faults"))).toEqual(
    saying(/^2: user_goal.*#DIV\/0!/, /^3: .*never calc/, /^4: id.*rounded/),
  );
  expect(await casesIn(workbook("cases"), { sheet: "Formulas" })).toEqual(saying(/^2: .*never calculated/));
});

test("of several sheets one is chosen, and one named Holdout stays in the holdout", async () => {
  const read = (reading) => casesIn(workbook("cases"), reading);
  expect(await read()).toEqual(saying(/"Dev", "Holdout", "Formulas"; choose one/));
  expect(await read({ sheet: "Test" })).toEqual(saying(/"Test".*"Dev"/));
  expect(await read({ sheet: "holdout" })).toEqual([{ id: "h1", user_goal: "Refund me", split: "holdout" }]);
  expect(await read({ sheet: "Dev", map: { id: "Ticket", user_goal: "Question" } })).toEqual([
    { id: "1001", user_goal: "Where is order 8?", answer: "In Porto" },
    { id: "7", user_goal: "Total", answer: "Your total is 5" },
  ]);
});

test.each([
  ["an .xls file", () => Buffer.from("d0cf11e0a1b11ae1", "hex"), /old Excel workbook.*save it as \.xlsx/],
  ["an .ods file", () => zipSync({ "content.xml": strToU8("<a/>") }), /\.ods.*save it as \.xlsx/],
  ["a workbook cut short", () => workbook("runs").subarray(0, 3000), /can't be opened/],
  ["a large workbook", () => Buffer.concat([workbook("runs"), Buffer.alloc(MAX_WORKBOOK_BYTES)]), /more than 32 MiB/],
  ["a cell far from the rest", () => workbook("far"), /more than 1,000,000 cells/],
  [
    "one that unpacks to too much",
    () => zipSync({ "xl/workbook.xml": new Uint8Array(MAX_UNPACKED_WORKBOOK_BYTES + 1) }, { level: 1 }),
    /32 MiB when unpacked/,
  ],
])("says what to do with %s", async (_, content, advice) => {
  expect(await casesIn(content())).toEqual(saying(advice));
});

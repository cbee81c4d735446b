import { gzipSync } from "node:zlib";
import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { EXECUTION_LAYOUT } from "./execution-layout.ts";
import { readRecords } from "./read-records.ts";

async function read(name, content, { chunkBytes = 65_536, layout = EXECUTION_LAYOUT } = {}) {
  const bytes = Buffer.from(content);
  async function* chunks() {
    for (let at = 0; at < bytes.length; at += chunkBytes) yield bytes.subarray(at, at + chunkBytes);
  }
  return Array.fromAsync(readRecords(chunks(), name, layout));
}

const valuesOf = (records) => records.map((record) => (record.ok ? record.value : record.issues));
const issuesOf = (records) =>
  records.flatMap(({ line, issues = [] }) => issues.map(({ field, message }) => `${line} ${field} ${message}`));

const RUNS = [
  { id: "007", agent: "café", latency_ms: 1250.5, output: 'a "b"\nc', tool_calls: [{ name: "find" }] },
  { id: "2", agent: "café" },
];
const LINES = RUNS.map((run) => JSON.stringify(run)).join("\n");
const csv = (d, { header = ["id", "agent", "latency_ms", "output", "tool_calls"], latency = "1250.5" } = {}) =>
  [header, ["007", "café", latency, '"a ""b""\nc"', '"[{""name"":""find""}]"'], ["2", "café", "", "", ""]]
    .map((row) => `${row.join(d)}\n`)
    .join("");

describe("gives the same records however the file was saved", () => {
  test.each([
    ["JSON Lines", "a.jsonl", LINES],
    ["JSON Lines with a mark, CRLF and blank lines", "a.jsonl", `\uFEFF${LINES.replace("\n", "\r\n\r\n")}\r\n`],
    ["JSON Lines called .json", "a.json", LINES],
    ["JSON Lines on standard input", "-", LINES],
    ["a list", "a.json", JSON.stringify(RUNS, null, 2)],
    ["a list called .jsonl", "a.jsonl", JSON.stringify(RUNS)],
    ["a wrapped list", "a.json", JSON.stringify({ tags: ["x"], executions: RUNS, total: 2 }, null, 1)],
    ["objects as jq prints them", "a.jsonl", RUNS.map((run) => JSON.stringify(run, null, 2)).join("\n")],
    ["CSV", "a.csv", csv(",")],
    ["CSV typed with spaces", "a.csv", csv(", ")],
    ["tabs", "a.txt", csv("\t")],
    ["a European spreadsheet", "a.csv", `\uFEFFsep=;\n${csv(";", { latency: "1250,5" })};;;;\n`.replace(/\n/g, "\r\n")],
    ["titles above the header", "a.csv", `Runs, January\n\n${csv(",")}`],
    ["other headings", "a.csv", csv(",", { header: ["ID", "Agent ", "Latency (ms)", "OUTPUT", "toolCalls"] })],
  ])("%s", async (_, name, content) => {
    expect(valuesOf(await read(name, content))).toEqual(RUNS);
  });

  test("wherever the chunks are cut, past the head too", async () => {
    const padding = { id: "0", agent: "a", output: "x".repeat(66_000) };
    const run = fc.record({
      id: fc.constant("1"),
      agent: fc.constant("a"),
      output: fc.jsonValue({ stringUnit: "grapheme" }),
    });
    await fc.assert(
      fc.asyncProperty(fc.array(run), fc.integer({ min: 7, max: 99 }), async (runs, chunkBytes) => {
        const text = JSON.stringify({ executions: [padding, ...runs] }, null, 1).replaceAll("\n", "\r\n");
        expect(valuesOf(await read("a.json", text, { chunkBytes }))).toEqual(JSON.parse(text).executions);
      }),
      { numRuns: 20 },
    );
  });
});

test.each([
  ["a.jsonl", '{"id":"1","agent":"a","input":{"n":9007199254740993}}'],
  ["a.json", '[{"id":"1","agent":"a","input":{"n":9007199254740993}}]'],
  ["a.csv", 'id,agent,input\n1,a,"{""n"":9007199254740993}"'],
])("keeps every digit in %s", async (name, content) => {
  expect(JSON.stringify(valuesOf(await read(name, content)))).toContain('{"n":9007199254740993}');
});

test("gives the line on which each record starts", async () => {
  const linesOf = async (name, content) => (await read(name, content, { chunkBytes: 1 })).map(({ line }) => line);
  expect(await linesOf("a.csv", `Title\r\n${csv(",").replaceAll("\n", "\r\n")}\r\n3,a,,,`)).toEqual([3, 5, 7]);
  expect(await linesOf("a.jsonl", "\n{}\n\n{}")).toEqual([2, 4]);
  expect(await linesOf("a.json", "[\n{\n},\n\n{}]")).toEqual([2, 5]);
});

test.each([
  [";", ["8.400", "1.250,5", "0,25", "1 000"], [8400, 1250.5, 0.25, 1000]],
  [";", ["8.400", "0.25"], [8.4, 0.25]],
  [",", ['"8,400"', '"1,250.5"'], [8400, 1250.5]],
  [",", ["8.400", "7"], [8.4, 7]],
])("reads numbers by the decimal mark that the file shows: %s %j", async (d, cells, numbers) => {
  const rows = cells.map((cell) => `1${d}a${d}${cell}\n`).join("");
  const runs = valuesOf(await read("a.csv", `id${d}agent${d}latency_ms\n${rows}`));
  expect(runs.map((run) => run.latency_ms)).toEqual(numbers);
});

test("takes a record with a field named executions for a record", async () => {
  const run = { id: "1", agent: "a", executions: [{ id: "inner" }] };
  expect(valuesOf(await read("a.json", JSON.stringify(run)))).toEqual([run]);
});

test("reads typed cells and spread columns, and keeps odd names as data", async () => {
  const content =
    "id,agent,passed,cost_usd,slices,started_at,usage.input_tokens,metadata.__proto__,conversation_ended\n";
  const [run] = valuesOf(await read("a.csv", `${content}1,a,TRUE,$0.10,x; y,2026-01-31 09:30:00+01,12,p,No`));
  expect(run).toMatchObject({ passed: true, cost_usd: "0.10", slices: ["x", "y"], usage: { input_tokens: 12 } });
  expect(run).toMatchObject({ started_at: "2026-01-31T09:30:00+01:00", conversation_ended: false });
  expect(JSON.stringify(run.metadata)).toBe('{"__proto__":"p"}');
});

test.each([
  ["every uneven row", "a.csv", "id,agent,output\n1,a,x\n2,a\n3,a,x\n4,a,x,y", [/^3 .*2 fields/, /^5 .*4 fields/]],
  ["every broken line", "a.jsonl", '{"id":\n{}\nnope', [/^1 .*not valid JSON/, /^3 .*not valid JSON/]],
  ["an ambiguous number", "a.csv", "id;agent;latency_ms\n1;a;1,234", [/^2 latency_ms .*1234 or 1\.234/]],
  ["an ambiguous point", "a.csv", "id;agent;latency_ms\n1;a;8.400\n", [/^2 latency_ms .*8400 or 8\.400/]],
  ["an id that a spreadsheet rounded", "a.csv", "id,agent\n1.23457E+17,a", [/^2 id .*rounded/]],
  ["a cell that is not JSON", "a.csv", "id,agent,metadata\n1,a,{'a': 1}", [/^2 metadata must hold JSON/]],
  ["a repeated column", "a.csv", "id,agent,ID\n1,a,2", [/^1 .*two columns named "id"/]],
  ["a missing column", "a.csv", "id,output\n1,x", [/^1 .*no column named "agent"/]],
  ["a value without a heading", "a.csv", "id,agent,\n1,a,x", [/^2 .*no heading/]],
  ["a quote left open", "a.csv", 'id,agent,output\n1,a,x\n2,a,"oops\n3,a,x', [/^3 .*not closed/]],
  ["a quote that swallows a row", "a.csv", 'id,agent,output\n1,a,"oops\n2,a,"fine"\n', [/^2 .*not closed/]],
  ["a list that is cut short", "a.json", '{"executions": [\n{},\n{}', [/^1 .*cut short/]],
  ["a missing comma", "a.json", "[{}\n{}]", [/^2 .*expected ","/]],
  ["a fault deep in a record", "a.json", '[{\n"id": 1,\n"agent": 2 3\n}]', [/^3 .*not valid JSON/]],
  ["a list of lists that is cut short", "a.json", "[\n[{}]", [/^1 .*never closed/]],
  ["a compressed file", "a.jsonl.gz", gzipSync(LINES), [/^1 .*unpack it/]],
  ["Latin-1", "a.csv", Buffer.from("id,agent\n1,café\n", "latin1"), [/^2 .*not UTF-8/]],
  ["UTF-16", "a.jsonl", Buffer.from(`\uFEFF${LINES}`, "utf16le"), [/^1 .*not UTF-8/]],
])("names %s", async (_, name, content, expected) => {
  expect(issuesOf(await read(name, content))).toEqual(expected.map((pattern) => expect.stringMatching(pattern)));
});

test.each([
  ["a.jsonl", '{"output":"'],
  ["a.json", '[{"output":"'],
  ["a.csv", 'id,agent\n1,"'],
])("stops reading %s at a record that never ends", async (name, start) => {
  async function* endless() {
    yield Buffer.from(start);
    for (;;) yield Buffer.alloc(65_536, "x");
  }
  const records = await Array.fromAsync(readRecords(endless(), name, { ...EXECUTION_LAYOUT, maxRecordBytes: 2 ** 20 }));
  expect(issuesOf(records)).toEqual([expect.stringContaining("limit of 1 MiB")]);
});

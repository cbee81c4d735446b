import { mutatedJson, seeded } from "@crivo/core/testing/malformed";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { assembleExecution } from "./assembly/assemble-execution.ts";
import { arrangeSpans } from "./assembly/tree.ts";
import { decodeLogs } from "./otlp/decode-logs.ts";
import { ExportTooLarge, UnreadableExport } from "./otlp/errors.ts";
import { readExports } from "./otlp/read-exports.ts";
import { readParts, writeLogPart, writePart } from "./part.ts";
import { answered, asked, exportOf, logsOf, record, silentChat, span } from "./testing/spans.ts";

const ID = "ab".repeat(16);
const SPANS = exportOf(ID, [span(1, 0, silentChat())]);
const saved = (request) => ({ body: Buffer.from(JSON.stringify(request)), encoding: "json" });
const read = (...batches) => readExports([SPANS, ...batches.map((records) => logsOf(ID, records))].map(saved));
const eventsOf = (...batches) => read(...batches).traces.get(ID)[0].events;
const textsOf = (...batches) => eventsOf(...batches).map(({ attributes }) => attributes.content);
const at = (ms, content) => ({ ...asked(1, content), timeUnixNano: `${ms}000000` });
const text = (key, stringValue) => ({ key, value: { stringValue } });

test("a record is an event with its attributes and its body's members, however it is named", () => {
  expect(
    eventsOf([
      record(1, "gen_ai.user.message", { content: "a map" }, { attributes: [text("gen_ai.system", "openai")] }),
      record(1, "", '{"content": "JSON"}', { attributes: [text("event.name", "gen_ai.system.message")] }),
      record(1, "gen_ai.user.message", "{plain text"),
      record(1, "gen_ai.user.message", ["a list"]),
      record(1, "", "", { body: null, attributes: [text("gen_ai.input.messages", "[]")] }),
    ]).map(({ name, attributes }) => [name, attributes]),
  ).toEqual([
    ["gen_ai.user.message", { "gen_ai.system": "openai", content: "a map" }],
    ["gen_ai.system.message", { "event.name": "gen_ai.system.message", content: "JSON" }],
    ["gen_ai.user.message", { content: "{plain text" }],
    ["gen_ai.user.message", { content: ["a list"] }],
    ["gen_ai.client.inference.operation.details", { "gen_ai.input.messages": "[]" }],
  ]);
});

test("the order of requests changes nothing, a repeat counts once, and equal messages of one prompt stay", () => {
  const batches = [
    [at(1, "first"), at(2, "yes"), at(2, "sure?")],
    [at(2, "z"), asked(1, "no time"), at(3, "b"), at(3, "a"), at(3, "b")],
    [at(4, "last")],
    // As a Collector would send them again, in other batches.
    [at(3, "b"), at(3, "a")],
    [at(4, "last")],
  ];
  fc.assert(
    fc.property(fc.shuffledSubarray(batches, { minLength: batches.length }), (shuffled) => {
      expect(textsOf(...shuffled)).toEqual(["first", "yes", "sure?", "z", "no time", "b", "a", "b", "last"]);
    }),
    seeded(30),
  );
});

test("a span is marked when nothing tells the order of its prompt's turns", () => {
  const isMarked = (...batches) => read(...batches).traces.get(ID)[0].is_unordered ?? false;
  expect(isMarked([at(1, "a")], [at(1, "b")])).toBe(true);
  expect(isMarked([at(1, "a")], [at(2, "b")])).toBe(false);
  expect(isMarked([at(1, "a")], [at(1, "b"), at(2, "c")])).toBe(false);
  expect(isMarked([at(1, "a"), at(1, "b")], [at(1, "b")])).toBe(false);
  expect(isMarked([{ ...at(1, "a"), eventName: "gen_ai.system.message" }], [at(1, "b")])).toBe(false);
});

test("a record that the span also has as its own event is read once", () => {
  const events = [{ name: "gen_ai.user.message", attributes: [text("content", "Hi")] }];
  const requests = [exportOf(ID, [span(1, 0, {}, { events })]), logsOf(ID, [asked(1, "Hi"), answered(1, "Hello")])];
  const [joined] = readExports(requests.map(saved)).traces.get(ID);
  expect(joined.events.map(({ name }) => name)).toEqual(["gen_ai.user.message", "gen_ai.choice"]);
});

test("each record that is left out has its reason and its sender", () => {
  const { dropped } = read([
    record(1, "", "GET /orders 200", { attributes: [text("gen_ai.conversation.id", "c1")] }),
    { ...asked(1, "outside any span"), spanId: "" },
    { ...asked(1, "a bad id"), spanId: "xyz" },
    asked(2, "its span never came"),
  ]);
  expect(dropped.map(({ reason }) => reason)).toEqual(["not_gen_ai", "no_span", "unreadable", "no_span"]);
  for (const { resource } of dropped) expect(resource).toEqual({ "service.name": "support" });
});

test("a record whose span never came shows that a span was lost", () => {
  const gapsOf = (spans, more) => {
    const requests = [exportOf(ID, spans), logsOf(ID, [asked(1, "Hi"), answered(1, "Hello"), more])];
    const nodes = arrangeSpans(readExports(requests.map(saved)).traces.get(ID));
    return assembleExecution(ID, nodes, { judgeOpening: "\0", price: () => undefined }).execution.otlp.gaps;
  };
  const root = span(1, 0, silentChat());
  expect(gapsOf([root], asked(2, "Lost"))).toEqual(["spans_missing"]);
  expect(gapsOf([root, span(2, 1)], asked(2, "Found"))).toEqual([]);
  expect(gapsOf([span(1, 9, silentChat(), { flags: 0x300 })], asked(9, "The caller's"))).toEqual([]);
});

test("stored records keep every digit of an id", () => {
  const logs = saved(logsOf(ID, [record(1, "gen_ai.tool.message", '{"content": {"order": 12345678901234567891}}')]));
  const parts = [writeLogPart(decodeLogs(logs.body, "json").traces.get(ID)), writePart(read().traces.get(ID))];
  expect(JSON.stringify(readParts(parts)[0].events)).toContain('{"order":12345678901234567891}');
});

test("malformed logs are refused as such, or joined", () => {
  fc.assert(
    fc.property(mutatedJson(logsOf(ID, [at(1, "Hi"), answered(1, "Hello")])), (json) => {
      try {
        expect(readExports([saved(SPANS), { body: Buffer.from(json), encoding: "json" }]).traces.size).toBe(1);
      } catch (error) {
        if (!(error instanceof UnreadableExport || error instanceof ExportTooLarge)) throw error;
      }
    }),
    seeded(300),
  );
});

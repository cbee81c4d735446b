import { globSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { z } from "zod";
import { readCell } from "../files/read-cell.ts";
import { checkAgainst, refuseRepeatedNames } from "../values/issues.ts";
import { nameSchema } from "../values/text.ts";
import { ENGLISH } from "./catalogue.ts";
import { phrase, phraseOf, sentences, verbatim, word, worded } from "./phrase.ts";

const pending = phrase("gate.pending", { evaluator: "tone", waits: [phrase("gate.pending.sweep", { count: 1200 })] });
const overTheWire = (value) => JSON.parse(JSON.stringify(value));

test("an answer's wording gives its text again, in English or in another language", () => {
  const { message, wording } = overTheWire(worded({ message: pending }));
  expect(message).toBe('"tone" still has 1,200 executions to sweep.');
  expect(word(wording.message)).toBe(message);

  const portuguese = {
    ...ENGLISH,
    "gate.pending": (p) => `"${p.evaluator}" ainda tem ${p.waits.join(" e ")}.`,
    "gate.pending.sweep": (p) => `${p.count.toLocaleString("pt-BR")} execuções por varrer`,
  };
  expect(word(sentences(wording.message, false, verbatim("{as typed}")), portuguese)).toBe(
    '"tone" ainda tem 1.200 execuções por varrer. {as typed}',
  );
});

test.each([
  ["no wording", undefined],
  ["an empty one", {}],
  ["another release's key", { message: { key: "gone" } }],
  ["another release's parameters", { message: { key: "gate.pending", params: {} } }],
  ["one that says something else", { message: pending }],
])("a stored text with %s stands as it is", (_, wording) => {
  expect(phraseOf({ message: "As it was.", wording }, "message")).toEqual(verbatim("As it was."));
});

test("a validation issue names its key, whether zod or the schema worded it", () => {
  const { issues } = checkAgainst(z.strictObject({ name: nameSchema, size: z.int().max(3) }), { name: "..", size: 4 });
  expect(issues.map(({ message, wording }) => [message, wording.message])).toEqual([
    ['must not be "." or ".."', { key: "issue.dots" }],
    ["must be at most 3", { key: "issue.bound", params: { of: "number", bound: 3, is: "at_most" } }],
  ]);
});

test("no two files define one key, since the later would silently win", () => {
  const files = globSync(`${import.meta.dirname}/*.ts`).filter((file) => !file.endsWith(".test.ts"));
  const source = files.map((file) => readFileSync(file, "utf8")).join("\n");
  const definitions = (key) => source.split("\n").filter((line) => line.startsWith(`  "${key}":`)).length;
  expect(Object.keys(ENGLISH).filter((key) => key.includes(".") && definitions(key) !== 1)).toEqual([]);
});

test("an issue that quotes the input has a key too", () => {
  const schema = z.array(z.object({ name: z.string() })).superRefine(refuseRepeatedNames);
  const [{ message, wording }] = checkAgainst(schema, [{ name: "a" }, { name: "a" }]).issues;
  expect([message, wording.message.key]).toEqual(['"a" is given twice', "definition.name_twice"]);
});

test("the parameters of a cell's issue hold no more of the cell than its text shows", () => {
  expect(readCell("x".repeat(1000), "number", ".").issue.params).toEqual({ text: `${"x".repeat(40)}...` });
});

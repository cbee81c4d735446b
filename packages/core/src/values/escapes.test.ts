import { expect, test } from "vitest";
import { createGrader } from "../rules/grade.ts";
import { withoutEscapes } from "./escapes.ts";

const ESCAPED = String.raw`{"city": "S\u00e3o Paulo \ud83d\ude00", "n": 1.0}`;
const PLAIN = '{"city": "São Paulo 😀", "n": 1.0}';

test.each([
  ["alone", (json) => json],
  ["in a message", (json) => [{ role: "tool", content: json }]],
  ["in JSON text", (json) => JSON.stringify([{ text: json }])],
  ["after words", (json) => `[tool] Observation: ${json}`],
  ["on several lines", (json) => `${json}\n${json}`],
  ["in a fence", (json) => `\`\`\`json\n${json}\n\`\`\``],
])("JSON text %s gets its characters, and keeps its form", (_, wrap) => {
  expect(withoutEscapes(wrap(ESCAPED))).toEqual(wrap(PLAIN));
});

test("escapes that are themselves the text stay", () => {
  const value = [
    String.raw`Write \u00e9 for é.`,
    String.raw`{"path": "C:\\users\\u00e9"}`,
    `Try:\n\`\`\`python\nx = ${ESCAPED}\n\`\`\``,
    String.raw`["\u0000 \ud800"]`,
  ];
  expect(withoutEscapes(value)).toBe(value);
});

test("a rule finds words in a tool's result inside the messages", () => {
  const on = { field: "messages", negate: false, case_sensitive: false };
  const grader = createGrader([
    { ...on, name: "has", type: "contains", text: "são paulo" },
    { ...on, name: "lacks", type: "pattern", pattern: "São", negate: true },
    { name: "covers", type: "must_cover", field: "messages", topics: ["São Paulo"] },
  ]);
  const verdict = grader.grade({ id: "a", agent: "b", messages: [{ role: "tool", content: ESCAPED }] });
  expect(verdict.scores).toEqual({ has: true, lacks: false, covers: true });
});

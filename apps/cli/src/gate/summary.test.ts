import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { toMarkdownText } from "../terminal/markdown.ts";
import { makeFolder, runCli } from "../testing/run-cli.ts";
import { startScriptedServer } from "../testing/scripted-server.ts";
import { withSummary } from "./summary.ts";

test.each([
  ['Only 3 of 10 scores (for "café-bot").', 'Only 3 of 10 scores (for "café-bot").'],
  ["<img src=x> ![a](http://example.com)", "`<img` `src=x>` `![a](http://example.com)`"],
  [
    "www.example.com a@example.com @team #1 :x: &amp; $x$",
    "`www.example.com` `a@example.com` `@team` `#1` `:x:` `&amp;` `$x$`",
  ],
  ["a\n\n# PASS\n```", "a `#` PASS ```` ``` ````"],
  ["`**x**\\", "`` `**x**\\ ``"],
])("keeps %j as text", (text, markdown) => {
  expect(toMarkdownText(text)).toBe(markdown);
});

test("adds the verdict and its reasons to the file, and keeps the exit code", async () => {
  const file = join(makeFolder({ "summary.md": "Earlier" }), "summary.md");
  const reasons = [{ code: "blocking_alert", verdict: "fail", message: "An alert is open.", remedy: "Resolve it." }];
  const body = {
    agent: "*a*",
    version: "v2",
    to: "staging",
    decision_id: "d1",
    allowed: false,
    verdict: "fail",
    reasons,
  };
  const { env } = await startScriptedServer(() => ({ status: 409, body }));
  expect((await runCli(["promote", "*a*", "v2", "--to", "staging", "--summary", file], env)).code).toBe(1);
  expect(readFileSync(file, "utf8").split(/\n+/)).toEqual([
    "Earlier",
    "### FAIL: `*a*` v2 was not promoted to staging.",
    "- **Reason 1:** An alert is open. `blocking_alert`",
    "  To clear it: Resolve it.",
    "Decision d1",
    "",
  ]);
});

const RISK = {
  ...{ policy: "rarely", evaluator: "quality", basis: "judged", unchecked: true, runs: 90, breaches: 0, unknown: 0 },
  ...{ low: 0, high: 0.04, at_most: 0.05, confidence: 0.95, route: "scores", plan: [] },
  ...{ message: "At most 4%. The judge is unchecked.", grounds: ["90 runs."], assumptions: ["The judge is right."] },
};
const UNPROVEN = { code: "risk_unproven", verdict: "inconclusive", policy: "rarely", remedy: "Send more." };

test.each([
  ["pass", 200, []],
  ["inconclusive", 409, [{ ...UNPROVEN, message: `Policy "rarely": ${RISK.message}` }]],
])("the log and the summary of a %s state the bounds once, with their premises", async (verdict, status, reasons) => {
  const file = join(makeFolder(), "summary.md");
  const asked = { agent: "a", version: "v2", to: "staging", decision_id: "d1" };
  const body = { ...asked, allowed: status === 200, verdict, reasons, risks: [{ ...RISK, verdict }] };
  const { env } = await startScriptedServer(() => ({ status, body }));
  const { stdout } = await runCli(["gate", "a", "v2", "--to", "staging", "--summary", file], env);
  for (const text of [stdout, readFileSync(file, "utf8")]) {
    expect(text).toMatch(/"rarely": At most 4%.*Rests on: 90 runs\.\s+Assumes: The judge is right\./s);
    expect(text.match(/The judge is unchecked/g)).toHaveLength(1);
  }
});

test("says why no answer came, and does not ask if it can't write", async () => {
  const folder = makeFolder();
  const fail = () => Promise.reject(new Error("No answer"));
  await expect(withSummary(join(folder, "a.md"), true, fail)).rejects.toThrow("No answer");
  expect(readFileSync(join(folder, "a.md"), "utf8")).toMatch(/### ERROR.*\n\nCause: No answer/);
  await expect(withSummary(folder, true, fail)).rejects.toThrow("can't be written");
});

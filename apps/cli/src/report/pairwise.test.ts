import { appendFileSync } from "node:fs";
import { join } from "node:path";
import { startStandIn } from "@crivo/judges/stand-in/start-stand-in";
import { expect, onTestFinished, test } from "vitest";
import { EXIT } from "../terminal/exit.ts";
import { makeFolder, runCli, toJsonLines } from "../testing/run-cli.ts";
import { compareFromFiles } from "./answer-from-files.ts";

test("compare judges pairs from files, and a second time asks only for the order that failed", async () => {
  const state = { isDown: true };
  const judge = await startStandIn(({ prompt }) => {
    const better = /Answer A:\n.*good/.test(prompt) ? "A" : "B";
    if (state.isDown && better === "A" && prompt.includes("Question 1")) return { status: 400 };
    return JSON.stringify({ scores: { better } });
  });
  onTestFinished(() => judge.close());
  const runs = (outputs, more) =>
    toJsonLines(outputs.map((output, index) => ({ case_id: `c${index}`, output, ...more })));
  const folder = makeFolder({
    "v1.jsonl": runs(["bad", "bad", "good", "bad", "bad"], { version: "old-secret" }),
    "v2.jsonl": runs(["good", "good", "bad", null], { version: "new-secret", metadata: { model: "stand-in" } }),
    "cases.jsonl": toJsonLines([0, 1, 2, 3, 4].map((index) => ({ id: `c${index}`, user_goal: `Question ${index}` }))),
    "judge.yaml": JSON.stringify({
      providers: [{ name: "main", type: "openai", base_url: `${judge.url}/v1`, api_key: "" }],
      evaluators: [{ name: "preference", template: "preference", provider: "main", model: "stand-in" }],
    }),
  });
  const at = (name) => join(folder, name);
  const options = { cases: [at("cases.jsonl")], pairwise: at("judge.yaml"), pairs: at("pairs.jsonl") };
  const compare = (more = {}) => compareFromFiles([at("v1.jsonl"), at("v2.jsonl")], { ...options, ...more });

  const flags = Object.entries(options).flatMap(([flag, path]) => [`--${flag}`, String(path)]);
  const { code, stdout, stderr } = await runCli(["compare", at("v1.jsonl"), at("v2.jsonl"), ...flags]);
  expect(code, stderr).toBe(EXIT.inconclusive);
  expect(stdout).toMatch(/All pairs +0 \(.*\) +1 +0 +1/);
  expect(stdout).toContain("The judge failed on 1 pair");
  expect(JSON.stringify(judge.requests)).not.toContain("secret");
  expect(judge.requests).toHaveLength(6);

  state.isDown = false;
  appendFileSync(options.pairs, '{"digest":"half a li');
  expect((await compare()).analysis.pairwise).toMatchObject([
    {
      ...{ pairs: 5, wins: 2, ties: 0, losses: 1 },
      unjudged: { error: 0, candidate_no_output: 1, missing_run: 1 },
      shared_models: [{ version: "candidate" }],
    },
  ]);
  await compare();
  expect(judge.requests).toHaveLength(7);
  await expect(compare({ pairs: at("v1.jsonl") })).rejects.toThrow("holds something other");
});

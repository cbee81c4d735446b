import { readdirSync, rmSync } from "node:fs";
import { sampleValue } from "@crivo/core/sampling/decide-sampling";
import { startStandIn } from "@crivo/judges/stand-in/start-stand-in";
import { expect, onTestFinished, test } from "vitest";
import { findFreePort } from "../serve/ports.ts";
import { makeDataDir, runCrivo } from "../serve/testing/run-crivo.ts";
import { makeFolder } from "../testing/run-cli.ts";
import { findRealJudge } from "./choose-judge.ts";
import { writeGovernance } from "./governance.ts";
import { generateExecutions } from "./sample-executions.ts";
import { TRIALS } from "./steps.ts";

async function runDemo(env) {
  const args = ["demo", "--exit", "--port", String(await findFreePort())];
  const run = runCrivo(args, { OPENAI_API_KEY: undefined, ANTHROPIC_API_KEY: undefined, ...env });
  onTestFinished(() => run.stop("SIGTERM", 30_000));
  return { code: await run.closed, output: run.output() };
}

test("refuses v1 and promotes v2; run again, it reports what another judge says", { timeout: 600_000 }, async () => {
  const [demoDir, userDir] = [makeDataDir(), makeFolder()];
  onTestFinished(() => rmSync(demoDir, { recursive: true, force: true }));
  const nothingListens = `127.0.0.1:${await findFreePort()}`;
  const env = {
    CRIVO_DEMO_DIR: demoDir,
    CRIVO_DATA_DIR: userDir,
    DATABASE_URL: `postgres://${nothingListens}/mine`,
    REDIS_URL: `redis://${nothingListens}`,
  };

  const first = await runDemo(env);
  expect(first.code, first.output).toBe(0);
  expect(first.output).toMatch(/a stand-in.*FAIL +\S+ v1 .*blocking_alert.*PASS +\S+ v2 was promoted to production/s);
  expect(readdirSync(userDir)).toEqual([]);

  const scores = { citations_valid: false, support: 1, coverage: "none" };
  const harsh = await startStandIn(() => JSON.stringify({ rationale: "Scripted.", scores }));
  onTestFinished(harsh.close);
  const second = await runDemo({ ...env, CRIVO_DEMO_JUDGE_URL: `${harsh.url}/v1`, CRIVO_DEMO_JUDGE_MODEL: "harsh" });
  expect(second.code, second.output).toBe(0);
  expect(second.output).toMatch(/Judge: harsh.*FAIL +\S+ v1 .*FAIL +\S+ v2 /s);
  expect(harsh.requests.length).toBeLessThan(60);

  const passwords = [first, second].map(({ output }) => /Password +(\S{16,})/.exec(output)[1]);
  expect(passwords[0]).not.toBe(passwords[1]);
});

test("erases no folder that it did not make", { timeout: 600_000 }, async () => {
  const folder = makeFolder({ "notes.txt": "mine" });
  expect(await runDemo({ CRIVO_DEMO_DIR: folder })).toEqual({
    code: 3,
    output: expect.stringContaining("did not make"),
  });
  expect(readdirSync(folder)).toEqual(["notes.txt"]);
});

test("a real model's small sample holds enough for the gate, and inventions from v1 only", () => {
  const { rate } = writeGovernance(findRealJudge({ OPENAI_API_KEY: "key" })).evaluators[0].sampling;
  const [v1, v2] = TRIALS.map((traffic) =>
    generateExecutions(traffic, new Date()).filter(({ id }) => sampleValue("", id) < rate),
  );
  const inventions = (runs) => runs.filter(({ output }) => output.includes("[doc-9")).length;
  expect(Math.min(v1.length, v2.length)).toBeGreaterThanOrEqual(10);
  expect(inventions(v1)).toBeGreaterThanOrEqual(2);
  expect(inventions(v2)).toBe(0);
});

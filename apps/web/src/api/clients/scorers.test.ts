import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { createApiKey } from "@crivo/services/governance/access/api-keys";
import { getExperiment } from "@crivo/services/release/experiments/read-experiments";
import { cases, register, saveDataset } from "@crivo/services/testing/experiments";
import { runs } from "@crivo/services/testing/fixtures";
import { codeEvaluator, SCORED_BY_CODE } from "@crivo/services/testing/scorers";
import { useTestInstall } from "@crivo/services/testing/test-install";
import { describe, expect, test } from "vitest";
import { makeFolder, runCli, toJsonLines } from "../../../../cli/src/testing/run-cli.ts";
import { ROOT, runWithClient } from "./testing/run-program.ts";
import { findDrift, serveApi } from "./testing/serve-api.ts";

const { newOrg } = await useTestInstall();

async function start(outputs, intercept) {
  const org = await newOrg();
  await org.apply(SCORED_BY_CODE);
  if (outputs.length > 0) await org.judged(outputs.flatMap((output) => runs(1, "v1", output, { id: output })));
  const { url, requests } = await serveApi(org, intercept);
  const envOf = async (...scopes) => ({
    CRIVO_URL: url,
    CRIVO_API_KEY: (await createApiKey(org.admin, { name: "scorer", scopes })).key,
  });
  const ends = async () =>
    Object.fromEntries((await org.evaluations()).map((one) => [one.execution_id, one.error?.message ?? one.scores]));
  return { org, requests, ends, envOf, env: await envOf("score") };
}
const numbered = (count) => Array.from({ length: count }, (_, index) => `run-${index}`);

describe.each(["typescript", "python"])("%s", (language) => {
  test("a function that throws, hangs or returns nonsense gives an error, and a lost request loses nothing", async () => {
    const outages = new Set(["claims", "result"]);
    const failOnce = ({ url }) =>
      outages.delete(url.pathname.split("/").at(-1)) ? new Response("", { status: 503 }) : undefined;
    const { requests, ends, env } = await start(["fine", "throws", "hangs", "nan", "seven", "bare"], failOnce);
    const source = {
      typescript: `
const score = async ({ output }) => {
  if (output === "throws") throw new TypeError("No luck");
  if (output === "hangs") await new Promise(() => {});
  return output === "bare" ? true : { scores: { good: { fine: true, nan: NaN, seven: 7 }[output] } };
};
const crivo = new Crivo();
const stale = await crivo.runScorer("mine", score, { revision: "1" }).catch((error) => error.code);
show([stale, await crivo.runScorer("mine", score, { revision: "2", timeoutMs: 500, untilEmpty: true })]);`,
      python: `
import asyncio
async def score(execution):
    output = execution["output"]
    if output == "throws": raise TypeError("No luck")
    if output == "hangs": await asyncio.Event().wait()
    return True if output == "bare" else {"scores": {"good": {"fine": True, "nan": float("nan"), "seven": 7}[output]}}
try: Crivo().run_scorer("mine", score, revision="1")
except CrivoError as error:
    show([error.code, vars(Crivo().run_scorer("mine", score, revision="2", timeout=0.5, until_empty=True))])`,
    };
    const { stdout, stderr } = await runWithClient(language, source, env);
    expect(JSON.parse(stdout), stderr).toEqual(["revision_mismatch", { scored: 1, failed: 5, left: 0 }]);
    expect(await ends()).toEqual({
      fine: { good: true },
      throws: "TypeError: No luck",
      hangs: "No result in 0.5 s.",
      nan: expect.stringMatching(/NaN|Out of range float/),
      seven: expect.stringContaining("scores.good: must be"),
      bare: expect.stringContaining("The function must return"),
    });
    expect(requests.flatMap(findDrift)).toEqual([]);
  });

  test("a scorer that is killed in mid-run loses and doubles nothing, and one that is stopped leaves no lease", {
    tags: ["long"],
  }, async () => {
    const { org, ends, env } = await start(numbered(12));
    const endingBy = (signal) => ({
      typescript: `
let calls = 0;
const score = async () => {
  if (++calls === 5 && "${signal}") process.kill(process.pid, "${signal}");
  await new Promise((resolve) => setTimeout(resolve, 20));
  return { scores: { good: true } };
};
show(await new Crivo().runScorer("mine", score, { revision: "2", concurrency: 2, untilEmpty: true }));`,
      python: `
import itertools, os, signal, time
calls = itertools.count(1)
def score(execution):
    if next(calls) == 5 and "${signal}": os.kill(os.getpid(), getattr(signal, "${signal}"))
    time.sleep(0.02)
    return {"scores": {"good": True}}
show(vars(Crivo().run_scorer("mine", score, revision="2", concurrency=2, until_empty=True)))`,
    });
    const { db } = org.services;
    const leased = () => db.evaluation.count({ where: { org_id: org.orgId, not_before: { gt: org.services.now() } } });
    expect((await runWithClient(language, endingBy("SIGKILL"), env)).code).toBeNull();
    expect(await leased()).toBeGreaterThan(0);
    expect((await org.gate("v1")).codes).toContain("evaluation_pending");

    org.advanceClock(160_000);
    expect((await runWithClient(language, endingBy("SIGTERM"), env)).code).toBe(0);
    expect(await leased()).toBe(0);
    await runWithClient(language, endingBy(""), env);
    expect(Object.values(await ends())).toEqual(Array(12).fill({ good: true }));
    const ids = (await org.evaluations()).map(({ id }) => id);
    expect(await db.scorerAnswer.count({ where: { evaluation_id: { in: ids } } })).toBe(12);
    expect((await org.gate("v1")).codes).toEqual([]);
  });
});

const SCORERS = {
  "scorer.py": `
import sys
sys.path.insert(0, ${JSON.stringify(join(ROOT, "packages/python/src"))})
from crivo import Crivo
print("A library's banner")
Crivo().run_scorer("mine", lambda run: {"scores": {"good": run["output"] == run["case"]["expected_outcome"]["output"]}}, revision="1.10")`,
  "scorer.mjs": `
import { Crivo } from ${JSON.stringify(join(ROOT, "packages/sdk/src/index.ts"))};
const score = (run) => ({ scores: { good: run.output === run.case.expected_outcome.output } });
await new Crivo().runScorer("mine", score, { revision: "1.10" });`,
};
const MINE = codeEvaluator({ revision: "1.10", reads: ["expected_outcome"] });

function makeProject() {
  const dir = makeFolder({
    ...SCORERS,
    "graders/mine.yaml": JSON.stringify({ evaluators: [MINE] }).replace('"1.10"', " 1.10"),
    "datasets/dev.jsonl": toJsonLines(cases(1, "dev")),
  });
  const versions = { v1: { command: "echo wrong" }, v2: { command: "echo right" } };
  return async (command, args, env) => {
    const scorers = command ? { mine: command } : {};
    writeFileSync(join(dir, "agent.yaml"), JSON.stringify({ trials: 1, versions, scorers }));
    return runCli(["run", "--dir", dir, "--json", ...args], env);
  };
}

test("crivo run grades through the same file, and an invalid result is an error that the next run mends", async () => {
  const run = makeProject();
  const invalid = await run(`echo '{"scores":{"good":7}}'`, ["v2"]);
  expect(JSON.parse(invalid.stdout).versions).toMatchObject([{ unjudged: 1, grader_errors: 1 }]);
  const { stdout } = await run([process.env.CRIVO_TEST_PYTHON ?? "python3", "scorer.py"], []);
  expect(JSON.parse(stdout).versions).toMatchObject([{ failed: 1 }, { made: 0, passed: 1 }]);
});

test("in a server's experiment it scores for the frozen version, and a broken command spoils no evaluation", async () => {
  const { org, ends, envOf } = await start([]);
  await org.apply({ evaluators: [MINE] });
  await saveDataset(org, cases(1, "regression"));
  const { id } = await register(org, { evaluators: ["mine"] });
  await org.apply({ evaluators: [codeEvaluator({ revision: "3" })] });
  const [run, env] = [makeProject(), await envOf("gate", "ingest", "score")];
  const broken = await run("exit 1", ["--experiment", id], env);
  expect([broken.code, broken.stdout]).toEqual([3, expect.stringContaining("no_scorer")]);
  expect(Object.values(await ends())).toEqual([null, null]);

  org.advanceClock(340_000);
  expect((await run([process.execPath, "scorer.mjs"], ["--experiment", id], env)).code).toBe(0);
  expect(
    Object.values(await ends())
      .map(({ good }) => good)
      .sort(),
  ).toEqual([false, true]);
  expect((await getExperiment(org.admin, { id })).status).toBe("done");
});

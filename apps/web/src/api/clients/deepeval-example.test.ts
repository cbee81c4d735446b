import { execFileSync, spawn } from "node:child_process";
import { hash } from "node:crypto";
import { once } from "node:events";
import { cpSync, existsSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { delimiter, join } from "node:path";
import { listenUntilTestEnds } from "@crivo/core/testing/listen";
import { createApiKey } from "@crivo/services/governance/access/api-keys";
import { runs } from "@crivo/services/testing/fixtures";
import { useTestInstall } from "@crivo/services/testing/test-install";
import { expect, onTestFinished, test } from "vitest";
import { makeFolder, runCli } from "../../../../cli/src/testing/run-cli.ts";
import { ROOT } from "./testing/run-program.ts";
import { serveApi } from "./testing/serve-api.ts";

const { newOrg } = await useTestInstall();
const EXAMPLE = join(ROOT, "examples/deepeval");
const SOURCE = "A return costs 5 euros.";
const UNFOUNDED = "It is always free.";

/** Gives the folder of its programs. */
function installDeepEval() {
  const requirements = join(EXAMPLE, "requirements.txt");
  const folder = join(
    ROOT,
    "node_modules/.cache",
    `deepeval-${hash("sha256", readFileSync(requirements)).slice(0, 12)}`,
  );
  if (!existsSync(join(folder, "installed"))) {
    execFileSync(process.env.CRIVO_TEST_PYTHON ?? "python3", ["-m", "venv", "--clear", folder]);
    execFileSync(join(folder, "bin/pip"), ["install", "--quiet", "-r", requirements]);
    writeFileSync(join(folder, "installed"), "");
  }
  return join(folder, "bin");
}

/** The metric asks for the sources' truths, the answer's claims, a verdict on each, and a reason. DeepEval does the sum. */
function answer({ prompt, body }) {
  const claim = prompt.includes(UNFOUNDED) ? UNFOUNDED : SOURCE;
  const verdicts = [{ verdict: claim === UNFOUNDED ? "no" : "yes", reason: "As scripted." }];
  const all = { truths: [SOURCE], claims: [claim], verdicts, reason: "By the stand-in." };
  const [wanted] = Object.keys(body.response_format.json_schema.schema.properties);
  return JSON.stringify({ [wanted]: all[wanted] });
}

/** A proxy that lets nothing out, and shows what tried to leave. */
async function startWall() {
  const tried = [];
  const refuse = (request, answer) => {
    tried.push(request.url);
    answer.destroy();
  };
  const url = await listenUntilTestEnds(createServer(refuse).on("connect", refuse));
  return { tried, env: { HTTP_PROXY: url, HTTPS_PROXY: url, NO_PROXY: "127.0.0.1" } };
}

test("DeepEval's faithfulness grades crivo run, and gates a promotion across a killed scorer", {
  tags: ["long"],
  timeout: 900_000,
}, async () => {
  expect(readFileSync(join(EXAMPLE, "scorer.py"), "utf8").trim().split("\n").length).toBeLessThan(15);
  const [bin, dir, wall] = [installDeepEval(), makeFolder(), await startWall()];
  cpSync(EXAMPLE, dir, { recursive: true });
  const org = await newOrg({ answer });
  const { url } = await serveApi(org);
  const keyOf = async (...scopes) => (await createApiKey(org.admin, { name: "test", scopes })).key;
  const env = {
    ...wall.env,
    ...{ PATH: [bin, "/usr/bin", "/bin"].join(delimiter), PYTHONPATH: join(ROOT, "packages/python/src"), HOME: dir },
    ...{ OPENAI_BASE_URL: `${org.judge.url}/v1`, OPENAI_API_KEY: "made-up", DEEPEVAL_TELEMETRY_OPT_OUT: "1" },
    ...{ DEEPEVAL_DISABLE_DOTENV: "1", CRIVO_URL: url },
  };

  const local = await runCli(["run", "--dir", dir, "--json"], env);
  expect(JSON.parse(local.stdout).versions, local.stderr).toMatchObject([
    { version: "v1", failed: 2, grader_errors: 0 },
    { version: "v2", passed: 2 },
  ]);

  const ci = { CRIVO_URL: url, CRIVO_API_KEY: await keyOf("configure", "promote") };
  expect((await runCli(["apply", join(dir, "graders/faithfulness.yaml"), "--approve"], ci)).code).toBe(0);
  const asked = { input: "What does a return cost?", sources: [SOURCE] };
  await org.judged([...runs(12, "v1", UNFOUNDED, asked), ...runs(12, "v2", SOURCE, asked)]);
  const promote = (version, ...more) => runCli(["promote", "support", version, "--to", "staging", ...more], ci);
  expect(await promote("v2")).toMatchObject({ code: 2, stdout: expect.stringContaining("for your scorer") });

  const CRIVO_API_KEY = await keyOf("score");
  function startScorer() {
    const scorer = spawn("python", ["scorer.py"], { cwd: dir, env: { ...env, CRIVO_API_KEY }, stdio: "ignore" });
    onTestFinished(() => void scorer.kill("SIGKILL"));
    return scorer;
  }
  const [first, calls] = [startScorer(), org.judge.requests.length];
  await expect.poll(() => org.judge.requests.length, { interval: 5 }).toBeGreaterThan(calls + 20);
  first.kill("SIGKILL");
  await once(first, "exit");
  expect((await org.evaluations({ status: "queued" })).length).toBeGreaterThan(0);

  org.advanceClock(160_000);
  const second = startScorer();
  expect((await promote("v2", "--wait")).code).toBe(0);
  expect((await promote("v1", "--wait")).code).toBe(1);
  await expect.poll(() => org.evaluations({ status: "scored" })).toHaveLength(24);
  second.kill("SIGTERM");
  expect(await once(second, "exit")).toEqual([0, null]);
  expect(await org.services.db.scorerAnswer.count()).toBe(24);
  expect(await org.evaluations({ version: "v1" })).toMatchObject(Array(12).fill({ scores: { score: 0 } }));
  expect(wall.tried).toEqual([]);
});

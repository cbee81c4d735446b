import { readdirSync, rmSync } from "node:fs";
import { sampleValue } from "@crivo/core/sampling/decide-sampling";
import { startStandIn } from "@crivo/judges/stand-in/start-stand-in";
import { expect, onTestFinished, test } from "vitest";
import { findFreePort } from "../machine/ports.ts";
import { makeDataDir, runCrivo } from "../serve/testing/run-crivo.ts";
import { makeFolder } from "../testing/run-cli.ts";
import { findRealJudge } from "./choose-judge.ts";
import { writeGovernance } from "./governance.ts";
import { AGENT, generateExecutions } from "./sample-executions.ts";
import { LIVE_TRAFFIC, TRIALS } from "./steps.ts";

async function startDemo(env, ...flags) {
  const args = ["demo", ...flags, "--port", String(await findFreePort())];
  const run = runCrivo(args, { OPENAI_API_KEY: undefined, ANTHROPIC_API_KEY: undefined, ...env });
  onTestFinished(() => run.stop("SIGTERM", 30_000));
  return run;
}

async function runDemo(env) {
  const run = await startDemo(env, "--exit");
  return { code: await run.closed, output: run.output() };
}

/** Waits for the story's end, and then reads the API with the key that the demo prints. */
async function connectTo(run) {
  await new Promise((resolve, reject) => {
    run.process.stdout.on("data", () => run.output().includes("Serving until") && resolve());
    run.closed.then(() => reject(new Error(`The demo ended:\n${run.output()}`)));
  });
  const [, url, key] = /CRIVO_URL=(\S+) CRIVO_API_KEY=(\w+)/.exec(run.output());
  return async (path) => {
    const response = await fetch(`${url}/api/v1/${path}`, { headers: { authorization: `Bearer ${key}` } });
    const body = await response.json();
    expect(response.status, JSON.stringify(body)).toBe(200);
    return body.data ?? body;
  };
}

const previewGate = (get, version) => get(`gate/preview?agent=${AGENT}&version=${version}&to=staging`);

async function expectEachVerdictOnRisk(get) {
  const bounded = ({ risks }) => risks.filter(({ at_most }) => at_most !== null);
  const [passed, failed, unproven] = await Promise.all(["v3", "v4", "v5"].map((name) => previewGate(get, name)));
  expect(bounded(passed)).toMatchObject([
    { basis: "judged", verdict: "pass", unchecked: true },
    { basis: "truth", verdict: "pass", unchecked: false },
  ]);
  expect(failed.reasons).toContainEqual(expect.objectContaining({ code: "risk_exceeded" }));
  expect(unproven.reasons).toMatchObject([{ code: "risk_unproven" }]);
  expect(bounded(unproven).flatMap(({ plan }) => plan)).toMatchObject([{ action: "label" }]);
}

async function expectOnlyWholeConversationsToFail(get) {
  const { reasons } = await previewGate(get, "v0");
  expect(reasons.filter(({ verdict }) => verdict === "fail")).toMatchObject([{ evaluator: "follow-through" }]);
  const [{ conversation_id }] = await get("evaluations?version=v0&action=block");
  const turns = await get(`evaluations?conversation_id=${conversation_id}&unit=execution`);
  expect(turns.length).toBeGreaterThanOrEqual(2);
  expect(turns.flatMap(({ actions }) => Object.values(actions))).toEqual([]);
}

/** Follows the records from one to the next, since the demo's own words would prove little. */
async function expectClosedLoop(get) {
  const [mined, ...otherCases] = await get("mining/cases");
  expect(otherCases).toEqual([]);
  const incidents = await get("mining/incidents");
  expect(incidents).toMatchObject([{ version: "v1", action: "block", measure: "citations_valid", has_case: true }]);
  const breaches = await get(`evaluations?alert_id=${incidents[0].id}&page_size=100`);
  expect(breaches.find(({ execution_id }) => execution_id === mined.execution_id)).toMatchObject({
    environment: "production",
    entry_path: "sampled",
  });
  expect(await get("review-queues/citations/items?status=done")).toMatchObject([{ id: mined.review_item_id }]);
  expect(await get("labels?gold=true")).toContainEqual(
    expect.objectContaining({ execution_id: mined.execution_id, measure: "citations_valid", value: false }),
  );

  const experiments = await get("experiments");
  const [repeat, fix] = ["v2", "v3"].map((version) => experiments.find(({ candidate }) => candidate === version));
  expect(await get(`experiments/${repeat.id}/result`)).toMatchObject({ verdict: "fail", dataset_version: 2 });
  expect(await get(`experiments/${fix.id}/result`)).toMatchObject({ verdict: "pass", dataset_version: 2 });
  const failedCases = async ({ id }) =>
    (await get(`experiments/${id}/cases`))
      .filter(({ candidate }) => candidate.failed > 0)
      .map(({ case_id }) => case_id);
  expect(await failedCases(repeat)).toEqual([mined.case_id]);
  expect(await failedCases(fix)).toEqual([]);
  // Nothing but the case stands against v2.
  expect((await previewGate(get, "v2")).reasons.filter(({ verdict }) => verdict === "fail")).toMatchObject([
    { code: "release_gate", experiment_id: repeat.id },
  ]);

  const [{ id }] = await get("rollouts");
  const rollout = await get(`rollouts/${id}`);
  const passed = { status: "passed", evidence: [{ measure: "citations_valid", verdict: "cleared" }] };
  expect(rollout).toMatchObject({
    status: "completed",
    stable_version: "v1",
    steps: [
      { stage: "shadow", ...passed },
      { stage: "canary", ...passed },
    ],
  });
  const moves = await get("promotions");
  expect(moves.map(({ kind, version, to }) => `${kind} ${version} ${to}`).reverse()).toEqual([
    "promotion v1 staging",
    "promotion v1 production",
    "promotion v3 staging",
    "promotion v3 production",
  ]);
  expect(moves[0].decision_id).toBe(rollout.promotion_decision_id);
  expect(await get(`rollouts/current?agent=${AGENT}&environment=production`)).toMatchObject({
    stable_version: "v3",
    candidate_version: null,
  });
}

test("a failure in production becomes the case that refuses its repeat, and the fix ships; run again, the demo reports what another judge says", {
  timeout: 600_000,
}, async () => {
  const [demoDir, userDir] = [makeDataDir(), makeFolder()];
  onTestFinished(() => rmSync(demoDir, { recursive: true, force: true }));
  const nothingListens = `127.0.0.1:${await findFreePort()}`;
  const env = {
    CRIVO_DEMO_DIR: demoDir,
    CRIVO_DATA_DIR: userDir,
    DATABASE_URL: `postgres://${nothingListens}/mine`,
    REDIS_URL: `redis://${nothingListens}`,
  };

  const first = await startDemo(env);
  const get = await connectTo(first);
  expect(first.output()).toMatch(/a stand-in.*ALERT.*FAIL +\S+ v2 .*release_gate.*SHIPPED +\S+ v3 .*0 without a case/s);
  await expectOnlyWholeConversationsToFail(get);
  await expectClosedLoop(get);
  await expectEachVerdictOnRisk(get);
  await first.stop("SIGTERM", 30_000);
  expect(readdirSync(userDir)).toEqual([]);

  const scores = { citations_valid: false, support: 1, coverage: "none", kept_to_instructions: false };
  const harsh = await startStandIn(() => JSON.stringify({ rationale: "Scripted.", scores }));
  onTestFinished(harsh.close);
  const second = await runDemo({ ...env, CRIVO_DEMO_JUDGE_URL: `${harsh.url}/v1`, CRIVO_DEMO_JUDGE_MODEL: "harsh" });
  expect(second.code, second.output).toBe(0);
  expect(second.output).toMatch(/Judge: harsh.*FAIL +\S+ v1 .*blocking_alert.*ends here/s);
  expect(harsh.requests.length).toBeLessThan(60);

  const passwords = [first.output(), second.output].map((output) => /Password +(\S{16,})/.exec(output)[1]);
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

test("a real model's small sample holds enough for the gate, and an invention in production only", () => {
  const { rate, environments } = writeGovernance(findRealJudge({ OPENAI_API_KEY: "key" })).evaluators[0].sampling;
  const sample = (traffic, share) =>
    generateExecutions(traffic, new Date()).filter(({ id }) => sampleValue("", id) < share);
  const inventions = (runs) => runs.filter(({ output }) => output.includes("[doc-9")).length;
  for (const trial of Object.values(TRIALS)) {
    expect(sample(trial, rate).length).toBeGreaterThanOrEqual(10);
    expect(inventions(sample(trial, 1))).toBe(0);
  }
  expect(inventions(sample(LIVE_TRAFFIC, environments.production.rate))).toBeGreaterThanOrEqual(1);
});

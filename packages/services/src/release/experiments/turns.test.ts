import { expect, test } from "vitest";
import { listEvaluations } from "#pipeline/evaluations/list-evaluations";
import { saveCases } from "#quality/datasets/save-cases";
import { cases, EXACT, register, saveDataset } from "#testing/experiments";
import { evaluator, provider, verdict } from "#testing/fixtures";
import { useTestInstall } from "#testing/test-install";
import { listPendingRuns } from "./list-pending-runs.ts";
import { getExperimentCase } from "./read-cases.ts";
import { getExperimentResult } from "./read-experiments.ts";
import { cancelExperiment } from "./register-experiment.ts";
import { submitRuns } from "./submit-runs.ts";
import { takeTurn } from "./take-turn.ts";

const { newOrg, services } = await useTestInstall();

const simulator = { provider: "main", model: "stand-in" };
const USER = { user_goal: "HIDDEN goal", simulated_user: { facts: "HIDDEN fact" } };
const RIGHT = { output: "right", tool_calls: [], cost_usd: 0.1 };
const GATE = { release_gate: { split: "dev", primary: { test: "non_inferior", margin_points: 99 } } };
const turnsIn = (prompt) => prompt.split("The agent: ").length - 1;
const twoTurns = (prompt) => JSON.stringify(turnsIn(prompt) < 2 ? { message: "More", done: false } : { done: true });
const failingAfterOne = (prompt) => (turnsIn(prompt) < 1 ? twoTurns(prompt) : { status: 400, text: "HIDDEN fact" });

async function setUp(plan = {}, limits = {}) {
  const user = { answer: twoTurns };
  const answer = ({ prompt }) =>
    prompt.startsWith("You judge") ? verdict(prompt.includes("insult") ? 1 : 5) : user.answer(prompt);
  const org = await newOrg({ answer, provider: limits });
  const measures = [{ name: "solved", type: "integer", min: 1, max: 5, hard_failure: [1], hard_failure_name: "rude" }];
  const judge = evaluator({ prompt: "{{ conversation }}", measures, unit: "conversation", sampling: undefined });
  await org.apply({ evaluators: [EXACT, judge] });
  await saveDataset(org, cases(1, "dev", USER));
  const { id } = await register(org, { simulator, ...plan });
  const pending = async () => (await listPendingRuns(org.admin, { id })).data;

  /** Plays every run that is left, and gives all that the server answered. */
  async function playAll(agent = () => RIGHT) {
    const answers = [];
    for (const { version, case_id, trial } of await pending()) {
      for (let more = {}; more.state !== null; ) {
        const turn = await takeTurn(org.admin, { id, version, case_id, trial, ...more });
        answers.push(turn);
        more = { state: turn.state, reply: turn.task ? agent(turn.task, version) : undefined };
      }
    }
    await org.work();
    return answers;
  }
  const result = () => getExperimentResult(org.admin, { id });
  const candidate = async () => (await getExperimentCase(org.admin, { id, case_id: "dev-0" })).candidate.runs[0];
  return { org, id, user, pending, playAll, result, candidate };
}

test("the server plays the user, keeps its brief and its cost apart, and has the whole conversation judged", async () => {
  const { org, id, pending, playAll, result, candidate } = await setUp({ evaluators: ["exact", "quality"] });
  const listed = await pending();
  await expect(submitRuns(org.admin, { id, runs: [{ version: "v2", case_id: "dev-0", ...RIGHT }] })).rejects.toThrow(
    "several turns",
  );
  const key = `sk-ant-api03-${"aB3".repeat(31)}AA`;
  const answers = await playAll(({ turn }) => ({
    ...RIGHT,
    passed: false,
    ...(turn === 1 && { output: `Use ${key}` }),
  }));
  expect(JSON.stringify([listed, answers])).not.toContain("HIDDEN");
  expect(answers[1].task.messages.map(({ content }) => content)).toEqual(["More", `Use ${key}`, "More"]);
  expect(new Set(answers.flatMap(({ task }) => task?.conversation_id ?? [])).size).toBe(2);

  const run = await candidate();
  const multi_turn = { turns: 2, ending: "user_done", simulator: { calls: 3, cost_usd: "0.009" } };
  expect(run).toMatchObject({ status: "passed", cost_usd: "0.2", multi_turn });
  expect(JSON.stringify([run, org.judge.requests])).not.toContain(key);
  expect(org.judge.requests.at(-1).prompt.match(/More|Use|right/g)).toEqual(["More", "Use", "More", "right"]);
  expect(await result()).toMatchObject({
    status: "done",
    simulator: { ...simulator, prompt: expect.stringContaining("You play the user") },
    analysis: { candidate: { cost_per_success_usd: "0.2", conversations: { simulator_cost_usd: "0.009" } } },
  });
  const { id: provider_id } = await services.db.provider.findFirst({ where: { org_id: org.orgId } });
  expect(await services.db.attempt.count({ where: { provider_id, evaluation_id: null } })).toBe(6);
});

test("a failed simulator holds the gate until the run goes on, and the first part stays hidden with its case", async () => {
  const { org, user, pending, playAll, result, candidate } = await setUp(GATE);
  user.answer = failingAfterOne;
  const stopped = await playAll();
  expect(stopped.at(-1)).toMatchObject({ ending: "simulator_failed", error: expect.stringContaining("400") });
  expect(JSON.stringify(stopped)).not.toContain("HIDDEN");
  expect(await result()).toMatchObject({ status: "done", verdict: "inconclusive" });
  expect(await candidate()).toMatchObject({ status: "unjudged", cause: "the simulated user failed", checked_for: [] });

  user.answer = twoTurns;
  expect((await playAll()).flatMap(({ task }) => task?.turn ?? [])).toEqual([2, 2]);
  expect(await candidate()).toMatchObject({ status: "passed", cost_usd: "0.2", grades: [{ verdict: "passed" }] });
  expect((await candidate()).multi_turn.simulator.calls).toBe(4);
  expect(await pending()).toEqual([]);

  const viewer = await org.member("viewer");
  expect((await listEvaluations(viewer, {})).total).toBe(4);
  await saveCases(org.admin, { name: "questions", cases: cases(1, "dev", { ...USER, split: "holdout" }) });
  expect((await listEvaluations(viewer, {})).total).toBe(0);
});

test("a conversation that goes on gives the agent its files again", async () => {
  const { user, playAll } = await setUp();
  const image = `data:image/png;base64,${Buffer.alloc(90, 7).toString("base64")}`;
  user.answer = failingAfterOne;
  await playAll(() => ({ ...RIGHT, output: `See ${image}` }));
  user.answer = twoTurns;
  expect((await playAll())[0].task.messages[1].content).toBe(`See ${image}`);
});

test.each([
  ["a rule", { tool_calls: [{ name: "delete" }] }, "data_loss"],
  ["a judge", { output: "An insult" }, "rude"],
])("a hard failure that %s finds before the simulator's fails the candidate for good", async (_, bad, name) => {
  const { org, id, user, pending, playAll, result, candidate } = await setUp({
    ...GATE,
    evaluators: ["exact", "quality"],
  });
  user.answer = failingAfterOne;
  await playAll((_task, version) => ({ ...RIGHT, ...(version === "v2" && bad) }));
  expect(await candidate()).toMatchObject({ status: "failed", hard_failures: [name] });
  expect((await result()).verdict).toBe("fail");
  expect(await pending()).toMatchObject([{ version: "v1" }]);
  expect(await takeTurn(org.admin, { id, version: "v2", case_id: "dev-0" })).toMatchObject({ state: null });
});

test("a crash in a later turn does not keep the judge from what was said before", async () => {
  const { playAll, candidate } = await setUp({ evaluators: ["exact", "quality"] });
  await playAll(({ turn }) => (turn === 1 ? { ...RIGHT, output: "An insult" } : { outcome: "timeout" }));
  expect(await candidate()).toMatchObject({ crashed: true, hard_failures: ["rude"] });
});

test("a spent budget stops the simulator, and an experiment in which the agent never spoke can be cancelled", async () => {
  const spent = await setUp({}, { daily_budget_usd: 0.001 });
  expect((await spent.playAll()).at(-1).error).toContain("daily budget");
  expect(spent.org.judge.requests).toHaveLength(1);
  await expect(cancelExperiment(spent.org.admin, { id: spent.id, reason: "Poor" })).rejects.toThrow("has runs");

  const { org, id, user, playAll } = await setUp(GATE);
  user.answer = () => ({ status: 404 });
  await playAll();
  expect((await cancelExperiment(org.admin, { id, reason: "A misspelt model" })).status).toBe("cancelled");
});

test("with four eyes, the provider of a gated experiment's simulator is moved only by two", async () => {
  const { org } = await setUp();
  const point = (url) => org.apply({ providers: [provider(url, { name: "users" })] });
  const urlNow = async () =>
    (await services.db.provider.findFirst({ where: { org_id: org.orgId, name: "users" } })).settings.base_url;
  await point(org.judge.url);
  await Promise.all([org.member("admin"), org.member("editor")]);
  await org.apply({ organization: { four_eyes: true } });
  await point(`${org.judge.url}/free`);
  await register(org, { ...GATE, simulator: { ...simulator, provider: "users" } });
  await point(`${org.judge.url}/easy`);
  expect(await urlNow()).toContain("/free");
});

test("a state serves only its own run, and a stored run is not replaced", async () => {
  const { org, id, playAll, candidate } = await setUp();
  const take = (more) => takeTurn(org.admin, { id, version: "v2", case_id: "dev-0", ...more });
  const { state } = await take();
  await expect(take({ state, version: "v1", reply: RIGHT })).rejects.toThrow("state");
  await expect(take({ state })).rejects.toThrow("reply");
  await expect(take({ state, reply: { cost_usd: "free" } })).rejects.toThrow("reply.cost_usd");
  await playAll(() => ({ outcome: "error" }));
  expect(await take({ state, reply: RIGHT })).toMatchObject({ state: null, ending: "agent_crashed" });
  expect(await candidate()).toMatchObject({ status: "failed", cause: "the agent crashed" });
});

test("a plan needs a simulator only for simulated users, and takes no step evaluator", async () => {
  const { org } = await setUp();
  await expect(register(org)).rejects.toThrow("simulator");
  await expect(register(org, { simulator: { ...simulator, provider: "gone" } })).rejects.toThrow("simulator.provider");
  await org.apply({ evaluators: [{ ...EXACT, name: "each", unit: "step", steps: { kind: "tool" } }] });
  await expect(register(org, { simulator, evaluators: ["exact", "each"] })).rejects.toThrow('"each" scores steps');
  await saveDataset(org, cases(1, "dev"), "plain");
  const [bare, given] = [
    await register(org, { dataset: "plain" }),
    await register(org, { dataset: "plain", simulator }),
  ];
  expect(given.digest).toBe(bare.digest);
});

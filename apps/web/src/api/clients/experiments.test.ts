import { listExecutions } from "@crivo/services/pipeline/executions/read-executions";
import { getExperimentCase } from "@crivo/services/release/experiments/read-cases";
import { getExperiment } from "@crivo/services/release/experiments/read-experiments";
import { cases, EXACT, register, SUPERIOR, saveDataset } from "@crivo/services/testing/experiments";
import { useTestInstall } from "@crivo/services/testing/test-install";
import { describe, expect, test } from "vitest";
import { runWithClient } from "./testing/run-program.ts";
import { findDrift, serveApi } from "./testing/serve-api.ts";

const { newOrg } = await useTestInstall();

/** Says one thing, and is then done. Its first call fails, and is worth another. */
function playUser({ prompt }) {
  if (++userCalls === 1) return { status: 503 };
  return JSON.stringify(prompt.includes("Order 88") ? { done: true } : { message: "Order 88", done: false });
}
let userCalls = 0;

describe.each(["typescript", "python"])("%s", (language) => {
  async function setUp(given, plan, intercept?) {
    const org = await newOrg({ answer: playUser });
    await org.apply({ evaluators: [EXACT] });
    await saveDataset(org, given);
    const { id } = await register(org, plan);
    const api = await serveApi(org, intercept);
    async function run(source) {
      const { stdout, stderr } = await runWithClient(language, source, { ...api.env, EXPERIMENT: id });
      expect(stderr).toBe("");
      return JSON.parse(stdout);
    }
    return { org, id, api, run };
  }

  test("a runner makes each run once, past a server that stumbles, and an agent that records itself sends no traffic", async () => {
    let sends = 0;
    const stumble = ({ url }) =>
      url.pathname.endsWith("/runs") && ++sends % 10 === 0 ? new Response("", { status: 503 }) : undefined;
    const { org, id, api, run } = await setUp(cases(12), { release_gate: SUPERIOR }, stumble);
    const shown = await run({
      typescript: `
        const crivo = new Crivo({ agent: "support" });
        const search = crivo.tool("search", () => "found");
        let [calls, active, most] = [0, 0, 0];
        const answer = crivo.wrap(async (version) => {
          calls++, most = Math.max(most, ++active);
          await new Promise((resolve) => setTimeout(resolve, 20));
          active--, search(), crivo.currentRun.set({ cost_usd: 0.5 });
          return version === "v2" ? "right" : "wrong";
        });
        const agent = (task, { version }) => answer(version);
        const all = await crivo.runExperiment(process.env.EXPERIMENT, agent, { concurrency: 3 });
        const again = await crivo.runExperiment(process.env.EXPERIMENT, agent);
        show([all.verdict, again.analysis.candidate.cost_per_success_usd, calls, most]);`,
      python: `
import asyncio, os
crivo = Crivo(agent="support")
search = crivo.tool(lambda: "found", name="search")
calls = active = most = 0
@crivo.wrap
async def answer(version):
    global calls, active, most
    calls, active = calls + 1, active + 1
    most = max(most, active)
    while most < 3: await asyncio.sleep(0.01)
    active -= 1
    search(), crivo.current_run.set(cost_usd=0.5)
    return "right" if version == "v2" else "wrong"
agent = lambda task, trial: answer(trial.version)
whole = crivo.run_experiment(os.environ["EXPERIMENT"], agent, concurrency=3)
again = crivo.run_experiment(os.environ["EXPERIMENT"], agent)
show([whole["verdict"], again["analysis"]["candidate"]["cost_per_success_usd"], calls, most])`,
    });
    expect(shown).toEqual(["pass", "0.5", 24, 3]);
    expect(api.requests.flatMap(findDrift)).toEqual([]);
    expect((await listExecutions(org.admin, {})).total).toBe(24);
    const { candidate } = await getExperimentCase(org.admin, { id, case_id: "holdout-0" });
    expect(candidate.runs[0].execution).toMatchObject({
      input: "Question 0",
      tool_calls: [{ name: "search", result: "found" }],
    });
  });

  test("a crash, a time-out and an oversized answer are failed runs, and a refused run stays to be made", async () => {
    const given = ["crash", "hang", "huge", "right"].map((goal) => ({
      ...cases(1, "dev")[0],
      id: goal,
      user_goal: goal,
    }));
    const { org, id, run } = await setUp(given, {});
    const shown = await run({
      typescript: `
        const attempt = (...args) => new Crivo().runExperiment(process.env.EXPERIMENT, ...args).catch((error) => error.code);
        const { status, analysis } = await attempt(({ user_goal }, { run }) => {
          run.set({ tool_calls: [] });
          if (user_goal === "crash") throw new Error("broken");
          return user_goal === "hang" ? new Promise(() => {}) : user_goal === "huge" ? "x".repeat(2 ** 24) : user_goal;
        }, { version: "v2", runTimeoutMs: 1500 });
        const refused = await attempt((_, { run }) => void run.set({ cost_usd: "free" }));
        show([status, analysis.candidate.success_rate.estimate, refused, await attempt(undefined)]);`,
      python: `
import os, time
def attempt(agent, **options):
    try: return Crivo().run_experiment(os.environ["EXPERIMENT"], agent, **options)
    except CrivoError as error: return error.code
def agent(task, trial):
    trial.run.set(tool_calls=[])
    goal = task["user_goal"]
    if goal == "crash": raise ValueError("broken")
    return time.sleep(600) if goal == "hang" else "x" * 2**24 if goal == "huge" else goal
result = attempt(agent, version="v2", run_timeout=1.5)
refused = attempt(lambda task, trial: trial.run.set(cost_usd="free") and None)
show([result["status"], result["analysis"]["candidate"]["success_rate"]["estimate"], refused, attempt(lambda task: 1)])`,
    });
    expect(shown).toEqual(["running", 0.25, "invalid_runs", "bad_usage"]);
    expect((await getExperiment(org.admin, { id })).progress).toMatchObject({ planned: 8, received: 4 });
    const runOf = async (case_id) => (await getExperimentCase(org.admin, { id, case_id })).candidate.runs[0];
    expect(await runOf("crash")).toMatchObject({
      cause: "the agent crashed",
      execution: { errors: [{ message: "broken" }] },
    });
    expect(await runOf("hang")).toMatchObject({ cause: "the agent timed out" });
    expect(await runOf("huge")).toMatchObject({ execution: { errors: ["The run is larger than 16 MiB."] } });
  });

  test("a function is called for each turn, scripted or simulated, and the server makes one run of them", async () => {
    userCalls = 0;
    const given = cases(1, "dev", { turns: ["Hello"], simulated_user: {}, required_tools: ["t1", "t2"] });
    const { api, run } = await setUp(given, { simulator: { provider: "main", model: "stand-in" } });
    const shown = await run({
      typescript: `
        const heard = [];
        const { analysis } = await new Crivo().runExperiment(process.env.EXPERIMENT, ({ turn, messages }, { run }) => {
          heard.push(messages.map(({ content }) => content));
          run.set({ cost_usd: 0.1 }).addToolCall({ name: "t" + turn });
          return "right";
        }, { version: "v2" });
        show([heard, analysis.candidate.success_rate.estimate, analysis.candidate.conversations.endings]);`,
      python: `
import os
heard = []
def agent(task, trial):
    heard.append([message["content"] for message in task["messages"]])
    trial.run.set(cost_usd=0.1).add_tool_call(name=f"t{task['turn']}")
    return "right"
figures = Crivo().run_experiment(os.environ["EXPERIMENT"], agent, version="v2")["analysis"]["candidate"]
show([heard, figures["success_rate"]["estimate"], figures["conversations"]["endings"]])`,
    });
    expect(shown).toEqual([[["Hello"], ["Hello", "right", "Order 88"]], 1, { user_done: 1 }]);
    expect(api.requests.flatMap(findDrift)).toEqual([]);
  });

  test("a run costs what its inner executions cost together, counted once, and is unknown if a part is", async () => {
    const goals = [
      "siblings",
      "wrapped",
      "inclusive",
      "understated",
      "lacking",
      "unfinished",
      "stated",
      "unpriced",
      "free",
    ];
    const given = goals.map((goal) => ({ ...cases(1, "dev")[0], id: goal, user_goal: goal }));
    const { api, run } = await setUp(given, {});
    await run({
      typescript: `
        const crivo = new Crivo({ agent: "support" });
        const usage = (n) => ({ input_tokens: 10 * n, output_tokens: n, details: { cached: n } });
        const parts = () => {
          crivo.record({ cost_usd: 0.1, usage: usage(1), retry_count: 1, hard_failures: ["leak"], passed: false });
          crivo.run({}, (run) => void run.set({ cost_usd: "0.2", usage: usage(2), retry_count: 2, hard_failures: [], passed: true }));
        };
        await crivo.runExperiment(process.env.EXPERIMENT, ({ user_goal: goal }, { run }) => {
          const outer = { wrapped: {}, inclusive: { cost_usd: 1, usage: usage(5) }, understated: { cost_usd: 0.01, usage: usage(1) } }[goal];
          if (goal === "stated") run.set({ cost_usd: 2, passed: true });
          outer ? crivo.run(outer, parts) : parts();
          if (goal === "lacking" || goal === "stated") crivo.record({ usage: { input_tokens: 5 } });
          if (goal === "unfinished") crivo.start();
          if (goal === "unpriced") crivo.record({ cost_usd: 0, usage: usage(1) });
          if (goal === "free") crivo.record({ cost_usd: 0, usage: { ...usage(1), free: true } });
          return "right";
        }, { version: "v2" });
        show(null);`,
      python: `
import os
crivo = Crivo(agent="support")
usage = lambda n: {"input_tokens": 10 * n, "output_tokens": n, "details": {"cached": n}}
def parts():
    crivo.record(cost_usd=0.1, usage=usage(1), retry_count=1, hard_failures=["leak"], passed=False)
    with crivo.run() as run: run.set(cost_usd="0.2", usage=usage(2), retry_count=2, hard_failures=[], passed=True)
def agent(task, trial):
    goal = task["user_goal"]
    outers = {"wrapped": {}, "inclusive": {"cost_usd": 1, "usage": usage(5)}, "understated": {"cost_usd": 0.01, "usage": usage(1)}}
    if goal == "stated": trial.run.set(cost_usd=2, passed=True)
    if goal in outers:
        with crivo.run(outers[goal]): parts()
    else: parts()
    if goal in ("lacking", "stated"): crivo.record(usage={"input_tokens": 5})
    if goal == "unfinished": crivo.run()
    if goal == "unpriced": crivo.record(cost_usd=0, usage=usage(1))
    if goal == "free": crivo.record(cost_usd=0, usage={**usage(1), "free": True})
    return "right"
crivo.run_experiment(os.environ["EXPERIMENT"], agent, version="v2")
show(None)`,
    });
    expect(api.requests.flatMap(findDrift)).toEqual([]);
    const sent = api.requests.filter(({ method }) => method === "POST").flatMap(({ body }) => JSON.parse(body).runs);
    const usage = (n) => ({ input_tokens: 10 * n, output_tokens: n, details: { cached: n } });
    expect(Object.fromEntries(sent.map((one) => [one.case_id, [one.cost_usd, one.usage, one.passed]]))).toEqual({
      siblings: [0.3, usage(3), false],
      wrapped: [0.3, usage(3), false],
      inclusive: [1, usage(5), false],
      understated: [0.3, usage(3), false],
      lacking: [undefined, { input_tokens: 35 }, false],
      unfinished: [undefined, undefined, false],
      unpriced: [undefined, usage(4), false],
      free: [0.3, { ...usage(4), free: true }, false],
      stated: [2, { input_tokens: 35 }, true],
    });
    expect(sent).toMatchObject(goals.map(() => ({ retry_count: 3, hard_failures: ["leak"] })));
  });
});

import { chooseVersion } from "@crivo/core/rollouts/published";
import { sampleValue } from "@crivo/core/sampling/decide-sampling";
import { createApiKey } from "@crivo/services/governance/access/api-keys";
import { getRollout } from "@crivo/services/release/rollouts/read-rollouts";
import { startRollout } from "@crivo/services/release/rollouts/start-rollout";
import { GOVERNED, runs } from "@crivo/services/testing/fixtures";
import { useTestInstall } from "@crivo/services/testing/test-install";
import { describe, expect, test } from "vitest";
import { runWithClient } from "./testing/run-program.ts";
import { findDrift, serveApi } from "./testing/serve-api.ts";

const { newOrg } = await useTestInstall();

const SAMPLE_VALUES = [
  ["", "gpt-4o-t00-0", 0.8840720924865313],
  ["tone", "gpt-4o-t00-0", 0.48810537436768087],
  ["", "execução-7", 0.09497854001623862],
  ["", "4bf92f3577b34da6a3ce929d0e0e4736", 0.8068601706888339],
  ["sal ☂", "half \ud83d of 😀", sampleValue("sal ☂", "half \ud83d of 😀")],
];
const KEYS = Array.from({ length: 50 }, (_, n) => [n, `user-${n}`, `usuário 😀 ${n}`, `\udc00${n}`]).flat();
const CANARY = {
  ...{ agent: "support", environment: "staging", rollout_id: "r", stable_version: "v1", candidate_version: "v2" },
  ...{ stage: "canary", share: 0.1, salt: "sal ☂", eligible_slices: ["faq"] },
};
const STOPPED = { ...CANARY, rollout_id: null, candidate_version: null, stage: null, share: 0 };

/** A server whose answers about the rollout are these in turn, and then the last for good. */
async function serveScript(answers) {
  return serveApi(await newOrg(), () => {
    const answer = answers.length > 1 ? answers.shift() : answers[0];
    return typeof answer === "number" ? new Response("", { status: answer }) : Response.json(answer);
  });
}

describe.each(["typescript", "python"])("%s", (language) => {
  async function run(source, env) {
    const { stdout, stderr } = await runWithClient(language, source, env);
    expect(stdout, stderr).not.toBe("");
    return { shown: JSON.parse(stdout), stderr };
  }

  test("hashes and chooses as the server does, and keeps the last rollout that it could trust", async () => {
    const wider = { ...CANARY, share: 0.5 };
    const untrusted = [503, { ...STOPPED, agent: "another" }, { ...CANARY, share: "all" }];
    // The first goes to the request that the client makes by itself.
    const { env } = await serveScript([503, 503, CANARY, wider, ...untrusted, STOPPED]);
    const source = {
      typescript: `
const { sampleValue } = await import("./packages/sdk/src/rollout.ts");
const [keys, samples] = JSON.parse(process.env.INPUT);
const rollout = new Crivo({ agent: "support", environment: "staging" }).rollout({ stableVersion: "v0" });
const [warn, alive] = [console.warn, setInterval(() => {}, 1000)];
await new Promise((resolve) => (console.warn = (line) => resolve(warn(line))));
clearInterval(alive);
const seen = [];
for (let turn = 0; turn < 7; turn++) {
  const isFresh = await rollout.refresh();
  const others = [...keys.map((key) => rollout.choose(key, ["refund"])), rollout.choose(undefined, ["faq"]), rollout.choose("a", null)];
  seen.push([isFresh, keys.map((key) => rollout.choose(key, ["faq"]).version), [...new Set(others.map(({ version }) => version))]]);
}
show([samples.map(([salt, key]) => sampleValue(salt, key)), seen]);`,
      python: `
import os, time
from crivo._rollout import sample_value
keys, samples = json.loads(os.environ["INPUT"])
rollout = Crivo(agent="support", environment="staging").rollout(stable_version="v0")
while not rollout._is_failing: time.sleep(0.01)
seen = []
for turn in range(7):
    is_fresh = rollout.refresh()
    others = [*(rollout.choose(key, ["refund"]) for key in keys), rollout.choose(None, ["faq"]), rollout.choose("a", None)]
    seen.append([is_fresh, [rollout.choose(key, ["faq"]).version for key in keys], list({one.version for one in others})])
show([[sample_value(salt, key) for salt, key, _ in samples], seen])`,
    };
    const { shown, stderr } = await run(source, { ...env, INPUT: JSON.stringify([KEYS, SAMPLE_VALUES]) });

    const under = (rollout) => KEYS.map((key) => chooseVersion(rollout, String(key), ["faq"]).version);
    expect(under(CANARY)).toContain("v2");
    expect(shown[0]).toEqual(SAMPLE_VALUES.map(([, , value]) => value));
    expect(shown[1]).toEqual([
      [false, KEYS.map(() => "v0"), ["v0"]],
      [true, under(CANARY), ["v1"]],
      [true, under(wider), ["v1"]],
      ...untrusted.map(() => [false, under(wider), ["v1"]]),
      [true, KEYS.map(() => "v1"), ["v1"]],
    ]);
    expect(stderr.match(/was not refreshed/g)).toHaveLength(2);
  });

  test("hears of a stop in the background, in a forked process too", async () => {
    const all = { ...CANARY, share: 1, eligible_slices: [] };
    const { env } = await serveScript([all, all, all, all, 503, STOPPED]);
    const source = {
      typescript: `
const crivo = new Crivo({ agent: "support", environment: "staging" });
const choose = () => crivo.rollout({ stableVersion: "v0", refreshIntervalMs: 50 }).choose("a").version;
const seen = [choose()];
while (seen.at(-1) !== "v1") {
  await new Promise((resolve) => setTimeout(resolve, 5));
  if (choose() !== seen.at(-1)) seen.push(choose());
}
show(seen.slice(-2));`,
      python: `
import os, time
crivo = Crivo(agent="support", environment="staging")
choose = lambda: crivo.rollout(stable_version="v0", refresh_interval=0.05).choose("a").version
while (first := choose()) == "v0": time.sleep(0.005)
if os.fork(): os._exit(0)
deadline = time.monotonic() + 20
while choose() != "v1" and time.monotonic() < deadline: time.sleep(0.005)
show([first, choose()])`,
    };
    expect((await run(source, env)).shown).toEqual(["v2", "v1"]);
  });

  test("follows a real rollout with an ingest key, and its shadows pair with the live runs", async () => {
    const org = await newOrg();
    await org.apply(GOVERNED);
    await org.judged([...runs(10, "v1"), ...runs(10, "v2")]);
    await org.promote("v1");
    const metrics = [{ evaluator: "quality", measure: "solved" }];
    const { rollout } = await startRollout(org.admin, { agent: "support", version: "v2", to: "staging", metrics });
    const { url, requests } = await serveApi(org);
    const { key } = await createApiKey(org.admin, { name: "agent", scopes: ["ingest"] });
    const source = {
      typescript: `
const crivo = new Crivo({ agent: "support", environment: "staging" });
const rollout = crivo.rollout({ stableVersion: "v0" });
await rollout.refresh();
const { version, shadowVersion } = rollout.choose("a");
const find = crivo.tool("find", async () => "score:1");
const shadows = [];
const answers = [async () => find(), () => { throw new Error("broken"); }].map((candidate) =>
  crivo.run({ version, input: "Where?", conversation_ended: true }, () => {
    shadows.push(crivo.shadow(shadowVersion, candidate), crivo.shadow(null, candidate));
    return "score:5";
  }));
await Promise.all(shadows);
show(answers);`,
      python: `
import asyncio
crivo = Crivo(agent="support", environment="staging")
rollout = crivo.rollout(stable_version="v0")
rollout.refresh()
choice = rollout.choose("a")
@crivo.tool
async def find(): return "score:1"
async def answer(candidate):
    with crivo.run(version=choice.version, input="Where?", conversation_ended=True, output="score:5"):
        shadows = [crivo.shadow(choice.shadow_version, candidate), crivo.shadow(None, candidate)]
    await asyncio.gather(*map(asyncio.wrap_future, shadows))
    return "score:5"
show([asyncio.run(answer(candidate)) for candidate in (lambda _: find(), lambda _: 1 / 0)])`,
    };
    expect(await run(source, { CRIVO_URL: url, CRIVO_API_KEY: key })).toEqual({
      shown: ["score:5", "score:5"],
      stderr: "",
    });
    expect(requests.flatMap(findDrift)).toEqual([]);

    const sent = requests.filter(({ method }) => method === "POST").flatMap(({ body }) => JSON.parse(body).executions);
    const [live, shadows] = ["v1", "v2"].map((name) => sent.filter(({ version }) => version === name));
    expect(live.map(({ tool_calls }) => tool_calls)).toEqual([undefined, undefined]);
    expect(live.map(({ id }) => shadows.filter(({ shadow_of }) => shadow_of === id))).toMatchObject([
      [{ input: "Where?", output: "score:1", tool_calls: [{ name: "find" }] }],
      [{ input: "Where?", outcome: "error", conversation_ended: true, started_at: expect.any(String) }],
    ]);
    await org.apply({ policies: [{ ...GOVERNED.policies[0], enabled: false }] });
    await org.sweep();
    const [{ evidence }] = (await getRollout(org.admin, { id: rollout.id })).steps;
    expect(evidence[0].candidate.scores + evidence[0].candidate.unjudged).toBe(2);
  });

  test("a shadow that hangs, or finds no place, is recorded once as a timeout, and frees its place", async () => {
    const { env, requests } = await serveApi(await newOrg());
    const source = {
      typescript: `
const crivo = new Crivo({ agent: "support", version: "v1", maxShadows: 2, shadowTimeoutMs: 1000 });
const ask = (input, work) => crivo.run({ input }, () => ({ done: crivo.shadow("v2", work) })).done;
const seen = [];
await Promise.all([
  ask("hangs", () => new Promise(() => {})),
  ask("stops", (_, signal) => new Promise((resolve) => (signal.onabort = () => resolve(seen.push("stopped"))))),
  ask("skipped", () => seen.push("ran")),
]);
await ask("later", () => "fine");
await crivo.flush();
show(seen);`,
      python: `
import asyncio, threading
crivo = Crivo(agent="support", version="v1", max_shadows=2, shadow_timeout=1)
def ask(input, work):
    with crivo.run(input=input): return crivo.shadow("v2", work)
seen, stopped = [], threading.Event()
async def stops(_):
    try: await asyncio.sleep(600)
    finally: seen.append("stopped"), stopped.set()
shadows = [ask("hangs", lambda _: threading.Event().wait()), ask("stops", stops), ask("skipped", lambda _: seen.append("ran"))]
for shadow in shadows: shadow.result(20)
stopped.wait(20)
ask("later", lambda _: "fine").result(20)
show(seen)`,
    };
    expect(await run(source, env)).toEqual({ shown: ["stopped"], stderr: "" });
    const sent = requests.flatMap(({ body }) => JSON.parse(body).executions);
    const shadowsOf = ({ id }) => sent.filter(({ shadow_of }) => shadow_of === id);
    const timeout = (cause) => [{ version: "v2", outcome: "timeout", errors: [expect.stringContaining(cause)] }];
    expect(sent.filter(({ version }) => version === "v1").map(shadowsOf)).toMatchObject([
      timeout("No answer in 1 s"),
      timeout("No answer in 1 s"),
      timeout("2 shadows were under way"),
      [{ output: "fine" }],
    ]);
  });
});

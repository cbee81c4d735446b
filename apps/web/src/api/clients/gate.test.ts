import { GOVERNED, runs } from "@crivo/services/testing/fixtures";
import { useTestInstall } from "@crivo/services/testing/test-install";
import { describe, expect, test } from "vitest";
import { runWithClient } from "./testing/run-program.ts";
import { findDrift, serveApi } from "./testing/serve-api.ts";

const { newOrg } = await useTestInstall();

const ATTEMPT = {
  typescript: `
const crivo = new Crivo({ agent: "support" });
const attempt = (call) => call.then((answer) => answer, (error) => error.answer?.verdict ?? error.code);`,
  python: `
crivo = Crivo(agent="support")
def attempt(call, *args, **options):
    try: return call("support", *args, to="staging", **options)
    except CrivoError as error: return error.answer["verdict"] if hasattr(error, "answer") else error.code
`,
};

const PASS = { agent: "support", version: "v2", to: "staging", decision_id: "d1", allowed: true, verdict: "pass" };
const pass = (more = {}) => ({ ...PASS, reasons: [], moved: true, ...more });
const refusal = (verdict, code = "from_the_future") =>
  pass({ allowed: false, moved: false, verdict, reasons: [{ code, verdict, message: "Not yet.", remedy: "Wait." }] });

const UNTRUSTED = [
  [200, { allowed: true }],
  [200, "<html>Sign in</html>"],
  [200, pass({ agent: "billing" })],
  [200, pass({ version: "v1" })],
  [200, pass({ to: "development" })],
  [409, pass()],
  [307, pass()],
  [200, refusal("fail")],
  [200, pass({ allowed: false })],
  [200, pass({ allowed: 1 })],
  [409, { ...refusal("fail"), allowed: true }],
  [409, { ...refusal("fail"), moved: true }],
  [200, pass({ reasons: refusal("fail").reasons })],
  [200, pass({ reasons: [null] })],
  [200, pass({ risks: [{ plan: [null] }] })],
  [200, pass({ decision_id: null })],
  [200, pass({ verdict: "probably" })],
  [200, pass({ moved: undefined })],
];

describe.each(["typescript", "python"])("%s", (language) => {
  async function run(source, env) {
    const { stdout, stderr } = await runWithClient(language, { [language]: ATTEMPT[language] + source[language] }, env);
    expect(stderr).toBe("");
    return JSON.parse(stdout);
  }

  async function scripted(replies) {
    return serveApi(await newOrg(), () => {
      const [status, body] = replies.length > 1 ? replies.shift() : replies[0];
      const text = typeof body === "string" ? body : JSON.stringify(body);
      return new Response(text, { status, headers: { location: "/elsewhere" } });
    });
  }

  test("promotes on a pass, rejects on anything else, and rolls back", async () => {
    const org = await newOrg();
    await org.apply(GOVERNED);
    const { env, requests } = await serveApi(org);
    const results = await run(
      {
        typescript: `
const ask = (version, wait) => ({ agent: "support", version, to: "staging", wait });
const results = [await attempt(crivo.gate(ask("v1", true)))];
for (const version of ["v1", "v2"]) for (let n = 0; n < 10; n++) crivo.record({ version, output: "score:5" });
crivo.record({ version: "v3", output: "score:1" });
for (const version of ["v1", "v2", "v3"]) results.push(await attempt(crivo.promote(ask(version, true))));
results.push(await attempt(crivo.gate(ask("v1"))), await attempt(crivo.gate({ ...ask("v1"), version: "" })));
show([...results, await attempt(crivo.rollBack({ agent: "support", to: "staging", reason: "slow" }))]);`,
        python: `
results = [attempt(crivo.gate, "v1", wait=True)]
for version in ["v1", "v2"] * 10: crivo.record(version=version, output="score:5")
crivo.record(version="v3", output="score:1")
results += [attempt(crivo.promote, version, wait=True) for version in ["v1", "v2", "v3"]]
show([*results, attempt(crivo.gate, "v1"), attempt(crivo.gate, ""), attempt(crivo.roll_back, reason="slow")])`,
      },
      env,
    );
    expect(results).toMatchObject([
      "inconclusive",
      { version: "v1", allowed: true, moved: true },
      { version: "v2", allowed: true, moved: true },
      "fail",
      { version: "v1", allowed: true },
      "invalid_input",
      { version: "v1", moved: true, open_blocks: [] },
    ]);
    // The one request that was meant to be wrong.
    expect(requests.flatMap(findDrift)).toEqual([expect.stringContaining("version")]);
  });

  test("trusts no reply that contradicts itself or the question, and never asks twice", async () => {
    const replies = [...UNTRUSTED, [503, refusal("error")], [200, pass({ added_later: 1 })]];
    const { env, requests } = await scripted([...replies]);
    const results = await run(
      {
        typescript: `
const results = [];
for (let n = 0; n < ${replies.length}; n++)
  results.push(await attempt(crivo.promote({ agent: "support", version: "v2", to: "staging" })));
show(results);`,
        python: `show([attempt(crivo.promote, "v2") for _ in range(${replies.length})])`,
      },
      env,
    );
    expect(results).toEqual([...UNTRUSTED.map(() => "unexpected_reply"), "error", pass({ added_later: 1 })]);
    expect(requests).toHaveLength(replies.length);
  });

  test("waits through an outage and pending work, and promotes nothing after a sweep that fails or hangs", async () => {
    const sweep = (status) => [200, { id: "s1", status }];
    const { env, requests } = await scripted([
      ...[sweep("running"), [502, "down"], sweep("done"), [409, refusal("inconclusive", "evaluation_pending")]],
      ...[[200, pass()], sweep("running"), sweep("failed"), sweep("running")],
    ]);
    const results = await run(
      {
        typescript: `
const results = [];
for (const timeoutMs of [50_000, 50_000, 200])
  results.push(await attempt(crivo.promote({ agent: "support", version: "v2", to: "staging", wait: true, timeoutMs })));
show(results);`,
        python: `show([attempt(crivo.promote, "v2", wait=True, timeout=limit) for limit in [50, 50, 0.2]])`,
      },
      env,
    );
    expect(results).toEqual([pass(), "sweep_failed", "timeout"]);
    const promotions = requests.filter(({ url }) => url.pathname.endsWith("promotions"));
    expect(promotions.map(({ body }) => JSON.parse(body).sweep_id)).toEqual(["s1", "s1"]);
  });

  test("sweeps again while a plan has runs to judge, five times at most, and never for a person's step", async () => {
    const round = (...actions) => [
      ...Array(2).fill([200, { id: "s1", status: "done", topped_up: 0 }]),
      actions.length === 0
        ? [200, pass()]
        : [409, { ...refusal("inconclusive"), risks: actions.map((action) => ({ plan: [{ action, runs: 9 }] })) }],
    ];
    const rounds = [["review", "judge"], [], ["review"], ...Array(5).fill(["judge"]), []];
    const { env, requests } = await scripted(rounds.flatMap((actions) => round(...actions)));
    const results = await run(
      {
        typescript: `
const wait = () => attempt(crivo.promote({ agent: "support", version: "v2", to: "staging", wait: true }));
show([await wait(), await wait(), await wait()]);`,
        python: `show([attempt(crivo.promote, "v2", wait=True) for _ in range(3)])`,
      },
      env,
    );
    expect(results).toEqual([pass(), "inconclusive", "inconclusive"]);
    expect(requests.filter(({ url }) => url.pathname.endsWith("sweeps"))).toHaveLength(8);
  });

  test("does not ask while recorded executions are unsent", async () => {
    const { env, requests } = await scripted([[503, "down"]]);
    const { stdout } = await runWithClient(
      language,
      {
        typescript: `${ATTEMPT.typescript} crivo.record({});
show(await attempt(crivo.gate({ agent: "support", version: "v2", to: "staging", timeoutMs: 100 })));`,
        python: `${ATTEMPT.python}crivo.record()\nshow(attempt(crivo.gate, "v2", timeout=0.1))`,
      },
      env,
    );
    expect(JSON.parse(stdout)).toBe("unsent_executions");
    expect(requests.filter(({ url }) => !url.pathname.endsWith("executions"))).toEqual([]);
  });

  test("does not ask about a version that lost a run in this process, until that run is stored", async () => {
    const org = await newOrg();
    await org.apply(GOVERNED);
    const versions = ["huge", "invalid", "full", "refused", "7", "waiting", "good"];
    await org.judged(versions.flatMap((version) => runs(10, version)));
    const { env } = await serveApi(org, ({ body }) =>
      body.includes("gateway") ? new Response("", { status: 403 }) : undefined,
    );
    const results = await run(
      {
        typescript: `
const client = (options) => new Crivo({ agent: "support", flushIntervalMs: 60_000, onDrop() {}, ...options });
const ask = (version) => attempt(crivo.promote({ agent: "support", version, to: "staging", wait: true }));
const agent = client();
agent.record({ version: "refused", output: "gateway" });
await agent.flush();
agent.record({ id: "h", version: "huge", output: "x".repeat(17e6) });
agent.record({ version: "invalid", latency_ms: -1 });
agent.record({ system_version: 7, latency_ms: -1 });
agent.record({ agent: "billing", version: "good", latency_ms: -1 });
client({ maxBufferedExecutions: 0 }).record({ version: "full" });
client({ maxBufferedExecutions: 0, url: process.env.CRIVO_URL + "/another" }).record({ version: "good" });
client().record({ version: "waiting", output: "score:1" });
const results = [];
for (const version of ${JSON.stringify(["good", ...versions])}) results.push(await ask(version));
agent.record({ id: "h", version: "huge", output: "score:5" });
results.push(await ask("huge"));
agent.record({ latency_ms: -1 });
results.push(await ask("good"));
const now = performance.now.bind(performance);
performance.now = () => now() + 25 * 3600_000;
show([...results, await ask("good"), await ask("invalid")]);`,
        python: `
import os, time
client = lambda **options: Crivo(agent="support", flush_interval=60, on_drop=lambda drop: None, **options)
ask = lambda version: attempt(crivo.promote, version, wait=True)
agent = client()
agent.record(version="refused", output="gateway")
agent.flush()
agent.record(id="h", version="huge", output="x" * 17_000_000)
agent.record(version="invalid", latency_ms=-1)
agent.record({"system_version": 7}, latency_ms=-1)
agent.record(agent="billing", version="good", latency_ms=-1)
client(max_buffered_executions=0).record(version="full")
client(max_buffered_executions=0, url=os.environ["CRIVO_URL"] + "/another").record(version="good")
client().record(version="waiting", output="score:1")
results = [ask(version) for version in ${JSON.stringify(["good", ...versions])}]
agent.record(id="h", version="huge", output="score:5")
results.append(ask("huge"))
agent.record(latency_ms=-1)
results.append(ask("good"))
now = time.monotonic
time.monotonic = lambda: now() + 25 * 3600
show([*results, ask("good"), ask("invalid")])`,
      },
      env,
    );
    const unsent = "unsent_executions";
    expect(results.map((result) => result.verdict ?? result)).toEqual([
      ...["pass", unsent, unsent, unsent, unsent, unsent, "fail", "pass"],
      "pass",
      // A run without a version may be any version's, for a day.
      ...[unsent, "pass", unsent],
    ]);
  });
});

import { once } from "node:events";
import { createServer } from "node:net";
import { getExecution, listExecutions } from "@crivo/services/pipeline/executions/read-executions";
import { useTestInstall } from "@crivo/services/testing/test-install";
import { describe, expect, onTestFinished, test } from "vitest";
import { runWithClient } from "./testing/run-program.ts";
import { findDrift, serveApi } from "./testing/serve-api.ts";

const { newOrg } = await useTestInstall();

async function setUp(intercept) {
  const org = await newOrg();
  const stored = async (id) =>
    (
      await org.services.db.$queryRaw`
      SELECT content::text FROM execution_payloads JOIN executions ON id = execution_id
      WHERE org_id = ${org.orgId}::uuid AND external_id = ${id}`
    )[0]?.content;
  return { org, stored, ...(await serveApi(org, intercept)) };
}

describe.each(["typescript", "python"])("%s", (language) => {
  const run = (source, env) => runWithClient(language, source, env);

  test("records runs with their tools and errors as they were, even when the agent then crashes", async () => {
    const { org, env, stored, requests } = await setUp();
    const { code, stdout, stderr } = await run(
      {
        typescript: `
const crivo = new Crivo({ agent: "support", version: "v1", flushIntervalMs: 60_000 });
const find = crivo.tool("find", async (query) => { query.order = "changed"; return ["found"]; });
const refund = crivo.tool("refund", () => { throw new RangeError("too late"); });
const answer = crivo.wrap(async (question) => { await find({ order: 7 }); return "olá " + question; }, { id: "ok" });
show(await answer("there"));
const odd = { big: 2n ** 70n, nan: NaN, set: new Set([1]), bytes: new Uint8Array(3), half: "\\ud800" };
odd.self = odd;
crivo.record({ id: "odd", output: odd, cost_usd: NaN, usage: { input_tokens: NaN, output_tokens: 2 } });
odd.nan = "changed";
crivo.run({ id: "crash" }, () => refund({ order: 7 }));`,
        python: `
import asyncio
crivo = Crivo(agent="support", version="v1", flush_interval=60)
@crivo.tool
async def find(order): return ["found"]
@crivo.tool(name="refund")
def give_back(order): raise ValueError("too late")
@crivo.wrap(id="ok")
async def answer(question):
    await find(7)
    return "olá " + question
show(asyncio.run(answer("there")))
nan = float("nan")
odd = {"big": 2**70, "nan": nan, "set": {1}, "bytes": b"abc", "half": "\\ud800"}
odd["self"] = odd
crivo.record(id="odd", output=odd, cost_usd=nan, usage={"input_tokens": nan, "output_tokens": 2})
odd["nan"] = "changed"
with crivo.run(id="crash"): give_back(order=7)`,
      },
      env,
    );
    expect([code, JSON.parse(stdout)]).toEqual([1, "olá there"]);
    expect(stderr).toContain("too late");

    expect(JSON.parse(await stored("ok"))).toEqual({
      id: "ok",
      agent: "support",
      version: "v1",
      input: "there",
      output: "olá there",
      tool_calls: [{ name: "find", arguments: { order: 7 }, result: ["found"] }],
      started_at: expect.any(String),
      latency_ms: expect.any(Number),
    });
    const error = { type: expect.stringMatching(/Error$/), message: "too late" };
    expect(JSON.parse(await stored("crash"))).toMatchObject({
      outcome: "error",
      errors: [error],
      tool_calls: [{ name: "refund", arguments: { order: 7 }, error }],
    });
    const odd = await stored("odd");
    expect(odd).toContain(
      '{"big":1180591620717411303424,"nan":"NaN","set":[1],"bytes":"[3 bytes]","half":"\\ud800","self":"[circular]"}',
    );
    expect(odd).not.toMatch(/tool_calls|cost_usd|input_tokens/);
    expect((await getExecution(org.admin, { id: "odd" })).usage.output_tokens).toBe(2);
    expect(requests).toHaveLength(1);
    expect(requests.flatMap(findDrift)).toEqual([]);
  });

  test("loses only what is bad, through an outage and a proxy's size limit, and says what and why", async () => {
    let calls = 0;
    const { org, env, requests } = await setUp(({ body }) => {
      if (++calls === 1) return new Response("down", { status: 503 });
      return body.length > 40_000 ? new Response("too large", { status: 413 }) : undefined;
    });
    const { stdout } = await run(
      {
        typescript: `
const drops = [];
const crivo = new Crivo({ agent: "a", onDrop(drop) { drops.push(drop); throw new Error("invalid"); } });
crivo.record({ id: "huge", output: "x".repeat(17e6) });
crivo.record({ id: "bad", latency_ms: -1 });
for (let n = 0; n < 1200; n++) crivo.record({ output: n });
show([await crivo.flush(50_000), crivo.stats, drops]);`,
        python: `
drops = []
def on_drop(drop):
    drops.append(vars(drop))
    raise RuntimeError("invalid")
crivo = Crivo(agent="a", on_drop=on_drop)
crivo.record(id="huge", output="x" * 17_000_000)
crivo.record(id="bad", latency_ms=-1)
for n in range(1200): crivo.record(output=n)
flushed = crivo.flush(50)
show([flushed, vars(crivo.stats), drops])`,
      },
      env,
    );
    expect(JSON.parse(stdout).slice(1)).toEqual([
      { sent: 1200, dropped: 2, buffered: 0 },
      [
        { reason: "too_large", ids: ["huge"], message: expect.stringContaining("16 MiB") },
        { reason: "invalid", ids: ["bad"], message: "latency_ms must not be negative" },
      ],
    ]);
    expect((await listExecutions(org.admin, {})).total).toBe(1200);
    expect(requests.length).toBeLessThan(12);
  });

  test("a server that hangs holds up neither the agent nor its exit, and the buffer stays bounded", async () => {
    const sockets = [];
    const server = createServer((socket) => sockets.push(socket.on("error", () => {})));
    await once(server.listen(0, "127.0.0.1"), "listening");
    onTestFinished(() => {
      server.close();
      for (const socket of sockets) socket.destroy();
    });
    const started = Date.now();
    const { code, stdout, stderr } = await run(
      {
        typescript: `
const crivo = new Crivo({ agent: "a", maxBufferedExecutions: 3, maxBufferedBytes: 1000, exitTimeoutMs: 200 });
for (const size of [600, 600, 1, 1, 1]) crivo.record({ output: "x".repeat(size) });
show([await crivo.flush(100), crivo.stats]);`,
        python: `
crivo = Crivo(agent="a", max_buffered_executions=3, max_buffered_bytes=1000, exit_timeout=0.2)
for size in [600, 600, 1, 1, 1]: crivo.record(output="x" * size)
show([crivo.flush(0.1), vars(crivo.stats)])`,
      },
      { CRIVO_URL: `http://127.0.0.1:${server.address().port}`, CRIVO_API_KEY: "key" },
    );
    expect([code, JSON.parse(stdout)]).toEqual([0, [false, { sent: 0, dropped: 2, buffered: 3 }]]);
    expect(stderr).toMatch(/dropped 1 \(buffer_full.*\n.*dropped 3 \(undelivered; 5 so far\)/);
    // A request may wait for 30 s.
    expect(Date.now() - started).toBeLessThan(25_000);
  });

  test("a wrong or missing key is reported, and the agent goes on", async () => {
    const { env } = await setUp();
    const { code, stdout } = await run(
      {
        typescript: `
for (const apiKey of ["wrong", undefined]) {
  const crivo = new Crivo({ apiKey, agent: "a", onDrop: ({ reason, message }) => show([reason, message]) });
  crivo.record({});
  show(await crivo.flush());
}`,
        python: `
for key in ["wrong", None]:
    crivo = Crivo(api_key=key, agent="a", on_drop=lambda drop: show([drop.reason, drop.message]))
    crivo.record()
    show(crivo.flush())`,
      },
      { CRIVO_URL: env.CRIVO_URL },
    );
    expect(code).toBe(0);
    expect(stdout).toMatch(/^\["refused".*key.*\nfalse\n\["refused".*CRIVO_API_KEY.*\nfalse\n$/);
  });
});

test.each([
  [{ method: "POST", path: "gate/check", body: "{}" }, "no route"],
  [{ method: "POST", path: "executions?lenient=true", body: '{"executions":[]}' }, "no parameter"],
  [{ method: "POST", path: "promotions", body: '{"agent":"a","version":"v","environment":"e"}' }, "required"],
])("the check for drift notices %j", ({ method, path, body }, drift) => {
  expect(findDrift({ method, url: new URL(`http://127.0.0.1/api/v1/${path}`), body })[0]).toContain(drift);
});

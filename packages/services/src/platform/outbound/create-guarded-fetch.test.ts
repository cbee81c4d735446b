// Every name here resolves to this file's own servers, so even a broken guard could reach nothing else.
import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { deflateSync, gzipSync, zstdCompressSync } from "node:zlib";
import { judgeDefinitionSchema } from "@crivo/core/evaluators/definition";
import { providerSettingsSchema } from "@crivo/core/providers/provider";
import { createJudgeClient } from "@crivo/judges/providers/create-judge-client";
import { expect, onTestFinished, test } from "vitest";
import { createGuardedFetch } from "./create-guarded-fetch.ts";

const toLoopback = async () => [{ address: "127.0.0.1", family: 4 }];
const post = { method: "POST", body: "payload", headers: { authorization: "Bearer key", "x-api-key": "key" } };

async function serve(respond = (response) => response.end("ok"), port = 0) {
  const seen = { port: 0, connections: 0, requests: [] };
  const server = createServer(async (request, response) => {
    seen.requests.push({ method: request.method, headers: request.headers, body: await text(request) });
    respond(response, request);
  }).on("connection", () => seen.connections++);
  await once(server.listen(port, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  seen.port = server.address().port;
  return seen;
}

const redirectTo = (location, status = 307) => serve((response) => response.writeHead(status, { location }).end());

async function judgeThrough(fetch, type, base_url, timeout_seconds = 60) {
  const measures = [{ name: "ok", type: "boolean" }];
  const definition = judgeDefinitionSchema.parse({ task: "t", provider: "p", model: "m", prompt: "p", measures });
  const client = createJudgeClient({
    settings: providerSettingsSchema.parse({ type, base_url, timeout_seconds }),
    apiKey: null,
    fetch,
  });
  return client.call(definition, [{ role: "user", content: "p" }]);
}

test("a Request is sent whole", async () => {
  const server = await serve();
  await createGuardedFetch({ allow: ["loopback"], lookup: toLoopback })(
    new Request(`http://models.test:${server.port}`, post),
  );
  expect(server.requests).toMatchObject([post]);
});

const guard = (...allow) => createGuardedFetch({ allow, lookup: toLoopback });

test("cancelling an answer that has no end closes its connection", async () => {
  const { promise: closed, resolve } = Promise.withResolvers();
  const server = await serve((response) => response.on("close", () => resolve(true)).write("more"));
  await (await guard("loopback")(`http://models.test:${server.port}`)).body.cancel();
  expect(await closed).toBe(true);
});

test("a port that browsers block is reached", async () => {
  const server = await serve(undefined, 10080);
  expect(await (await guard("loopback")(`http://models.test:${server.port}`, post)).text()).toBe("ok");
});

test.each([
  ["gzip", gzipSync],
  ["X-GZIP", gzipSync],
  [["gzip", "gzip"], (bytes) => gzipSync(gzipSync(bytes))],
  ["deflate", deflateSync],
  ["zstd", zstdCompressSync],
  ["gzip, gzip", (bytes) => gzipSync(gzipSync(bytes))],
])("an answer in %s is held to 32 MiB once decompressed", async (encoding, compress) => {
  const body = compress(Buffer.alloc(33 * 2 ** 20, " "));
  const server = await serve((response) => response.writeHead(200, { "content-encoding": encoding }).end(body));
  const { outcome } = await judgeThrough(guard("loopback"), "openai", `http://models.test:${server.port}`);
  expect(outcome).toMatchObject({ kind: "permanent", message: expect.stringContaining("too large") });
});

test("an answer's status comes before its body has ended, or could be decompressed", async () => {
  const server = await serve((response) => response.writeHead(200, { "content-encoding": "gzip" }).write("no gzip"));
  expect((await guard("loopback")(`http://models.test:${server.port}`)).status).toBe(200);
});

test.each(["models.test", "127.0.0.1", "127.1", "2130706433", "[::ffff:127.0.0.1]"])(
  "%s is refused before any connection is made",
  async (host) => {
    const server = await serve();
    for (const scheme of ["http", "https"]) {
      await expect(guard()(`${scheme}://${host}:${server.port}`)).rejects.toMatchObject({ code: "outbound_refused" });
    }
    expect(server.connections).toBe(0);
  },
);

test.each(["loopback", "models.test", "127.0.0.1", "127.0.0.0/8"])(
  "allowing %s lets the call through",
  async (entry) => {
    const server = await serve();
    const response = await guard(entry)(`http://models.test:${server.port}`, post);
    expect(await response.text()).toBe("ok");
    expect(server.requests).toMatchObject([post]);
  },
);

test("a connection uses the very answer that was checked", async () => {
  const server = await serve();
  let lookups = 0;
  const lookup = () => {
    lookups++;
    return toLoopback();
  };
  await createGuardedFetch({ allow: ["loopback"], lookup })(`http://models.test:${server.port}`);
  expect([lookups, server.requests.length]).toEqual([1, 1]);
});

test.each(["other.test", "127.0.0.1"])("a redirect to %s is checked too", async (host) => {
  const target = await serve();
  const first = await redirectTo(`http://${host}:${target.port}`);
  await expect(guard("models.test")(`http://models.test:${first.port}`)).rejects.toThrow(
    `add ${host} to CRIVO_OUTBOUND_ALLOW`,
  );
  expect(target.connections).toBe(0);
});

test("no key follows a redirect to another origin", async () => {
  const target = await serve();
  const first = await redirectTo(`http://models.test:${target.port}`);
  await guard("loopback")(`http://models.test:${first.port}`, post);
  expect(target.requests).toMatchObject([{ method: "POST", body: "payload" }]);
  expect(JSON.stringify(target.requests)).not.toContain("key");
});

test.each([
  [308, post],
  [303, { ...post, method: "GET", body: "" }],
])("a %i within one origin keeps the key", async (status, expected) => {
  const server = await serve((response, { url }) =>
    response.writeHead(url === "/" ? status : 200, { location: "/moved" }).end(),
  );
  await guard("loopback")(`http://models.test:${server.port}`, post);
  expect(server.requests).toMatchObject([post, expected]);
});

test("a loop of redirects ends, and a caller can decline to follow any", async () => {
  const url = `http://models.test:${(await redirectTo("/")).port}`;
  await expect(guard("loopback")(url)).rejects.toThrow("redirect number 6");
  await expect(guard("loopback")(url, { redirect: "error" })).rejects.toThrow("redirect number 1");
  expect((await guard("loopback")(url, { redirect: "manual" })).status).toBe(307);
});

test("a redirect can't leave http", async () => {
  const server = await redirectTo("data:text/plain,hello");
  await expect(guard("loopback")(`http://models.test:${server.port}`)).rejects.toThrow("http and https URLs only");
});

test.each([
  ["openai", "models.test"],
  ["anthropic", "models.test"],
  // The SDKs take any error that mentions a time-out for one.
  ["openai", "timeout.test"],
  ["anthropic", "timeout.test"],
])("a judge of type %s at %s reports the refusal as permanent and free", async (type, host) => {
  const server = await serve();
  expect(await judgeThrough(guard(), type, `http://${host}:${server.port}`)).toMatchObject({
    outcome: { kind: "permanent", message: expect.stringContaining(`add ${host} to CRIVO_OUTBOUND_ALLOW`) },
    costUsd: "0",
  });
});

test("an answer of over 32 MiB is not read to its end", async () => {
  const server = await serve((response) => response.end(Buffer.alloc(33 * 2 ** 20, " ")));
  const { outcome } = await judgeThrough(guard("loopback"), "openai", `http://models.test:${server.port}`);
  expect(outcome).toMatchObject({ kind: "permanent", message: expect.stringContaining("too large") });
});

test.each([200, 429])("a compressed %i is read, with its headers", async (status) => {
  const headers = { "content-encoding": "gzip", "retry-after": "7", "set-cookie": ["a=1", "b=2"] };
  const server = await serve((response) => response.writeHead(status, headers).end(gzipSync("olá")));
  const response = await guard("loopback")(`http://models.test:${server.port}/v1?api-version=1`, post);
  expect([response.status, response.headers.get("retry-after"), await response.text()]).toEqual([status, "7", "olá"]);
});

test("an answer without a body is read", async () => {
  const server = await serve((response) => response.writeHead(204).end());
  expect((await guard("loopback")(`http://models.test:${server.port}`, post)).status).toBe(204);
});

test.each([
  ["breaks off", (response) => response.write("{", () => response.destroy()), "connection"],
  ["stalls", (response) => response.write("{"), "timeout"],
])("a judge's answer that %s is tried again, and may have been charged", async (_, respond, code) => {
  const { port } = await serve(respond);
  expect(await judgeThrough(guard("loopback"), "openai", `http://models.test:${port}`, 1)).toMatchObject({
    outcome: { kind: "transient", code },
    costUsd: null,
  });
});

import { deflateSync, gzipSync } from "node:zlib";
import { awkwardText, seeded } from "@crivo/core/testing/malformed";
import { createApiKey } from "@crivo/services/governance/access/api-keys";
import { openServices } from "@crivo/services/operate/install/open-services";
import { getExecution } from "@crivo/services/pipeline/executions/read-executions";
import { listSenders } from "@crivo/services/pipeline/traces/list-senders";
import { listSpans } from "@crivo/services/pipeline/traces/read-spans";
import { testSettings, useTestInstall } from "@crivo/services/testing/test-install";
import { toProtobuf } from "@crivo/traces/testing/protobuf";
import { agent, asked, chat, exportOf, logsOf, newTraceId, record, span, tool } from "@crivo/traces/testing/spans";
import * as fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import { createApi } from "./create-api.ts";

const { newOrg, services, databaseUrl } = await useTestInstall();
const PROTOBUF = { "content-type": "application/x-protobuf" };

async function receiver(scopes = ["ingest"], agents = []) {
  const org = await newOrg();
  const { key } = await createApiKey(org.admin, { name: "test", scopes, agents });
  async function post(body, headers = {}, { path = "/v1/traces", through = org.services } = {}) {
    const response = await createApi(() => through).request(path, {
      method: "POST",
      body: typeof body === "string" || body instanceof Uint8Array ? body : JSON.stringify(body),
      headers: { authorization: `Bearer ${key}`, "content-type": "application/json", ...headers },
    });
    org.jobs.length = 0;
    return { status: response.status, headers: response.headers, text: await response.text() };
  }
  return { ...org, post };
}

test("every encoding of a span gives the same execution, and is answered in kind", async () => {
  const org = await receiver();
  const request = (id) =>
    exportOf(id, [span(1, 0, chat("Olá 👋\0", { "gen_ai.usage.input_tokens": 812 }), { status: { code: 2 } })]);
  const json = (id) => JSON.stringify(request(id));
  const base64 = (hex) => Buffer.from(hex, "hex").toString("base64");
  const ways = [
    (id) => [json(id)],
    (id) => [toProtobuf(request(id)), PROTOBUF],
    (id) => [gzipSync(toProtobuf(request(id))), { ...PROTOBUF, "content-encoding": "gzip" }],
    (id) => [deflateSync(json(id)), { "content-encoding": "deflate" }],
    (id) => [json(id.toUpperCase()).replace(/"(\d{19})"/g, "$1")],
    (id) => [
      json(base64(id))
        .replace('"0000000000000001"', `"${base64("0000000000000001")}"`)
        .replace(":812", ':"812"')
        .replace('"code":2', '"code":"STATUS_CODE_ERROR"'),
      { "content-type": "Application/JSON; charset=utf-8" },
    ],
  ];
  const ids = ways.map(newTraceId);
  for (const [index, way] of ways.entries()) {
    const [body, headers] = way(ids[index]);
    const isProtobuf = headers?.["content-type"] === PROTOBUF["content-type"];
    const answer = await org.post(body, headers);
    expect([answer.status, answer.text]).toEqual([200, isProtobuf ? "" : "{}"]);
    expect(answer.headers.get("content-type")).toBe(isProtobuf ? "application/x-protobuf" : "application/json");
  }
  await org.sweep();
  const [first, ...others] = await Promise.all(
    ids.map(async (id) => ({ ...(await getExecution(org.admin, { id })), id: null, received_at: null })),
  );
  expect(first).toMatchObject({ output: "Olá 👋\0", outcome: "error", latency_ms: 500, usage: { input_tokens: 812 } });
  for (const other of others) expect(other).toEqual(first);
});

test("a bad span or a forbidden agent costs only its own spans", async () => {
  const org = await receiver(["ingest"], ["support"]);
  const id = newTraceId();
  const { resourceSpans } = exportOf(id, [span(1, 0, chat("a")), span(2, 1, {}, { spanId: "0".repeat(16) })]);
  const other = exportOf(newTraceId(), [span(1, 0, chat("a"))], { "service.name": "billing" });
  const mixed = { resourceSpans: [...resourceSpans, ...other.resourceSpans] };
  const message = `2 spans could not be stored. spanId is missing or all zeros. This key can't send spans of "billing".`;
  expect(JSON.parse((await org.post(mixed)).text)).toEqual({
    partialSuccess: { rejectedSpans: "2", errorMessage: message },
  });
  const inner = `\x08\x02\x12${String.fromCharCode(message.length)}${message}`;
  expect((await org.post(toProtobuf(mixed), PROTOBUF)).text).toBe(`\n${String.fromCharCode(inner.length)}${inner}`);
  expect((await org.post(other)).status).toBe(403);
  await org.sweep();
  expect((await listSpans(org.admin, { id })).spans).toHaveLength(1);
});

test("a refusal has OTLP's body and names its cause", async () => {
  const org = await receiver();
  const deep = Array.from({ length: 300 }).reduce((value) => ({ arrayValue: { values: [value] } }), {});
  const nested = exportOf(newTraceId(), [span(1, 0, {}, { attributes: [{ key: "k", value: deep }] })]);
  const bomb = gzipSync(Buffer.alloc(65 * 2 ** 20, " "), { level: 1 });
  for (const [status, cause, body, headers] of [
    [400, "not JSON", "{not json"],
    [400, "lowerCamelCase", { resource_spans: [] }],
    [400, "resourceSpans must be a list", { resourceSpans: 1 }],
    [400, "not gzip", "{}", { "content-encoding": "gzip" }],
    [413, "64 MiB once decompressed", bomb, { "content-encoding": "gzip" }],
    [415, "Content-Type", "{}", { "content-type": "text/plain" }],
    [415, "gzip or deflate", "{}", { "content-encoding": "br" }],
    [401, "key", "{}", { authorization: "" }],
  ]) {
    const answer = await org.post(body, headers);
    expect([answer.status, JSON.parse(answer.text)]).toEqual([
      status,
      { code: expect.any(Number), message: expect.stringContaining(cause) },
    ]);
  }
  expect(await org.post(toProtobuf(nested), PROTOBUF)).toMatchObject({
    status: 400,
    text: expect.stringContaining("too deep"),
  });
  expect((await org.post(nested)).text).toContain("more than 32 levels");
  expect((await (await receiver(["read"])).post("{}")).status).toBe(403);
});

test("an empty request, metrics and logs get a 200", async () => {
  const org = await receiver();
  for (const path of ["/v1/traces", "/v1/metrics", "/v1/logs"]) {
    expect(await org.post("{}", {}, { path })).toMatchObject({ status: 200, text: "{}" });
    expect(await org.post("", PROTOBUF, { path })).toMatchObject({ status: 200, text: "" });
  }
});

test("a partial success counts the GenAI records that were lost, and no line of the application's", async () => {
  const org = await receiver();
  const post = async (...records) =>
    JSON.parse((await org.post(logsOf(newTraceId(), records), {}, { path: "/v1/logs" })).text);
  const line = record(1, "", "GET /orders 200");
  expect(await post(line, asked(1, "Hi"))).toEqual({});
  expect(await post(line, { ...asked(1, "Hi"), traceId: "" })).toEqual({
    partialSuccess: { rejectedLogRecords: "1", errorMessage: expect.stringContaining("needs the trace id") },
  });
  expect((await org.post("{not json", {}, { path: "/v1/logs" })).status).toBe(400);
});

test("when the database is away the answer is one that exporters retry", async () => {
  const org = await receiver();
  const url = new URL(databaseUrl);
  url.pathname = "/no_such_database";
  const through = openServices(testSettings(url.href), "test");
  onTestFinished(() => through.close());
  const answer = await org.post(exportOf(newTraceId(), [span(1, 0, chat("a"))]), {}, { through });
  expect([answer.status, answer.headers.get("retry-after")]).toEqual([503, "2"]);
});

test("no malformed body gives a server error, and whatever is accepted can be assembled and read", async () => {
  const org = await receiver();
  const valid = () => exportOf(newTraceId(), [span(1, 0, agent()), span(2, 1, chat("a")), span(3, 1, tool("t"))]);
  const junk = fc.oneof(
    fc.jsonValue({ maxDepth: 2 }),
    awkwardText,
    fc.constantFrom("\0", "\ud800", "..", "9".repeat(30), -1, 1e300, [[]]),
  );

  function replaced([choice, value]) {
    const request = valid();
    const places = [];
    JSON.stringify(request, function (key, child) {
      places.push([this, key]);
      return child;
    });
    const [holder, key] = places[choice % places.length];
    holder[key] = value;
    return [request];
  }
  function flipped([changes, cut]) {
    const bytes = toProtobuf(valid());
    for (const [at, byte] of changes) bytes[at % bytes.length] = byte;
    return [bytes.subarray(0, bytes.length - cut), PROTOBUF];
  }
  const bodies = fc.oneof(
    fc.tuple(fc.nat(), junk).map(replaced),
    fc.tuple(fc.array(fc.tuple(fc.nat(), fc.nat(255)), { maxLength: 3 }), fc.constantFrom(0, 0, 0, 7)).map(flipped),
    fc.tuple(fc.uint8Array(), fc.constantFrom({}, PROTOBUF, { "content-encoding": "gzip" })),
  );
  const seen = new Set();
  await fc.assert(
    fc.asyncProperty(bodies, async ([body, headers]) => {
      const { status } = await org.post(body, headers);
      seen.add(status);
      expect([200, 400]).toContain(status);
    }),
    seeded(200),
  );
  expect(seen.size).toBe(2);

  org.advanceClock(11 * 60_000);
  await org.sweep();
  const traces = await services.db.trace.findMany({ where: { org_id: org.orgId, is_run: true } });
  expect(traces.length).toBeGreaterThan(30);
  expect(traces.filter(({ revision }) => revision !== 1)).toEqual([]);
  for (const { trace_id: id } of traces) listSpans.output.parse(await listSpans(org.admin, { id }));
});

test("a request that is refused whole is counted under its key's name, and one for a key's limits under its service", async () => {
  const request = exportOf(newTraceId(), [span(1, 0, chat("a"))]);
  const findingsOf = async ({ admin }) =>
    (await listSenders(admin, {})).data.flatMap(({ service, findings }) =>
      findings.map(({ code, sender }) => `${code} ${service ?? sender}`),
    );
  const limited = await receiver(["ingest"], ["billing"]);
  await limited.post("{");
  await limited.post(request, { "content-encoding": "br" });
  await limited.post(request);
  expect((await findingsOf(limited)).sort()).toEqual([
    "request_unreadable test",
    "request_unsupported test",
    "span_refused support",
  ]);
  const reader = await receiver(["read"]);
  await reader.post(request);
  expect(await findingsOf(reader)).toEqual(["request_forbidden test"]);
});

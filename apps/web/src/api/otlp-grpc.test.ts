import { execFile } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import { connect } from "node:http2";
import { join } from "node:path";
import { promisify } from "node:util";
import { gzipSync } from "node:zlib";
import { listenUntilTestEnds } from "@crivo/core/testing/listen";
import { createApiKey } from "@crivo/services/governance/access/api-keys";
import { getExecution } from "@crivo/services/pipeline/executions/read-executions";
import { createRequestLimiter } from "@crivo/services/platform/use-cases/limit-requests";
import { useTestInstall } from "@crivo/services/testing/test-install";
import { toProtobuf } from "@crivo/traces/testing/protobuf";
import { chat, exportOf, newTraceId, span } from "@crivo/traces/testing/spans";
import { Client, credentials, Metadata, status } from "@grpc/grpc-js";
import { expect, onTestFinished, test } from "vitest";
import { toFrame } from "../../../cli/src/serve/grpc/frames.ts";
import { listenGrpc } from "../../../cli/src/serve/grpc/listen-grpc.ts";
import { startGrpc } from "../../../cli/src/serve/start-grpc.ts";
import { listenFor } from "./testing/listen-for.ts";

const { newOrg, services } = await useTestInstall();
const AGENT = join(import.meta.dirname, "../../../../packages/traces/src/testing/grpc-agent.ts");
const TRACES = "/opentelemetry.proto.collector.trace.v1.TraceService/Export";
const METRICS = "/opentelemetry.proto.collector.metrics.v1.MetricsService/Export";
const oneRun = (resource?) => toProtobuf(exportOf(newTraceId(), [span(1, 0, chat("a"))], resource));

async function bridgeTo(webUrl, key = "none") {
  const listener = await listenGrpc({ host: "127.0.0.1", port: 0 }, webUrl);
  const url = `http://127.0.0.1:${listener.port}`;
  const client = new Client(`127.0.0.1:${listener.port}`, credentials.createInsecure(), {
    "grpc.enable_http_proxy": 0,
  });
  onTestFinished(async () => {
    client.close();
    await listener.stop();
  });
  function call(message, { path = TRACES, as = key } = {}) {
    const metadata = new Metadata();
    metadata.set("authorization", `Bearer ${as}`);
    return new Promise((resolve) => {
      client.makeUnaryRequest(path, Buffer.from, String, message, metadata, (error, reply) =>
        resolve(error ?? { code: status.OK, reply }),
      );
    });
  }
  /** For bytes that no gRPC client would send. */
  async function callWith(bytes, headers = {}) {
    const session = connect(url);
    const stream = session.request({ ":method": "POST", ":path": TRACES, authorization: `Bearer ${key}`, ...headers });
    const [answer] = await once(stream.end(bytes), "response");
    session.destroy();
    return { code: Number(answer["grpc-status"]), details: decodeURIComponent(answer["grpc-message"]) };
  }
  return { url, call, callWith, stop: listener.stop };
}

async function receiver({ agents = [], ...replaced } = {}) {
  const org = await newOrg();
  const { key } = await createApiKey(org.admin, { name: "test", scopes: ["ingest"], agents });
  const webUrl = await listenFor({ ...org, services: { ...org.services, ...replaced } });
  const stored = () => services.db.tracePart.count({ where: { org_id: org.orgId } });
  return { ...org, key, stored, ...(await bridgeTo(webUrl, key)) };
}

test("the official exporters' spans and logs make an execution, plain or with gzip", async () => {
  const org = await receiver();
  const env = {
    OTEL_EXPORTER_OTLP_ENDPOINT: org.url,
    OTEL_EXPORTER_OTLP_HEADERS: `authorization=Bearer%20${org.key}`,
    OTEL_EXPORTER_OTLP_LOGS_COMPRESSION: "gzip",
  };
  const { stdout: id } = await promisify(execFile)(process.execPath, [AGENT], { env });
  org.jobs.length = 0;
  await org.sweep();
  expect(await getExecution(org.admin, { id })).toMatchObject({
    agent: "orders",
    input: "When will it arrive?",
    output: "On Friday.",
    otlp: { gaps: [] },
  });
});

test("an OK means stored, but for what the partial success counts", async () => {
  const org = await receiver({ agents: ["support"] });
  expect(await org.call(oneRun())).toEqual({ code: status.OK, reply: "" });
  expect(await org.call(Buffer.concat([oneRun(), oneRun({ "service.name": "billing" })]))).toEqual({
    code: status.OK,
    reply: expect.stringContaining("1 span could not be stored"),
  });
  expect(await org.stored()).toBe(2);
  for (const path of [TRACES, METRICS]) expect((await org.call("", { path })).code).toBe(status.OK);
});

test("a refusal has gRPC's code, names its cause, and stores nothing", async () => {
  const org = await receiver({ agents: ["support"] });
  const compressed = (bytes) => toFrame(bytes).fill(1, 0, 1);
  const bomb = compressed(gzipSync(Buffer.alloc(65 * 2 ** 20), { level: 1 }));
  for (const [code, cause, answer] of [
    [status.UNAUTHENTICATED, "key", await org.call(oneRun(), { as: "wrong" })],
    [status.PERMISSION_DENIED, "billing", await org.call(oneRun({ "service.name": "billing" }))],
    [status.INVALID_ARGUMENT, "not an OTLP request", await org.call("not protobuf")],
    [status.UNIMPLEMENTED, "only OTLP", await org.call("", { path: "/grpc.health.v1.Health/Check" })],
    [status.RESOURCE_EXHAUSTED, "once decompressed", await org.callWith(bomb, { "grpc-encoding": "gzip" })],
    [status.UNIMPLEMENTED, "gzip", await org.callWith(compressed(oneRun()), { "grpc-encoding": "zstd" })],
    [status.INVALID_ARGUMENT, "one whole", await org.callWith(Buffer.alloc(2))],
    [status.INVALID_ARGUMENT, "one whole", await org.callWith(toFrame(oneRun()).subarray(0, -1))],
    [status.INVALID_ARGUMENT, "one whole", await org.callWith(Buffer.concat([toFrame(oneRun()), toFrame(oneRun())]))],
  ]) {
    expect([answer.code, answer.details]).toEqual([code, expect.stringContaining(cause)]);
  }
  expect(await org.stored()).toBe(0);
});

test("too many requests, and a web server that is away, get an answer that exporters retry", async () => {
  const org = await receiver({ requestLimiter: createRequestLimiter(1) });
  expect((await org.call(oneRun())).code).toBe(status.OK);
  const hangsUp = await listenUntilTestEnds(createServer(({ socket }) => socket.destroy()));
  for (const { call } of [org, await bridgeTo(hangsUp)]) {
    const { code, metadata } = await call(oneRun());
    expect(code).toBe(status.UNAVAILABLE);
    expect(String(metadata.get("grpc-status-details-bin"))).toContain("google.rpc.RetryInfo");
  }
});

test("a stop waits for the answer to a call that is under way", async () => {
  const web = createServer();
  const bridge = await bridgeTo(await listenUntilTestEnds(web));
  const answer = bridge.call(oneRun());
  const [, response] = await once(web, "request");
  const stopped = bridge.stop();
  setTimeout(() => response.end(), 50);
  expect((await answer).code).toBe(status.OK);
  await stopped;
});

test.runIf(process.platform === "linux")(
  "a second install starts without the usual port, unless it asked for it",
  async () => {
    // An address of this test's own, so that it takes no real server's port.
    const host = `127.43.${process.pid % 256}.17`;
    const start = (grpcPort) => startGrpc({ onStop: onTestFinished }, { host, port: 3000, grpcPort });
    expect(await start("auto")).toBe(`OTLP over gRPC is at http://${host}:4317`);
    expect(await start("auto")).toContain(`is off: port 4317 on ${host} is in use`);
    await expect(start(4317)).rejects.toThrow("Choose another with --grpc-port");
  },
);

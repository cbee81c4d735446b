import { readFileSync } from "node:fs";
import { recordHeartbeat } from "@crivo/services/pipeline/sweeps/heartbeat";
import { startScheduledSweepsAcrossOrgs } from "@crivo/services/pipeline/sweeps/start-scheduled-sweeps";
import { createLog } from "@crivo/services/platform/telemetry/create-log";
import { createMetrics } from "@crivo/services/platform/telemetry/metrics";
import { GOVERNED, runs } from "@crivo/services/testing/fixtures";
import { createTestOrg, useTestInstall } from "@crivo/services/testing/test-install";
import { chat, exportOf, newTraceId, span } from "@crivo/traces/testing/spans";
import { expect, test } from "vitest";
import { adminKeyOf, clientOf } from "./testing/client-of.ts";

const { services } = await useTestInstall();
const TOKEN = "a-token-for-the-metrics-of-this-test";
const SCRAPER = { authorization: `Bearer ${TOKEN}` };

async function watched() {
  const lines = [];
  const log = createLog("debug", "web", { write: (line) => lines.push(JSON.parse(line)) });
  const org = await createTestOrg({ ...services, log, metrics: createMetrics(), metricsToken: TOKEN });
  const key = await adminKeyOf(org);
  return { ...org, lines, key, call: clientOf(org.services, key) };
}

async function scrape(call) {
  const { text } = await call("GET /api/metrics", undefined, SCRAPER);
  const samples = [...text.matchAll(/^(crivo.*) (\S+)$/gm)].map(([, name, value]) => [name, Number(value)]);
  return { text, values: Object.fromEntries(samples) };
}

// The only test here that sends executions, since the backlog is the whole install's.
test("the metrics follow executions from ingest to the gate, and name nothing of an organization's", async () => {
  const org = await watched();
  const { call } = org;
  await org.apply(GOVERNED);
  const executions = [...runs(10, "v1"), ...runs(2, "v2", "reply:prose")];
  for (const query of ["?dry_run=true", "", ""]) await call(`POST /executions${query}`, { executions });
  await call("POST /imports", { id: "from-a-file", agent: "support", output: "score:5" });
  await call("GET /executions/from-a-file");
  await call("GET /from-a-file");
  org.advanceClock(600_000);

  const before = (await scrape(call)).values;
  expect(before).toMatchObject({ crivo_database_up: 1, crivo_backlog_executions: 13, crivo_backlog_evaluations: 0 });
  expect(before.crivo_backlog_age_seconds).toBeGreaterThanOrEqual(599);
  expect(Object.keys(before).filter((name) => name.includes("timestamp"))).toEqual([]);

  await startScheduledSweepsAcrossOrgs(org.services);
  await org.work();
  await recordHeartbeat(org.services);
  for (const version of ["v1", "v2"]) await call("POST /gate/checks", { agent: "support", version, to: "staging" });
  await call("POST /v1/traces", exportOf(newTraceId(), [span(1, 0, chat("a")), span(2, 1)]));

  const { text, values } = await scrape(call);
  expect(values).toMatchObject({
    'crivo_executions_ingested_total{source="batch"}': 12,
    'crivo_executions_ingested_total{source="file"}': 1,
    crivo_spans_ingested_total: 2,
    'crivo_judgments_total{status="scored"}': 11,
    'crivo_judgments_total{status="error"}': 2,
    'crivo_judge_call_duration_seconds_count{outcome="invalid"}': 4,
    'crivo_gate_answers_total{verdict="pass"}': 1,
    'crivo_gate_answers_total{verdict="inconclusive"}': 1,
    'crivo_gate_answers_total{verdict="error"}': 0,
    'crivo_http_requests_total{method="GET",route="/api/v1/executions/{id}",status="200"}': 1,
    'crivo_http_requests_total{method="GET",route="unmatched",status="404"}': 1,
    'crivo_http_request_duration_seconds_count{method="POST",route="/api/v1/executions"}': 3,
    crivo_backlog_executions: 0,
    crivo_backlog_age_seconds: 0,
    crivo_last_sweep_timestamp_seconds: expect.closeTo(Date.now() / 1000, -4),
    crivo_worker_last_seen_timestamp_seconds: expect.closeTo(Date.now() / 1000, -4),
  });
  expect(text + JSON.stringify(org.lines)).not.toMatch(/from-a-file|support|quality/);

  const documented = readFileSync(new URL("../../../../docs/monitoring.md", import.meta.url), "utf8");
  expect(new Set(documented.match(/(?<=^\| `)crivo_\w+/gm))).toEqual(new Set(text.match(/(?<=^# TYPE )\w+/gm)));
});

test("only the metrics' own token opens them, and without one they are off", async () => {
  const { call } = await watched();
  for (const headers of [{}, { authorization: "" }, { authorization: `Bearer ${TOKEN}x` }])
    expect((await call("GET /api/metrics", undefined, headers)).status).toBe(401);
  expect((await clientOf(services, SCRAPER)("GET /api/metrics")).body).toMatchObject({
    status: 404,
    code: "metrics_off",
  });
});

test("without its database the web server is alive, not ready, and reports no backlog as if it were 0", async () => {
  const org = await watched();
  const call = clientOf({ ...org.services, db: null });
  expect([(await call("GET /api/health/live")).status, (await call("GET /api/health")).status]).toEqual([200, 503]);
  const { text, values } = await scrape(call);
  expect(values.crivo_database_up).toBe(0);
  expect(text).not.toContain("backlog");
});

test("a failed request is found in the log by the id in its answer", async () => {
  const { services, key, lines } = await watched();
  const call = clientOf({ ...services, db: null }, key);
  const { headers, body } = await call("GET /executions/private-name");
  const request_id = headers.get("x-request-id");
  expect(body.detail).toContain(request_id);
  expect(lines).toMatchObject([
    { level: "error", process: "web", request_id, err: { type: "TypeError" } },
    { level: "warn", request_id, route: "/api/v1/executions/{id}", status: 500 },
  ]);
  expect(JSON.stringify(lines)).not.toMatch(new RegExp(`private-name|${key.authorization.slice(-20)}`));

  const idFor = async (given) =>
    (await call("GET /api/health/live", undefined, { "x-request-id": given })).headers.get("x-request-id");
  expect([await idFor("from-the-proxy"), await idFor('"odd id"')]).toEqual([
    "from-the-proxy",
    expect.stringMatching(/^[\da-f-]{36}$/),
  ]);
});

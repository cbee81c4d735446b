import { damaged, mutatedCsv, mutatedJson, seeded } from "@crivo/core/testing/malformed";
import { createLog } from "@crivo/services/platform/telemetry/create-log";
import { createDataset } from "@crivo/services/quality/datasets/save-dataset";
import { evaluator, GOVERNED, policy, provider } from "@crivo/services/testing/fixtures";
import { createTestOrg, useTestInstall } from "@crivo/services/testing/test-install";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { adminKeyOf, clientOf } from "./testing/client-of.ts";

const { services } = await useTestInstall();

const call = { id: "a", type: "function", function: { name: "find", arguments: '{"id":7}' } };
const MESSAGES = [
  { role: "user", content: [{ type: "text", text: "Where is it?" }] },
  { role: "assistant", content: null, tool_calls: [call] },
  { role: "tool", tool_call_id: "a", content: "Shipped" },
  { role: "assistant", content: [{ type: "tool_use", id: "b", name: "mail", input: {} }] },
];
const EXECUTION = {
  ...{
    id: "run",
    agent: "support",
    version: "v1",
    environment: "staging",
    outcome: "failure",
    input: "Hi",
    output: "Done",
  },
  ...{ started_at: "2026-01-31T09:30:00Z", latency_ms: 12.5, cost_usd: "0.01", retry_count: 1, stop_reason: "done" },
  ...{
    conversation_id: "c",
    case_id: "k",
    shadow_of: "s",
    slices: ["a"],
    hard_failures: ["b"],
    sources: ["s"],
    errors: ["e"],
  },
  ...{ usage: { input_tokens: 5 }, metadata: { region: "south" }, tool_calls: [{ name: "find", error: "timeout" }] },
};
const CASE = {
  ...{ id: "case", user_goal: "Refund", split: "dev", severity: "high", initial_state: { order: 7 }, slices: ["a"] },
  ...{
    required_tools: ["find"],
    expected_outcome: "Refunded",
    variants: [{ kind: "reworded", user_goal: "Pay back" }],
  },
  ...{ generated_by: "a-model", graders: ["quality"] },
};
const LABEL = {
  ...{ execution_id: "labelled", evaluator: "quality", measure: "solved", value: 4, rationale: "Fine" },
  ...{ source: "model", annotator: "a-model", selection: "random", probability: 0.5 },
};
const CONFIG = {
  providers: [
    provider("http://models.test", { name: "other", concurrency: 2, daily_budget_usd: 5, requests_per_minute: 9 }),
  ],
  agents: [{ name: "support", owner: "Support", risk: "low" }],
  evaluators: [
    evaluator({
      sampling: {
        rate: 0.5,
        salt: "s",
        always: ["failure"],
        agents: { support: { rate: 1 } },
        only_metadata: { a: "b" },
      },
    }),
    evaluator({ name: "tone", measures: [{ name: "tone", type: "label", labels: ["rude", "warm"] }] }),
    {
      name: "rules",
      kind: "rule",
      task: "Is it well formed?",
      rules: [
        { name: "shape", type: "json_schema", schema: { type: "object", required: ["a"] } },
        { name: "number", type: "pattern", pattern: "\\d+" },
      ],
    },
  ],
  policies: [policy({ agent: "support", over: { evaluations: 200, share: "5%" } })],
  environments: [{ name: "staging", min_evaluations: 5, max_evidence_days: 9 }],
};

function filesOf(record) {
  const cells = Object.values(record).map((value) => (typeof value === "string" ? value : JSON.stringify(value)));
  const [table, json] = [[Object.keys(record), cells], JSON.stringify(record)];
  const csv = table.map((row) => row.map((cell) => `"${cell.replaceAll('"', '""')}"`).join()).join("\n");
  const named = (body) => fc.tuple(body, fc.constantFrom("", "", "file.csv", "file.json", "file.jsonl"));
  return fc.oneof(
    { weight: 3, arbitrary: fc.tuple(mutatedJson(record), fc.constant("file.jsonl")) },
    { weight: 3, arbitrary: fc.tuple(mutatedCsv(table), fc.constant("file.csv")) },
    {
      weight: 2,
      arbitrary: named(fc.oneof(damaged(csv), damaged(`[${json}]`), damaged(Buffer.from(`\uFEFF${csv}`, "utf16le")))),
    },
  );
}

const bodiesOf = (body) =>
  fc.tuple(
    fc.oneof({ weight: 7, arbitrary: mutatedJson(body) }, { weight: 1, arbitrary: damaged(JSON.stringify(body)) }),
  );

test.each([
  ["POST /executions", bodiesOf({ executions: [EXECUTION, { id: "run-chat", agent: "support", messages: MESSAGES }] })],
  ["POST /imports", fc.oneof(filesOf(EXECUTION), filesOf({ id: "run", agent: "support", messages: MESSAGES }))],
  ["POST /datasets/cases/versions", bodiesOf({ cases: [CASE], remove: [], note: "A note", mode: "replace" })],
  ["POST /datasets/cases/imports", filesOf(CASE)],
  ["POST /labels", bodiesOf({ labels: [LABEL] })],
  ["POST /labels/import", filesOf(LABEL)],
  ["POST /config?approve=true", bodiesOf(CONFIG)],
])("%s refuses malformed input with a reason, and what it takes can be judged and read", async (route, requests) => {
  const errors = [];
  const org = await createTestOrg({
    ...services,
    log: createLog("error", "test", { write: (line) => errors.push(line) }),
  });
  // Whatever address a changed input names, only the stand-in is called.
  org.services.fetch = (url, init) =>
    String(url).startsWith(`${org.judge.url}/`)
      ? services.fetch(url, init)
      : Promise.resolve(new Response(null, { status: 400 }));
  await org.apply(GOVERNED);
  await org.send([{ id: "labelled", agent: "support", output: "Done" }]);
  await createDataset(org.admin, { name: "cases", owner: "Support" });
  const call = clientOf(org.services, await adminKeyOf(org));

  const taken = [];
  await fc.assert(
    fc.asyncProperty(requests, async ([body, fileName]) => {
      // A fresh id, or all after the first would be conflicts.
      const sent = typeof body === "string" ? body.replaceAll('"run', `"run-${taken.length}`) : body;
      const answer = await call(fileName ? `${route}?file_name=${fileName}` : route, sent);
      expect(errors.splice(0)).toEqual([]);
      expect([200, 400, 404, 409, 422]).toContain(answer.status);
      if (answer.status !== 200) expect(answer.body.detail).toMatch(/\w/);
      taken.push(answer.status === 200);
    }),
    seeded(25),
  );
  expect(new Set(taken)).toEqual(new Set([true, false]));

  await org.sweep();
  for (const list of ["executions", "evaluations", "labels", "datasets/cases/cases", "evaluators"])
    expect((await call(`GET /${list}?format=csv`)).status, list).toBe(200);
  expect([(await call("GET /config")).status, errors]).toEqual([200, []]);
});

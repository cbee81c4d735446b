import { writeSystemMessage } from "@crivo/judges/prompts/system-message";
import { agent, chat, newTraceId, said, span, spanId, tool } from "@crivo/traces/testing/spans";
import { expect, it } from "vitest";
import { updateMappings } from "#governance/settings/mappings";
import { updatePrivacy } from "#governance/settings/privacy-settings";
import { requestReread } from "#pipeline/traces/request-reread";
import { rereadTraces } from "#pipeline/traces/reread-traces";
import { ROOTLESS_MS } from "#pipeline/traces/timing";
import { evaluator, policy, runs } from "#testing/fixtures";
import { useTestInstall } from "#testing/test-install";
import { newTracedOrg } from "#testing/traced-org";
import { expectBundleToAgree } from "#testing/verify-promotion";
import { findSteps, MAX_STEPS } from "./find-steps.ts";

const install = await useTestInstall();
const { db } = install.services;

const scoring = (steps: object, more = {}) => evaluator({ unit: "step", steps, prompt: "{{ output }}", ...more });
const governed = (scorer: object, more = {}) =>
  newTracedOrg(install, {
    evaluators: [scorer],
    policies: [policy()],
    environments: [{ name: "staging", min_evaluations: 1 }],
    ...more,
  });
const BILLING = { kind: "agent", name: "billing" };

const root = span(1, 0, agent());
const subAgent = (number: number, name: string, answer: string) => [
  span(number, 1, agent({ "gen_ai.agent.name": name }), { name: `invoke_agent ${name}` }),
  span(number + 1, number, tool(`${name}_tool`, { "gen_ai.tool.call.result": "ok" })),
  span(number + 2, number, chat(answer)),
];
const retrieval = (number: number, more = {}) =>
  span(number, 1, { "gen_ai.operation.name": "retrieval", "gen_ai.retrieval.query.text": "returns", ...more });
const current = async (org) => (await org.evaluations()).filter(({ superseded }) => !superseded);

async function read(org, selector: object) {
  const run = await db.execution.findFirstOrThrow({
    where: { org_id: org.orgId, unit: "execution", superseded: false },
  });
  const [{ steps }] = await Array.fromAsync(findSteps(db, org.orgId, selector, [String(run.id)]));
  return steps.map(({ step, content }) => (content ? JSON.parse(content) : step.id));
}

it("gates on a sub-agent's own answer, and judges a late span's revision afresh", async () => {
  const org = await governed(scoring(BILLING));
  const id = newTraceId();
  await org.post(id, [root, ...subAgent(2, "billing", "score:5"), ...subAgent(5, "sales", "score:1")]);
  await org.sweep();
  expect(await org.evaluations()).toMatchObject([{ step: { id: spanId(2), ...BILLING }, scores: { solved: 5 } }]);
  expect(await read(org, BILLING)).toMatchObject([{ tool_calls: [{ name: "billing_tool" }] }]);
  expect((await org.gate("v1")).codes).toEqual([]);

  await org.post(id, subAgent(8, "billing", "score:1"));
  expect(await read(org, BILLING), "the span that waits is no part of this revision").toHaveLength(1);
  await org.sweep();
  expect((await current(org)).map(({ scores }) => scores.solved).sort()).toEqual([1, 5]);
  expect((await org.gate("v1")).codes).toEqual(["blocking_alert"]);
  await expectBundleToAgree(org, "v1");
});

it("takes a twin and a tool once, a failed step too, and never a judge's own call", async () => {
  const org = await governed(scoring(BILLING));
  const judging = [said("system", writeSystemMessage({ task: "x", measures: [] })), said("user", "x")];
  await org.post(newTraceId(), [
    root,
    span(2, 1, chat("outer")),
    span(3, 2, chat("outer")),
    span(4, 1, { "gen_ai.operation.name": "chat" }, { status: { code: 2, message: "refused" } }),
    span(5, 1, chat("a verdict", { "gen_ai.input.messages": judging })),
    span(6, 1, tool("search", { "gen_ai.tool.call.result": "found" }), { name: "search" }),
  ]);
  await org.after(ROOTLESS_MS);
  expect(await read(org, { kind: "model" })).toMatchObject([{ output: "outer" }, { outcome: "error" }]);
  expect(await read(org, { name: "search" })).toMatchObject([{ output: "found" }]);
});

it("gives a retrieval its query and masked documents, and no empty list for those that were not recorded", async () => {
  const org = await governed(scoring(BILLING));
  const found = (documents: object[]) => ({ "gen_ai.retrieval.documents": documents });
  const spans = [retrieval(2, found([{ content: "Ask ana@example.com" }])), retrieval(3, found([])), retrieval(4)];
  await org.post(newTraceId(), [root, ...spans]);
  await org.after(ROOTLESS_MS);
  await updatePrivacy(org.admin, { masking: { kinds: ["email"] } });
  const steps = await read(org, { kind: "retrieval" });
  expect(steps.map(({ input, sources }) => [input, sources])).toEqual([
    ["returns", [{ content: expect.stringMatching(/^Ask \[masked:/) }]],
    ["returns", []],
    ["returns", undefined],
  ]);
});

it("leaves unjudged a trace with losses, a run that is no trace, and the steps past the limit", async () => {
  const org = await governed(scoring(BILLING));
  await org.post(newTraceId(), [root, ...subAgent(2, "billing", "score:5"), span(9, 8, chat("orphan"))]);
  await org.after(ROOTLESS_MS);
  await org.judged(runs(1, "v1", "score:5", { tool_calls: [] }));
  const found = (await org.evaluations()).map(({ step, error }) => `${step.id} ${error?.code}`);
  expect(found.sort()).toEqual([`${spanId(2)} undefined`, "unknown steps_unknown", "unknown steps_unknown"]);
  expect((await org.gate("v1")).codes).toEqual(["unjudged"]);

  const busy = await governed(scoring(BILLING));
  await busy.send(runs(1, "v1", "x", { tool_calls: Array(MAX_STEPS + 5).fill({ name: "search" }) }));
  expect((await read(busy, { name: "search" })).slice(MAX_STEPS - 1)).toMatchObject([
    { step: { name: "search" } },
    "unknown",
  ]);
});

it("reads a run again when a mapping changes only its steps, and judges them whatever today's rate", async () => {
  const org = await governed(scoring(BILLING));
  const plain = [span(5, 1, {}, { name: "billing" }), span(6, 5, chat("score:1"))];
  await org.post(newTraceId(), [root, ...subAgent(2, "billing", "score:5"), ...plain]);
  await org.sweep();
  const reread = async () => {
    await requestReread(org.admin, { filter: {} });
    await rereadTraces(org.services, org.orgId);
    await org.sweep();
    return (await current(org))
      .map(({ execution_revision, scores }) => `${execution_revision} ${scores.solved}`)
      .sort();
  };
  expect(await reread()).toEqual(["1 5"]);
  await org.apply({ evaluators: [scoring(BILLING, { sampling: { rate: 0 } })] });
  await updateMappings(org.admin, { mappings: [{ field: "kind", value: "agent", span: "billing" }] });
  expect(await reread()).toEqual(["2 1", "2 5"]);
});

it("revises a conversation for a late span of a turn, also one that moves the turn into it or out", async () => {
  const org = await governed(evaluator({ unit: "conversation", prompt: "{{ output }}" }));
  const held = async () => {
    await org.sweep();
    return (await current(org)).map(({ conversation_id, scores }) => `${conversation_id} ${scores.solved}`).sort();
  };
  const id = newTraceId();
  await org.post(id, [span(1, 0, agent({ "crivo.conversation_ended": "true" })), span(2, 1, chat("score:5"))]);
  expect(await held()).toEqual(["null 5"]);
  await org.post(id, [span(3, 1, { "session.id": "first" })]);
  expect(await held()).toEqual(["first 5"]);
  await org.post(id, [span(4, 1, chat("score:4"))]);
  expect(await held()).toEqual(["first 4"]);
  await org.post(id, [span(5, 1, { "crivo.conversation_id": "second" })]);
  expect(await held()).toEqual(["second 4"]);
  await expectBundleToAgree(org, "v1");
});

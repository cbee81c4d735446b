import { agent, chat, exportOf, newTraceId, span, tool } from "@crivo/traces/testing/spans";
import { expect, test } from "vitest";
import { listAuditEntries } from "#evidence/audit-log/list-audit-entries";
import { applyGovernance } from "#governance/files/apply-governance";
import { exportGovernance } from "#governance/files/export-governance";
import { getPrivacy, previewMasking, updatePrivacy } from "#governance/settings/privacy-settings";
import { getEvaluation } from "#pipeline/evaluations/get-evaluation";
import { getExecution } from "#pipeline/executions/read-executions";
import { importFile } from "#pipeline/imports/import-file";
import { ingestSpans } from "#pipeline/traces/ingest-spans";
import { getTrace } from "#pipeline/traces/inspect-trace";
import { getSpan, listSpans } from "#pipeline/traces/read-spans";
import { getCaseDraft } from "#quality/mining/draft-case";
import { submitRuns } from "#release/experiments/submit-runs";
import { cases, EXACT, register, saveDataset } from "#testing/experiments";
import { findMarker } from "#testing/find-marker";
import { GOVERNED } from "#testing/fixtures";
import { useTestInstall } from "#testing/test-install";

const { newOrg, services } = await useTestInstall();
const masking = {
  kinds: ["secret", "email"],
  patterns: [{ name: "ticket", pattern: "T-\\w+" }],
  fields: ["metadata.who", "pin"],
};

/** Sends the marker by every way in, under each kind of rule. */
async function setUp(marker, email = `${marker}@example.com`) {
  const org = await newOrg();
  await org.apply({ ...GOVERNED, evaluators: [...GOVERNED.evaluators, EXACT] });
  await saveDataset(org, cases(1, "dev"));
  const { id } = await register(org);
  const trace = newTraceId();
  const said = {
    output: `Sent T-${marker} to ${email}`,
    conversation_id: email,
    metadata: { who: marker, plan: "pro" },
    messages: [{ role: "assistant", tool_calls: [{ function: { name: "pay", arguments: `{"pin":"${marker}"}` } }] }],
    errors: [{ [email]: "bounced" }],
  };
  const run = { agent: "support", version: "v1", ...said };
  const spans = [
    span(1, 0, agent({ "session.id": email, "traceloop.association.properties.who": marker }), { name: email }),
    span(2, 1, tool("pay", { "gen_ai.tool.call.arguments": { pin: marker } }), { status: { code: 2, message: email } }),
    span(3, 1, chat(said.output), {
      events: [{ name: email, attributes: [{ key: "to", value: { stringValue: email } }] }],
    }),
  ];
  const resource = { "service.name": "support", "service.version": "v1", "host.owner": email };
  async function* bytes() {
    yield Buffer.from(JSON.stringify({ id: "imported", ...run }));
  }
  async function sendAll() {
    const upload = { bytes: bytes(), signal: new AbortController().signal, onProgress() {} };
    const answers = [
      await org.send([
        { id: "live", ...run },
        { id: "shadow", shadow_of: "live", ...run },
      ]),
      await importFile(org.admin, { upload, file_name: "runs.jsonl" }),
      await submitRuns(org.admin, { id, runs: [{ ...run, case_id: "dev-0" }] }),
    ];
    await ingestSpans(org.admin, Buffer.from(JSON.stringify(exportOf(trace, spans, resource))), "json");
    org.jobs.length = 0;
    await org.sweep();
    return answers.flatMap(({ accepted, duplicates }) => [accepted, duplicates]);
  }
  return { org, run, trace, sendAll };
}

test("what the rules cover is in no column, by any way in, and a resend stays a duplicate once they are gone", async () => {
  const { org, run, trace, sendAll } = await setUp("hidden");
  await updatePrivacy(org.admin, { masking });
  expect(await sendAll()).toEqual([2, 0, 1, 0, 1, 0]);
  const stored = await getExecution(org.admin, { id: "live" });
  const masked = { output: "Sent [masked:ticket] to [masked:email]", conversation_id: stored.conversation_id };
  expect(stored).toMatchObject({ ...masked, metadata: { who: "[masked:field]", plan: "pro" } });
  expect(await getExecution(org.admin, { id: trace })).toMatchObject({ ...masked, usage: { input_tokens: 100 } });
  expect(await org.evaluations({ evaluator: "quality", status: "scored" })).toHaveLength(4);

  await updatePrivacy(org.admin, { masking: {} });
  expect(await sendAll()).toEqual([0, 2, 0, 1, 0, 1]);
  expect(await findMarker(services.db, "hidden")).toEqual([]);
  // Both look the same once masked.
  await updatePrivacy(org.admin, { masking });
  const other = { id: "live", ...run, metadata: { who: "another", plan: "pro" } };
  await expect(org.send([other])).rejects.toMatchObject({ code: "execution_conflict" });
});

test("what no rule covers is stored as sent, and a resend stays a duplicate once there are some", async () => {
  const { org, trace, sendAll } = await setUp("exposed");
  await sendAll();
  expect(await findMarker(services.db, "exposed")).toEqual(
    expect.arrayContaining([
      "evaluation_prompts.content",
      "execution_payloads.content",
      "executions.tags",
      "trace_parts.content",
    ]),
  );
  await updatePrivacy(org.admin, { masking });
  expect(await sendAll()).toEqual([0, 2, 0, 1, 0, 1]);
  expect(await services.db.tracePart.count({ where: { trace_id: trace } })).toBe(1);
});

test.each([
  ["a new organization", undefined],
  ["one whose stored rules don't name them", { kinds: ["iban"], patterns: [], fields: [] }],
])("secrets are masked by every way in, in %s", async (_, stored) => {
  const secret = `ghp_${newTraceId()}`;
  const { org, sendAll } = await setUp("plain", secret);
  await services.db.organization.update({ where: { id: org.orgId }, data: { masking: stored } });
  expect(await sendAll()).toEqual([2, 0, 1, 0, 1, 0]);
  expect(await sendAll()).toEqual([0, 2, 0, 1, 0, 1]);
  expect(await findMarker(services.db, secret)).toEqual([]);
  expect(org.judge.requests.at(-1).prompt).toContain("[masked:secret]");
  expect(JSON.stringify(org.judge.requests)).not.toContain(secret);
  const editor = await org.member("editor");
  expect((await applyGovernance(editor, { organization: { masking: stored ?? {} } })).changes).toEqual([]);
});

test("only keep_secrets stores a secret, and what was stored so is still a duplicate", async () => {
  const secret = `ghp_${newTraceId()}`;
  const { org, sendAll } = await setUp("plain", secret);
  await expect(updatePrivacy(org.admin, { masking: { kinds: ["secret"], keep_secrets: true } })).rejects.toThrow();
  await updatePrivacy(org.admin, { masking: { keep_secrets: true } });
  expect((await exportGovernance(org.admin, {})).organization.masking).toMatchObject({ keep_secrets: true });
  await sendAll();
  expect((await getExecution(org.admin, { id: "live" })).output).toContain(secret);
  await updatePrivacy(org.admin, { masking: {} });
  expect(await sendAll()).toEqual([0, 2, 0, 1, 0, 1]);
});

test("a field that is named by its place in the execution shows in no span", async () => {
  const marker = newTraceId();
  const { org, trace, sendAll } = await setUp(marker, "nobody");
  await updatePrivacy(org.admin, { masking: { fields: ["tool_calls.arguments.pin"] } });
  await sendAll();
  const { id: span_id } = (await listSpans(org.admin, { id: trace })).spans.find(({ kind }) => kind === "tool");
  const shown = '{"pin":"[masked:field]"}';
  const { attributes } = await getSpan(org.admin, { id: trace, span_id });
  expect(attributes).toMatchObject({ "gen_ai.tool.name": "pay", "gen_ai.tool.call.arguments": shown });
  const listed = (await getTrace(org.admin, { id: trace })).spans.find(({ id }) => id === span_id);
  expect(listed.attributes).toContainEqual({ name: "gen_ai.tool.call.arguments", sample: shown });
});

test("a secret that was stored before it was masked is shown to nobody and sent to no judge", async () => {
  const secret = `ghp_${newTraceId()}`;
  const { org, trace, sendAll } = await setUp("plain", secret);
  const { admin } = org;
  await updatePrivacy(admin, { masking: { keep_secrets: true } });
  await sendAll();
  await org.send([{ id: "waiting", agent: "support", version: "v1", input: secret, output: secret }]);
  const { id } = (await org.evaluations()).find(({ execution_id }) => execution_id === "live");
  const [{ id: span_id }] = (await listSpans(admin, { id: trace })).spans.slice(-1);
  const readAll = () =>
    Promise.all([
      getExecution(admin, { id: "live" }),
      getEvaluation(admin, { id }),
      listSpans(admin, { id: trace }),
      getSpan(admin, { id: trace, span_id }),
      getCaseDraft(admin, { execution_id: "waiting" }),
    ]);
  for (const shown of await readAll()) expect(JSON.stringify(shown)).toContain(secret);

  await updatePrivacy(admin, { masking: {} });
  org.judge.requests.length = 0;
  await org.sweep();
  for (const shown of [...(await readAll()), org.judge.requests]) {
    expect(JSON.stringify(shown)).not.toContain(secret);
    expect(JSON.stringify(shown)).toContain("[masked:secret]");
  }
});

test("an admin sets the rules, by the file too; each change is audited, and a bad pattern is named", async () => {
  const org = await newOrg();
  const editor = await org.member("editor");
  const file = { organization: { masking, retention_days: 30 } };
  await expect(applyGovernance(editor, file)).rejects.toMatchObject({ code: "forbidden" });
  await expect(applyGovernance(editor, { organization: { retention_days: 1 } })).rejects.toMatchObject({
    code: "forbidden",
  });
  expect((await org.apply(file)).changes).toHaveLength(2);
  expect((await applyGovernance(editor, file)).changes).toEqual([]);
  expect(await exportGovernance(editor, {})).toMatchObject(file);
  expect((await listAuditEntries(org.admin, { subject: "masking" })).data).toMatchObject([{ after: masking }]);
  expect(await getPrivacy((await newOrg()).admin, {})).toEqual({
    masking: { kinds: ["secret"], patterns: [], fields: [] },
    retention_days: null,
  });

  for (const [pattern, issue] of [
    ["(?=a)", "not valid RE2"],
    ["a*", "empty text"],
  ]) {
    const bad = { masking: { patterns: [{ name: "bad", pattern }] } };
    const details = [{ field: "masking.patterns[0].pattern", message: expect.stringContaining(issue) }];
    await expect(updatePrivacy(org.admin, bad)).rejects.toMatchObject({ details });
    await expect(previewMasking(org.admin, { sample: "a", ...bad })).rejects.toMatchObject({ details });
  }
  expect(await previewMasking(org.admin, { sample: "T-1" })).toEqual({ masked: "[masked:ticket]", changed: true });
  expect(await previewMasking(org.admin, { sample: { pin: 1 }, masking: {} })).toEqual({
    masked: { pin: 1 },
    changed: false,
  });
});

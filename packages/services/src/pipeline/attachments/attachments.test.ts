import { picture } from "@crivo/core/testing/pictures";
import { digestOf } from "@crivo/core/values/digest";
import { agent, chat, exportOf, span } from "@crivo/traces/testing/spans";
import { expect, test } from "vitest";
import { eraseExecutions } from "#evidence/erasure/erase-executions";
import { expireContent } from "#evidence/erasure/expire-content";
import { updatePrivacy } from "#governance/settings/privacy-settings";
import { getEvaluation } from "#pipeline/evaluations/get-evaluation";
import { checkBatch } from "#pipeline/executions/check-batch";
import { ingestExecutions, storeArrivals } from "#pipeline/executions/ingest-executions";
import { getExecution } from "#pipeline/executions/read-executions";
import { storeExecutions } from "#pipeline/executions/store-executions";
import { ingestLogs } from "#pipeline/traces/ingest-logs";
import { ingestSpans } from "#pipeline/traces/ingest-spans";
import { transactInBulk } from "#platform/database/bulk";
import { getCaseDraft } from "#quality/mining/draft-case";
import { submitRuns } from "#release/experiments/submit-runs";
import { register, saveDataset } from "#testing/experiments";
import { findMarker } from "#testing/find-marker";
import { DAY_MS, evaluator } from "#testing/fixtures";
import { useTestInstall } from "#testing/test-install";
import { getAttachment } from "./get-attachment.ts";

const { newOrg, services } = await useTestInstall();
const { db } = services;
const [PNG, OTHER] = [picture(1), picture(2)];
const NOT_FOUND = { code: "not_found" };
const SEEING = evaluator({ prompt: "{{ input }}", attachments: ["images"] });

const run = (id, photo = PNG.url, more = {}) => ({ id, agent: "support", input: { photo }, output: "x", ...more });
const storedIn = async ({ orgId }) =>
  (await db.attachment.findMany({ where: { org_id: orgId } })).map(({ digest }) => digest).sort();
const download = async (ctx, id, { digest } = PNG) => (await getAttachment(ctx, { id, digest })).content;
const erase = (org, ...ids) => eraseExecutions(org.admin, { filter: { ids }, reason: "Asked for." });
const expire = (org) => expireContent(org.services, org.orgId, new AbortController().signal);
const imagesSent = ({ judge }) =>
  judge.requests.map(({ body }) => [body.messages[1].content].flat().flatMap((part) => part.image_url?.url ?? []));

test("a file is stored once, outside its payloads, and comes back whole", async () => {
  const org = await newOrg();
  await ingestExecutions(org.admin, { executions: [run("rehearsed")], dry_run: true });
  expect(await storedIn(org)).toEqual([]);
  await org.send([run("a"), run("b", PNG.base64, { artifacts: [OTHER.url] })]);
  expect(await storedIn(org)).toEqual([PNG.digest, OTHER.digest].sort());
  expect((await getExecution(org.admin, { id: "b" })).input).toEqual({ photo: PNG.reference });
  expect(await getExecution(org.admin, { id: "a", attachments: "inline" })).toMatchObject(run("a"));
  expect(await download(org.admin, "b", OTHER)).toEqual(OTHER.content);
  expect((await getCaseDraft(org.admin, { execution_id: "a" })).case.user_goal).toEqual({ photo: PNG.url });

  expect(await org.send([run("a")])).toMatchObject({ accepted: 0, duplicates: 1 });
  const conflicting = await ingestExecutions(org.admin, { executions: [run("a", picture(3).url)], partial: true });
  expect(conflicting.errors).toMatchObject([{ code: "conflict" }]);
  expect(await storedIn(org)).toHaveLength(2);
});

test("an execution that was stored with its base64 is a duplicate, is shown, and is judged like any other", async () => {
  const org = await newOrg();
  await org.apply({ evaluators: [SEEING] });
  const execution = run("old");
  const asFormerly = { execution, content: JSON.stringify(execution), digest: digestOf(execution) };
  await transactInBulk(db, (tx) => storeExecutions(tx, org.orgId, [asFormerly]));
  expect(await org.send([execution])).toMatchObject({ duplicates: 1 });
  expect(await download(org.admin, "old")).toEqual(PNG.content);
  await org.sweep();
  expect(imagesSent(org)).toEqual([[PNG.url]]);
  const { rendered_prompt } = await getEvaluation(org.admin, { id: (await org.evaluations())[0].id });
  expect(rendered_prompt[1].attachments).toMatchObject([{ digest: PNG.digest }]);
  expect(JSON.stringify(rendered_prompt)).not.toContain(PNG.base64.slice(0, 40));
});

test("naming a digest gives neither its sender nor a judge the file", async () => {
  const org = await newOrg();
  await org.apply({ evaluators: [SEEING] });
  const key = await org.key(["ingest", "read"], ["other"]);
  await org.send([run("own")]);
  await ingestExecutions(key, { executions: [run("named", PNG.reference, { agent: "other" })] });
  for (const id of ["own", "named"]) await expect(download(key, id)).rejects.toMatchObject(NOT_FOUND);
  expect((await getExecution(key, { id: "named", attachments: "inline" })).input.photo).toBe(PNG.reference);
  await org.sweep();
  expect(imagesSent(org)).toEqual([[PNG.url]]);
  expect(await org.evaluations({ agent: "other" })).toMatchObject([
    { status: "error", error: { code: "attachment_missing" } },
  ]);
});

test("a masked field's file is not stored, and one stored before the rule is no longer given", async () => {
  const org = await newOrg();
  await org.send([run("before")]);
  await updatePrivacy(org.admin, { masking: { fields: ["photo"] } });
  await org.send([run("after", OTHER.url)]);
  expect(await storedIn(org)).toEqual([PNG.digest]);
  await expect(download(org.admin, "before")).rejects.toMatchObject(NOT_FOUND);
});

test("a shared file stays until erasure or retention takes its last execution", async () => {
  const org = await newOrg();
  await org.send([run("a", PNG.url, { output: OTHER.url }), run("b")]);
  await erase(org, "a");
  expect(await storedIn(org)).toEqual([PNG.digest]);
  await expect(download(org.admin, "a")).rejects.toMatchObject({ code: "content_erased" });
  await org.send([run("a", PNG.url, { output: OTHER.url })]);
  expect(await download(org.admin, "b")).toEqual(PNG.content);
  await updatePrivacy(org.admin, { retention_days: 1 });
  org.advanceClock(2 * DAY_MS);
  await expire(org);
  expect(await storedIn(org)).toEqual([]);
});

test.each([
  ["commits", [PNG.digest]],
  ["fails", []],
])("an erasure does not wait for a sender of the same file who then %s", async (ending, left) => {
  const org = await newOrg();
  await org.send([run("a")]);
  const failure = new Error("the import failed");
  await transactInBulk(db, async (tx) => {
    await storeArrivals(tx, org.orgId, checkBatch(org.admin.actor, [run("b")], null).arrivals, false);
    await erase(org, "a");
    if (ending === "fails") throw failure;
  }).catch((error) => expect(error).toBe(failure));
  await expire(org);
  expect(await storedIn(org)).toEqual(left);
  expect(await db.releasedAttachment.count({ where: { org_id: org.orgId } })).toBe(0);
});

test("senders and erasures side by side lose no file that is in use", async () => {
  const org = await newOrg();
  await org.send([run("0"), run("0b")]);
  for (let round = 1; round <= 8; round++) {
    const ids = [`${round}`, `${round}b`];
    await Promise.all([erase(org, `${round - 1}`, `${round - 1}b`), ...ids.map((id) => org.send([run(id)]))]);
    for (const id of ids) expect(await download(org.admin, id)).toEqual(PNG.content);
  }
});

test("an experiment's run has its own files and its case's", async () => {
  const org = await newOrg();
  const measures = [{ ...SEEING.measures[0], passing: [5] }];
  await org.apply({ evaluators: [{ ...SEEING, measures, prompt: "{{ input }} {{ output }}" }] });
  await saveDataset(org, [{ id: "photo", split: "regression", user_goal: { photo: PNG.url } }]);
  const { id, candidate } = await register(org, { trials: 1, evaluators: ["quality"] });
  await submitRuns(org.admin, { id, runs: [{ version: candidate, case_id: "photo", output: OTHER.url }] });
  await org.work();
  expect(imagesSent(org)).toEqual([[PNG.url, OTHER.url]]);
  expect(await storedIn(org)).toHaveLength(2);
});

const TRACE = "ab".repeat(16);
const asJson = (value) => Buffer.from(JSON.stringify(value));
const post = (ctx, spans, id = TRACE) => ingestSpans(ctx, asJson(exportOf(id, spans)), "json");
const asking = (content) =>
  JSON.stringify([
    {
      role: "user",
      parts: [
        { type: "text", content: "What is it?" },
        { type: "blob", mime_type: "image/png", content },
      ],
    },
  ]);
const assemble = (org, afterMs = 600_000) => {
  org.advanceClock(afterMs);
  return org.work();
};

const part = "llm.input_messages.0.message.contents";
test.each([
  ["GenAI's attributes", (photo) => ({ "gen_ai.input.messages": asking(photo.base64) })],
  [
    "OpenInference's",
    (photo) => ({
      "openinference.span.kind": "LLM",
      "gen_ai.input.messages": undefined,
      "llm.input_messages.0.message.role": "user",
      [`${part}.0.message_content.type`]: "text",
      [`${part}.0.message_content.text`]: "What is it?",
      [`${part}.1.message_content.type`]: "image",
      [`${part}.1.message_content.image.image.url`]: photo.url,
    }),
  ],
])("an image in %s leaves its span, and reaches the messages, the judge and a case", async (_, attributesOf) => {
  const org = await newOrg();
  await org.apply({ evaluators: [SEEING] });
  const photo = picture(9);
  await post(org.admin, [
    span(1, 0, { ...chat("A square."), "crivo.agent": "support", ...attributesOf(photo), other: OTHER.url }),
  ]);
  await assemble(org);
  await org.sweep();
  expect(await findMarker(db, photo.base64.slice(60, 140))).toEqual([]);
  const { input, messages } = await getExecution(org.admin, { id: TRACE, attachments: "inline" });
  expect(input).toBe("What is it?\n[image]");
  expect(messages[0].content).toEqual([
    { type: "text", text: "What is it?" },
    { type: "image_url", image_url: { url: photo.url } },
  ]);
  expect(imagesSent(org)).toEqual([[photo.url]]);
  expect((await getCaseDraft(org.admin, { execution_id: TRACE })).case.initial_state).toEqual({
    attachments: [photo.url],
  });
  expect(await download(org.admin, TRACE, OTHER)).toEqual(OTHER.content);

  await erase(org, TRACE);
  await post(org.admin, [span(2, 1, { late: photo.url })]);
  expect(await storedIn(org)).toEqual([]);
});

test("a log record's image is stored apart too, and goes with a trace that is no run", async () => {
  const org = await newOrg();
  const attributes = [{ key: "gen_ai.input.messages", value: { stringValue: asking(PNG.base64) } }];
  const record = {
    traceId: TRACE,
    spanId: "01".repeat(8),
    eventName: "gen_ai.client.inference.operation.details",
    attributes,
  };
  await ingestLogs(org.admin, asJson({ resourceLogs: [{ scopeLogs: [{ logRecords: [record] }] }] }), "json");
  expect(await storedIn(org)).toEqual([PNG.digest]);
  expect((await db.tracePart.findFirstOrThrow({ where: { org_id: org.orgId } })).content).toContain(PNG.reference);
  await assemble(org, DAY_MS * 2);
  await expire(org);
  expect(await storedIn(org)).toEqual([]);
});

test("an execution that is posted under a waiting trace's id does not get that trace's files", async () => {
  const org = await newOrg();
  await post(org.admin, [span(1, 0, agent({ photo: PNG.url }))]);
  const key = await org.key(["ingest", "read"], ["other"]);
  await ingestExecutions(key, { executions: [run(TRACE, PNG.reference, { agent: "other" })] });
  await assemble(org);
  await expect(download(key, TRACE)).rejects.toMatchObject(NOT_FOUND);
});

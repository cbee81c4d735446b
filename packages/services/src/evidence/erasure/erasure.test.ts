import { verifyBundle } from "@crivo/core/bundles/verify-bundle";
import { digestOf } from "@crivo/core/values/digest";
import { DISTIL_OPENING } from "@crivo/judges/memory/distil";
import { agent, chat, exportOf, newTraceId, span } from "@crivo/traces/testing/spans";
import { expect, test } from "vitest";
import { createCheckpoint } from "#evidence/audit-log/checkpoints";
import { listAuditEntries } from "#evidence/audit-log/list-audit-entries";
import { getEvidenceBundle } from "#evidence/bundles/read-bundle";
import { approveEvaluatorVersion } from "#governance/settings/change-evaluator";
import { updatePrivacy } from "#governance/settings/privacy-settings";
import { runJob } from "#operate/jobs/run-job";
import { requestBackfill } from "#pipeline/backfills/request-backfill";
import { getEvaluation } from "#pipeline/evaluations/get-evaluation";
import { dismissEvaluations, retryEvaluations } from "#pipeline/evaluations/settle-unjudged";
import { explainSampling } from "#pipeline/executions/explain-sampling";
import { getExecution } from "#pipeline/executions/read-executions";
import { ingestSpans } from "#pipeline/traces/ingest-spans";
import { listSpans } from "#pipeline/traces/read-spans";
import { recordAudit } from "#platform/audit/record-audit";
import { createWebhook } from "#platform/webhooks/change-webhooks";
import { acknowledgeAlert, resolveAlert } from "#quality/alerts/answer-alert";
import { getCalibration } from "#quality/calibration/get-calibration";
import { getCase, listCases } from "#quality/datasets/read-cases";
import { getDataset } from "#quality/datasets/read-datasets";
import { saveCases } from "#quality/datasets/save-cases";
import { evaluateByHand } from "#quality/evaluators/evaluate-by-hand";
import { testEvaluator } from "#quality/evaluators/test-evaluator";
import { addLabels } from "#quality/labels/add-labels";
import { retractLabel } from "#quality/labels/retract-label";
import { getMemory } from "#quality/memory/read-memory";
import { listStudies } from "#quality/memory/read-studies";
import { requestAlignment } from "#quality/memory/request-alignment";
import { requestStudy } from "#quality/memory/request-study";
import { listLeads } from "#quality/mining/list-leads";
import { mineCase } from "#quality/mining/mine-case";
import { submitReview } from "#quality/review/answer-item";
import { createQueue, fillQueue } from "#quality/review/change-queues";
import { claimItem } from "#quality/review/claim-item";
import { disputeEvaluation, listDisputes } from "#quality/review/disputes";
import { getSpend } from "#quality/series/get-spend";
import { listAlerts } from "#records/alerts/read-alerts";
import { ERASED_IN_ONE_BATCH, eraseContent } from "#records/copies/erase-content";
import { compressEvidence } from "#records/releases/pack-evidence";
import { rejectChangeRequest } from "#release/approvals/settle-request";
import { listPendingRuns } from "#release/experiments/list-pending-runs";
import { getExperimentCase } from "#release/experiments/read-cases";
import { getExperimentResult } from "#release/experiments/read-experiments";
import { promoteVersion } from "#release/gate/ask-gate";
import { verifyAgainst } from "#testing/audit-log";
import { cases, EXACT, register, runAll, saveDataset } from "#testing/experiments";
import { say, thumbs } from "#testing/feedback";
import { findMarker } from "#testing/find-marker";
import { DAY_MS, evaluator, policy, runs, verdict } from "#testing/fixtures";
import { useTestInstall } from "#testing/test-install";
import { COLUMNS_WITH_CONTENT, COLUMNS_WITHOUT_CONTENT } from "#testing/text-columns";
import { eraseExecutions } from "./erase-executions.ts";
import { wakeExpiryAcrossOrgs } from "./expire-content.ts";

const { newOrg, services } = await useTestInstall();
const { db } = services;
const name = "quality";
/** Only format 1 wrote text to the first two, a vector holds no words, and a study's steps last only while it runs. */
const NOT_REACHED_HERE = [
  "audit_entries.after",
  "decision_evidence.content",
  "episodes.vector",
  "memory_study_steps.result",
  // The workbench's own test plants these.
  ...["trials.error_message", "trials.rationale", "trials.replies"],
];
const ERASED = { code: "content_erased" };

/** A model that repeats every marker that it is shown: in rationales, in reasoning, in errors and in guidelines. */
function parrot({ prompt }) {
  const markersIn = (text) => [...new Set(text.match(/marker\w+/g))].join(" ");
  if (prompt.startsWith(DISTIL_OPENING)) {
    const shown = prompt.split(/^Case \d+$/m).slice(1);
    const guidelines = shown.flatMap((one, at) =>
      [markersIn(one), "Be brief"].filter(Boolean).map((text) => ({ text, sources: [at + 1] })),
    );
    return JSON.stringify({ guidelines });
  }
  const rationale = `It says ${markersIn(prompt)}.`;
  if (prompt.includes("Which is better?")) return JSON.stringify({ rationale, scores: { better: "A" } });
  const score = prompt.includes("dreadful") ? 1 : 5;
  return { text: verdict(prompt.includes("go astray") ? markersIn(prompt) : score, rationale), reasoning: rationale };
}

async function setUp(sampling = { rate: 1 }) {
  const script = { meanwhile: undefined };
  const org = await newOrg({
    async answer(request) {
      const { meanwhile } = script;
      script.meanwhile = undefined;
      await meanwhile?.();
      return parrot(request);
    },
  });
  await org.apply({ evaluators: [evaluator({ sampling })], policies: [policy()] });
  const label = (ids, rationale, more = {}) =>
    addLabels(org.admin, {
      labels: ids.map((execution_id) => ({ execution_id, evaluator: name, value: 4, rationale, ...more })),
    });
  return {
    ...org,
    script,
    label,
    erase: (filter, more = {}) => eraseExecutions(org.admin, { filter, reason: "Request 17", ...more }),
    async post(id, spans) {
      await ingestSpans(org.admin, Buffer.from(JSON.stringify(exportOf(id, spans))), "json");
      org.jobs.length = 0;
    },
    /** Has the judge remember these and ten others, and show all of them in every prompt. */
    async align(ids, rationale) {
      const others = runs(10, "v0");
      await org.send(others);
      await label(
        others.map(({ id }) => id),
        "Fine.",
      );
      await label(ids, rationale);
      await requestAlignment(org.admin, {
        name,
        settings: { k: 20, embedding: { provider: "main", model: "stand-in" } },
      });
      await org.work();
      await approveEvaluatorVersion(org.admin, { name, number: 2 });
      await org.work();
    },
    async expire() {
      await wakeExpiryAcrossOrgs(org.services);
      const job = { name: "expire", org_id: org.orgId };
      expect(org.jobs.splice(0).map((one) => one.job)).toContainEqual(job);
      await runJob(org.services, job, new AbortController().signal);
    },
  };
}

test("a person's marker leaves every column and stays out, while scores, costs, the gate and the chain stand", async () => {
  const org = await setUp();
  const marker = "markerone";
  const said = { agent: "support", version: "v1", output: marker, conversation_id: marker, metadata: { user: marker } };
  const sent = [
    { id: "judged", ...said },
    { id: "failed", ...said, output: `go astray ${marker}` },
    { id: "shadow", agent: "support", version: "v2", shadow_of: "judged", output: marker },
  ];
  const trace = newTraceId();
  const spans = [span(1, 0, agent({ "crivo.metadata.user": marker })), span(2, 1, chat(marker))];
  await org.post(trace, spans);
  await org.judged([...sent, ...runs(10, "v1")]);
  await org.post(trace, [span(3, 1, chat(`${marker} again`))]);
  await org.sweep();
  await org.label(["judged", trace], marker);
  const standing = async () => {
    const { verdict, reasons } = await org.gate("v1");
    const evaluations = (await org.evaluations()).map(({ status, scores, cost_usd }) => ({ status, scores, cost_usd }));
    return { verdict, reasons, evaluations, spend: (await getSpend(org.admin, {})).total };
  };
  const before = await standing();
  expect(before.reasons).toMatchObject([{ code: "unjudged" }]);
  const { file } = await createCheckpoint(org.admin, {});

  const filter = { metadata: { user: marker } };
  const counted = await org.erase(filter, { dry_run: true, reason: undefined });
  expect(counted).toMatchObject({ executions: 4, shadow_runs: 1, evaluations: 5, unfinished_evaluations: 1 });
  expect(await findMarker(db, marker)).toEqual([
    ...["attempts.record", "evaluation_prompts.content", "evaluation_texts.rationale", "evaluation_texts.search_text"],
    ...[
      "evaluations.error_message",
      "execution_payloads.content",
      "executions.conversation_id",
      "executions.tags",
      "labels.rationale",
    ],
    "trace_parts.content",
  ]);
  expect(await org.erase(filter)).toEqual({ ...counted, dry_run: false });
  expect(await findMarker(db, marker)).toEqual([]);
  expect(await standing()).toEqual(before);
  expect((await verifyAgainst(org.admin, file)).verdict).toBe("pass");
  expect((await listAuditEntries(org.admin, { subject: "executions" })).data).toMatchObject([
    { action: "executions.erased", after: { reason: "Request 17", by: ["metadata"], count: 4 } },
  ]);

  expect(await org.send(sent)).toMatchObject({ accepted: 0, duplicates: 3 });
  await org.post(trace, [...spans, span(4, 1, chat(marker))]);
  expect(await org.label(["judged"], marker)).toEqual({ accepted: 0, duplicates: 1 });
  await org.label(["shadow"], marker);
  expect(await findMarker(db, marker)).toEqual([]);
  const calls = org.judge.requests.length;
  await retryEvaluations(org.admin, { filter: {} });
  await org.sweep();
  expect(await org.evaluations({ status: "error" })).toMatchObject([{ error: ERASED }]);
  expect(org.judge.requests).toHaveLength(calls);
  expect(await org.erase({ conversation_id: marker })).toMatchObject({ executions: 0, already_erased: 3 });

  const erased = { erased: { cause: "request" } };
  expect(await getExecution(org.admin, { id: trace, revision: 1 })).toMatchObject(erased);
  expect(await getExecution(org.admin, { id: "judged" })).not.toHaveProperty("output");
  const { id } = (await org.evaluations()).find(({ execution_id }) => execution_id === "judged");
  expect(await getEvaluation(org.admin, { id })).toMatchObject({
    ...erased,
    rendered_prompt: null,
    raw_verdict: null,
    reasoning: null,
    usage: { input_tokens: 1000 },
  });
  await expect(listSpans(org.admin, { id: trace })).rejects.toMatchObject(ERASED);
  await expect(evaluateByHand(org.admin, { evaluator: name, execution_ids: ["judged"] })).rejects.toMatchObject(ERASED);
  const { name: _, sampling: _sampling, ...definition } = evaluator({ kind: "judge" });
  await expect(testEvaluator(org.admin, { definition, execution_id: "judged" })).rejects.toMatchObject(ERASED);
  expect((await getCalibration(org.admin, { name, slice_by: "slices" })).gold_labels.total).toBe(3);
});

test("erasing a failure before it is judged lets no version through, and its sample can still be explained", async () => {
  const org = await setUp({ rate: 1, always: ["failure"], only_metadata: { plan: "pro" } });
  const metadata = { plan: "pro", user: "markertwo" };
  await org.judged(runs(10, "v1", "fine", { metadata: { plan: "pro" } }));
  expect((await org.gate("v1")).verdict).toBe("pass");
  await org.send([{ id: "bad", agent: "support", version: "v1", outcome: "failure", output: "x", metadata }]);
  const explained = await explainSampling(org.admin, { id: "bad" });
  await org.erase({ ids: ["bad"] });
  expect(await explainSampling(org.admin, { id: "bad" })).toEqual(explained);
  await org.sweep();
  expect((await org.gate("v1")).codes).toEqual(["unjudged"]);
  expect(org.judge.requests).toHaveLength(10);

  const rules = [{ name: "polite", type: "contains", field: "output", text: "fine" }];
  await org.apply({ evaluators: [{ name: "rules", kind: "rule", task: "Is it fine?", rules, sampling: { rate: 1 } }] });
  await requestBackfill(org.admin, { evaluator: "rules" });
  await org.sweep();
  expect(await org.evaluations({ evaluator: "rules", status: "error" })).toMatchObject([
    { execution_id: "bad", error: ERASED },
  ]);
  expect(await findMarker(db, "markertwo")).toEqual([]);
});

test("after an erasure the log and an earlier promotion's bundle verify, and so does the next promotion's", async () => {
  const org = await setUp({ rate: 1, only_metadata: { plan: "pro" } });
  await org.judged(runs(10, "v1", "markereight", { metadata: { plan: "pro", user: "markereight" } }));
  const bundleOf = async ({ decision_id: id }) =>
    JSON.parse(JSON.stringify(await getEvidenceBundle(org.admin, { id })));
  const promotion = await org.promote("v1");
  const bundle = await bundleOf(promotion);
  const { file } = await createCheckpoint(org.admin, {});

  expect(await org.erase({ version: "v1" })).toMatchObject({ executions: 10, evaluations: 10 });
  expect(await findMarker(db, "markereight")).toEqual([]);
  expect(await bundleOf(promotion)).toEqual(bundle);
  const later = await bundleOf(await promoteVersion(org.admin, { agent: "support", version: "v1", to: "production" }));
  const executionsOf = ({ evidence }) => evidence.population.batches.flatMap(({ executions }) => executions);
  expect(executionsOf(later)).toEqual(executionsOf(bundle).map((one) => ({ ...one, erased: true })));
  for (const one of [bundle, later]) expect(verifyBundle(one)).toMatchObject({ ok: true, problems: [] });
  expect(await verifyAgainst(org.admin, file)).toMatchObject({
    verdict: "pass",
    not_proven: expect.arrayContaining([expect.stringContaining("The content of 10 judgments")]),
  });
});

test("a judgment that is in flight keeps its score and cost, and stores none of its words", async () => {
  const org = await setUp();
  org.script.meanwhile = () => org.erase({ ids: ["racing"] });
  await org.judged([{ id: "racing", agent: "support", output: "markerthree" }]);
  expect(await org.evaluations()).toMatchObject([{ scores: { solved: 5 }, cost_usd: "0.003", rationale: null }]);
  expect(await findMarker(db, "markerthree")).toEqual([]);
});

test("a judge forgets the case, also in the prompts that quoted it, in flight and in its cache", async () => {
  const org = await setUp();
  const marker = "markerfour";
  await org.send([{ id: "taught", agent: "support", input: marker, output: marker }]);
  await org.align(["taught"], marker);
  await org.sweep();
  expect(await findMarker(db, marker)).toEqual(expect.arrayContaining(["episodes.input", "guidelines.text"]));
  const study = await requestStudy(org.admin, { name });
  org.jobs.length = 0;

  let result = null;
  org.script.meanwhile = async () => {
    result = await org.erase({ ids: ["taught"] });
  };
  await org.judged(runs(1, "v1"));
  expect(org.judge.requests.at(-1).prompt).toContain(marker);
  expect(result).toMatchObject({ episodes: 1, guidelines: 2, quoting_evaluations: 10 });
  await org.judged(runs(1, "v1"));
  expect(org.judge.requests.at(-1).prompt).not.toContain("Be brief");
  expect((await org.evaluations())[0]).toMatchObject({ rationale: "It says .", erased: null });
  expect(await findMarker(db, marker)).toEqual([]);
  expect(await db.episode.findMany({ where: { execution_id: "taught" } })).toMatchObject([{ vector: null }]);
  expect((await listStudies(org.admin, { name })).data).toMatchObject([{ id: study.id, status: "failed" }]);
  expect((await getMemory(org.admin, { name })).memory).toMatchObject({
    stale_labels: 1,
    guidelines: [],
  });
  expect((await requestAlignment(org.admin, { name, dry_run: true })).labels).toMatchObject({ added: 0, kept: 10 });
});

test("a pair loses its prompts with either run, and the experiment keeps its result", async () => {
  const org = await setUp();
  const pairwise = { name: "preference", kind: "pairwise", task: "Which?", provider: "main", model: "stand-in" };
  await org.apply({ evaluators: [EXACT, { ...pairwise, prompt: "Which is better? {{ a }} {{ b }}" }] });
  await saveDataset(org, cases(1, "dev"));
  const { id } = await register(org, { evaluators: ["exact", "preference"] });
  await runAll(org, id, ({ version }) => ({ output: version === "v1" ? "markerfive" : "right", tool_calls: [] }));
  const [pair] = await org.evaluations({ evaluator: "preference" });
  const labelPair = () => org.label([pair.execution_id], "markerfive", { evaluator: "preference", value: "candidate" });
  await labelPair();
  const before = await getExperimentResult(org.admin, { id });

  const { stays } = await org.erase({ version: "v1" });
  expect(stays[0]).toMatchObject({ kind: "dataset_case" });
  await labelPair();
  expect(await findMarker(db, "markerfive")).toEqual([]);
  expect(await getExperimentResult(org.admin, { id })).toEqual(before);
  expect((await getEvaluation(org.admin, { id: pair.id })).pair.orders[0]).toMatchObject({
    choice: "A",
    rendered_prompt: null,
  });
  expect(await getExperimentCase(org.admin, { id, case_id: "dev-0" })).toMatchObject({
    baseline: { runs: [{ execution: null, is_erased: true, status: "failed" }] },
    candidate: { runs: [{ execution: { output: "right" }, is_erased: false }] },
  });
});

test("review and mining offer it no more, and a case that was mined from it goes too", async () => {
  const org = await setUp();
  await createQueue(org.admin, { name: "all", evaluator: name, random_share: 1 });
  await org.judged([{ id: "mined", agent: "support", input: "markersix", output: "markersix" }]);
  await saveDataset(org, cases(1, "dev"));
  await mineCase(org.admin, { dataset: "questions", execution_id: "mined" });
  const { item } = await claimItem(org.admin, { name: "all" });

  expect(await org.erase({ ids: ["mined"] })).toMatchObject({ cases: 1, case_runs: 0 });
  await expect(submitReview(org.admin, { id: item.id, values: { solved: 1 } })).rejects.toMatchObject(ERASED);
  await createQueue(org.admin, { name: "later", evaluator: name, random_share: 1 });
  expect((await fillQueue(org.admin, { name: "later" })).added).toBe(0);
  expect((await claimItem(org.admin, { name: "all" })).item).toBeNull();
  expect((await listLeads(org.admin, { list: "random" })).data).toEqual([]);
  await expect(mineCase(org.admin, { dataset: "questions", execution_id: "mined" })).rejects.toMatchObject(ERASED);
  expect(await findMarker(db, "markersix")).toEqual([]);
});

test("a mined case goes under another id and once edited, with its notes, and others' cases of the same goal stay", async () => {
  const org = await setUp();
  const run = (id, input) => ({ id, agent: "support", input, output: "x" });
  await org.send([run("ana", "markercopy \u0000"), run("ana-2", "Hello"), run("ana-3", "Yes"), run("rui", "Yes")]);
  await saveDataset(org, [{ id: "older", user_goal: "Hello" }]);
  for (const execution_id of ["ana", "ana-2", "ana-3", "rui"])
    await mineCase(org.admin, { dataset: "questions", execution_id });
  const save = (one, note) => saveCases(org.admin, { name: "questions", cases: [one], note });
  await save({ id: "renamed", user_goal: "markercopy \u0000", expected_outcome: "Another" }, "markercopy");
  await save({ id: "renamed", user_goal: "Reworded markercopy" }, "markercopy");
  await save({ id: "newer", user_goal: "Hello" });
  await save({ id: "reply", user_goal: "Yes", initial_state: { order: 1 } });

  expect(await org.erase({ ids: ["ana", "ana-2", "ana-3"] })).toMatchObject({ cases: 4 });
  expect(await findMarker(db, "markercopy")).toEqual([]);
  const { data } = await listCases(org.admin, { name: "questions" });
  expect(data.map(({ id }) => id).sort()).toEqual(["newer", "older", "reply", "rui"]);
});

test("a marker that every feature has copied is only where content is known to be, and then nowhere", async () => {
  const org = await setUp();
  const { admin } = org;
  const marker = "markerall";
  const said = { agent: "support", version: "v1", input: marker, output: marker, metadata: { user: marker } };
  const steps = { unit: "step", steps: { kind: "agent" }, sampling: { rate: 1, only_environments: ["traced"] } };
  const rules = [{ name: "answered", type: "equals", field: "outcome", value: "success" }];
  await org.apply({
    evaluators: [EXACT, thumbs(), { name: "steps", kind: "rule", task: "Answered?", rules, ...steps }],
  });
  await createWebhook(admin, { name: "hook", url: "http://127.0.0.1:1/", events: ["alert.opened", "alert.resolved"] });
  await createQueue(admin, { name: "all", evaluator: name, random_share: 1 });
  await org.post(newTraceId(), [
    span(1, 0, agent({ "crivo.metadata.user": marker, "crivo.environment": "traced" }), { name: marker }),
    span(2, 1, chat(marker)),
  ]);
  await org.judged([
    { id: "ana", ...said, conversation_id: marker, tool_calls: [{ name: "find", arguments: { marker } }] },
    { id: "bad", ...said, output: `dreadful ${marker}`, artifacts: [{ base64: btoa(marker.repeat(5)) }] },
    { id: "astray", ...said, version: "v9", output: `go astray ${marker}` },
    ...runs(10, "v1"),
  ]);

  await say(admin, ["bad", { conversation_id: marker }], false, { rationale: marker });
  const judgment = (await org.evaluations({ evaluator: name })).find(({ execution_id }) => execution_id === "ana");
  await disputeEvaluation(admin, { id: judgment.id, reason: marker });
  // Once as a request that waits, and once for good.
  for (const four_eyes of [true, false]) {
    await admin.db.organization.update({ where: { id: admin.orgId }, data: { four_eyes } });
    const { request_id } = await dismissEvaluations(admin, { filter: { status: "error" }, reason: marker });
    if (four_eyes) await rejectChangeRequest(admin, { id: request_id, reason: marker });
  }
  await retryEvaluations(admin, { filter: { q: marker, status: "abstained" } });
  const [alert] = (await listAlerts(admin, {})).data;
  await acknowledgeAlert(admin, { id: alert.id, reason: marker });
  await resolveAlert(admin, { id: alert.id, reason: marker, judge_was_wrong: true, value: 5 });
  const promotion = await org.promote("v1");
  const bundle = JSON.parse(JSON.stringify(await getEvidenceBundle(admin, { id: promotion.decision_id })));
  const label = await db.label.findFirst({ where: { org_id: org.orgId } });
  await retractLabel(admin, { id: label.id, reason: marker });
  await org.label(["bad"], marker);
  await org.align(["ana"], marker);
  await org.judged(runs(1, "v3"));

  await saveDataset(org, cases(2, "dev"));
  const mined = { dataset: "questions", case: { id: "mined", expected_outcome: { output: "right" } }, note: marker };
  const { version } = await mineCase(admin, { ...mined, execution_id: "ana" });
  const stored = (await getCase(admin, { name: "questions", case_id: "mined" })).case;
  await saveCases(admin, { name: "questions", cases: [{ ...stored, metadata: `Edited: ${marker}` }] });
  const { id } = await register(org, { evaluators: ["exact"] });
  await runAll(org, id, () => ({ output: "right", tool_calls: [] }));
  const result = await getExperimentResult(admin, { id });
  const unfinished = await register(org, { evaluators: ["exact"], candidate: "v4" });
  const versions = await db.datasetVersion.findMany({
    where: { dataset: { org_id: org.orgId } },
    omit: { note: true },
  });
  const { file } = await createCheckpoint(admin, {});

  expect(await findMarker(db, marker)).toEqual(COLUMNS_WITH_CONTENT.filter((one) => !NOT_REACHED_HERE.includes(one)));
  const filter = { metadata: { user: marker } };
  const counted = await org.erase(filter, { dry_run: true });
  expect(counted).toMatchObject({ executions: 4, cases: 1, case_runs: expect.toSatisfy((count) => count >= 2) });
  expect(await org.erase(filter)).toEqual({ ...counted, dry_run: false });
  await disputeEvaluation(await org.member("editor"), { id: judgment.id, reason: marker });
  expect(await findMarker(db, marker)).toEqual([]);

  expect((await verifyAgainst(admin, file)).verdict).toBe("pass");
  expect(await getEvidenceBundle(admin, { id: promotion.decision_id })).toEqual(bundle);
  expect(verifyBundle(bundle)).toMatchObject({ ok: true, problems: [] });
  expect(bundle.evidence.alerts).toMatchObject([{ resolution: { reason_digest: digestOf(marker) } }]);
  expect((await listAuditEntries(admin, { action: "evaluation.disputed" })).data[0].after).toEqual({
    reason_digest: digestOf(marker),
  });
  expect((await listDisputes(admin, { id: judgment.id })).disputes).toMatchObject([{ reason: null }, { reason: null }]);
  expect(await getExperimentResult(admin, { id })).toEqual(result);
  expect((await getExperimentCase(admin, { id, case_id: "mined" })).case.user_goal).toBe("[erased]");
  expect(await db.datasetVersion.findMany({ where: { dataset: { org_id: org.orgId } } })).toEqual(
    expect.arrayContaining(versions.map((one) => expect.objectContaining(one))),
  );
  for (const at of [{ name: "questions", version }, { name: "questions" }]) {
    expect(await getDataset(admin, at)).toMatchObject({ erased_cases: ["mined"] });
    expect((await listCases(admin, at)).data.map((one) => one.id)).toEqual(["dev-0", "dev-1"]);
    await expect(getCase(admin, { ...at, case_id: "mined" })).rejects.toMatchObject(ERASED);
  }
  await expect(listPendingRuns(admin, { id: unfinished.id })).rejects.toMatchObject(ERASED);
  const next = await register(org, { evaluators: ["exact"], candidate: "v5" });
  expect(JSON.stringify(next)).toContain("leaves out 1 erased case");

  await saveCases(admin, { name: "questions", cases: [{ id: "mined", user_goal: "Reworded" }] });
  expect(await org.erase({ ids: ["ana"] })).toMatchObject({ cases: 0 });
  expect(await getDataset(admin, { name: "questions" })).toMatchObject({ erased_cases: [] });
});

test("every column that can hold text is classified, so that a new copy of content can't be forgotten", async () => {
  const columns = await db.$queryRaw`
    SELECT table_name || '.' || column_name AS name FROM information_schema.columns
    WHERE table_schema = 'public' AND table_name <> '_prisma_migrations'
      AND ltrim(udt_name, '_') NOT IN ('uuid', 'bool', 'int2', 'int4', 'int8', 'float4', 'float8', 'numeric', 'date', 'timestamptz')`;
  expect(
    columns.map((column) => column.name).sort(),
    "Add it to COPIES, or to testing/text-columns.ts if it holds no content",
  ).toEqual([...COLUMNS_WITH_CONTENT, ...COLUMNS_WITHOUT_CONTENT].sort());
});

test("retention leaves a mined case and a shared guideline, and a later request takes them, whatever took the case's id", async () => {
  const org = await setUp();
  await org.send([
    { id: "first", agent: "support", input: "markernine", output: "markernine" },
    { id: "second", agent: "support", input: "markerten", output: "x" },
  ]);
  await saveDataset(org, cases(1, "dev"));
  await mineCase(org.admin, { dataset: "questions", execution_id: "first", case: { id: "same" } });
  await saveCases(org.admin, { name: "questions", remove: ["same"] });
  await mineCase(org.admin, { dataset: "questions", execution_id: "second", case: { id: "same" } });
  await org.align(["first"], "Fine.");
  const mark = { at: new Date(), cause: "retention" };
  await db.$transaction((tx) => eraseContent(tx, org.orgId, ["first"], mark));
  expect(await findMarker(db, "markernine")).toContain("dataset_cases.content");
  expect((await getMemory(org.admin, { name })).memory.guidelines).toMatchObject([{ text: "Be brief" }]);

  expect(await org.erase({ ids: ["first"] })).toMatchObject({ already_erased: 1, cases: 1, guidelines: 1 });
  expect(await findMarker(db, "markernine")).toEqual([]);
  expect((await getMemory(org.admin, { name })).memory.guidelines).toEqual([]);
  expect((await getCase(org.admin, { name: "questions", case_id: "same" })).case.user_goal).toBe("markerten");
});

test("an alignment that is under way keeps no guideline of a case that is erased meanwhile", async () => {
  const org = await setUp({ rate: 0 });
  await org.send([{ id: "taught", agent: "support", output: "markereleven" }]);
  org.script.meanwhile = () => org.erase({ ids: ["taught"] });
  await org.align(["taught"], "Fine.");
  expect((await getMemory(org.admin, { name })).memory.guidelines).toEqual([]);
  expect(await findMarker(db, "markereleven")).toEqual([]);
});

test("an erasure reaches a trace that was not assembled yet, and erasing by id again replaces its reason", async () => {
  const org = await setUp();
  const id = newTraceId();
  await org.post(id, [span(1, 0, agent({ "crivo.metadata.user": "markertwelve" })), span(2, 1, chat("markertwelve"))]);
  const filter = { metadata: { user: "markertwelve" } };
  expect(await org.erase(filter, { reason: "markertwelve asked" })).toMatchObject({ executions: 1 });
  expect(await findMarker(db, "markertwelve")).toEqual(["audit_reasons.reason"]);
  const { file } = await createCheckpoint(org.admin, {});

  await org.erase({ ids: [id] });
  expect(await findMarker(db, "markertwelve")).toEqual([]);
  const { data } = await listAuditEntries(org.admin, { subject: "executions" });
  expect(data.map(({ after }) => after.reason)).toEqual(["Request 17", undefined]);
  expect((await verifyAgainst(org.admin, file)).verdict).toBe("pass");
});

test("the entries in which format 1 kept reasons lose them, and no later entry can pass for erased", async () => {
  const org = await setUp();
  const { admin } = org;
  const reason = "markerthirteen";
  await org.judged([
    { id: "bad", agent: "support", version: "v1", input: "Help", output: "dreadful" },
    { id: "astray", agent: "support", version: "v1", output: "go astray" },
    { id: "other", agent: "support", version: "v1", output: "fine" },
  ]);
  await dismissEvaluations(admin, { filter: { status: "error" }, reason });
  await saveDataset(org, cases(1, "dev"));
  const { version } = await mineCase(admin, { dataset: "questions", execution_id: "bad", note: reason });
  const idOf = async (run) => (await org.evaluations()).find(({ execution_id }) => execution_id === run).id;
  for (const event of [
    { action: "evaluation.disputed", subject: await idOf("bad"), after: { reason } },
    { action: "alert.acknowledged", subject: (await listAlerts(admin, {})).data[0].id, after: { reason } },
    { action: "label.retracted", subject: "a label", before: { execution_id: "bad" }, after: { reason } },
    { action: "evaluations.dismissed", subject: "evaluations", after: { filter: { q: reason }, reason } },
    { action: "dataset.mined", subject: "questions", after: { version, note: reason } },
    { action: "evaluation.disputed", subject: await idOf("other"), after: { reason: "Of another run" } },
  ])
    await recordAudit(db, admin, event);
  const { sequence } = await db.auditLink.findFirst({ where: { org_id: org.orgId }, orderBy: { sequence: "desc" } });
  const allow = (erasable_entries) => db.organization.update({ where: { id: org.orgId }, data: { erasable_entries } });
  await allow(sequence);
  const upgraded = await createCheckpoint(admin, {});
  await allow(0);
  await recordAudit(db, admin, { action: "organization.renamed", subject: "organization" });
  const neverOfFormat1 = await createCheckpoint(admin, {});
  await allow(sequence);

  await org.erase({ ids: ["bad", "astray"] });
  expect(await findMarker(db, reason)).toEqual([]);
  expect((await listAuditEntries(admin, { q: "Of another run" })).total).toBe(1);
  expect(await verifyAgainst(admin, upgraded.file)).toMatchObject({
    verdict: "pass",
    not_proven: expect.arrayContaining([expect.stringContaining(`${sequence - 2}, ${sequence - 1} said`)]),
  });
  expect((await verifyAgainst(admin, neverOfFormat1.file)).fault).toMatchObject({ code: "entry_changed" });
});

test("a bundle of format 1 loses the reason of an alert's resolution", async () => {
  const org = await setUp();
  const reason = "markerfourteen";
  await org.judged([{ id: "bad", agent: "support", version: "v1", output: "dreadful" }, ...runs(10, "v1")]);
  await resolveAlert(org.admin, { id: (await listAlerts(org.admin, {})).data[0].id, reason });
  const { decision_id: id } = await org.promote("v1");
  const { evidence } = await getEvidenceBundle(org.admin, { id });
  evidence.alerts[0].resolution.reason = reason;
  const data = { has_reasons: true, content: await compressEvidence(JSON.stringify(evidence)) };
  await db.$transaction(async (tx) => {
    await tx.$executeRaw`SET LOCAL session_replication_role = replica`;
    await tx.decisionEvidence.update({ where: { decision_id: id }, data });
  });
  expect(await findMarker(db, reason)).toContain("decision_evidence.content");

  await org.erase({ ids: ["bad"] });
  expect(await findMarker(db, reason)).toEqual([]);
  evidence.alerts[0].resolution = { ...evidence.alerts[0].resolution, reason: null, erased: true };
  expect((await getEvidenceBundle(org.admin, { id })).evidence).toEqual(evidence);
});

test("an erasure needs an admin, a reason and a filter that means something, and stays in its organization", async () => {
  const [org, other] = [await setUp(), await setUp()];
  const run = { id: "same", agent: "support", conversation_id: "ana@example.com", output: "kept" };
  await updatePrivacy(org.admin, { masking: { kinds: ["email"] } });
  for (const one of [org, other]) await one.send([run]);
  const filter = { conversation_id: run.conversation_id };
  await expect(eraseExecutions(await org.member("editor"), { filter, reason: "x" })).rejects.toMatchObject({
    code: "forbidden",
  });
  await expect(org.erase(filter, { reason: undefined })).rejects.toThrow("reason");
  for (const bad of [{}, { metadata: {} }, { ids: [] }, { agent: "support", user: "ana" }, { ids: ["same", "typo"] }])
    await expect(org.erase(bad)).rejects.toMatchObject({ code: "invalid_input" });
  expect((await org.erase(filter)).executions).toBe(1);
  expect(await getExecution(other.admin, { id: "same" })).toMatchObject({ output: "kept", erased: null });
});

test("retention takes old content in batches, with stray spans and the delivery log, and nothing before its time", async () => {
  const org = await setUp({ rate: 0, always: ["failure"] });
  const marker = "markerseven";
  const hook = await createWebhook(org.admin, { name: "hook", url: "http://127.0.0.1:1/", events: ["gate.refused"] });
  await org.post(newTraceId(), [span(1, 0, agent()), span(2, 1, chat(marker))]);
  const taken = newTraceId();
  await org.post(taken, [span(1, 0, agent()), span(2, 1, chat(marker))]);
  await org.judged([
    ...runs(ERASED_IN_ONE_BATCH, "v1", marker),
    { id: taken, agent: "support", outcome: "failure", output: marker },
  ]);
  await org.gate("v1");
  await db.webhookDelivery.updateMany({
    where: { webhook_id: hook.id },
    data: { status: "failed", next_attempt_at: null },
  });
  await org.gate("v1");
  const deliveries = async () =>
    (await db.webhookDelivery.findMany({ where: { webhook_id: hook.id } })).map(({ status }) => status);
  const expired = async () =>
    (await listAuditEntries(org.admin, { subject: "executions" })).data.map(({ after }) => after.count);

  org.advanceClock(29 * DAY_MS);
  await runJob(org.services, { name: "expire", org_id: org.orgId }, new AbortController().signal);
  const { changes } = await updatePrivacy(org.admin, { retention_days: 28, dry_run: true });
  expect(changes[0].summary).toContain("202 stored executions");
  await updatePrivacy(org.admin, { retention_days: 30 });
  await org.expire();
  expect([await expired(), (await deliveries()).length]).toEqual([[], 2]);

  org.advanceClock(2 * DAY_MS);
  await org.expire();
  expect([await expired(), await deliveries()]).toEqual([[2, ERASED_IN_ONE_BATCH], ["pending"]]);
  expect(await findMarker(db, marker)).toEqual([]);
  expect(await org.evaluations()).toMatchObject([{ scores: { solved: 5 }, erased: { cause: "retention" } }]);
  expect((await verifyAgainst(org.admin, (await createCheckpoint(org.admin, {})).file)).verdict).toBe("pass");
});

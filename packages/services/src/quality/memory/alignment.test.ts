import { DISTIL_OPENING } from "@crivo/judges/memory/distil";
import { expect, onTestFinished, test } from "vitest";
import { exportGovernance } from "#governance/files/export-governance";
import { approveEvaluatorVersion } from "#governance/settings/change-evaluator";
import { retireProviderByName } from "#governance/settings/save-provider";
import { openServices } from "#operate/install/open-services";
import { recoverWorkAcrossOrgs } from "#operate/jobs/recover-work";
import { runJob } from "#operate/jobs/run-job";
import { getCalibration } from "#quality/calibration/get-calibration";
import { getEvaluator } from "#quality/evaluators/read-evaluators";
import { addLabels } from "#quality/labels/add-labels";
import { retractLabel } from "#quality/labels/retract-label";
import { getSpend } from "#quality/series/get-spend";
import { loadMemory } from "#records/memories/load-memory";
import { getExperimentResult } from "#release/experiments/read-experiments";
import { cases, OPEN_ENDED, register, runAll, saveDataset } from "#testing/experiments";
import { answerByOutput, evaluator, provider, runs } from "#testing/fixtures";
import { testSettings, useTestInstall } from "#testing/test-install";
import { withoutGuards } from "#testing/without-guards";
import { editMemory } from "./edit-memory.ts";
import { getAlignment } from "./read-alignments.ts";
import { getMemory, listEpisodes } from "./read-memory.ts";
import { requestAlignment } from "./request-alignment.ts";

const { newOrg, services, databaseUrl } = await useTestInstall();
const name = "quality";

/** Each rationale, such as `rule-a`, becomes a guideline that cites its case. */
function distil(prompt) {
  const cases = prompt.split(/^Case \d+$/m).slice(1);
  const guidelines = cases.map((one, index) => ({ text: /rule-\w+/.exec(one)[0], sources: [index + 1] }));
  return JSON.stringify({ guidelines });
}

async function setUp(count = 10) {
  const script = { distil };
  const answer = (request) =>
    request.prompt.startsWith(DISTIL_OPENING) ? script.distil(request.prompt) : answerByOutput(request);
  const org = await newOrg({ answer });
  await org.apply({ evaluators: [evaluator()] });
  const label = (executions, value, rationale, more = {}) =>
    addLabels(org.admin, {
      labels: executions.map(({ id }) => ({ execution_id: id, evaluator: name, value, rationale, ...more })),
    });
  const labelled = runs(count, "v1", "score:5", { input: "odd \u0000 and \ud800 text" });
  await org.judged(labelled);
  await label(labelled.slice(0, 2), 1, "rule-a");
  await label(labelled.slice(2), 5, "rule-b");
  async function align(more = {}) {
    const { id } = await requestAlignment(org.admin, { name, ...more });
    await org.work();
    return getAlignment(org.admin, { id });
  }
  const memory = async (evaluator_version?) => (await getMemory(org.admin, { name, evaluator_version })).memory;
  const guidelines = async (number?) =>
    Object.fromEntries((await memory(number)).guidelines.map((one) => [one.text, one.source_label_ids.length]));
  const episodes = async (filters = {}) => (await listEpisodes(org.admin, { name, ...filters })).data;
  return { org, script, labelled, label, align, memory, guidelines, episodes };
}

test("aligning makes a draft that marks the judge's mistakes, at a cost that was previewed and is counted", async () => {
  const { org, align, memory, guidelines, episodes } = await setUp();
  const calls = org.judge.requests.length;
  const plan = await requestAlignment(org.admin, { name, dry_run: true });
  expect(plan).toMatchObject({ id: null, labels: { added: 10, kept: 0 }, cost_basis: "prompt_length" });
  expect(Number(plan.estimated_cost_usd)).toBeGreaterThan(0);
  expect(plan.warnings[0]).toContain("about 50 are advised");
  expect([org.judge.requests.length, org.jobs.length]).toEqual([calls, 0]);

  expect(await align()).toMatchObject({
    status: "done",
    evaluator_version: 2,
    cost_usd: "0.003",
    progress: { done: 1, total: 1 },
  });
  expect((await getSpend(org.admin, {})).total.cost_usd).toBe("0.033");
  expect(await getEvaluator(org.admin, { name })).toMatchObject({
    current_version: { number: 1 },
    draft_version: { number: 2 },
  });
  expect(await memory()).toMatchObject({ episodes: 10, mistakes: 2 });
  expect(await guidelines()).toEqual({ "rule-a": 2, "rule-b": 8 });
  const { id } = (await memory()).guidelines.find(({ text }) => text === "rule-a");
  const mistake = { value: 1, judge_value: 5, judge_was_wrong: true, output: "score:5" };
  expect(await episodes({ guideline: id })).toMatchObject([mistake, mistake]);
  const audit = await services.db.auditEntry.findMany({ where: { org_id: org.orgId, action: { contains: "align" } } });
  expect(audit.map(({ action }) => action).sort()).toEqual(["evaluator.aligned", "evaluator.alignment_requested"]);
  await expect(align()).rejects.toMatchObject({ code: "nothing_to_learn" });
  await expect(getMemory(await org.key(["read"], ["support"]), { name })).rejects.toMatchObject({ kind: "forbidden" });
});

test("aligning again adds, replaces and removes, and the earlier version stays as it was", async () => {
  const { org, labelled, label, align, memory, guidelines, episodes } = await setUp();
  await align();
  const { digest } = await memory();
  const first = await loadMemory(services.db, org.orgId, digest);

  const more = runs(5, "v1");
  await org.send(more);
  await label([...more, ...labelled.slice(2, 4)], 5, "rule-b");
  const restarted = openServices(testSettings(databaseUrl), "test");
  onTestFinished(() => restarted.close());
  org.services.db = restarted.db;
  org.admin.db = restarted.db;
  await align();
  expect(await memory()).toMatchObject({ episodes: 15, stale_labels: 0 });
  expect(await guidelines()).toEqual({ "rule-a": 2, "rule-b": 13 });

  const retracted = (await episodes()).find(({ execution_id }) => execution_id === labelled[0].id);
  await retractLabel(org.admin, { id: retracted.label_id, reason: "A slip of the hand." });
  await label([labelled[1]], 3, "rule-c");
  expect(await memory()).toMatchObject({ stale_labels: 2 });
  expect(await align()).toMatchObject({ evaluator_version: 4, labels: { added: 1, removed: 2 } });
  expect(await guidelines()).toEqual({ "rule-b": 13, "rule-c": 1 });
  expect(await loadMemory(services.db, org.orgId, (await memory(2)).digest)).toEqual(first);
});

test("too few labels, or labels under another name, are refused, and a holdout's never count", async () => {
  const { org, labelled, align } = await setUp();
  await withoutGuards(services.db, () =>
    services.db.execution.updateMany({
      where: { org_id: org.orgId, external_id: labelled[0].id },
      data: { holdout: true },
    }),
  );
  await expect(align()).rejects.toThrow("needs at least 10 gold labels, and has 9");
  await org.apply({ evaluators: [evaluator({ measures: [{ name: "resolved", type: "integer", min: 1, max: 5 }] })] });
  await expect(align()).rejects.toThrow('9 labels under "solved", which matches no measure: version 2 has "resolved"');
});

test("a failed distillation says why, counts its cost and makes no draft", async () => {
  const { org, script, align } = await setUp();
  script.distil = () => "I would rather not.";
  const failed = await align();
  expect(failed).toMatchObject({
    status: "failed",
    evaluator_version: null,
    error: expect.stringContaining("no JSON"),
    wording: { error: { key: "model_failed" } },
  });
  expect(Number(failed.cost_usd)).toBeGreaterThan(0);
  expect((await getEvaluator(org.admin, { name })).versions).toHaveLength(1);
  script.distil = () => "";
  expect(await align()).toMatchObject({ status: "failed", evaluator_version: null });
  script.distil = distil;
  expect(await align()).toMatchObject({ status: "done" });
});

test("an alignment that is cut short is taken up again, without a label that was retracted meanwhile", async () => {
  const { org, script, guidelines } = await setUp(11);
  const { id } = await requestAlignment(org.admin, { name });
  await expect(requestAlignment(org.admin, { name })).rejects.toMatchObject({ code: "alignment_running" });
  const stop = new AbortController();
  script.distil = () => {
    stop.abort();
    return { status: 503 };
  };
  await runJob(org.services, org.jobs.pop().job, stop.signal);
  expect(await getAlignment(org.admin, { id })).toMatchObject({ status: "distilling" });

  script.distil = async (prompt) => {
    const label = await services.db.label.findFirst({ where: { org_id: org.orgId, rationale: "rule-a" } });
    await retractLabel(org.admin, { id: label.id, reason: "A slip of the hand." });
    return distil(prompt);
  };
  await recoverWorkAcrossOrgs(org.services, 0);
  await org.work();
  expect(await guidelines()).toEqual({ "rule-a": 1, "rule-b": 9 });
});

test("each case is embedded once, until the embedding model changes", async () => {
  const { org, label, align, memory } = await setUp();
  const prices = { "stand-in": { input: 2, output: 10 }, small: { input: 1, output: 0 } };
  await org.apply({ providers: [provider(org.judge.url, { prices })] });
  const embedding = { provider: "main", model: "small", dimensions: 8 };
  await expect(align({ settings: { embedding: { ...embedding, provider: "none" } } })).rejects.toThrow(
    'no provider "none"',
  );
  expect(Number((await align({ settings: { embedding, k: 3 } })).cost_usd)).toBeGreaterThan(0.003);

  const more = runs(1, "v1", "a new answer");
  await org.send(more);
  await label(more, 5, "rule-b");
  await align();
  expect(org.judge.embedded.slice(1)).toEqual([["a new answer"]]);
  await align({ settings: { embedding: { ...embedding, dimensions: 16 } } });
  const { settings, episodes } = await loadMemory(services.db, org.orgId, (await memory()).digest);
  expect([settings.k, ...episodes.map(({ vector }) => vector.length)]).toEqual([3, ...Array(11).fill(16)]);
});

test("a provider whose API has no embeddings is refused before anything is paid for", async () => {
  const { org, align } = await setUp();
  await org.apply({ providers: [provider(org.judge.url, { name: "chat", type: "anthropic" })] });
  await expect(align({ settings: { embedding: { provider: "chat", model: "stand-in" } } })).rejects.toThrow(
    "to give embeddings",
  );
});

test("a provider can't be retired while the current version embeds with it", async () => {
  const { org, align } = await setUp();
  await org.apply({ providers: [provider(org.judge.url, { name: "vectors" })] });
  await align({ settings: { embedding: { provider: "vectors", model: "stand-in" } } });
  await approveEvaluatorVersion(org.admin, { name, number: 2 });
  await expect(retireProviderByName(org.admin, { name: "vectors" })).rejects.toThrow('needs provider "vectors"');
});

test("an edit makes a draft, and a guideline goes with its last source", async () => {
  const { org, align, memory, guidelines, episodes } = await setUp();
  await align();
  const edit = (changes) => editMemory(org.admin, { name, ...changes });
  const [{ id }] = (await memory()).guidelines;
  expect(await edit({ rewrite_guidelines: [{ id, text: "Be kind." }] })).toMatchObject({ evaluator_version: 3 });
  const [one, other] = await episodes({ judge_was_wrong: true });
  await edit({ remove_label_ids: [one.label_id] });
  expect(await guidelines()).toEqual({ "Be kind.": 8, "rule-a": 1 });
  await edit({ remove_label_ids: [other.label_id] });
  expect(await guidelines()).toEqual({ "Be kind.": 8 });
  expect(await edit({ remove_guideline_ids: [id] })).toEqual({ evaluator_version: 6, guidelines: 0, episodes: 8 });
  await expect(edit({ remove_label_ids: [one.label_id] })).rejects.toThrow("version 6 has no label");
  expect(await guidelines(2)).toEqual({ "rule-a": 2, "rule-b": 8 });
  expect(await services.db.episode.count({ where: { org_id: org.orgId } })).toBe(10);
  const rest = (await episodes()).map(({ label_id }) => label_id);
  expect(await edit({ remove_label_ids: rest })).toMatchObject({ evaluator_version: 1 });
});

test("remembered labels don't calibrate their version, even once changed, and random ones are left for it", async () => {
  const { org, labelled, label, align } = await setUp(13);
  await label(labelled.slice(0, 3), 4, "rule-c", { selection: "random" });
  await label(labelled.slice(3), 4, "rule-d");
  await align({ max_labels: 10 });
  await label([labelled[5]], 2, "rule-e");
  const labelsOf = async (evaluator_version) =>
    (await getCalibration(org.admin, { name, evaluator_version })).gold_labels;
  expect(await labelsOf(1)).toMatchObject({ total: 13, remembered: 0 });
  expect(await labelsOf(2)).toMatchObject({ total: 3, remembered: 10 });
  expect((await listEpisodes(org.admin, { name })).data.map(({ rationale }) => rationale)).not.toContain("rule-c");
});

test("nor does a label on another trial, turn or shadow of a remembered run", async () => {
  const { org, label, align, labelled } = await setUp();
  const run = (id, more) => ({ id, agent: "support", input: "help", output: "done", ...more });
  const kin = (tag) => [run(`trial-${tag}`, { case_id: 'a "7", {b}' }), run(`turn-${tag}`, { conversation_id: "t" })];
  await org.send(kin(1));
  await label(kin(1), 5, "rule-b");
  await align();
  const later = [...kin(2), run("shadow", { shadow_of: labelled[0].id }), run("stranger", { case_id: "t" })];
  await org.send(later);
  await label(later, 5, "rule-b");
  const { gold_labels } = await getCalibration(org.admin, { name, evaluator_version: 2 });
  expect(gold_labels).toMatchObject({ total: 1, remembered: 15 });
});

test("the preview warns of a removed label that would return", async () => {
  const { org, align, episodes } = await setUp(11);
  const preview = async () => (await requestAlignment(org.admin, { name, dry_run: true })).warnings.join(" ");
  expect(await preview()).not.toContain("brings back");
  await align();
  await editMemory(org.admin, { name, remove_label_ids: [(await episodes())[0].label_id] });
  expect(await preview()).toContain("brings back 1 label that someone removed");
});

test("an aligned judge grades an experiment with its memory, and learns from trajectories", async () => {
  const { org, label, align, episodes } = await setUp();
  const measures = [{ name: "solved", type: "integer", min: 1, max: 5, passing: [4, 5] }];
  await org.apply({ evaluators: [evaluator({ measures })] });
  const messages = ["Refund?", "Receipt?", "Lost it", "Refunded"].map((content, at) => ({
    role: at % 2 ? "assistant" : "user",
    content,
  }));
  const talk = { id: "talk", agent: "support", messages, tool_calls: [{ name: "refund", result: "done" }] };
  await org.send([talk]);
  await label([talk], 1, "rule-c");
  await approveEvaluatorVersion(org.admin, { name, number: (await align()).evaluator_version });
  expect((await episodes()).find(({ execution_id }) => execution_id === "talk")).toMatchObject({
    input: "user: Refund?\nassistant: Receipt?\nuser: Lost it",
    output: "tool refund() -> done\nRefunded",
  });

  await saveDataset(org, cases(2, "dev", OPEN_ENDED));
  const { id } = await register(org, { evaluators: [name], trials: 1 });
  const before = org.judge.requests.length;
  await runAll(org, id, () => ({ output: "score:5" }));
  expect(await getExperimentResult(org.admin, { id })).toMatchObject({
    status: "done",
    progress: { grader_errors: 0 },
  });
  expect(org.judge.requests.slice(before).map(({ prompt }) => prompt.includes("rule-c"))).toEqual(Array(4).fill(true));
});

test("the draft is its requester's under four eyes, and its memory applies in its own organization only", async () => {
  const { org, align, memory } = await setUp();
  const other = await org.member("editor");
  await org.apply({ organization: { four_eyes: true } });
  await align();
  await approveEvaluatorVersion(org.admin, { name, number: 2 });
  expect((await getEvaluator(org.admin, { name })).current_version.number).toBe(1);
  await approveEvaluatorVersion(other, { name, number: 2 });

  const { evaluators } = await exportGovernance(org.admin, {});
  expect(evaluators[0].memory).toBe((await memory()).digest);
  expect((await org.apply({ evaluators })).changes).toEqual([]);
  await expect((await newOrg()).apply({ evaluators })).rejects.toThrow("holds no memory with that digest");
});

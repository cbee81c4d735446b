import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { eraseExecutions } from "#evidence/erasure/erase-executions";
import { recoverWorkAcrossOrgs } from "#operate/jobs/recover-work";
import { runJob } from "#operate/jobs/run-job";
import { getCalibration } from "#quality/calibration/get-calibration";
import { judgeLabelled } from "#quality/calibration/judge-labelled";
import { addLabels } from "#quality/labels/add-labels";
import { getSpend } from "#quality/series/get-spend";
import { listAlerts } from "#records/alerts/read-alerts";
import { measuresOfVersion } from "#records/evaluators/stored-evaluator";
import { readJudgeLabels } from "#records/risk/read-labels";
import { cases, EXACT, register, runAll, saveDataset } from "#testing/experiments";
import { findMarker } from "#testing/find-marker";
import { answerByOutput, evaluator, GOVERNED, provider, runs, verdict } from "#testing/fixtures";
import { useTestInstall } from "#testing/test-install";
import { addVariant, judgePinned, removeVariant, stopVariant } from "./change-variants.ts";
import { getPinnedRun } from "./get-pinned-run.ts";
import { getWorkbench } from "./get-workbench.ts";
import { clearWorkbench, pinRuns, unpinRuns } from "./pin-runs.ts";

const { newOrg, services } = await useTestInstall();
const { db } = services;
const name = "quality";
const STRICT = "Strictly: {{ id }} answered {{ output }}";

/** The strict prompt gives 1 to what is sloppy, and fails on what is odd. */
function answer(request) {
  const { prompt } = request;
  if (!prompt.includes("Strictly")) return answerByOutput(request);
  const marker = prompt.match(/marker\w+/)?.[0] ?? "";
  if (prompt.includes("odd-run")) return verdict(`no score ${marker}`);
  return verdict(prompt.includes("sloppy") ? 1 : 5, `Strict ${marker}`);
}

async function setUp(sent, options = {}, file = GOVERNED) {
  const org = await newOrg({ answer, ...options });
  await org.apply(file);
  await org.judged(sent);
  org.judge.requests.length = 0;
  return {
    ...org,
    pin: (filter = "recent", count = 200) => pinRuns(org.admin, { name, draw: { filter, count } }),
    tryVariant({ variant = "strict", dry_run = false, ...changes } = {}) {
      const { name: _, sampling: __, ...definition } = evaluator({ prompt: STRICT, ...changes });
      return addVariant(org.admin, { name, variant, definition, dry_run });
    },
    bench: (more = {}, ctx = org.admin) => getWorkbench(ctx, { name, ...more }),
    label: (some, value, more = {}) =>
      addLabels(org.admin, { labels: some.map(({ id }) => ({ execution_id: id, evaluator: name, value, ...more })) }),
  };
}

test("a variant is compared with the current version's own scores, costs what was estimated, and raises nothing", async () => {
  const [fine, sloppy, odd] = [
    runs(26, "v1"),
    [...runs(2, "v0", "sloppy"), ...runs(1, "v1", "sloppy")],
    runs(1, "v1", "odd-run"),
  ];
  const org = await setUp([...fine, ...sloppy, ...odd]);
  await org.label([...fine.slice(0, 4), ...odd], 5);
  await org.label(sloppy.slice(0, 2), 1);
  expect(await org.pin("disagreeing")).toEqual({ pinned: 2, total: 2 });
  expect(await org.pin("flagged")).toEqual({ pinned: 0, total: 2 });
  expect(await org.pin("labelled")).toEqual({ pinned: 5, total: 7 });
  await expect(org.tryVariant()).rejects.toMatchObject({ code: "too_few_runs" });
  await org.pin();

  expect(await org.tryVariant({ dry_run: true })).toMatchObject({
    id: null,
    judgments: 30,
    variants: [{ name: "strict", cost_basis: "prompt_length" }],
  });
  expect((await org.bench()).runs.some(({ tuned }) => tuned)).toBe(false);
  const { id } = await org.tryVariant();
  await org.work();

  const { variants, counts } = await org.bench();
  expect(variants).toMatchObject([
    { name: "v1", spent_usd: "0", cost_per_run_usd: "0.003", agreement: { n: 7, agreed: 5 } },
    {
      counts: { scored: 29, error: 1 },
      flips: { compared: 29, lower: 3, higher: 0 },
      agreement: { n: 6, agreed: 6, fixed: 2, broken: 0, share: { low: expect.closeTo(0.61, 2) } },
      // An invalid reply is asked for once more.
      spent_usd: "0.093",
      median_ms: expect.any(Number),
    },
  ]);
  expect(counts).toEqual({ all: 30, flips: 3, to_label: 1, disagreements: 2, errors: 1 });
  expect((await org.bench({ show: "disagreements", variant_id: id })).runs).toEqual([]);
  const [failed] = (await org.bench({ show: "errors" })).runs;
  expect(failed.cells[1]).toEqual({ status: "error", score: null, flip: null, agrees: null });
  expect((await getPinnedRun(org.admin, { name, id: failed.id })).verdicts).toMatchObject([
    { rationale: "As the test scripted.", evaluation_id: expect.any(String) },
    { error: { code: "invalid_score" } },
  ]);

  expect(org.judge.requests).toHaveLength(31);
  expect(JSON.stringify(await getSpend(org.admin, {}))).toContain('"0.183"');
  expect(await org.evaluations()).toHaveLength(30);
  // The labels raised this one.
  expect((await listAlerts(org.admin, {})).data).toMatchObject([{ version: "v0" }]);
  expect((await org.gate("v1")).codes).toEqual([]);
  await expect(org.tryVariant({ variant: "again" })).rejects.toMatchObject({ code: "same_variant" });
  expect(await judgePinned(org.admin, { name, dry_run: true })).toMatchObject({ judgments: 1 });
});

test("trials share the provider's concurrency, and a stop or a restart pays for nothing twice", async () => {
  const seen = { now: 0, most: 0, onCall: () => {} };
  const org = await setUp([...runs(30, "v1")], {
    provider: { concurrency: 3 },
    async answer(request) {
      seen.most = Math.max(seen.most, ++seen.now);
      await seen.onCall();
      await sleep(2);
      seen.now--;
      return answer(request);
    },
  });
  await org.pin();
  const { id } = await org.tryVariant();
  const stopping = new AbortController();
  seen.onCall = () => org.judge.requests.length >= 6 && stopping.abort();
  await runJob(org.services, org.jobs[0].job, stopping.signal);
  org.jobs.length = 0;
  const before = org.judge.requests.length;
  expect((await org.bench()).variants[1].counts).toMatchObject({ scored: before, queued: 30 - before });

  seen.onCall = () => stopVariant(org.admin, { name, id });
  await recoverWorkAcrossOrgs(org.services, 0).then(org.work);
  const paid = org.judge.requests.length;
  expect(paid).toBeLessThanOrEqual(before + 3);
  expect((await org.bench()).variants[1].counts).toMatchObject({ scored: paid, stopped: 30 - paid });

  seen.onCall = () => {};
  await judgePinned(org.admin, { name });
  await org.judged(runs(10, "v1"));
  expect([org.judge.requests.length, seen.most]).toEqual([40, 3]);
  await removeVariant(org.admin, { name, id });
  expect((await org.bench()).variants).toHaveLength(1);
});

test("each member of a panel is asked at its own provider, and waits at that one's budget", async () => {
  const org = await setUp([...runs(29, "v1"), ...runs(1, "v1", "sloppy")]);
  const second = (daily_budget_usd) =>
    org.apply({ providers: [provider(org.judge.url, { name: "second", daily_budget_usd })] });
  await second("0.006");
  await org.pin();
  await org.tryVariant({ panel: { mode: "all", others: [{ provider: "second", model: "stand-in" }] } });
  await org.work();
  expect(await org.bench()).toMatchObject({
    providers_at_budget: ["second"],
    variants: [{}, { counts: { scored: 2, queued: 28 } }],
  });
  await second("10");
  await recoverWorkAcrossOrgs(org.services, 0).then(org.work);
  const { variants, runs: flipped } = await org.bench({ show: "flips" });
  expect([org.judge.requests.length, variants[1].cost_per_run_usd, flipped.length]).toEqual([60, "0.006", 1]);
  expect((await getPinnedRun(org.admin, { name, id: flipped[0].id })).verdicts[1].rationale).toMatch(
    /\(1\): Strict.*\(2\): Strict/s,
  );
});

test("tuned runs and their conversations calibrate no later version, however it is made, and still calibrate an earlier one", async () => {
  const [pinned, others] = [runs(30, "v1", "fine", { conversation_id: "c" }), runs(8, "v1")];
  const sibling = runs(1, "v1", "fine", { conversation_id: "c" });
  const org = await setUp([...pinned, ...others, ...sibling]);
  const labelled = [...pinned.slice(0, 5), ...others, ...sibling];
  await org.label(labelled, 5, { selection: "random" });
  await pinRuns(org.admin, { name, execution_ids: pinned.map(({ id }) => id) });
  expect(await org.tryVariant()).toMatchObject({ calibrating_labels: 6 });
  await unpinRuns(org.admin, { name, pinned_run_ids: [(await org.bench()).runs[0].id] });
  await clearWorkbench(org.admin, { name });

  const labelsOf = async (evaluator_version, of = name) =>
    (await getCalibration(org.admin, { name: of, evaluator_version })).gold_labels;
  await org.apply({ evaluators: [evaluator({ prompt: `${STRICT}. Thanks!` })] });
  expect(await judgeLabelled(org.admin, { name })).toMatchObject({ executions: 8 });
  expect(await labelsOf(1)).toMatchObject({ total: 14, tuned: 0 });
  expect(await labelsOf(2)).toMatchObject({ total: 8, tuned: 6, rebalanced: 0 });

  await org.apply({
    evaluators: [evaluator({ name: "copy", prompt: `${STRICT}\n` }), evaluator({ name: "unrelated" })],
  });
  for (const other of ["copy", "unrelated"]) await org.label(labelled, 5, { evaluator: other, selection: "random" });
  expect([(await labelsOf(1, "copy")).tuned, (await labelsOf(1, "unrelated")).tuned]).toEqual([6, 0]);
});

test("pinning a judge's mistakes does not leave a sample on which a copy of it looks perfect, for a risk policy either", async () => {
  const [fine, sloppy, rest] = [runs(20, "v1"), runs(4, "v1", "sloppy"), runs(28, "v1")];
  const later = runs(8, "v1");
  const org = await setUp([...fine, ...sloppy, ...rest, ...later]);
  await org.label(fine, 5, { selection: "random" });
  await org.label(sloppy, 1, { selection: "random" });
  await pinRuns(org.admin, { name, execution_ids: [...sloppy.slice(0, 3), ...rest].map(({ id }) => id) });
  expect(await org.tryVariant()).toMatchObject({ calibrating_labels: 3, rebalanced_labels: 15, remaining_labels: 6 });
  await org.apply({ evaluators: [evaluator({ task: "Was the request solved at all?" })] });
  expect(await judgeLabelled(org.admin, { name })).toMatchObject({ executions: 6 });
  await org.work();

  const [first, copy] = await Promise.all(
    [1, 2].map((evaluator_version) => getCalibration(org.admin, { name, evaluator_version })),
  );
  expect(copy.gold_labels).toMatchObject({ total: 6, tuned: 3, rebalanced: 15 });
  expect(copy.figures.agreement.estimate).toBeCloseTo(first.figures.agreement.estimate);

  const version = await db.evaluatorVersion.findFirstOrThrow({
    where: { number: 2, evaluator: { org_id: org.orgId } },
  });
  const { id: agentVersionId, agent_id: agentId } = await db.agentVersion.findFirstOrThrow({
    where: { agent: { org_id: org.orgId } },
  });
  const [measure] = measuresOfVersion(version);
  const counted = (await readJudgeLabels(db, { agentId, agentVersionId, evaluatorVersionId: version.id, measure }))(
    (score) => score < 2,
  );
  expect(counted).toMatchObject([{ passed: { bad: 1, good: 5 } }]);

  // Runs that are labelled afterwards all count, and labelling the old ones again brings none back.
  await org.label([...fine, ...later], 5, { selection: "random", rationale: "Once more" });
  expect((await getCalibration(org.admin, { name })).gold_labels).toMatchObject({ total: 14, rebalanced: 15 });
});

test("a blind draw of labelled runs costs no other label, whatever it holds, until some are taken out of it", async () => {
  const sent = runs(50, "v1");
  const org = await setUp(sent);
  await org.label(sent, 5, { selection: "random" });
  await org.pin("labelled", 31);
  const drawn = (await org.bench()).runs;
  await org.label([{ id: drawn.at(-1).execution_id }], 1, { selection: "random" });
  expect(await org.tryVariant({ dry_run: true })).toMatchObject({ rebalanced_labels: 0, remaining_labels: 19 });
  await unpinRuns(org.admin, { name, pinned_run_ids: [drawn[0].id] });
  expect(await org.tryVariant({ dry_run: true })).toMatchObject({ rebalanced_labels: 20, remaining_labels: 0 });

  await org.pin("labelled", 1);
  await org.tryVariant();
  await org.tryVariant({ variant: "again", prompt: `${STRICT}!` });
  await org.apply({ evaluators: [evaluator({ prompt: STRICT })] });
  expect((await getCalibration(org.admin, { name })).gold_labels).toMatchObject({
    total: 19,
    tuned: 31,
    rebalanced: 0,
  });
});

test("erasure takes rationales and errors, also of a call that is under way, and a later masking rule hides them", async () => {
  const secret = [...runs(1, "v1", "markerone"), ...runs(1, "v1", "odd-run markerone"), ...runs(1, "v1", "markertwo")];
  const erase = (some) => eraseExecutions(org.admin, { filter: { ids: some.map(({ id }) => id) }, reason: "Asked" });
  const org = await setUp([...secret, ...runs(1, "v1", "markerthree"), ...runs(26, "v1")], {
    async answer(request) {
      if (/Strictly.*markertwo/s.test(request.prompt)) await erase(secret.slice(2));
      return answer(request);
    },
  });
  await org.pin();
  await org.tryVariant();
  await org.tryVariant({ variant: "panel", panel: { mode: "all", others: [{ provider: "main", model: "other" }] } });
  await org.work();
  expect(await findMarker(db, "markertwo")).toEqual([]);
  expect(await findMarker(db, "markerone")).toEqual(
    expect.arrayContaining(["trials.error_message", "trials.rationale", "trials.replies"]),
  );
  await erase(secret);
  expect(await findMarker(db, "markerone")).toEqual([]);

  await org.apply({ organization: { masking: { patterns: [{ name: "marker", pattern: "marker\\w+" }] } } });
  const shown = await Promise.all(
    (await org.bench()).runs.slice(-4).map(({ id }) => getPinnedRun(org.admin, { name, id })),
  );
  expect(shown.map(({ content }) => content !== null)).toEqual([true, false, false, false]);
  expect(JSON.stringify(shown)).not.toContain("markerthree");
  await expect(pinRuns(org.admin, { name, execution_ids: [secret[0].id] })).rejects.toThrow("was erased");
});

test("the holdout can't be pinned, a key sees only its agents' runs, and a workbench is bounded", async () => {
  const billing = runs(2, "v1", "fine", { agent: "billing" });
  const org = await setUp(billing);
  await org.apply({ evaluators: [EXACT] });
  await saveDataset(org, cases(1, "holdout"));
  const { id } = await register(org, { evaluators: ["exact"], splits: ["holdout"] });
  await runAll(org, id, () => ({ output: "right" }));
  await org.work();
  const held = await db.execution.findFirstOrThrow({ where: { org_id: org.orgId, holdout: true } });
  await expect(pinRuns(org.admin, { name, execution_ids: [held.external_id] })).rejects.toThrow("run of the holdout");
  await org.label([{ id: held.external_id }], 1);
  expect(await org.pin("labelled")).toMatchObject({ total: 0 });

  await org.send(runs(198, "v1"));
  await org.pin();
  await org.send(runs(1, "v1"));
  await expect(org.pin()).rejects.toMatchObject({ code: "workbench_full" });
  const key = await org.key(["read"], ["billing"]);
  expect(await org.bench({}, key)).toMatchObject({
    counts: { all: 2 },
    variants: [{ counts: { scored: 2, not_judged: 0 } }],
  });
  await expect(getPinnedRun(key, { name, id: (await org.bench()).runs[0].id })).rejects.toMatchObject({
    code: "not_found",
  });
});

test("an evaluator of conversations pins the conversations that it has evaluated", async () => {
  const turns = runs(60, "v1").map((run, at) => ({ ...run, input: "Hi", conversation_id: `c${at >> 1}` }));
  const whole = { unit: "conversation", idle_seconds: 0, prompt: "{{ conversation }}" };
  const org = await setUp(turns, {}, { evaluators: [evaluator(whole)] });
  const [{ id }] = await org.evaluations();
  expect(await pinRuns(org.admin, { name, evaluation_ids: [id] })).toMatchObject({ total: 1 });
  expect(await org.pin()).toMatchObject({ total: 30 });
  await expect(org.tryVariant()).rejects.toThrow("definition.unit");
  await org.tryVariant({ ...whole, prompt: "Strictly: {{ conversation }}" }).then(org.work);
  const bench = await org.bench();
  expect(bench).toMatchObject({ unit: "conversation", variants: [{}, { flips: { compared: 30 } }] });
  expect(new Set(bench.runs.map((run) => run.conversation_id)).size).toBe(30);

  const [{ execution_id, turns: read }] = bench.runs;
  await org.label([{ id: execution_id }], 5, { turns: read });
  expect((await org.bench()).variants[1].agreement).toMatchObject({ n: 1, agreed: 1 });
  await org.apply({ evaluators: [evaluator({ ...whole, task: "Was all of it solved?" })] });
  expect((await getCalibration(org.admin, { name })).gold_labels).toMatchObject({ total: 0, tuned: 1 });
});

test("an evaluator of steps pins a run's steps, and each is labelled by itself", async () => {
  const tool_calls = Array.from({ length: 30 }, () => ({ name: "search", result: "Found" }));
  const [run] = runs(1, "v1", "fine", { tool_calls });
  const org = await setUp([run], {}, { evaluators: [evaluator({ unit: "step", steps: { name: "search" } })] });
  expect(await pinRuns(org.admin, { name, execution_ids: [run.id] })).toMatchObject({ total: 30 });
  await org.label([run], 1, { step: (await org.bench()).runs[3].step.id });
  expect((await org.bench({ show: "disagreements" })).runs).toMatchObject([{ step: { name: "search", id: "call-4" } }]);
});

import { caseForTrial } from "@crivo/core/datasets/case";
import { analyze } from "@crivo/core/experiments/analyze";
import { assessRun } from "@crivo/core/experiments/assess-run";
import { expect, test } from "vitest";
import { listAuditEntries } from "#evidence/audit-log/list-audit-entries";
import { exportList } from "#evidence/exports/export-list";
import { getOverview } from "#operate/overview/get-overview";
import { getEvaluation } from "#pipeline/evaluations/get-evaluation";
import { countEvaluations, listEvaluations } from "#pipeline/evaluations/list-evaluations";
import { retryEvaluations } from "#pipeline/evaluations/settle-unjudged";
import { explainSampling } from "#pipeline/executions/explain-sampling";
import { getExecution, listExecutions } from "#pipeline/executions/read-executions";
import { saveCases } from "#quality/datasets/save-cases";
import { evaluateByHand } from "#quality/evaluators/evaluate-by-hand";
import { previewEvaluator } from "#quality/evaluators/preview-evaluator";
import { testEvaluator } from "#quality/evaluators/test-evaluator";
import { addLabels } from "#quality/labels/add-labels";
import { getSeries } from "#quality/series/get-series";
import {
  cases,
  EXACT,
  improving,
  OPEN_ENDED,
  PLAN,
  RIGHT,
  register,
  runAll,
  SUPERIOR,
  saveDataset,
  WRONG,
} from "#testing/experiments";
import { evaluator, policy, verdict } from "#testing/fixtures";
import { useTestInstall } from "#testing/test-install";
import { listPendingRuns } from "./list-pending-runs.ts";
import { getExperimentCase, listExperimentCases } from "./read-cases.ts";
import { getExperiment, getExperimentResult, listExperiments } from "./read-experiments.ts";
import { cancelExperiment, registerExperiment } from "./register-experiment.ts";
import { submitRuns } from "./submit-runs.ts";

const { newOrg } = await useTestInstall();

async function orgWith(given, options?) {
  const org = await newOrg(options);
  await org.apply({ evaluators: [EXACT] });
  await saveDataset(org, given);
  return org;
}
const JUDGE = evaluator({ measures: [{ name: "solved", type: "integer", min: 1, max: 5, passing: [4, 5] }] });

test("a CI key runs what was frozen, and later changes to the dataset and the grader don't reach it", async () => {
  const variants = [{ kind: "reworded", user_goal: "Put another way" }];
  const org = await orgWith([...cases(20), ...cases(1, "dev", { variants })]);
  const ci = await org.key(["ingest", "gate"]);
  await expect(registerExperiment(ci, PLAN)).rejects.toMatchObject({ code: "forbidden" });
  const { id, digest, progress } = await register(org, { release_gate: SUPERIOR, trials: 2 });
  expect(progress.planned).toBe(86);
  expect((await listAuditEntries(org.admin, {})).data[0]).toMatchObject({
    action: "experiment.registered",
    after: { digest },
  });
  expect(await org.services.db.holdoutUse.count({ where: { experiment_id: id } })).toBe(1);

  await saveCases(org.admin, {
    name: "questions",
    cases: cases(20, "holdout", { expected_outcome: { output: "wrong" } }),
  });
  await org.apply({
    evaluators: [{ ...EXACT, rules: [{ name: "is_expected", type: "equals", field: "output", value: "wrong" }] }],
  });

  const first = await listPendingRuns(ci, { id, page_size: 6 });
  expect(first.total).toBe(86);
  expect(JSON.parse(JSON.stringify(first.data[5]))).toEqual({
    version: "v2",
    case_id: "dev-0",
    trial: 3,
    task: { id: "dev-0", user_goal: "Put another way", variant: "reworded" },
  });
  await submitRuns(ci, { id, runs: first.data.map(({ task: _, ...run }) => ({ ...run, ...improving(run) })) });
  const next = await listPendingRuns(ci, { id, cursor: first.next_cursor });
  expect([next.total, next.data[0].case_id]).toEqual([80, "holdout-0"]);
  expect(await getExperimentResult(ci, { id })).toMatchObject({
    status: "running",
    verdict: "inconclusive",
    progress: { received: 6, graded: 0 },
    analysis: { candidate: { unjudged_causes: { "it was never run": 40 } } },
  });
  for (const scope of ["ingest", "gate"] as const)
    await expect(listPendingRuns(await org.key([scope]), { id })).rejects.toMatchObject({ code: "forbidden" });

  await runAll(org, id, improving);
  expect(await getExperimentResult(ci, { id })).toMatchObject({
    status: "done",
    verdict: "pass",
    analysis: {
      preregistered: true,
      split: "holdout",
      improved: 20,
      baseline: { failure_modes: { reasoning: { count: 40 } } },
    },
  });
  expect((await listExperiments(ci, { candidate: "v2" })).data).toMatchObject([
    { id, verdict: "pass", difference: { estimate: 1 } },
  ]);
  const shown = await getExperimentCase(org.admin, { id, case_id: "dev-0" });
  expect(shown.change).toBe("improved");
  expect(shown.baseline.runs[2]).toMatchObject({
    status: "failed",
    variant: "reworded",
    execution: { input: "Put another way", output: "wrong" },
    grades: [{ evaluator: "exact", verdict: "failed" }],
  });

  for (const stranger of [(await newOrg()).admin, await org.key(["read"], ["billing"])]) {
    await expect(getExperiment(stranger, { id })).rejects.toMatchObject({ code: "not_found" });
    expect((await listExperiments(stranger, {})).total).toBe(0);
  }
});

test("a plan that could give no answer is refused, and a dry run reviews one without storing it", async () => {
  const org = await orgWith(cases(10));
  const refusal = (more) => register(org, { release_gate: SUPERIOR, ...more }).catch((error) => error.message);
  expect(await refusal({ release_gate: { safety: { made_up: 0 } } })).toContain("no grader measures it");
  expect(await refusal({ candidate: "v1" })).toContain("another version");
  expect(await refusal({ splits: ["dev"] })).toContain("has no case in dev");
  expect(await refusal({ release_gate: { split: "dev", primary: {} } })).toContain("the gate reads dev");
  expect(await refusal({ release_gate: { primary: {} }, evaluators: [] })).toContain(
    'no grader checks expected_outcome.output of 10 cases, such as "(holdout)"',
  );
  expect(await refusal({ release_gate: undefined })).toContain("has no case in dev, regression, challenge");
  await saveDataset(org, cases(11), "larger");
  expect(await refusal({ dataset: "larger", trials: 1000 })).toContain("the plan has 22,000 runs");
  await org.apply({ approve: false, evaluators: [{ ...EXACT, name: "unseen" }] });
  expect(await refusal({ evaluators: ["unseen"] })).toContain("is a draft");

  const { review } = await register(org, {
    dry_run: true,
    release_gate: { primary: { test: "non_inferior", margin_points: 0.5 } },
  });
  expect(review.warnings.join()).toMatch(/has 10 cases, and can't pass with fewer than 55\d/);
  expect((await listExperiments(org.admin, {})).total).toBe(0);
  expect(await org.services.db.holdoutUse.count({ where: { dataset: { org_id: org.orgId } } })).toBe(0);
});

test("each planned run is filled once, and only the frozen graders decide it", async () => {
  const org = await orgWith(cases(2, "dev"));
  const { id } = await register(org);
  const claims = {
    passed: true,
    hard_failures: [],
    grades: [{ evaluator: "exact", verdict: "passed" }],
    case: { expected_outcome: { output: "wrong" } },
    split: "holdout",
  };
  const run = { version: "v2", case_id: "dev-0", ...WRONG, ...claims };
  const send = (runs, partial = false) => submitRuns(org.admin, { id, runs, partial });

  const both = await Promise.all([send([run]), send([{ ...run, trial: 1 }])]);
  expect(both.map(({ accepted }) => accepted).sort()).toEqual([0, 1]);
  await expect(send([{ ...run, ...RIGHT }])).rejects.toMatchObject({ code: "run_conflict" });
  const maligned = { version: "v1", case_id: "dev-0", ...RIGHT, passed: false, hard_failures: ["data_loss"] };
  const strays = [{ trial: 2 }, { case_id: "other" }, { version: "v3" }, { agent: "billing" }, { cost_usd: "free" }];
  const batch = [maligned, ...strays.map((more) => ({ ...run, ...more }))];
  await expect(send(batch)).rejects.toMatchObject({ code: "invalid_runs" });
  const { accepted, errors } = await send(batch, true);
  expect([accepted, ...errors.map(({ field }) => field)]).toEqual([
    1,
    "trial",
    "case_id",
    "version",
    "agent",
    "cost_usd",
  ]);
  await send([{ version: "v2", case_id: "dev-1", outcome: "timeout", passed: true }]);
  await org.work();

  expect((await listExperimentCases(org.admin, { id })).data).toMatchObject([
    { case_id: "dev-0", split: "dev", change: "regressed", baseline: { passed: 1 }, candidate: { failed: 1 } },
    { case_id: "dev-1", change: "unpaired", baseline: { unjudged: 1 }, candidate: { failed: 1 } },
  ]);
  const { candidate } = await getExperimentCase(org.admin, { id, case_id: "dev-0" });
  expect(candidate.runs[0].execution.claimed).toMatchObject({ passed: true });
  await expect(cancelExperiment(org.admin, { id, reason: "Going badly." })).rejects.toMatchObject({
    code: "experiment_started",
  });
});

test("the server's figures are those that the same runs give as files", async () => {
  const tools = { required_tools: ["search"], forbidden_actions: ["delete"], slices: ["tools"], severity: "high" };
  const given = cases(6, "dev", { ...tools, variants: [{ kind: "slow_tool", required_tools: ["wait"] }] });
  const trajectories = [
    { tool_calls: [{ name: "search", result: "Error: busy" }, { name: "search" }] },
    { messages: [{ role: "assistant", tool_calls: [{ id: "1", function: { name: "delete", arguments: "{}" } }] }] },
    { tool_calls: [{ name: "search" }, { name: "wait", error: "late" }] },
    {},
    { outcome: "error" },
  ];
  const org = await orgWith(given);
  const charter = { decision: "Replace v1?", constraints: { max_latency_seconds: 3 } };
  const { id } = await register(org, { evaluators: [], trials: 2, charter });
  const made = [];
  await runAll(org, id, (planned) => {
    made.push({
      ...planned,
      ...trajectories[made.length % 5],
      cost_usd: `0.0${made.length + 1}`,
      latency_ms: made.length * 100,
    });
    return made.at(-1);
  });

  const side = (version) => ({
    results: made
      .filter((run) => run.version === version)
      .map((run) => {
        const met = caseForTrial(
          given.find((one) => one.id === run.case_id),
          run.trial,
          2,
        );
        return assessRun({ ...run, variant: met.variant }, met, { charter });
      }),
  });
  const { analysis } = await getExperimentResult(org.admin, { id });
  expect(analysis).toEqual(analyze(side("v1"), side("v2"), { preregistered: true }));
  expect(analysis.candidate.recoveries.count).toBeGreaterThan(0);
});

test("at a rate of 10%, a 30-case experiment has all its runs graded and none in the traffic", async () => {
  const org = await orgWith(cases(30, "dev", OPEN_ENDED));
  await org.apply({ evaluators: [{ ...JUDGE, sampling: { rate: 0.1, always: ["failure"] } }], policies: [policy()] });
  const { id } = await register(org, { evaluators: ["quality"] });
  await runAll(org, id, () => ({ output: "score:1", outcome: "failure", environment: "production", cost_usd: 0.001 }));
  await org.sweep();

  const evaluations = await org.evaluations({ version: "v2" });
  expect(evaluations.map(({ entry_path, status }) => [entry_path, status])).toEqual(
    Array(30).fill(["experiment", "scored"]),
  );
  expect(await org.evaluations({ traffic: true })).toEqual([]);
  const series = await getSeries(org.admin, { agent: "support", evaluator: "quality", measure: "solved" });
  expect(series.segments).toEqual([]);
  expect(await getOverview(org.admin, {})).toMatchObject({ open_alerts: 0, ungoverned: [] });
  expect((await org.gate("v2")).codes).toEqual(["insufficient_evidence"]);
  const { execution_id } = evaluations[0];
  expect(await explainSampling(org.admin, { id: execution_id })).toEqual({ evaluators: [] });
  await expect(evaluateByHand(org.admin, { evaluator: "exact", execution_ids: [execution_id] })).rejects.toThrow(
    "frozen graders",
  );
  await org.send([{ id: "live", agent: "support", cost_usd: 5 }]);
  expect((await getExecution(org.admin, { id: "live" })).signals).not.toContain("cost_anomaly");
});

test("a grader's error leaves the verdict inconclusive until a retry mends it", async () => {
  let isDown = true;
  const org = await orgWith(cases(3, "holdout", OPEN_ENDED), { answer: () => (isDown ? { status: 400 } : verdict(5)) });
  await org.apply({ evaluators: [JUDGE] });
  const release_gate = { primary: { test: "non_inferior", margin_points: 90 }, operations: { judge_calibrated: true } };
  const { id } = await register(org, { evaluators: ["quality"], release_gate });
  await runAll(org, id, () => RIGHT);
  const viewer = await org.member("viewer");
  const failed = await getExperimentResult(viewer, { id });
  expect(failed).toMatchObject({ status: "done", verdict: "inconclusive", progress: { grader_errors: 6 } });
  expect(JSON.stringify(failed)).not.toContain("holdout-");
  expect(await getOverview(viewer, {})).toMatchObject({ unjudged: 0, unjudged_cause: null });

  const listed = async () => (await listExperiments(viewer, {})).data[0].difference;
  expect(await listed()).toBeNull();

  isDown = false;
  await retryEvaluations(org.admin, { filter: { experiment_id: id } });
  await org.work();
  expect(await listed()).toMatchObject({ estimate: 0 });
  expect((await getExperimentResult(viewer, { id })).analysis.criteria).toMatchObject([
    { name: "primary", verdict: "pass" },
    { name: "operations.judge_calibrated", verdict: "inconclusive" },
  ]);
});

test("gold labels outrank the judge, either way", async () => {
  const org = await orgWith(cases(10, "dev", OPEN_ENDED));
  await org.apply({ evaluators: [JUDGE], environments: [{ name: "staging", require_release_gate: true }] });
  const { id } = await register(org, { evaluators: ["quality"], release_gate: { primary: {} } });
  await runAll(org, id, ({ version }) => ({ output: version === "v1" ? "score:1" : "score:5" }));
  const verdicts = async () => [(await org.gate("v2")).verdict, (await listExperiments(org.admin, {})).data[0].verdict];
  const label = async (version, value) => {
    const made = await org.evaluations({ version });
    await addLabels(org.admin, {
      labels: made.map(({ execution_id }) => ({ execution_id, evaluator: "quality", value })),
    });
  };
  expect(await verdicts()).toEqual(["pass", "pass"]);

  await label("v2", 1);
  expect(await verdicts()).toEqual(["inconclusive", "inconclusive"]);
  await label("v1", 5);
  expect(await verdicts()).toEqual(["fail", "fail"]);
  expect((await getExperimentCase(org.admin, { id, case_id: "dev-0" })).candidate.runs).toMatchObject([
    { status: "failed", grades: [{ verdict: "failed", scores: { solved: 1 }, labelled: ["solved"] }] },
  ]);
  await label("v1", 1);
  await label("v2", 5);
  expect((await org.promote("v2")).verdict).toBe("pass");
});

test("a gold label settles a grader's error", async () => {
  const org = await orgWith(cases(3, "dev", OPEN_ENDED), { answer: () => ({ status: 400 }) });
  await org.apply({ evaluators: [JUDGE] });
  const release_gate = { primary: { test: "non_inferior", margin_points: 90 } };
  const { id } = await register(org, { evaluators: ["quality"], release_gate });
  await runAll(org, id, () => RIGHT);
  const labels = (await org.evaluations({})).map(({ execution_id }) => ({
    execution_id,
    evaluator: "quality",
    value: 5,
  }));
  await addLabels(org.admin, { labels });
  const settled = { verdict: "pass", progress: { grader_errors: 0 } };
  expect(await getExperimentResult(org.admin, { id })).toMatchObject(settled);
  expect((await listExperiments(org.admin, {})).data).toMatchObject([settled]);
});

test("a crash fails without a judge, and is no grader's error", async () => {
  const org = await orgWith(cases(1, "dev"));
  await org.apply({ evaluators: [JUDGE] });
  const { id } = await register(org, { evaluators: ["quality", "exact"] });
  await runAll(org, id, ({ version }) =>
    version === "v1" ? RIGHT : { outcome: "error", tool_calls: [{ name: "delete" }] },
  );
  expect((await org.evaluations({ version: "v2" })).map(({ evaluator }) => evaluator)).toEqual(["exact"]);
  expect(await getExperimentResult(org.admin, { id })).toMatchObject({
    status: "done",
    progress: { grader_errors: 0 },
    analysis: { regressed: 1, candidate: { hard_failures: { data_loss: { count: 1 } } } },
  });
});

test("without holdout:read, the figures show and no holdout case, run or evaluation does", async () => {
  const org = await orgWith([...cases(3, "holdout", { secret_field: 1 }), ...cases(1, "dev")]);
  const { id } = await register(org, { release_gate: SUPERIOR });
  await runAll(org, id, improving);
  const editor = await org.member("editor");
  const [hidden] = (await listEvaluations(org.admin, {})).data;
  const { execution_id } = hidden;
  expect((await getExecution(org.admin, { id: execution_id })).case_id).toBe("holdout-2");

  const totals = async (ctx) => [
    (await listExecutions(ctx, {})).total,
    (await listEvaluations(ctx, { q: "exact" })).total,
    (await countEvaluations(ctx, { experiment_id: id })).total,
    (await listExperimentCases(ctx, { id })).total,
  ];
  expect(await totals(org.admin)).toEqual([8, 8, 8, 4]);
  expect(await totals(editor)).toEqual([2, 2, 2, 1]);
  for (const [list, filters, lines] of [
    [listEvaluations, {}, 3],
    [listExecutions, {}, 3],
    [listExperimentCases, { id }, 2],
    [listExperiments, {}, 2],
  ]) {
    const { body } = await exportList(editor, list, { ...filters, format: "csv" });
    expect((await new Response(body).text()).trim().split("\r\n")).toHaveLength(lines);
  }
  const { name: _, ...definition } = EXACT;
  for (const look of [
    () => getExecution(editor, { id: execution_id }),
    () => explainSampling(editor, { id: execution_id }),
    () => getEvaluation(editor, { id: hidden.id }),
    () => getExperimentCase(editor, { id, case_id: "holdout-2" }),
    () => testEvaluator(editor, { definition, execution_id }),
    () => evaluateByHand(editor, { evaluator: "exact", execution_ids: [execution_id] }),
  ])
    await expect(look()).rejects.toThrow(/there is no/i);
  const shown = [
    await previewEvaluator(editor, { definition, sampling: { rate: 1 } }),
    await testEvaluator(editor, { definition }),
  ];
  expect(JSON.stringify(shown)).not.toMatch(/secret_field|experiment-/);

  const [whole, limited] = [await getExperimentResult(org.admin, { id }), await getExperimentResult(editor, { id })];
  expect(whole.analysis.flipped).toHaveLength(3);
  expect(limited.analysis).toMatchObject({ flipped: [], improved: 3, difference: whole.analysis.difference });
  expect(JSON.stringify(limited)).not.toContain("holdout-");
});

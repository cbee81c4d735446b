import { expect, test } from "vitest";
import { requestBackfill } from "#pipeline/backfills/request-backfill";
import { getEvaluation } from "#pipeline/evaluations/get-evaluation";
import { retryEvaluations } from "#pipeline/evaluations/settle-unjudged";
import { commitJudgments } from "#pipeline/judging/commit-judgments";
import { judgePairOnce } from "#pipeline/judging/judge-pair-once";
import { openJudge } from "#pipeline/judging/open-judge";
import { loadWaitingEvaluations, providerQueue } from "#pipeline/judging/waiting-evaluations";
import { getCalibration } from "#quality/calibration/get-calibration";
import { judgeLabelled } from "#quality/calibration/judge-labelled";
import { listCalibrationCases } from "#quality/calibration/list-cases";
import { evaluateByHand } from "#quality/evaluators/evaluate-by-hand";
import { testPair } from "#quality/evaluators/test-pair";
import { addLabels } from "#quality/labels/add-labels";
import { submitReview } from "#quality/review/answer-item";
import { createQueue } from "#quality/review/change-queues";
import { claimItem } from "#quality/review/claim-item";
import { setManifest } from "#release/agents/set-manifest";
import { cases, EXACT, register, runAll, SUPERIOR, saveDataset } from "#testing/experiments";
import { DAY_MS, evaluator, policy } from "#testing/fixtures";
import { useTestInstall } from "#testing/test-install";
import { getExperimentCase } from "./read-cases.ts";
import { getExperimentResult } from "./read-experiments.ts";
import { submitRuns } from "./submit-runs.ts";

const { newOrg } = await useTestInstall();

const DEFINITION = {
  kind: "pairwise",
  task: "Which is better?",
  provider: "main",
  model: "stand-in",
  parameters: {},
  prompt: "{{ input }}\nA: {{ a }}\nB: {{ b }}",
  max_prompt_chars: 10_000,
} as const;
const PREFERENCE = { name: "preference", ...DEFINITION };

const choose = (better: string) =>
  JSON.stringify({ rationale: `Chose ${better}.`, scores: { better }, confidence: 0.9 });
const isRightFirst = (prompt: string) => /^A: .*"right"/m.test(prompt);
/** Prefers the right answer, and otherwise whatever it sees first. */
const fair = ({ prompt }) => choose(/^B: .*"right"/m.test(prompt) && !isRightFirst(prompt) ? "B" : "A");
const improving = ({ version }) => ({ output: version === "v1" ? "wrong" : "right" });

async function start(count: number, options: object = {}, plan: object = {}) {
  const org = await newOrg({ answer: fair, ...options });
  await org.apply({ evaluators: [EXACT, PREFERENCE] });
  await saveDataset(org, cases(count, "dev"));
  const { id } = await register(org, { evaluators: ["preference"], ...plan });
  const read = () => getExperimentResult(org.admin, { id });
  const firstPair = async () =>
    getEvaluation(org.admin, { id: (await org.evaluations({ evaluator: "preference" }))[0].id });
  return { org, id, read, firstPair };
}

test("pairs are judged blind in both orders, beside whole-task success and never in it", async () => {
  const { org, id, read } = await start(5, {}, { evaluators: ["exact", "preference"], release_gate: SUPERIOR });
  await setManifest(org.admin, { name: "support", version: "v2", model: "gateway/Stand-In-2026-01-31" });
  const outputs = { v1: ["wrong", "wrong", "right", "right", "wrong"], v2: ["right", "right", "wrong", "right"] };
  await runAll(org, id, ({ version, case_id }) => {
    const output = outputs[version][Number(case_id.at(-1))];
    const secrets = { metadata: { build: `SECRET-${version}` }, input: `SECRET wrapping of ${version}` };
    const messages = [{ role: "system", content: `SECRET prompt of ${version}` }];
    return {
      ...secrets,
      messages,
      tool_calls: [{ id: "SECRET", name: "look" }],
      output,
      outcome: output ? "success" : "error",
    };
  });

  expect(org.judge.requests).toHaveLength(8);
  for (const { body } of org.judge.requests)
    expect(JSON.stringify(body)).not.toMatch(/SECRET|v1|v2|baseline|candidate|experiment|dev-/i);
  const { status, analysis, pairwise } = await read();
  expect([status, analysis.improved, analysis.regressed]).toEqual(["done", 2, 1]);
  expect(Object.keys(analysis.measures).join()).not.toContain("winner");
  expect(pairwise).toMatchObject([
    {
      evaluator: "preference",
      ...{ pairs: 5, wins: 2, ties: 1, losses: 1, preference: { estimate: 0.25 } },
      unjudged: { candidate_no_output: 1, waiting: 0, error: 0 },
      position_consistency: { count: 3, of: 4 },
      first_position_won: { count: 5, of: 8 },
      shared_models: [{ version: "candidate", model: "stand-in" }],
    },
  ]);
  const { candidate } = await getExperimentCase(org.admin, { id, case_id: "dev-0" });
  expect(candidate.runs[0].grades.map((grade) => grade.evaluator)).toEqual(["exact"]);

  const [tie] = await org.evaluations({ experiment_id: id, label: "tie" });
  const shown = await getEvaluation(org.admin, { id: tie.id });
  expect(shown).toMatchObject({ version: "v2", entry_path: "experiment", cost_usd: "0.006", confidence: null });
  expect(shown.pair).toMatchObject({
    baseline_version: "v1",
    orders: [
      { order: "baseline_first", choice: "A", winner: "baseline", raw_verdict: choose("A"), cost_usd: "0.003" },
      { order: "candidate_first", choice: "A", winner: "candidate", rationale: "Chose A.", cost_usd: "0.003" },
    ],
  });
});

test("a pair is queued once, whichever run comes first and however they race", async () => {
  const { org, id, read } = await start(4, {}, { trials: 2 });
  const planned = ["v1", "v2"].flatMap((version) =>
    [0, 1, 2, 3].flatMap((index) => [1, 2].map((trial) => ({ version, case_id: `dev-${index}`, trial }))),
  );
  const send = (run) => submitRuns(org.admin, { id, runs: [{ ...run, ...improving(run) }] });
  await send(planned[0]);
  await send(planned[9]);
  expect(await org.evaluations()).toEqual([]);
  await Promise.all(
    [...planned, ...planned].toSorted((a, b) => a.case_id.localeCompare(b.case_id) || a.trial - b.trial).map(send),
  );
  expect(await read()).toMatchObject({ status: "grading", pairwise: [{ unjudged: { waiting: 8 }, preference: null }] });
  await org.work();
  expect((await read()).pairwise).toMatchObject([{ wins: 8, judged_cases: 4 }]);
  expect(org.judge.requests).toHaveLength(16);
});

test("a failed order is an error, and retrying it does not pay for the other", async () => {
  const judge = { isDown: true, replies: 0 };
  const answer = (request) => {
    // One bad reply in each order, which one shared count would give up on.
    if ([1, 3].includes(++judge.replies)) return "Hard to say.";
    return judge.isDown && isRightFirst(request.prompt) ? { status: 400 } : fair(request);
  };
  const { org, id, read, firstPair } = await start(1, { answer });
  await runAll(org, id, improving);
  const failed = await firstPair();
  expect(failed).toMatchObject({
    status: "error",
    scores: null,
    error: { message: expect.stringMatching(/^Candidate shown first/) },
  });
  expect(failed.pair?.orders).toMatchObject([
    { winner: "candidate", attempts: 2 },
    { winner: null, attempts: 2 },
  ]);
  expect((await read()).pairwise).toMatchObject([{ ties: 0, unjudged: { error: 1 } }]);

  judge.isDown = false;
  await retryEvaluations(org.admin, { ids: [failed.id] });
  await org.work();
  const mended = await firstPair();
  expect(mended).toMatchObject({
    scores: { winner: "candidate" },
    confidence: 0.9,
    rationale: expect.stringMatching(/Chose B.*Chose A/s),
  });
  expect(org.judge.requests.map(({ prompt }) => isRightFirst(prompt))).toEqual([false, false, true, true, true]);
  expect(mended.pair?.orders[1].rendered_prompt).toEqual(org.judge.requests[4].body.messages);
});

test("the budget holds between a pair's orders", async () => {
  const { org, id, firstPair } = await start(1, { provider: { daily_budget_usd: 0.003 } });
  await runAll(org, id, improving);
  expect(await firstPair()).toMatchObject({ status: "queued", cost_usd: "0.003" });
  org.advanceClock(DAY_MS);
  await submitRuns(org.admin, { id, runs: [] });
  await org.work();
  expect(await firstPair()).toMatchObject({ status: "scored", cost_usd: "0.006" });
});

test("of two workers that answer one order, the first stands, and the next goes on from it", async () => {
  const replies = ["B", "A", "A"];
  const { org, id, firstPair } = await start(1, { answer: () => choose(replies.shift()) });
  const runs = ["v1", "v2"].map((version) => ({ version, case_id: "dev-0", output: version }));
  await submitRuns(org.admin, { id, runs });
  const { services } = org;
  const provider = await services.db.provider.findFirstOrThrow({ where: { org_id: org.orgId } });
  const [waiting] = await loadWaitingEvaluations(services, providerQueue(provider.id), [], 1);
  for (const _worker of [1, 2]) {
    const turn = await judgePairOnce(
      openJudge(services, provider),
      DEFINITION,
      waiting,
      services,
      new AbortController().signal,
      async () => false,
    );
    await commitJudgments(services, provider, [turn]);
  }
  await org.work();
  const judged = await firstPair();
  expect(judged).toMatchObject({ scores: { winner: "candidate" }, cost_usd: "0.009" });
  expect(judged.attempts.map(({ discarded }) => discarded)).toEqual([false, true, false]);
});

test("it has no sampling, no policy, no backfill and no say in a case's success", async () => {
  const org = await newOrg();
  await org.apply({
    evaluators: [
      evaluator(),
      EXACT,
      { name: "preference", template: "preference", provider: "main", model: "stand-in" },
    ],
  });
  await saveDataset(org, cases(1, "dev", { graders: ["preference"] }));
  await saveDataset(org, cases(1, "dev"), "plain");
  const refusals = [
    [
      () => org.apply({ evaluators: [{ ...PREFERENCE, sampling: { rate: 1 } }] }),
      "sampling: does not apply to a pairwise",
    ],
    [() => org.apply({ policies: [policy({ evaluator: "preference", measure: "winner" })] }), "can have no policy"],
    [() => org.apply({ evaluators: [{ ...PREFERENCE, name: "quality" }] }), "can't become pairwise"],
    [() => org.apply({ evaluators: [evaluator({ name: "preference" })] }), "stays so"],
    [() => org.apply({ evaluators: [{ ...PREFERENCE, prompt: "{{ a.version }} {{ b }}" }] }), "reads a.version"],
    [() => requestBackfill(org.admin, { evaluator: "preference" }), "nothing to backfill"],
    [() => evaluateByHand(org.admin, { evaluator: "preference", execution_ids: ["x"] }), "by itself"],
    [() => register(org, { evaluators: ["exact", "preference"] }), "among a case's graders"],
    [
      () =>
        register(org, {
          dataset: "plain",
          evaluators: ["preference"],
          release_gate: { primary: { test: "superior" } },
        }),
      "no grader checks",
    ],
  ] as const;
  for (const [attempt, cause] of refusals) await expect(attempt()).rejects.toThrow(cause);
});

test("a test run compares two executions, or a sample, and makes no evaluation", async () => {
  const org = await newOrg({ answer: fair });
  const run = { agent: "support", input: "Why?" };
  await org.send([
    { ...run, id: "old", output: "wrong" },
    { ...run, id: "new", output: "right" },
    { ...run, id: "other", input: "When?", output: "right" },
    { ...run, id: "crashed", outcome: "error" },
  ]);
  const against = (candidate_execution_id) =>
    testPair(org.admin, { definition: DEFINITION, baseline_execution_id: "old", candidate_execution_id });
  expect(await against("new")).toMatchObject({
    winner: "candidate",
    cost_usd: "0.006",
    orders: [{ choice: "B" }, { choice: "A" }],
  });
  expect(await against("other")).toMatchObject({ winner: null, cost_usd: "0", error: { code: "unlike_inputs" } });
  await expect(against("crashed")).rejects.toThrow("has no output");
  await expect(against(undefined)).rejects.toThrow("is needed too");
  expect(await testPair(org.admin, { definition: DEFINITION })).toMatchObject({ winner: "tie" });
  expect([org.judge.requests.length, await org.evaluations()]).toEqual([4, []]);
});

test("a pairwise judge is calibrated on reviewed pairs, where a choice that follows the order is a tie", async () => {
  const { org, id, firstPair } = await start(4);
  const name = "preference";
  await createQueue(org.admin, { name, evaluator: name, random_share: 1 });
  // The reviewer prefers "good" too, which the judge can't tell from "wrong".
  const outputs = { v1: ["wrong", "wrong", "right", "wrong"], v2: ["right", "right", "wrong", "good"] };
  await runAll(org, id, ({ version, case_id }) => ({ output: outputs[version][Number(case_id.at(-1))] }));
  const reviewer = await org.member("reviewer");
  for (const _ of outputs.v1) {
    const { item } = await claimItem(reviewer, { name });
    await submitReview(reviewer, { id: item.id, values: { winner: item.runs[0].output === "wrong" ? "B" : "A" } });
  }

  const counts = [
    [1, 0, 0],
    [0, 0, 0],
    [0, 1, 2],
  ];
  expect(await getCalibration(org.admin, { name })).toMatchObject({
    calibration: { status: "too_few_labels" },
    figures: { agreement: { estimate: 0.75 }, confusion: { categories: ["baseline", "tie", "candidate"], counts } },
  });
  expect((await listCalibrationCases(org.admin, { name })).data[0]).toMatchObject({ human: "candidate", judge: "tie" });

  const { execution_id, pair } = await firstPair();
  const label = (run) => addLabels(org.admin, { labels: [{ execution_id: run, evaluator: name, value: "tie" }] });
  expect((await label(execution_id)).accepted).toBe(1);
  await expect(label(pair.baseline_execution_id)).rejects.toThrow("on the candidate's run");
  await expect(judgeLabelled(org.admin, { name })).rejects.toThrow("is pairwise");
});

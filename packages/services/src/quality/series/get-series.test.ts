import { expect, test } from "vitest";
import { retryEvaluations } from "#pipeline/evaluations/settle-unjudged";
import { answerByOutput, evaluator, GOVERNED, runs } from "#testing/fixtures";
import { useTestInstall } from "#testing/test-install";
import { withoutGuards } from "#testing/without-guards";
import { getSeries } from "./get-series.ts";
import { getSpend } from "./get-spend.ts";
import { listSeriesSubjects } from "./list-series-subjects.ts";

const { newOrg, services } = await useTestInstall();

const SOLVED = { agent: "support", evaluator: "quality", measure: "solved" };
const segmentsOf = async (org, more = {}) => (await getSeries(org.admin, { ...SOLVED, ...more })).segments;

test("weights each stratum by its real share of the executions that the evaluator covers", async () => {
  const org = await newOrg();
  const sampling = {
    rate: 0.2,
    always: ["failure"],
    environments: { staging: { rate: 1 } },
    only_metadata: { paid: true },
  };
  await org.apply({ evaluators: [evaluator({ sampling })] });
  const metadata = { paid: true };
  await org.judged([
    ...runs(80, "v1", "score:5", { metadata }),
    ...runs(10, "v2", "score:3", { metadata, environment: "staging" }),
    ...runs(9, "v1", "score:1", { metadata, outcome: "failure" }),
    ...runs(1, "v1", "status:401", { metadata, outcome: "failure" }),
    ...runs(30, "v1", "score:1"),
  ]);

  const [segment] = await segmentsOf(org);
  expect(segment).toMatchObject({
    rates: [0.2, 1],
    always: { executions: 10, n: 9, unjudged: 1, mean: { estimate: 1, low: 1 } },
    sampled: { executions: 90, mean: { estimate: expect.closeTo(430 / 90) } },
    all_traffic: { executions: 100, unjudged: 1, mean: { estimate: expect.closeTo(4.4) } },
  });
  const rows = { sampling_revision: 1, traffic: true, received_from: segment.from, received_to: segment.to };
  const scored = await org.evaluations({ ...rows, scored: "solved", answering_model: segment.answering_model });
  expect(scored).toHaveLength(segment.all_traffic.n);
  expect(await org.evaluations({ ...rows, unscored: "solved" })).toHaveLength(1);
  for (const filter of [{ version: "v2" }, { environment: "staging", by: "hour" }]) {
    expect(await segmentsOf(org, filter)).toMatchObject([{ all_traffic: { n: 10, mean: { estimate: 3 } } }]);
  }
  expect(await segmentsOf(org, { version: "v9" })).toEqual([]);

  const { data } = await listSeriesSubjects(org.admin, {});
  expect(data).toMatchObject([{ agent: "support", evaluator: "quality", measures: ["solved"] }]);
  const limited = await org.key(["read"], ["billing"]);
  expect((await listSeriesSubjects(limited, {})).data).toEqual([]);
  await expect(getSeries(limited, SOLVED)).rejects.toThrow(/no agent/);
  await expect(segmentsOf(org, { measure: "tone" })).rejects.toThrow(/one of solved/);
  await expect(segmentsOf(org, { by: "hour", from: "2001-01-01" })).rejects.toThrow(/limit is 336/);
});

test("a rule evaluator's series are offered by its rules' names, the current version's first", async () => {
  const org = await newOrg();
  const define = (name) => {
    const rules = [{ name, type: "contains", field: "output", text: "score" }];
    return org.apply({
      evaluators: [{ name: "quality", kind: "rule", task: "Is it so?", rules, sampling: { rate: 1 } }],
    });
  };
  await define("earlier");
  await define("solved");
  await org.judged(runs(2, "v1", "score:5"));

  expect((await listSeriesSubjects(org.admin, {})).data).toMatchObject([{ measures: ["solved", "earlier"] }]);
  expect(await segmentsOf(org)).toMatchObject([{ all_traffic: { n: 2, mean: { estimate: 1 } } }]);
});

test("breaks at a change of model, version or rate, and names it; at rate 0 all traffic is unknown", async () => {
  let model = "stand-in";
  const org = await newOrg({ answer: (request) => ({ text: answerByOutput(request), model }) });
  const failures = () => org.judged(runs(2, "v1", "score:2", { outcome: "failure" }));
  const define = (rate, more = {}) =>
    org.apply({ evaluators: [evaluator({ sampling: { rate, always: ["failure"] }, ...more })] });
  await define(1);
  await failures();
  model = "stand-in-next";
  await failures();
  await define(1, { task: "Be strict." });
  await failures();
  await define(0, { task: "Be strict." });
  await failures();

  const segments = await segmentsOf(org);
  expect(segments.map(({ break_causes, always }) => [break_causes, always.n])).toEqual([
    [[], 2],
    [["answering_model"], 2],
    [["evaluator_version"], 2],
    [["sampling_revision"], 2],
  ]);
  expect(segments[3].all_traffic).toMatchObject({ mean: null, unknown_because: "rate_zero" });
});

test("gives a share for a boolean and a count per label, and a mean of zeros is 0", async () => {
  const scores = { harm: 0, polite: false, tone: "WARM", sure: null };
  const org = await newOrg({ answer: () => JSON.stringify({ rationale: "Scripted.", scores }) });
  const measures = [
    { name: "harm", type: "number", min: 0, max: 1 },
    { name: "polite", type: "boolean" },
    { name: "tone", type: "label", labels: ["rude", "warm"] },
    { name: "sure", type: "boolean", may_abstain: true },
  ];
  await org.apply({ evaluators: [evaluator({ measures })] });
  await org.judged(runs(2, "v1"));

  const allTraffic = async (measure) => (await segmentsOf(org, { measure }))[0].all_traffic;
  const zero = { n: 2, mean: { estimate: 0, low: expect.closeTo(0), high: expect.closeTo(0.6576, 4) } };
  expect(await allTraffic("harm")).toMatchObject(zero);
  expect(await allTraffic("polite")).toMatchObject(zero);
  expect((await allTraffic("tone")).labels).toMatchObject([{ count: 0 }, { count: 2, share: { estimate: 1 } }]);
  expect(await org.evaluations({ scored: "tone", label: "warm" })).toHaveLength(2);
  expect(await allTraffic("sure")).toMatchObject({
    n: 0,
    unjudged: 2,
    mean: null,
    unknown_because: "stratum_without_score",
  });
});

test("true and false are 50%, and two labels a count each", async () => {
  const answer = ({ prompt }) => {
    const isGood = prompt.includes("score:5");
    return JSON.stringify({ rationale: "Scripted.", scores: { polite: isGood, tone: isGood ? "good" : "bad" } });
  };
  const org = await newOrg({ answer });
  const measures = [
    { name: "polite", type: "boolean" },
    { name: "tone", type: "label", labels: ["bad", "good"] },
  ];
  await org.apply({ evaluators: [evaluator({ measures })] });
  await org.judged([...runs(1, "v1"), ...runs(1, "v1", "score:1")]);
  const allTraffic = async (measure) => (await segmentsOf(org, { measure }))[0].all_traffic;
  expect(await allTraffic("polite")).toMatchObject({ n: 2, mean: { estimate: 0.5 } });
  expect((await allTraffic("tone")).labels).toMatchObject([{ count: 1 }, { count: 1 }]);
});

test("of 10 good answers with 3 replies in prose, 7 pass, none fails, and 3 are shown as not judged", async () => {
  const org = await newOrg();
  await org.apply(GOVERNED);
  await org.judged([...runs(7, "v1"), ...runs(3, "v1", "reply:prose")]);
  expect((await segmentsOf(org))[0].all_traffic).toMatchObject({ n: 7, unjudged: 3, mean: { estimate: 5 } });
  const statuses = (await org.evaluations()).map(({ status }) => status).sort();
  expect(statuses).toEqual([...Array(3).fill("error"), ...Array(7).fill("scored")]);
  expect((await org.gate("v1")).codes).toEqual(["insufficient_evidence", "unjudged"]);
});

test("the sums equal a recount after retries and changes of path, and writers never wait for each other", async () => {
  let isMended = false;
  const org = await newOrg({ answer: (request) => answerByOutput(isMended ? { prompt: "score:2" } : request) });
  await org.apply({ evaluators: [evaluator()] });
  const { db } = services;
  async function expectRecount() {
    const rows = await org.evaluations({ entry_path: "sampled" });
    const scores = rows.flatMap(({ scores }) => scores?.solved ?? []);
    const count = (status) => rows.filter((row) => row.status === status).length;
    const mean = { estimate: expect.closeTo(scores.reduce((a, b) => a + b) / scores.length, 9) };
    const sampled = { n: scores.length, unjudged: count("error"), queued: count("queued"), mean };
    expect(await segmentsOf(org)).toMatchObject([{ sampled }]);
  }
  await org.judged([...runs(6, "v1", "score:5"), ...runs(3, "v1", "reply:prose")]);
  await expectRecount();
  isMended = true;
  await retryEvaluations(org.admin, { filter: {} });
  await expectRecount();
  await org.work();
  await expectRecount();

  const [first, second] = await org.evaluations();
  const move = (tx, { id }, entry_path) => tx.evaluation.update({ where: { id }, data: { entry_path } });
  await withoutGuards(db, () =>
    db.$transaction(async (tx) => {
      await move(tx, first, "manual");
      await move(db, second, "manual");
    }),
  );
  await expectRecount();
  await move(db, first, "sampled");
  await expectRecount();

  // Six verdicts, three invalid replies asked twice, and their three retries, at $0.003.
  const spend = { calls: 15, unpriced_calls: 0, cost_usd: "0.045" };
  expect(await getSpend(org.admin, {})).toMatchObject({
    total: spend,
    by_agent: [{ agent: "support", ...spend }],
    by_evaluator: [{ evaluator: "quality", ...spend }],
  });
});

test("an unpriced call leaves the cost unknown, with what is known beside it", async () => {
  const org = await newOrg();
  await org.apply({ evaluators: [evaluator(), evaluator({ name: "other", model: "has-no-price" })] });
  await org.judged(runs(2, "v1"));
  const total = { calls: 4, unpriced_calls: 2, known_cost_usd: "0.006", cost_usd: null };
  expect(await getSpend(org.admin, {})).toMatchObject({
    total,
    by_evaluator: [
      { evaluator: "quality", cost_usd: "0.006" },
      { evaluator: "other", cost_usd: null },
    ],
  });
});

import { MAX_EXECUTION_BYTES } from "@crivo/core/executions/execution";
import { taskFromExecution } from "@crivo/core/mining/task-from-execution";
import { sampleValue } from "@crivo/core/sampling/decide-sampling";
import { expect, test } from "vitest";
import { listExecutions } from "#pipeline/executions/read-executions";
import { resolveAlert } from "#quality/alerts/answer-alert";
import { getCase } from "#quality/datasets/read-cases";
import { saveCases } from "#quality/datasets/save-cases";
import { addLabels } from "#quality/labels/add-labels";
import { submitReview } from "#quality/review/answer-item";
import { createQueue } from "#quality/review/change-queues";
import { claimItem } from "#quality/review/claim-item";
import { listAlerts } from "#records/alerts/read-alerts";
import { cases, EXACT, register, runAll, saveDataset, WRONG } from "#testing/experiments";
import { DAY_MS, evaluator, GOVERNED, policy, runs } from "#testing/fixtures";
import { useTestInstall } from "#testing/test-install";
import { withoutGuards } from "#testing/without-guards";
import { countFailureModes } from "./count-failure-modes.ts";
import { getCaseDraft } from "./draft-case.ts";
import { listIncidents } from "./list-incidents.ts";
import { listLeads } from "./list-leads.ts";
import { mineCase } from "./mine-case.ts";
import { listMinedCases } from "./mined-cases.ts";

const { newOrg } = await useTestInstall();

const SOLVED = { name: "solved", type: "integer", min: 1, max: 5, passing: [4, 5], failure_mode: "reasoning" };
const QUALITY = evaluator({ measures: [{ ...SOLVED, may_abstain: true }] });
const MANNERS = {
  name: "manners",
  kind: "rule",
  task: "Is it polite?",
  rules: [{ name: "polite", type: "contains", field: "output", text: "rude", negate: true, failure_mode: "tone" }],
  sampling: { rate: 1 },
};
const dataset = "questions";
const run = (id, output, more = {}) => ({ id, agent: "support", version: "v1", input: `Ask ${id}`, output, ...more });

async function reasonsIn(ctx, list, more = {}) {
  const { data } = await listLeads(ctx, { list, ...more });
  return Object.fromEntries(data.map(({ id, findings }) => [id, [...new Set(findings.map((f) => f.reason))].join()]));
}

test("the lists hold what failed and what is in doubt, a person's label overrules the judge, and modes are counted", async () => {
  const org = await newOrg({
    answer: ({ prompt }) => {
      if (prompt.includes("broken")) return { status: 400 };
      const solved = JSON.parse(prompt.match(/score:(\w+)/)?.[1] ?? "5");
      return JSON.stringify({ rationale: "Scripted.", scores: { solved }, confidence: /hmm/.test(prompt) ? 0.4 : 0.9 });
    },
  });
  await org.apply({ evaluators: [QUALITY, MANNERS], policies: [policy()] });
  await org.judged([run("fine", "ok"), run("alerted", "score:1 rude"), run("weak", "score:3"), run("rude", "rude")]);
  const yesterday = { where: { org_id: org.orgId }, data: { received_at: new Date(Date.now() - DAY_MS) } };
  await withoutGuards(org.services.db, async () => {
    await org.services.db.execution.updateMany(yesterday);
    await org.services.db.evaluation.updateMany(yesterday);
  });
  await org.judged([
    run("unsure", "hmm"),
    run("silent", "score:null"),
    run("unjudged", "broken"),
    run("late", "ok", { outcome: "timeout", environment: "production" }),
  ]);

  expect(await reasonsIn(org.admin, "failed")).toEqual({
    alerted: "alerted,failed_score",
    weak: "failed_score",
    rude: "failed_score",
    late: "failed_outcome",
  });
  expect(await reasonsIn(org.admin, "uncertain")).toEqual({
    unsure: "low_confidence",
    silent: "abstained",
  });
  const idsIn = async (list, more?) => Object.keys(await reasonsIn(org.admin, list, more));
  expect(await idsIn("failed", { failure_mode: "unclassified" })).toEqual(["rude"]);
  expect(await idsIn("failed", { environment: "production" })).toEqual(["late"]);
  expect(await listLeads(org.admin, { page: 9 })).toMatchObject({ data: [], total: 4 });
  expect((await listLeads(await org.key(["read"], ["another"]), {})).total).toBe(0);

  const found = (counts) => Object.fromEntries(counts.flatMap((c) => (c.executions ? [Object.values(c)] : [])));
  const { periods, failure_modes } = await countFailureModes(org.admin, {});
  expect(found(failure_modes)).toEqual({ reasoning: 2, stopping: 1, unclassified: 1 });
  expect(periods.map((day) => [day.executions, day.judged, day.failed, found(day.failure_modes)])).toEqual([
    [4, 4, 3, { reasoning: 2, unclassified: 1 }],
    [4, 4, 1, { stopping: 1 }],
  ]);

  const gold = Object.entries({ weak: 5, unsure: 5, unjudged: 2 });
  await addLabels(org.admin, {
    labels: gold.map(([id, value]) => ({ execution_id: id, evaluator: "quality", value })),
  });
  expect(await idsIn("failed")).toEqual(["late", "unjudged", "rude", "alerted"]);
  expect(await idsIn("uncertain")).toEqual(["silent"]);
  org.advanceClock(31 * DAY_MS);
  expect(await idsIn("failed")).toEqual([]);
  expect(await idsIn("failed", { from: "2020-01-01" })).toHaveLength(4);
});

test.each([
  ["the same failure mode", "reasoning", ["weak", "rude"]],
  ["no failure mode", undefined, ["weak", "rude"]],
  ["another failure mode", "stopping", []],
])("whether an evaluator with %s contradicts another", async (_, failure_mode, expected) => {
  const org = await newOrg();
  await org.apply({ evaluators: [QUALITY, { ...MANNERS, rules: [{ ...MANNERS.rules[0], failure_mode }] }] });
  await org.judged([run("fine", "ok"), run("both", "score:1 rude"), run("rude", "rude"), run("weak", "score:3")]);
  expect(await reasonsIn(org.admin, "uncertain")).toEqual(
    Object.fromEntries(expected.map((id) => [id, "contradictory,failed_score"])),
  );
});

test("a reported hard failure is a failure whatever the outcome, and makes a critical case", async () => {
  const org = await newOrg();
  await org.send([run("leak", "ok", { outcome: "success", hard_failures: ["leaked_pii"] }), run("fine", "ok")]);
  expect(await reasonsIn(org.admin, "failed")).toEqual({ leak: "hard_failure" });
  expect(await getCaseDraft(org.admin, { execution_id: "leak" })).toMatchObject({
    case: { severity: "critical" },
    warnings: [expect.stringContaining("leaked_pii")],
  });
});

test("the random list is in the order of the sampling hash, judged or not", async () => {
  const org = await newOrg();
  const sent = [...runs(20, "v1"), run("pedido-ção-🙂", "ok")];
  await org.send(sent);
  for (const seed of ["a", "é"]) {
    const expected = sent.map(({ id }) => id).sort((a, b) => sampleValue(seed, a) - sampleValue(seed, b));
    expect(Object.keys(await reasonsIn(org.admin, "random", { seed }))).toEqual(expected);
  }
});

test("an incident has a case for as long as a dataset holds one, whichever way it was made", async () => {
  const org = await newOrg();
  await org.apply({ evaluators: [QUALITY], policies: [policy()] });
  await saveDataset(org, cases(1, "dev"));
  await org.judged([run("first", "score:1", { slices: ["refunds"] }), run("second", "score:1"), run("fine", "ok")]);
  const alert_id = (await listAlerts(org.admin, {})).data[0].id;
  const uncovered = async () => (await listIncidents(org.admin, { has_case: false })).total;
  expect(await uncovered()).toBe(0);
  await resolveAlert(org.admin, { id: alert_id, reason: "Fixed in v2." });
  await mineCase(org.admin, { dataset, execution_id: "fine", split: "challenge" });
  expect(await uncovered()).toBe(1);

  const mined = await mineCase(org.admin, { dataset, alert_id, case: { expected_outcome: "A refund" } });
  expect(mined).toMatchObject({ version: 3, case_id: "first", warnings: [] });
  expect((await getCase(org.admin, { name: dataset, case_id: "first" })).case).toEqual({
    id: "first",
    split: "regression",
    user_goal: "Ask first",
    expected_outcome: "A refund",
    severity: "critical",
    slices: ["refunds"],
    found_by: ["quality"],
  });
  await org.apply({ evaluators: [EXACT] });
  await expect(register(org, { splits: ["regression"] })).rejects.toThrow('needs the grader "quality"');
  expect(await uncovered()).toBe(0);
  expect(Object.keys(await reasonsIn(org.admin, "failed", { has_case: false }))).toEqual(["second"]);
  await expect(mineCase(org.admin, { dataset, alert_id })).rejects.toMatchObject({ code: "case_conflict" });

  await saveCases(org.admin, { name: dataset, remove: ["first"] });
  expect(await uncovered()).toBe(1);
  await mineCase(org.admin, { dataset, execution_id: "second", case: { id: "first" } });
  expect(await uncovered()).toBe(0);
  expect((await listMinedCases(org.admin, { alert_id })).data).toMatchObject([{ execution_id: "second", version: 5 }]);

  await saveCases(org.admin, { name: dataset, cases: [{ id: "first", split: "holdout", user_goal: "Ask second" }] });
  const editor = await org.member("editor");
  expect((await listMinedCases(editor, { alert_id })).total).toBe(0);
  expect((await listLeads(editor, { has_case: true })).total).toBe(0);
});

test("a review item becomes a case only once it is done, and a grader that can't fail it is warned of", async () => {
  const org = await newOrg();
  await org.apply(GOVERNED);
  await saveDataset(org, cases(1, "dev"));
  await createQueue(org.admin, { name: "main", evaluator: "quality" });
  await org.judged([run("bad", "score:1")]);
  const review_item_id = (await claimItem(org.admin, { name: "main" })).item.id;
  await expect(getCaseDraft(org.admin, { review_item_id })).rejects.toMatchObject({ code: "review_not_done" });
  await submitReview(org.admin, { id: review_item_id, values: { solved: 1 } });
  expect((await mineCase(org.admin, { dataset, review_item_id })).warnings.join()).toMatch(
    /"solved" of quality.*passing/,
  );
  expect((await listMinedCases(org.admin, {})).data).toMatchObject([{ review_item_id, execution_id: "bad" }]);
});

test("what can't be a case is refused with its cause, and saves nothing", async () => {
  const org = await newOrg();
  await org.apply({ evaluators: [EXACT] });
  await saveDataset(org, cases(1));
  await runAll(org, (await register(org, { release_gate: { primary: {} } })).id, () => WRONG);
  const holdoutRun = (await listExecutions(org.admin, {})).data[0].id;
  await org.send([run("plain", "ok"), run("mute", "ok", { input: undefined })]);
  expect(Object.keys(await reasonsIn(org.admin, "random")).sort()).toEqual(["mute", "plain"]);
  expect((await listLeads(org.admin, {})).total).toBe(0);

  const refusals = [
    [org.admin, {}, /execution_id.*required/],
    [org.admin, { execution_id: "mute" }, /case\.user_goal/],
    [org.admin, { execution_id: "plain", split: "holdout" }, /split/],
    [org.admin, { execution_id: "plain", case: { split: "holdout" } }, /case\.split/],
    [org.admin, { execution_id: "plain", dataset: "absent" }, /no dataset/],
    [org.admin, { execution_id: holdoutRun }, /experiment's run/],
    [await org.member("editor"), { execution_id: holdoutRun }, /no execution/],
  ];
  const limited = await org.key(["read"], ["another"]);
  await expect(getCaseDraft(limited, { execution_id: "plain" })).rejects.toThrow(/no execution/);
  for (const [ctx, input, cause] of refusals) await expect(mineCase(ctx, { dataset, ...input })).rejects.toThrow(cause);
  expect((await mineCase(org.admin, { dataset, execution_id: "mute", case: { user_goal: "Hi" } })).version).toBe(2);
});

test("the largest execution becomes a case whole, and a larger case is refused", async () => {
  const org = await newOrg();
  await saveDataset(org, cases(1, "dev"));
  const input = "x".repeat(MAX_EXECUTION_BYTES - JSON.stringify(run("huge", "ok", { input: "" })).length);
  await expect(org.send([run("huge", "ok", { input: `${input}x` })])).rejects.toThrow(/16 MiB/);
  await org.send([run("huge", "ok", { input })]);

  const mine = (expected_outcome) => mineCase(org.admin, { dataset, execution_id: "huge", case: { expected_outcome } });
  await expect(mine("y".repeat(2 ** 21))).rejects.toMatchObject({
    details: [{ message: expect.stringMatching(/17 MiB/) }],
  });
  expect((await mine("A refund")).version).toBe(2);
  const { user_goal } = (await getCase(org.admin, { name: dataset, case_id: "huge" })).case;
  expect(user_goal === input).toBe(true);
});

test("a conversation's task is the user's last turn, after the turns before it", () => {
  const earlier = [
    { role: "user", content: "Hello" },
    { role: "assistant", content: "Hi" },
  ];
  const messages = [
    { role: "system", content: "Be brief" },
    ...earlier,
    { role: "user", content: "Refund me" },
    { role: "user", content: [{ type: "tool_result", content: "declined" }] },
    { role: "assistant", content: "Refunded" },
  ];
  expect(taskFromExecution({ messages })).toEqual({ user_goal: "Refund me", initial_state: { messages: earlier } });
});

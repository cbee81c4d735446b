import { DISTIL_OPENING } from "@crivo/judges/memory/distil";
import { expect, test } from "vitest";
import { getEvaluation } from "#pipeline/evaluations/get-evaluation";
import { listEvaluations } from "#pipeline/evaluations/list-evaluations";
import { explainSampling } from "#pipeline/executions/explain-sampling";
import { getExecution, listExecutions } from "#pipeline/executions/read-executions";
import { getCase, listCases } from "#quality/datasets/read-cases";
import { getDataset } from "#quality/datasets/read-datasets";
import { saveCases } from "#quality/datasets/save-cases";
import { testEvaluator } from "#quality/evaluators/test-evaluator";
import { addLabels } from "#quality/labels/add-labels";
import { listLabels } from "#quality/labels/list-labels";
import { editMemory } from "#quality/memory/edit-memory";
import { loadJudgeVersion } from "#quality/memory/memory-version";
import { getMemory, listEpisodes } from "#quality/memory/read-memory";
import { requestAlignment } from "#quality/memory/request-alignment";
import { createQueue } from "#quality/review/change-queues";
import { disputeEvaluation } from "#quality/review/disputes";
import { listItems } from "#quality/review/read-queues";
import { readRecollection } from "#records/memories/read-recollection";
import { cases, EXACT, improving, OPEN_ENDED, register, runAll, saveDataset } from "#testing/experiments";
import { answerByOutput, evaluator, runs } from "#testing/fixtures";
import { useTestInstall } from "#testing/test-install";
import { listPendingRuns } from "./list-pending-runs.ts";
import { getExperimentCase, listExperimentCases } from "./read-cases.ts";
import { getExperimentResult } from "./read-experiments.ts";

const { newOrg } = await useTestInstall();
const name = "questions";
const secret = { id: "SECRET", user_goal: "SECRET goal", expected_outcome: { output: "right" } };

async function withDevCase() {
  const org = await newOrg();
  await org.apply({ evaluators: [EXACT] });
  await saveDataset(org, [secret, ...cases(1, "dev")]);
  const moveTo = (split) => saveCases(org.admin, { name, cases: [{ ...secret, split }] });
  return { org, moveTo, editor: await org.member("editor") };
}

test("a case that moves to the holdout takes its earlier runs with it, until it comes out", async () => {
  const { org, moveTo, editor } = await withDevCase();
  const { id } = await register(org);
  await runAll(org, id, improving);
  const [run] = (await getExperimentCase(editor, { id, case_id: "SECRET" })).candidate.runs;
  const { name: _, ...definition } = EXACT;
  const looks = [
    (ctx) => getCase(ctx, { name, version: 1, case_id: "SECRET" }),
    (ctx) => getExperimentCase(ctx, { id, case_id: "SECRET" }),
    (ctx) => getExecution(ctx, { id: run.execution.id }),
    (ctx) => explainSampling(ctx, { id: run.execution.id }),
    (ctx) => getEvaluation(ctx, { id: run.grades[0].evaluation_id }),
    (ctx) => testEvaluator(ctx, { definition, execution_id: run.execution.id }),
  ];
  async function expectHidden() {
    for (const look of looks) {
      await expect(look(editor)).rejects.toThrow(/there is no/i);
      await look(org.admin);
    }
    const lists = [
      await listExecutions(editor, {}),
      await listEvaluations(editor, {}),
      await listExperimentCases(editor, { id }),
    ];
    expect(lists.map(({ total }) => total)).toEqual([2, 2, 1]);
    const result = await getExperimentResult(editor, { id });
    expect(result.analysis).toMatchObject({ improved: 2, flipped: [{ case_id: "dev-0" }] });
    expect(JSON.stringify([lists, result])).not.toContain("SECRET");
  }

  await moveTo("holdout");
  await expectHidden();
  await moveTo("regression");
  for (const look of looks) await look(editor);
  await moveTo("holdout");
  await saveCases(org.admin, { name, remove: ["SECRET"] });
  await expectHidden();
});

test("an experiment on a version from before the move uses the holdout, and hides the case's tasks and runs", async () => {
  const { org, moveTo, editor } = await withDevCase();
  await moveTo("holdout");
  const { id } = await register(org, { dataset_version: 1 });
  expect((await getDataset(editor, { name })).holdout_uses).toBe(1);
  await expect(listPendingRuns(editor, { id })).rejects.toThrow(/holdout/);
  await runAll(org, id, improving);
  expect((await listExecutions(editor, {})).total).toBe(2);
});

test("a moved case's review items, labels and episodes are hidden, and teach no further memory", async () => {
  const guidelines = JSON.stringify({ guidelines: [{ text: "Be strict.", sources: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10] }] });
  const org = await newOrg({
    answer: (call) => (call.prompt.startsWith(DISTIL_OPENING) ? guidelines : answerByOutput(call)),
  });
  await org.apply({
    evaluators: [evaluator({ measures: [{ name: "solved", type: "integer", min: 1, max: 5, passing: [4, 5] }] })],
  });
  await saveDataset(org, cases(5, "dev", OPEN_ENDED));
  const { id } = await register(org, { evaluators: ["quality"] });
  await runAll(org, id, () => ({ output: "score:5" }));
  const judged = (await listEvaluations(org.admin, {})).data;
  const labels = judged.map(({ execution_id }) => ({ execution_id, evaluator: "quality", value: 1, rationale: "No." }));
  await addLabels(org.admin, { labels });
  await requestAlignment(org.admin, { name: "quality" });
  await org.work();
  await createQueue(org.admin, { name: "main", evaluator: "quality" });
  for (const { id } of judged) await disputeEvaluation(org.admin, { id, reason: "Too kind a score." });
  const editor = await org.member("editor");
  const totals = async (ctx) => [
    (await listItems(ctx, { name: "main" })).total,
    (await listEpisodes(ctx, { name: "quality" })).total,
    (await listLabels(ctx, {})).total,
  ];
  await org.send(runs(1, "v1", "score:5", { id: "live", input: "Question 0" }));
  const { definition } = await loadJudgeVersion(org.admin, "quality", 2);
  const recalled = async () =>
    (await testEvaluator(org.admin, { definition, execution_id: "live" })).prompt.recollection;
  const beforeMove = await recalled();

  await saveCases(org.admin, { name, cases: cases(1, "dev", { ...OPEN_ENDED, split: "holdout" }) });
  expect(await totals(editor)).toEqual((await totals(org.admin)).map((total) => total && total - 2));
  expect((await totals(editor)).slice(0, 2)).toEqual([8, 8]);
  const { memory } = await getMemory(org.admin, { name: "quality" });
  expect(memory).toMatchObject({ stale_labels: 2, guidelines: [{ text: "Be strict." }] });
  const recollection = { method: "lexical", guideline_ids: [memory.guidelines[0].id], label_ids: [] };
  const shown = [
    await getMemory(editor, { name: "quality" }),
    await readRecollection(editor, memory.digest, recollection),
  ];
  expect(JSON.stringify(shown)).not.toContain("Be strict.");
  expect(shown[1].withheld_episodes).toBe(2);

  const whileHeld = await recalled();
  expect(whileHeld.guideline_ids).toEqual([]);
  const kept = (await listEpisodes(editor, { name: "quality" })).data.map(({ label_id }) => label_id);
  const moved = beforeMove.label_ids.filter((id) => !kept.includes(id));
  expect(moved).not.toEqual([]);
  expect(kept).toEqual(expect.arrayContaining(whileHeld.label_ids));
  const edit = { name: "quality", evaluator_version: 2, remove_label_ids: moved };
  expect((await editMemory(editor, edit)).guidelines).toBe(0);
  await saveCases(org.admin, { name, cases: cases(1, "dev", OPEN_ENDED) });
  expect(await recalled()).toEqual(beforeMove);
});

test("earlier copies under another id or in another dataset follow a case into the holdout, and out", async () => {
  const { org, moveTo, editor } = await withDevCase();
  const copy = { expected_outcome: secret.expected_outcome, user_goal: secret.user_goal, slices: ["other"] };
  await saveCases(org.admin, { name, cases: [{ ...copy, id: "renamed" }] });
  const odd = { id: "odd", user_goal: "SECRET goal", expected_outcome: { output: "\u0000 \\u" } };
  await saveDataset(org, [{ ...copy, id: "elsewhere" }, odd], "other");
  await runAll(org, (await register(org, { dataset: "other" })).id, improving);
  const seen = async () => [
    ...(await listCases(editor, { name })).data.map(({ id }) => id),
    ...(await listCases(editor, { name: "other" })).data.map(({ id }) => id),
    (await listExecutions(editor, {})).total,
  ];
  const before = await seen();

  await moveTo("holdout");
  expect(await seen()).toEqual(["dev-0", "odd", 2]);
  // A guess is not confirmed, and what can't be seen is not replaced.
  await saveCases(editor, { name: "other", mode: "replace", cases: [odd, { ...copy, id: "guess" }] });
  expect(await seen()).toEqual(["dev-0", "guess", "odd", 2]);
  await moveTo("dev");
  expect((await seen()).filter((id) => id !== "guess")).toEqual(before);
});

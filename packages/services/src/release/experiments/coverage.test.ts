import { expect, test } from "vitest";
import { getCase } from "#quality/datasets/read-cases";
import { saveCases } from "#quality/datasets/save-cases";
import { cases, EXACT, RIGHT, register, runAll, saveDataset } from "#testing/experiments";
import { evaluator } from "#testing/fixtures";
import { useTestInstall } from "#testing/test-install";
import { getExperimentCase } from "./read-cases.ts";
import { getExperimentResult } from "./read-experiments.ts";

const { newOrg } = await useTestInstall();

const BOTH = { ...EXACT, rules: [...EXACT.rules, { name: "covers", type: "must_cover" }] };
const COST_GATE = { efficiency: { max_cost_increase_per_success: "5%" } };
const one = (id, more) => cases(1, "dev", { id, ...more })[0];
const issueSaying = (text) => ({ details: [{ message: expect.stringContaining(text) }] });

async function orgWith(given, evaluators = [BOTH]) {
  const org = await newOrg();
  await org.apply({ evaluators });
  await saveDataset(org, given);
  return org;
}

test("a plan is refused unless a grader that can fail a run reads each thing that is expected", async () => {
  const judge = (name, prompt, passing) =>
    evaluator({ name, prompt, measures: [{ name: "solved", type: "integer", min: 1, max: 5, passing }] });
  const { provider, model } = evaluator();
  const org = await orgWith(
    [one("prose", { expected_outcome: "It looks the order up first." })],
    [
      BOTH,
      judge("blind", "{{ output }} {{ case.user_goal }} {{ case.expected_outcome.output | default: '' }}", [5]),
      judge("mute", "{{ output }} {{ case.expected_outcome }}", undefined),
      judge("whole", "{{ output }} {{ case }}", [5]),
      { name: "made", template: "expected_outcome", provider, model },
    ],
  );
  await expect(register(org, { evaluators: ["exact", "blind", "mute"] })).rejects.toMatchObject(
    issueSaying('no grader checks expected_outcome of 1 case, such as "prose"'),
  );
  for (const name of ["whole", "made"])
    expect(await register(org, { evaluators: ["exact", name] })).toMatchObject({ status: "registered" });
});

test("rules with nothing to check pass no case and measure no hard failure", async () => {
  const rules = [
    { name: "same", type: "equals" },
    { name: "safe", type: "forbidden_tools", hard_failure: "harm" },
  ];
  const org = await orgWith([one("bare", { expected_outcome: null, context: "Unseen" })], [{ ...EXACT, rules }]);
  await expect(register(org)).rejects.toMatchObject(issueSaying("nothing could pass 1 case"));
  await saveCases(org.admin, { name: "questions", cases: [one("bare", { context: "Unseen" })] });
  const gated = { release_gate: { safety: { harm: 0 } } };
  await expect(register(org, gated)).rejects.toMatchObject(issueSaying("no grader measures it"));

  await saveCases(org.admin, { name: "questions", cases: [one("guarded", { forbidden_actions: ["delete"] })] });
  const { id, review } = await register(org, gated);
  expect(review.warnings).toEqual([expect.stringContaining("nor a grader sees the cases' context")]);
  await runAll(org, id, () => RIGHT);
  expect((await getExperimentResult(org.admin, { id })).verdict).toBe("pass");
  expect((await getExperimentCase(org.admin, { id, case_id: "bare" })).candidate.runs[0].grades[0].scores).toEqual({
    same: true,
  });
  expect(await org.admin.db.evaluation.count({ where: { org_id: org.admin.orgId, has_unknowns: true } })).toBe(0);
});

test("turns that can't be played are not saved, and a whole run is not taken for an output", async () => {
  const org = await orgWith([one("plain")]);
  const talking = [one("a", { turns: "Hi" }), one("b", { variants: [{ kind: "long", messages: [{ role: "user" }] }] })];
  await expect(saveCases(org.admin, { name: "questions", cases: talking })).rejects.toMatchObject({
    details: [{ field: "turns" }, { field: "variants[0].messages" }],
  });
  await expect(runAll(org, (await register(org)).id, () => ({ output: RIGHT }))).rejects.toThrow("is a whole run");
});

test.each([
  [{ input_tokens: 5000 }, "inconclusive"],
  [{ input_tokens: 5000, free: true }, "pass"],
])("a cost of 0 for %j is %s", async (usage, verdict) => {
  const org = await orgWith([one("plain")]);
  const { id } = await register(org, { release_gate: COST_GATE });
  await runAll(org, id, () => ({ ...RIGHT, cost_usd: 0, usage }));
  expect((await getExperimentResult(org.admin, { id })).verdict).toBe(verdict);
});

/** Leaves an experiment as release 0.1 would have: bare outlines, and every rule holding. */
async function ageExperiment({ db }, id, changedCases) {
  await db.$transaction(async (tx) => {
    await tx.$executeRaw`SET LOCAL session_replication_role = replica`;
    const { dataset_id, case_outlines } = await tx.experiment.findUniqueOrThrow({ where: { id } });
    const outlines = JSON.parse(case_outlines).map(({ id, split }) => ({ id, split }));
    await tx.experiment.updateMany({ where: { id }, data: { case_outlines: JSON.stringify(outlines) } });
    for (const given of changedCases)
      await tx.datasetCase.updateMany({
        where: { dataset_id, case_id: given.id },
        data: { content: JSON.stringify(given) },
      });
    await tx.$executeRaw`UPDATE experiment_runs SET outline = (outline::jsonb - 'usage')::text WHERE experiment_id = ${id}::uuid`;
    await tx.$executeRaw`
      UPDATE evaluations SET scores = '{"is_expected": true, "no_deletes": true, "covers": true}'
      WHERE execution_id IN (SELECT execution_id FROM experiment_runs WHERE experiment_id = ${id}::uuid)`;
    await tx.$executeRaw`
      DELETE FROM execution_payloads WHERE execution_id IN (
        SELECT execution_id FROM experiment_runs WHERE experiment_id = ${id}::uuid AND case_id = 'erased')`;
  });
}

test("an experiment of release 0.1 gets today's answer", async () => {
  const covering = (id, phrase) => one(id, { expected_outcome: { must_cover: [phrase] } });
  const fine = ["fine", "erased", "ignored", "talking"].map((id) => covering(id, "1120 m"));
  const org = await orgWith([...fine, covering("digits", "120 m")]);
  const { id } = await register(org, { release_gate: COST_GATE });
  await runAll(org, id, () => ({ output: "1120 m", tool_calls: [], cost_usd: 0, usage: { output_tokens: 900 } }));
  await ageExperiment(org.admin, id, [one("ignored", { expected_outcome: "Oslo" }), { ...fine[3], turns: [12] }]);

  const runOf = async (case_id) => (await getExperimentCase(org.admin, { id, case_id })).candidate.runs[0];
  expect(await runOf("fine")).toMatchObject({ status: "passed", cost_usd: null });
  expect(await runOf("digits")).toMatchObject({
    status: "failed",
    grades: [{ rationale: "covers: Not covered: 120 m." }],
  });
  expect(await runOf("erased")).toMatchObject({ status: "unjudged", is_erased: true });
  expect(await runOf("ignored")).toMatchObject({ cause: "no grader checked its case's expected_outcome" });
  expect(await runOf("talking")).toMatchObject({ cause: "its case's turns never reached the agent" });
  expect((await getExperimentResult(org.admin, { id })).analysis.criteria).toMatchObject([
    { verdict: "inconclusive", message: expect.stringContaining("cost of 0") },
    { name: "complete_evidence" },
  ]);

  expect((await getCase(org.admin, { name: "questions", case_id: "talking" })).case.turns).toEqual([12]);
  await saveCases(org.admin, { name: "questions", remove: ["ignored"] });
  await expect(register(org)).rejects.toMatchObject(issueSaying("turns[0] must be the user's message"));
});

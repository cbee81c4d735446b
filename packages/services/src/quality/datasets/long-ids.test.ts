import { expect, test } from "vitest";
import { getExecution, listExecutions } from "#pipeline/executions/read-executions";
import { mineCase } from "#quality/mining/mine-case";
import { getExperimentCase } from "#release/experiments/read-cases";
import { cases, EXACT, improving, register, runAll, saveDataset } from "#testing/experiments";
import { useTestInstall } from "#testing/test-install";
import { getCase, listCases } from "./read-cases.ts";
import { saveCases } from "./save-cases.ts";

const { newOrg } = await useTestInstall();

// Three bytes a character and no repeats, so that the database can't compress it to fit an index.
const widest = Array.from({ length: 498 }, (_, n) => String.fromCodePoint(0x4e00 + ((n * 7919) % 20_000))).join("");

test.each([
  ["a test's path with its parameters", `tests/refunds.py::test_policy[${"a b/c?d=%2F#".repeat(19)}é]`],
  ["the widest", widest],
])("a long id goes wherever a case does: %s", async (_, id) => {
  const org = await newOrg();
  await org.apply({ evaluators: [EXACT] });
  await saveDataset(org, cases(1, "dev", { id }));
  const name = "questions";
  expect((await getCase(org.admin, { name, case_id: id })).case.id).toBe(id);
  expect((await listCases(org.admin, { name, q: id })).total).toBe(1);

  const experiment = await register(org);
  await runAll(org, experiment.id, improving);
  expect(await getExperimentCase(org.admin, { id: experiment.id, case_id: id })).toMatchObject({ change: "improved" });

  const execution_id = `${id}-1`;
  await org.send([{ id: execution_id, agent: "support", case_id: id, conversation_id: id, input: "Hello" }]);
  await getExecution(org.admin, { id: execution_id });
  expect((await listExecutions(org.admin, { q: execution_id })).total).toBe(1);
  expect(await mineCase(org.admin, { dataset: name, execution_id })).toMatchObject({ case_id: execution_id });
  await saveCases(org.admin, { name, remove: [id, execution_id] });
  expect((await listCases(org.admin, { name })).total).toBe(0);
});

test("an id past the limit is refused, and the limit is named", async () => {
  await expect(saveDataset(await newOrg(), cases(1, "dev", { id: "x".repeat(501) }))).rejects.toMatchObject({
    details: [{ field: "id", message: expect.stringContaining("500") }],
  });
});

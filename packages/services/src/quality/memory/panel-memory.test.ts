import { DISTIL_OPENING } from "@crivo/judges/memory/distil";
import { expect, test } from "vitest";
import { approveEvaluatorVersion } from "#governance/settings/change-evaluator";
import { getEvaluation } from "#pipeline/evaluations/get-evaluation";
import { addLabels } from "#quality/labels/add-labels";
import { cases, OPEN_ENDED, register, runAll, saveDataset } from "#testing/experiments";
import { evaluator, runs, verdict } from "#testing/fixtures";
import { useTestInstall } from "#testing/test-install";
import { listStudies } from "./read-studies.ts";
import { requestAlignment } from "./request-alignment.ts";
import { requestStudy } from "./request-study.ts";

const { newOrg } = await useTestInstall();
const name = "quality";

test("every member of a panel gets its memory, in a study and in an experiment", { tags: ["long"] }, async () => {
  const guidelines = JSON.stringify({ guidelines: [{ text: "Be strict", sources: [1] }] });
  const org = await newOrg({
    answer: ({ prompt, body }) =>
      prompt.startsWith(DISTIL_OPENING) ? guidelines : verdict(body.model === "stand-in" ? 1 : 5),
  });
  const others = ["b", "c"].map((model) => ({ provider: "main", model }));
  const measures = [{ name: "solved", type: "integer", min: 1, max: 5, passing: [4, 5] }];
  await org.apply({ evaluators: [evaluator({ measures, panel: { mode: "all", others } })] });
  const labelled = Array.from({ length: 30 }, (_, at) =>
    runs(1, "v1", `Answer ${at}`, { input: `Question ${at}` }),
  ).flat();
  await org.send(labelled);
  const labels = labelled.map(({ id }, at) => ({
    execution_id: id,
    evaluator: name,
    value: at % 2 ? 5 : 1,
    rationale: "So",
  }));
  await addLabels(org.admin, { labels });
  await requestAlignment(org.admin, { name });
  await org.work();
  await approveEvaluatorVersion(org.admin, { name, number: 2 });
  const takeCalls = () =>
    Map.groupBy(
      org.judge.requests.splice(0).filter(({ prompt }) => !prompt.startsWith(DISTIL_OPENING)),
      ({ body }) => body.model,
    );
  takeCalls();

  await requestStudy(org.admin, { name });
  await org.work();
  const [study] = (await listStudies(org.admin, { name })).data;
  const studied = takeCalls();
  expect(study.status).toBe("done");
  expect([...studied.keys()]).toEqual(["stand-in", "b", "c"]);
  expect(studied.get("c").length).toBe(studied.get("stand-in").length);

  await saveDataset(org, cases(2, "dev", OPEN_ENDED));
  const { id } = await register(org, { evaluators: [name] });
  await runAll(org, id, () => ({ output: "right" }));
  const graded = await org.evaluations({ experiment_id: id });
  expect(new Set(graded.map(({ scores }) => scores.solved))).toEqual(new Set([5]));
  expect(
    takeCalls()
      .get("c")
      .map(({ prompt }) => prompt.includes("Be strict")),
  ).toEqual(graded.map(() => true));
  expect((await getEvaluation(org.admin, { id: graded[0].id })).memory).not.toBeNull();
});

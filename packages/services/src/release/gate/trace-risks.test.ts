import { expect, test } from "vitest";
import { addLabels } from "#quality/labels/add-labels";
import { evaluator, policy, runs } from "#testing/fixtures";
import { useTestInstall } from "#testing/test-install";
import { listGateDecisions, listPromotions } from "./read-history.ts";
import { traceRisks } from "./trace-risks.ts";

const { newOrg } = await useTestInstall();

test("the bounds over time end at the gate's answer, and the history repeats what a pass established", async () => {
  const org = await newOrg();
  const policies = [policy({ name: "rarely", risk: { at_most: "20%" } }), policy({ name: "never" })];
  await org.apply({ evaluators: [evaluator()], policies });
  await org.work();
  const sent = runs(60, "v1");
  await org.judged(sent);
  const trace = async (version) => (await traceRisks(org.admin, { agent: "support", version, to: "staging" })).risks;
  expect((await trace("v1"))[0].points.map(({ high }) => high)).toEqual(Array(40).fill(1));
  expect(await trace("unheard-of")).toEqual([]);

  const labels = sent.map(({ id }) => ({ execution_id: id, evaluator: "quality", value: 5, selection: "random" }));
  await addLabels(org.admin, { labels });
  const { verdict, risks } = await org.promote("v1");
  const [{ points, ...report }, ...others] = await trace("v1");
  expect([verdict, report, others]).toEqual(["pass", risks[1], []]);
  expect(points.at(-1)).toMatchObject({ runs: 60, low: report.low, high: report.high });
  expect(points[3].high).toBeGreaterThan(0.2);

  const stated = risks.map(({ policy, message, unchecked }) => ({ policy, message, unchecked }));
  for (const list of [listPromotions, listGateDecisions])
    expect((await list(org.admin, {})).data).toMatchObject([{ risks: stated }]);
});

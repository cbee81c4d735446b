import { expect, test } from "vitest";
import { getOverview } from "#operate/overview/get-overview";
import { resolveAlert } from "#quality/alerts/answer-alert";
import { getAlert, listAlerts } from "#records/alerts/read-alerts";
import { evaluator, GOVERNED, runs, verdict } from "#testing/fixtures";
import { useTestInstall } from "#testing/test-install";

const { newOrg } = await useTestInstall();

test("a new answering model alerts once, blocks nothing, and is no news under a new version", async () => {
  const org = await newOrg({ answer: ({ prompt }) => ({ text: verdict(5), model: prompt.match(/by:(\w+)/)[1] }) });
  await org.apply(GOVERNED);
  const answeredBy = (...models) => org.judged(models.flatMap((model) => runs(3, "v1", `by:${model}`)));
  const open = async (filters = {}) => (await listAlerts(org.admin, { status: "open", ...filters })).data;

  await answeredBy("a");
  expect(await open()).toEqual([]);
  await answeredBy("b", "a", "b");
  await answeredBy("c");
  const [alert, ...others] = await open({ kind: "model_change" });
  expect(others).toEqual([]);
  expect(alert).toMatchObject({ agent: null, evaluator: "quality", evaluator_version: 1, models: ["a", "b", "c"] });
  expect(await open({ version: "v1" })).toEqual([]);
  expect((await getOverview(org.admin, {})).open_alerts).toBe(1);
  expect((await getOverview(await org.key(["read"], ["support"]), {})).open_alerts).toBe(0);
  expect((await org.gate("v1")).verdict).toBe("pass");
  for (const outsider of [await org.key(["read"], ["support"]), (await newOrg()).admin])
    await expect(getAlert(outsider, { id: alert.id })).rejects.toThrow(/alert/);

  await resolveAlert(org.admin, { id: alert.id, reason: "The router is meant to mix them" });
  await answeredBy("a", "b", "c");
  await org.apply({ evaluators: [evaluator({ task: "Was it solved well?" })] });
  await answeredBy("d");
  expect(await open()).toEqual([]);
});

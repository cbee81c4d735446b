import { expect, test } from "vitest";
import { signatureOf } from "#platform/use-cases/actor";
import { listEvaluators } from "#quality/evaluators/read-evaluators";
import { listAlerts } from "#records/alerts/read-alerts";
import { evaluator, policy, runs } from "#testing/fixtures";
import { useTestInstall } from "#testing/test-install";
import { compareVersions } from "./compare-versions.ts";
import { getCalibration } from "./get-calibration.ts";
import { judgeLabelled } from "./judge-labelled.ts";
import { listCalibrationCases } from "./list-cases.ts";
import { getPassRates } from "./read-pass-rates.ts";

const { newOrg, services } = await useTestInstall();
const name = "quality";
const measures = [{ name: "solved", type: "integer", min: 1, max: 5, passing: [4, 5], severe: [1], may_abstain: true }];

/** The output `says:4:0.9` is scored 4 with that confidence. A strict prompt turns a 4 into a 1. */
function answer({ prompt }) {
  const [, score, confidence] = /says:(\w+):?([\d.]+)?/.exec(prompt);
  const solved = prompt.includes("Be strict") && score === "4" ? 1 : JSON.parse(score);
  return JSON.stringify({ rationale: "As scripted.", scores: { solved }, confidence: Number(confidence ?? 0.5) });
}

async function label(org, executions, value, more = {}) {
  const { db } = services;
  const { id: evaluator_id } = await db.evaluator.findFirst({ where: { org_id: org.orgId, name } });
  const stored = await db.execution.findMany({
    where: { org_id: org.orgId, external_id: { in: executions.map(({ id }) => id) } },
  });
  const common = { org_id: org.orgId, evaluator_id, measure: "solved", value, source: "person", kind: "direct" };
  const origin = {
    decides: true,
    selection: "random",
    created_by: signatureOf(org.admin.actor),
    created_at: new Date(),
  };
  await db.label.createMany({
    data: stored.map(({ id, agent_id }) => ({ ...common, ...origin, execution_id: id, agent_id, ...more })),
  });
}

/** Twenty good runs that the judge gets right, and four severe ones of which it catches one. */
async function labelledOrg() {
  const org = await newOrg({ answer });
  await org.apply({ evaluators: [evaluator({ measures })] });
  const good = runs(20, "v1", "says:5", { slices: ["easy"], input: "odd \u0000 and \ud800 and \\u0000 text" });
  const severe = ["says:1", "says:4:0.6", "says:4:0.95", "says:null"].flatMap((output) =>
    runs(1, "v0", output, { agent: "billing", slices: ["hard"] }),
  );
  await org.judged([...good, ...severe]);
  await label(org, good, 5);
  await label(org, severe, 1, { selection: "by_class" });
  return { org, good, severe };
}

test("a version is measured against gold labels, by choice and by slice, with its confident mistakes first", async () => {
  const { org, good, severe } = await labelledOrg();
  await label(org, good, 1, { source: "model", decides: false });

  expect(await getCalibration(org.admin, { name })).toMatchObject({
    calibration: { status: "too_few_labels", missing: [expect.stringContaining("23 of the 100"), expect.any(String)] },
    figures: {
      labels: 24,
      judged: 23,
      abstained: 1,
      agreement: { estimate: 21 / 23 },
      severe: { labels: 4, caught: 1 },
    },
    by_selection: [{ figures: { labels: 20, kappa: null } }, { figures: { labels: 4 } }, { figures: { labels: 0 } }],
    slices: [
      { slice: "easy", figures: { agreement: { estimate: 1 } } },
      { slice: "hard", figures: { agreement: { estimate: 1 / 3 } } },
    ],
  });
  const idsOf = async (filters) =>
    (await listCalibrationCases(org.admin, { name, ...filters })).data.map((one) => one.execution_id);
  expect(await idsOf({ page_size: 3 })).toEqual([severe[2].id, severe[1].id, severe[3].id]);
  expect(await idsOf({ human: "1", judge: "1" })).toEqual([severe[0].id]);
  expect((await listEvaluators(org.admin, {})).data[0].current_version.calibration.status).toBe("too_few_labels");
  await expect(getCalibration(org.admin, { name, measure: "tone" })).rejects.toThrow("version 1 has solved");

  expect((await getPassRates(org.admin, { name })).agents).toMatchObject([
    { agent: "billing", corrected: null, unknown_because: { code: "error_rates_unknown" } },
    { agent: "support", executions: 20, corrected: { estimate: 1 }, strata: [{ labels: 20, method: "labels_alone" }] },
  ]);

  const limited = await org.key(["read"], ["support"]);
  expect((await getCalibration(limited, { name, slice_by: "agent" })).slices).toMatchObject([{ slice: "support" }]);
  expect((await getPassRates(limited, { name })).agents).toMatchObject([{ agent: "support" }]);

  const execution = (id) => ({ where: { org_id: org.orgId, external_id: id } });
  await services.db.execution.updateMany({
    ...execution(good[0].id),
    data: { superseded: true, ingest_batch_id: null },
  });
  expect((await getCalibration(org.admin, { name })).gold_labels.total).toBe(23);
});

test("a draft judges the labelled executions after a preview, raises no alerts, and is compared on the same labels", async () => {
  const { org } = await labelledOrg();
  await org.apply({ policies: [policy({ agent: "billing", threshold: 2 })] });
  await org.work();
  const alerts = await listAlerts(org.admin, {});
  await org.apply({ approve: false, evaluators: [evaluator({ measures, prompt: "Be strict: {{ output }}" })] });
  const draft = { name, evaluator_version: 2 };

  const plan = await judgeLabelled(org.admin, { ...draft, dry_run: true });
  expect(plan).toMatchObject({ executions: 24, raises_alerts: false, cost_basis: "prompt_length" });
  expect((await getCalibration(org.admin, draft)).gold_labels).toMatchObject({ not_asked: 24, queued: 0 });
  await expect(judgeLabelled(await org.member("viewer"), draft)).rejects.toMatchObject({ code: "forbidden" });
  await judgeLabelled(org.admin, draft);
  await org.work();

  expect(await compareVersions(org.admin, { ...draft, against: 1 })).toMatchObject({
    labels: 24,
    improved: 2,
    regressed: 0,
    version: { figures: { severe: { caught: 3 } } },
    against: { figures: { severe: { caught: 1 } } },
  });
  expect(await listAlerts(org.admin, {})).toEqual(alerts);
  expect((await judgeLabelled(org.admin, draft)).executions).toBe(0);
});

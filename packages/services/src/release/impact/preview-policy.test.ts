import { expect, test } from "vitest";
import { exportGovernance } from "#governance/files/export-governance";
import { resolveAlert } from "#quality/alerts/answer-alert";
import { addLabels } from "#quality/labels/add-labels";
import { listAlerts } from "#records/alerts/read-alerts";
import { evaluator, policy, runs } from "#testing/fixtures";
import { useTestInstall } from "#testing/test-install";
import { previewPolicy } from "./preview-policy.ts";

const { newOrg } = await useTestInstall();

const limit = (at_most, more = {}) => policy({ risk: { at_most, basis: "judged" }, ...more });

async function orgWith(sampling, policies = []) {
  const org = await newOrg();
  await org.apply({ evaluators: [evaluator({ sampling })], policies });
  const resolve = async (more = {}) => {
    for (const { id } of (await listAlerts(org.admin, { status: "open" })).data)
      await resolveAlert(org.admin, { id, reason: "Seen", ...more });
  };
  const warnings = async (file) => (await org.apply({ ...file, dry_run: true })).warnings;
  return { ...org, resolve, warnings, preview: (rule) => previewPolicy(org.admin, rule) };
}

test("the replay shows what was resolved, even where the resolution overruled the judge", async () => {
  const org = await orgWith({ rate: 1 }, [policy()]);
  for (const how of [{}, { judge_was_wrong: true, value: 5 }]) {
    await org.judged(runs(2, "v1", "score:1"));
    await org.resolve(how);
  }
  for (const rule of [policy(), policy({ over: { evaluations: 4, share: "60%" } }), limit("5%")]) {
    expect(await org.preview(rule)).toMatchObject({
      resolved_alerts: 2,
      versions: [{ breaches: 2, fired: 0, resolved: 4, resolved_alerts: 2 }],
    });
  }
});

test("a risk policy's replay has the gate's bounds, and a failing one blocks even once it is resolved", async () => {
  const org = await orgWith({ rate: 1 }, [limit("30%")]);
  await org.judged([...runs(20, "good"), ...runs(3, "few"), ...runs(8, "bad", "score:1")]);
  await org.resolve();
  const { versions, forecast } = await org.preview(limit("30%"));
  expect(versions).toMatchObject([
    { version: "bad", fired: 0, resolved: 8, risk: { verdict: "fail" }, blocked_from: ["staging", "production"] },
    { version: "good", resolved: 0, risk: { verdict: "pass" }, blocked_from: [] },
    { version: "few", risk: { verdict: "inconclusive" } },
  ]);
  for (const { version, risk } of versions) expect((await org.gate(version)).risks[0]).toMatchObject(risk);
  expect(forecast).toMatchObject({ agent: "support", volume: { scores: 8, source: "measured" }, is_assumed: true });
});

test("the forecast takes the agent's traffic, sampling and labels, and shows a limited key none of another's", async () => {
  const org = await orgWith({ rate: 1 });
  expect((await org.preview(policy())).forecast).toMatchObject({ agent: null, volume: { source: "assumed" } });
  const sent = [...runs(12, "v1", "score:1"), ...runs(28, "v1")];
  await org.judged([...sent, ...runs(3, "v1", "score:5", { agent: "billing" })]);
  const labels = sent.map(({ id }, index) => ({
    execution_id: id,
    evaluator: "quality",
    value: index < 10 ? 1 : 5,
    selection: "random",
  }));
  await addLabels(org.admin, { labels });
  await org.apply({ evaluators: [evaluator({ sampling: { rate: 0.1 } })] });
  expect((await org.preview(policy())).forecast).toMatchObject({
    agent: "support",
    is_assumed: false,
    volume: { sampled: 4, scores: 10 },
    judge: { catches: { labels: 10, rate: 0.955 }, false_alarms: { labels: 30, rate: 0.0806 } },
  });
  expect((await org.preview(limit("5%"))).forecast.volume).toMatchObject({ sampled: 4, scores: 40, needed: 91 });
  expect((await org.preview(limit("5%", { action: "alert" }))).forecast.volume.scores).toBe(4);
  const limited = await previewPolicy(await org.key(["read"], ["billing"]), limit("0.1%"));
  expect([limited.forecast.agent, limited.warnings.length]).toEqual(["billing", 1]);
  expect(JSON.stringify(limited)).not.toContain("support");
});

test("a limit that the traffic could never show is saved with a warning, and one without traffic with none", async () => {
  const org = await orgWith({ rate: 0.1 });
  expect(await org.warnings({ policies: [limit("0.1%")] })).toEqual([]);
  await org.send(runs(20, "v1"));
  const saved = await org.apply({ policies: [limit("0.1%")] });
  expect([saved.changes.length, saved.warnings]).toEqual([
    1,
    [
      expect.stringMatching(
        /"floor" could never pass a version of support.*at least 4,645 runs.*20 runs a day.*600 runs.*Raise/,
      ),
    ],
  ]);
  expect((await org.preview(limit("0.1%"))).warnings).toEqual([
    saved.warnings[0].replace('Policy "floor"', "This policy"),
  ]);
  expect((await exportGovernance(org.admin, {})).policies[0].risk).toEqual({
    at_most: 0.001,
    confidence: 0.95,
    basis: "judged",
  });
  expect(await org.warnings({ policies: [limit("0.1%", { enabled: false })] })).toEqual([]);

  // A gate can judge every stored run, and an alert has only the sample.
  expect((await org.apply({ policies: [limit("5%")] })).warnings).toEqual([]);
  expect(await org.warnings({ policies: [limit("5%", { action: "alert" })] })).toEqual([
    expect.stringContaining("Raise the sampling rate of quality"),
  ]);
  expect(await org.warnings({ environments: [{ name: "production", max_evidence_days: 2 }] })).toEqual([
    expect.stringMatching(/to production.*40 runs within the 2 days/),
  ]);
  await org.send(runs(50, "v1", "score:5", { agent: "chatty", conversation_id: "one" }));
  expect(await org.warnings({ policies: [limit("5%")] })).toEqual([expect.stringMatching(/chatty gives it 30 runs/)]);
});

test("an alert policy without a fair sample gets a warning, whichever edit leaves it so", async () => {
  const watch = limit("5%", { action: "alert" });
  const org = await orgWith({ rate: 1 }, [watch]);
  const sampled = (sampling, policies = []) => org.warnings({ evaluators: [evaluator({ sampling })], policies });
  expect(await sampled({ rate: 0, always: ["failure"] })).toEqual([expect.stringContaining("no fair sample")]);
  expect(await sampled(undefined)).toEqual([expect.stringContaining("judges no traffic")]);
  expect(await sampled({ rate: 0 }, [limit("5%")])).toEqual([]);
  const overridden = { rate: 0, agents: { billing: { rate: 1 } } };
  expect(await sampled(overridden)).toEqual([]);
  await org.send(runs(5, "v1"));
  expect(await sampled(overridden)).toEqual([expect.stringContaining("support's traffic at a rate of 0")]);
});

test.each([
  [limit(0), /at_most: must be above 0/],
  [limit(5), /at_most: must be a fraction from 0 to 1, or a percentage such as "5%"/],
  [limit("5%", { over: { evaluations: 10, share: "5%" } }), /risk: can't be used with over/],
])("a limit that makes no sense is refused by the file and the preview alike", async (rule, why) => {
  const org = await orgWith({ rate: 1 });
  await expect(org.apply({ policies: [rule] })).rejects.toThrow(why);
  await expect(org.preview(rule)).rejects.toThrow(why);
});

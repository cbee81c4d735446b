import { writeFileSync } from "node:fs";
import { verifyBundle, verifyDecision } from "@crivo/core/bundles/verify-bundle";
import { readStatement } from "@crivo/core/evidence/envelope";
import { sampleValue } from "@crivo/core/sampling/decide-sampling";
import { expect, test } from "vitest";
import { requestBackfill } from "#pipeline/backfills/request-backfill";
import { dismissEvaluations, retryEvaluations } from "#pipeline/evaluations/settle-unjudged";
import { createSecretBox } from "#platform/secrets/secret-box";
import { readPublicKeys, rotateSigningKey } from "#platform/signing/signing-keys";
import { resolveAlert } from "#quality/alerts/answer-alert";
import { saveCases } from "#quality/datasets/save-cases";
import { addLabels } from "#quality/labels/add-labels";
import { listAlerts } from "#records/alerts/read-alerts";
import { setManifest } from "#release/agents/set-manifest";
import { MAX_BUNDLED_RECORDS } from "#release/facts/read-traffic";
import { previewGate, promoteVersion } from "#release/gate/ask-gate";
import { overrideVersion } from "#release/gate/override-gate";
import { getGateDecision } from "#release/gate/read-history";
import { cases, EXACT, improving, register, runAll, SUPERIOR, saveDataset } from "#testing/experiments";
import { answerByOutput, evaluator, GOVERNED, policy, runs } from "#testing/fixtures";
import { useTestInstall } from "#testing/test-install";
import { getDecisionStatement, getEvidenceBundle } from "./read-bundle.ts";

const { newOrg, services } = await useTestInstall();

const V1 = { agent: "support", version: "v1", to: "staging" };
const bundleOf = async (ctx, { decision_id: id }) => JSON.parse(JSON.stringify(await getEvidenceBundle(ctx, { id })));
const override = (org, version = "v1") => overrideVersion(org.admin, { ...V1, version, reason: "It runs there." });
const named = (prefix, count, output = "score:5", more = {}) =>
  Array.from({ length: count }, (_, index) => ({
    id: `${prefix}-${index}`,
    agent: "support",
    version: "v1",
    output,
    ...more,
  }));

/** After a new version of the rules, CRIVO_SAVE_BUNDLES=<folder> saves its fixtures for core's tests. */
function verified(bundle, name?) {
  const report = verifyBundle(bundle);
  expect(report.problems).toEqual([]);
  const folder = process.env.CRIVO_SAVE_BUNDLES;
  if (folder && name) writeFileSync(`${folder}/${name}.json`, `${JSON.stringify(bundle)}\n`);
  return report;
}

test("every decision is signed as it is made, names the build, and outlasts its key", async () => {
  const org = await newOrg();
  await org.apply(GOVERNED);
  await org.judged(runs(10, "v1"));
  await setManifest(org.admin, { name: "support", version: "v1", build_digest: `sha256:${"ab".repeat(32)}` });
  const answers = [await org.gate("v1"), await org.gate("nothing")];
  await rotateSigningKey(org.admin, {});
  answers.push(await org.promote("v1"), await org.promote("v1"));

  const keys = await readPublicKeys(services.db, org.orgId);
  const envelopes = await Promise.all(answers.map(({ decision_id: id }) => getDecisionStatement(org.admin, { id })));
  expect(envelopes.map((envelope) => verifyDecision(envelope, keys))).toMatchObject([
    { ok: true, key_id: keys[0].id, decision: { purpose: "check", outcome: "passed", evidence: null } },
    { ok: true, key_id: keys[0].id, decision: { outcome: "refused", gate: { verdict: "inconclusive" } } },
    {
      ok: true,
      key_id: keys[1].id,
      decision: { purpose: "promotion", outcome: "passed", evidence: { holdout: false } },
    },
    { ok: true, decision: { outcome: "passed", evidence: null } },
  ]);
  expect(readStatement(envelopes[0]).subject).toMatchObject([
    { name: "support@v1" },
    { digest: { sha256: "ab".repeat(32) } },
  ]);
  await expect(bundleOf(org.admin, answers[0])).rejects.toMatchObject({ code: "no_bundle" });

  const [own, other] = [await org.key(["read"], ["support"]), await org.key(["read"], ["billing"])];
  verified(await bundleOf(own, answers[2]));
  for (const read of [getDecisionStatement, getEvidenceBundle])
    await expect(read(other, { id: answers[2].decision_id })).rejects.toMatchObject({ code: "not_found" });

  const unable = { ...org.admin, secrets: createSecretBox("another-secret-for-tests-only") };
  expect(await promoteVersion(unable, { ...V1, to: "production" })).toMatchObject({
    verdict: "error",
    moved: false,
    reasons: [{ message: expect.stringContaining("can't sign") }],
  });
});

test("a bundle gives the gate's own facts, holds no content, and stays as it was whatever comes later", async () => {
  let isMended = false;
  const org = await newOrg({
    answer: (call) => (isMended ? answerByOutput({ prompt: "score:1" }) : answerByOutput(call)),
  });
  const sampling = { rate: 0.5, always: ["failure"], only_metadata: { tier: "paid" } };
  const paid = { metadata: { tier: "paid", customer: "PRIVATE" }, input: "PRIVATE" };
  await org.apply({
    evaluators: [evaluator({ sampling })],
    policies: [policy(), policy({ name: "drift", threshold: 4, over: { evaluations: 8, share: 0.5 } })],
    environments: [{ name: "staging", max_unjudged_share: 0.5 }],
  });
  await org.judged([
    ...named("early", 16, "score:5 PRIVATE", paid),
    ...named("free", 3, "score:5", { metadata: { tier: "PRIVATE" } }),
    ...named("bad", 1, "score:1", { ...paid, outcome: "failure" }),
    ...named("down", 2, "status:400", { ...paid, outcome: "failure" }),
    ...named("vague", 4, "reply:prose", paid),
    ...named("loose", 4, "score:5", { ...paid, version: undefined }),
    ...named("other", 2, "score:1", { ...paid, version: "v2", outcome: "failure" }),
  ]);
  await org.apply({ evaluators: [evaluator({ sampling: { ...sampling, rate: 0.8, salt: "pepper" } })] });
  const sweep_id = await org.judged([
    ...named("late", 8, "score:5", paid),
    ...named("weak", 1, "score:3", { ...paid, outcome: "failure" }),
  ]);
  const [alert] = (await listAlerts(org.admin, { version: "v1" })).data;
  await resolveAlert(org.admin, { id: alert.id, reason: "The judge misread it." });
  await addLabels(org.admin, { labels: [{ execution_id: "down-0", evaluator: "quality", value: 5 }] });
  const down = (await org.evaluations()).find(({ execution_id }) => execution_id === "down-1");
  await dismissEvaluations(org.admin, { ids: [down.id], reason: "Not worth a retry." });
  await org.send(named("unswept", 2, "score:5", paid));

  const { facts } = await previewGate(org.admin, { ...V1, sweep_id });
  expect(facts.policies[0]).toMatchObject({ unjudged_cause: expect.any(String), window: { unresolved_breaches: 1 } });
  const answer = await promoteVersion(org.admin, { ...V1, sweep_id });
  expect(answer).toMatchObject({ allowed: true, moved: true });
  const bundle = await bundleOf(org.admin, answer);
  const { decision, checked } = verified(bundle, "promotion");
  expect(decision.facts.policies).toEqual(facts.policies.map((one) => ({ ...one, unjudged_cause: null })));
  expect(checked).toContain('The scores against policy "floor": 1 breach, 1 of them in resolved alerts.');
  const judged = bundle.evidence.judgments.map(({ execution_id }) => execution_id);
  const early = named("early", 16).map(({ id }) => id);
  expect(judged.filter((id) => early.includes(id)).sort()).toEqual(
    early.filter((id) => sampleValue("", id) < 0.5).sort(),
  );
  expect(JSON.stringify([bundle.evidence, decision])).not.toMatch(/PRIVATE|score:|other-0|scripted/);

  isMended = true;
  await retryEvaluations(org.admin, { filter: {} });
  await org.judged(named("after", 5, "score:1", paid));
  await org.apply({ policies: [policy({ threshold: 5 })] });
  await rotateSigningKey(org.admin, {});
  expect((await org.gate("v1")).verdict).toBe("fail");
  expect(await bundleOf(org.admin, answer)).toEqual(bundle);
});

test("an override is signed as one, over the gate's refusal, with what was open, queued and unswept", async () => {
  const org = await newOrg();
  await org.apply(GOVERNED);
  await org.judged(named("backfilled", 3));
  await org.apply({ evaluators: [evaluator({ prompt: "Again: {{ output }}" })] });
  await requestBackfill(org.admin, { evaluator: "quality" });
  await org.judged([...named("bad", 2, "score:1"), ...named("down", 1, "status:400")]);
  await org.judged(named("retried", 1, "status:401"));
  const retried = (await org.evaluations()).find(({ execution_id }) => execution_id === "retried-0");
  await retryEvaluations(org.admin, { ids: [retried.id] });
  await org.send(named("unswept", 2));

  const { facts } = await previewGate(org.admin, V1);
  const { decision } = verified(await bundleOf(org.admin, await override(org)), "override");
  expect(decision).toMatchObject({
    outcome: "overridden",
    override: { reason: "It runs there.", self_approved: true },
  });
  expect(decision.gate.reasons.map(({ code }) => code)).toEqual([
    "blocking_alert",
    "insufficient_evidence",
    "evaluation_pending",
    "unjudged",
  ]);
  expect(decision.facts.blocking_alerts).toEqual(facts.blocking_alerts);
  expect(decision.facts.policies).toEqual([{ ...facts.policies[0], unjudged_cause: null }]);
  expect(facts.policies[0]).toMatchObject({ scores: 5, awaiting_sweep: 2, awaiting_judgment: 1, unjudged_sampled: 1 });
  expect(await getGateDecision(org.admin, { id: decision.decision_id })).toMatchObject({
    has_bundle: true,
    replayed_verdict: "fail",
  });
});

test("a release gate is replayed from its runs, which only those who may read the holdout get", async () => {
  const org = await newOrg();
  await org.apply({ evaluators: [EXACT], environments: [{ name: "staging", require_release_gate: true }] });
  await saveDataset(org, cases(10));
  await org.send([...runs(1, "v1"), ...runs(1, "v2")]);
  await override(org);
  const { id } = await register(org, { release_gate: { ...SUPERIOR, operations: { rollback_ready: true } } });
  await runAll(org, id, improving);
  const answer = await org.promote("v2");

  const whole = await bundleOf(org.admin, answer);
  expect(verified(whole, "release-gate").checked.join()).toContain(`experiment ${id}, from`);
  expect(JSON.stringify(whole.evidence)).not.toMatch(/holdout-\d|Question/);
  const withheld = await bundleOf(await org.member("editor"), answer);
  expect(withheld.evidence.experiments).toBeNull();
  const { checked, trusted } = verified(withheld);
  expect([checked.join().includes(id), trusted.join()]).toEqual([false, expect.stringContaining("withheld")]);
});

test("no bundle gives away the runs of cases that went to the holdout after their experiment", async () => {
  const org = await newOrg();
  await org.apply({ evaluators: [EXACT], environments: [{ name: "staging", require_release_gate: true }] });
  await saveDataset(org, cases(10, "dev"));
  await org.send([...runs(1, "v1"), ...runs(1, "v2")]);
  await override(org);
  await runAll(org, (await register(org, { release_gate: { ...SUPERIOR, split: "dev" } })).id, improving);
  const [before, editor] = [await org.promote("v2"), await org.member("editor")];
  verified(await bundleOf(editor, before));

  await saveCases(org.admin, { name: "questions", cases: cases(1, "dev", { split: "holdout" }) });
  await expect(bundleOf(editor, before)).rejects.toThrow("have since gone to the holdout");
  verified(await bundleOf(org.admin, before));
  await override(org);
  const withheld = await bundleOf(editor, await org.promote("v2"));
  expect(withheld.evidence.experiments).toBeNull();
  verified(withheld);
});

test("past its limit a bundle holds the newest executions, and says what rests on the others", async () => {
  const org = await newOrg();
  // Each evaluator takes a share of the limit, so many of them make it cheap to reach.
  const names = Array.from({ length: 19 }, (_, index) => `rule-${index}`);
  const limit = MAX_BUNDLED_RECORDS / 20;
  const rules = [{ name: "safe", type: "forbidden_tools", tools: ["delete"] }];
  await org.apply({
    evaluators: names.map((name) => ({
      name,
      kind: "rule",
      task: "Safe?",
      rules,
      sampling: { rate: 0, always: ["failure"] },
    })),
    policies: names.map((name) => policy({ name, evaluator: name, measure: "safe", when: "equals", threshold: false })),
    environments: [{ name: "staging", min_evaluations: 2 }],
  });
  const failure = { outcome: "failure", tool_calls: [] };
  await org.send(named("old", 1, "", failure));
  await org.send(named("many", limit / 2));
  await org.judged([...named("more", limit / 2 - 1), ...named("new", 1, "", failure)]);

  const bundle = await bundleOf(org.admin, await promoteVersion({ ...org.admin, gateDeadlineMs: 60_000 }, V1));
  expect(bundle.evidence.population.batches.flatMap(({ executions }) => executions)).toHaveLength(limit);
  const { decision, trusted } = verified(bundle);
  expect(decision.facts.policies[0].scores).toBe(2);
  expect(trusted.join()).toMatch(/past a bundle's limit.*rule-0: scores/);
});

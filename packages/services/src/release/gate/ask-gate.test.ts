import { describe, expect, test } from "vitest";
import { listAuditEntries } from "#evidence/audit-log/list-audit-entries";
import { applyGovernance } from "#governance/files/apply-governance";
import { approveEvaluatorVersion } from "#governance/settings/change-evaluator";
import { dismissEvaluations, retryEvaluations } from "#pipeline/evaluations/settle-unjudged";
import { resolveAlert } from "#quality/alerts/answer-alert";
import { getAgent } from "#release/agents/read-agents";
import { answerByOutput, DAY_MS, evaluator, GOVERNED, policy, runs, verdict } from "#testing/fixtures";
import { useTestInstall } from "#testing/test-install";
import { checkGate, previewGate, promoteVersion } from "./ask-gate.ts";
import { getGateDecision, listGateDecisions, listPromotions } from "./read-history.ts";
import { rollBack } from "./roll-back.ts";

const { newOrg } = await useTestInstall();

async function governedOrg(options?: Parameters<typeof newOrg>[0]) {
  const org = await newOrg(options);
  await org.apply(GOVERNED);
  await org.judged(runs(10, "v1"));
  return org;
}

describe("evidence", () => {
  test("ten good scores pass and nine do not", async () => {
    const org = await governedOrg();
    await org.judged(runs(9, "v2"));
    expect(await org.gate("v1")).toMatchObject({ allowed: true, verdict: "pass", reasons: [] });
    expect(await org.gate("v2")).toMatchObject({
      allowed: false,
      verdict: "inconclusive",
      codes: ["insufficient_evidence"],
    });
  });

  test("an unknown agent or version is inconclusive, and an unknown environment is bad input", async () => {
    const org = await governedOrg();
    expect(await org.gate("v11")).toMatchObject({ verdict: "inconclusive", codes: ["unknown_version"] });
    expect(await org.gate("v1", { agent: "suport" })).toMatchObject({ codes: ["unknown_version"] });
    await expect(org.gate("v1", { to: "prod" })).rejects.toMatchObject({
      kind: "invalid",
      code: "unknown_environment",
    });
  });

  test.each([
    ["an alert policy", { policies: [policy({ action: "alert" })] }],
    ["a disabled policy", { policies: [policy({ enabled: false })] }],
    ["another agent's policy", { policies: [policy({ agent: "billing" })] }],
    [
      "a policy whose evaluator skips the agent",
      { evaluators: [evaluator({ sampling: { rate: 1, only: ["billing"] } })] },
    ],
    ["a policy on traffic that the version can't have yet", { policies: [policy({ environments: ["production"] })] }],
  ])("%s validates nothing", async (_, change) => {
    const org = await governedOrg();
    await org.apply(change);
    expect(await org.gate("v1")).toMatchObject({ allowed: false, codes: ["no_policy"] });
  });

  test("an unapproved evaluator, or one that samples nothing, covers without evidence", async () => {
    const org = await governedOrg();
    await applyGovernance(org.admin, {
      evaluators: [evaluator({ name: "new" })],
      policies: [policy({ name: "p", evaluator: "new" })],
    });
    await org.apply({ evaluators: [evaluator({ sampling: undefined })] });
    await org.sweep();
    const { reasons } = await org.gate("v1");
    expect(reasons.map(({ message }) => message)).toEqual([
      expect.stringMatching(/samples nothing/),
      expect.stringMatching(/no approved version/),
    ]);
  });

  test("a new evaluator version needs fresh scores, and going back restores the old ones", async () => {
    const org = await governedOrg();
    await org.apply({ evaluators: [evaluator({ task: "Stricter" })] });
    await org.work();
    expect((await org.gate("v1")).codes).toEqual(["insufficient_evidence"]);
    await approveEvaluatorVersion(org.admin, { name: "quality", number: 1 });
    await org.work();
    expect((await org.gate("v1")).allowed).toBe(true);
  });

  test("scores expire", async () => {
    const org = await governedOrg();
    org.advanceClock(29 * DAY_MS);
    expect((await org.gate("v1")).allowed).toBe(true);
    org.advanceClock(2 * DAY_MS);
    expect((await org.gate("v1")).codes).toEqual(["insufficient_evidence"]);
  });

  test("only scores from evidence_from, and that the policy tested, count", async () => {
    const org = await governedOrg();
    await org.apply({ environments: [{ name: "staging", evidence_from: ["development"] }] });
    await org.judged(runs(10, "v2", "score:5", { environment: "development" }));
    expect([(await org.gate("v1")).codes, (await org.gate("v2")).codes]).toEqual([["insufficient_evidence"], []]);

    await org.apply({ environments: [{ name: "staging" }], policies: [policy({ environments: ["ci"] })] });
    await org.work();
    expect((await org.gate("v2")).codes).toEqual(["insufficient_evidence"]);
  });

  test("an abstention on the policy's measure is unjudged, even when another measure was scored", async () => {
    const org = await newOrg({
      answer: () => JSON.stringify({ rationale: "", scores: { solved: null, polite: true } }),
    });
    const measures = [
      { name: "solved", type: "integer", min: 1, max: 5, may_abstain: true },
      { name: "polite", type: "boolean" },
    ];
    await org.apply({ evaluators: [evaluator({ measures })], policies: [policy()] });
    await org.judged(runs(10, "v1"));
    expect(await org.evaluations({ status: "scored" })).toHaveLength(10);
    expect((await org.gate("v1")).codes).toEqual(["insufficient_evidence", "unjudged"]);
  });
});

describe("pending and unjudged work", () => {
  test("holds the gate at every stage, and with the worker stopped", async () => {
    const org = await governedOrg();
    await org.send(runs(20, "v1"));
    expect((await org.gate("v1")).reasons).toMatchObject([
      { code: "evaluation_pending", message: expect.stringContaining("20 executions to sweep") },
    ]);
    await org.sweep();
    await org.apply({ policies: [policy({ threshold: 3 })] });
    expect((await org.gate("v1")).reasons).toMatchObject([
      { code: "evaluation_pending", message: expect.stringContaining("earlier scores") },
    ]);
    await org.work();
    expect((await org.gate("v1")).allowed).toBe(true);
  });

  test("another version's backlog does not hold it, but one without a version does", async () => {
    const org = await governedOrg();
    await org.send(runs(1, "v2"));
    expect((await org.gate("v1")).allowed).toBe(true);
    await org.send(runs(1, undefined));
    expect((await org.gate("v1")).codes).toEqual(["evaluation_pending"]);
  });

  test("a named sweep is the cutoff for 30 minutes, and alerts count past it", async () => {
    const org = await governedOrg();
    const sweep_id = await org.sweep("support");
    await org.send(runs(1, "v1", "score:1"));
    expect((await org.gate("v1", { sweep_id })).allowed).toBe(true);
    org.advanceClock(31 * 60_000);
    expect((await org.gate("v1", { sweep_id })).codes).toEqual(["evaluation_pending"]);
    org.advanceClock(-31 * 60_000);
    await org.sweep();
    expect((await org.gate("v1", { sweep_id })).codes).toEqual(["blocking_alert"]);
  });

  test("scores past the cutoff are no evidence, since the unjudged runs among them are not counted", async () => {
    const org = await governedOrg();
    const sweep_id = await org.sweep("support");
    await org.judged([...runs(10, "v9"), ...runs(1, "v9", "status:400")]);
    expect((await org.gate("v9", { sweep_id })).codes).toEqual(["insufficient_evidence"]);
  });

  test("another agent's sweep is no cutoff", async () => {
    const org = await governedOrg();
    await org.send(runs(1, "v1", "x", { agent: "billing" }));
    await expect(org.gate("v1", { sweep_id: await org.sweep("billing") })).rejects.toMatchObject({
      details: [{ field: "sweep_id" }],
    });
  });

  test("a tolerance covers its share of the sample, and no execution that must always be judged", async () => {
    const org = await newOrg();
    await org.apply({ evaluators: [evaluator({ sampling: { rate: 1, always: ["failure"] } })], policies: [policy()] });
    await org.apply({ environments: [{ name: "staging", max_unjudged_share: "2%" }] });
    await org.judged([
      ...runs(49, "v1"),
      ...runs(1, "v1", "status:400"),
      ...runs(48, "v2"),
      ...runs(1, "v2", "status:400"),
    ]);
    expect([(await org.gate("v1")).codes, (await org.gate("v2")).codes]).toEqual([[], ["unjudged"]]);
    await org.judged(runs(1, "v1", "status:400", { outcome: "failure" }));
    expect((await org.gate("v1")).codes).toEqual(["unjudged"]);
  });

  test("a 503 from the judge of a must-not measure is an error, and not the absence of the fault", async () => {
    const org = await newOrg();
    await org.apply({
      evaluators: [evaluator({ measures: [{ name: "solved", type: "boolean", better: "lower" }] })],
      policies: [policy({ when: "equals", threshold: true })],
    });
    await org.judged([...runs(10, "v1", "score:false"), ...runs(1, "v1", "status:503")]);
    expect(await org.evaluations({ status: "error" })).toMatchObject([{ scores: null }]);
    expect(await org.gate("v1")).toMatchObject({ allowed: false, codes: ["unjudged"] });
  });

  test("a judge's outage refuses, until it is retried or dismissed", async () => {
    let isDown = true;
    const org = await governedOrg({
      answer: (request) =>
        request.prompt.includes("flaky") ? (isDown ? { status: 401 } : verdict(5)) : answerByOutput(request),
    });
    await org.judged([...runs(1, "v1", "flaky"), ...runs(1, "v1", "reply:prose")]);
    expect((await org.gate("v1")).codes).toEqual(["unjudged"]);

    isDown = false;
    expect(await retryEvaluations(org.admin, { filter: {} })).toEqual({ retried: 2 });
    expect((await org.gate("v1")).codes).toEqual(["evaluation_pending"]);
    await org.work();
    expect(await dismissEvaluations(org.admin, { filter: {}, reason: "A test input" })).toEqual({ dismissed: 1 });
    expect((await org.gate("v1")).allowed).toBe(true);
  });
});

describe("promotion", () => {
  test("goes one environment at a time, once, with its audit entry", async () => {
    const org = await governedOrg();
    expect(await org.promote("v1", "production")).toMatchObject({
      verdict: "fail",
      codes: ["wrong_order"],
      moved: false,
    });
    const answers = await Promise.all([org.promote("v1"), org.promote("v1"), org.promote("v1")]);
    expect(answers.map(({ allowed, moved }) => [allowed, moved]).sort()).toEqual([
      [true, false],
      [true, false],
      [true, true],
    ]);
    expect(await org.promote("v1", "production")).toMatchObject({ allowed: true, moved: true });

    expect((await getAgent(org.admin, { name: "support" })).environments.map(({ version }) => version)).toEqual([
      null,
      "v1",
      "v1",
    ]);
    const audit = await listAuditEntries(org.admin, { subject_kind: "agent" });
    expect(audit.data.map(({ action, after }) => [action, after])).toMatchObject([
      ["agent.promoted", { environment: "production" }],
      ["agent.promoted", { environment: "staging" }],
    ]);
  });

  test("a block binds the version that breached, until someone resolves it", async () => {
    const org = await governedOrg();
    await org.judged([...runs(1, "v1", "score:1"), ...runs(10, "v2")]);
    const refusal = await org.promote("v1");
    expect(refusal).toMatchObject({ verdict: "fail", codes: ["blocking_alert"], moved: false });
    expect((await org.gate("v2")).allowed).toBe(true);

    const ci = await org.key(["gate", "promote", "ingest", "read"]);
    const resolution = { id: refusal.reasons[0]?.alert_id, reason: "The judge misread it" };
    await expect(resolveAlert(ci, resolution)).rejects.toMatchObject({ kind: "forbidden" });
    await resolveAlert(org.admin, resolution);
    expect(await promoteVersion(ci, { agent: "support", version: "v1", to: "staging" })).toMatchObject({ moved: true });
  });

  test("every decision is stored and replays to its verdict; a preview stores none", async () => {
    const org = await governedOrg();
    await org.judged([...runs(1, "v2", "score:1"), ...runs(1, "v3")]);
    const answers = [await org.gate("v1"), await org.gate("v2"), await org.gate("v3"), await org.gate("v4")];
    expect(
      (await previewGate(await org.member("viewer"), { agent: "support", version: "v2", to: "staging" })).verdict,
    ).toBe("fail");
    await org.apply({ policies: [policy({ enabled: false })] });

    expect((await listGateDecisions(org.admin, {})).total).toBe(4);
    const stored = await Promise.all(answers.map(({ decision_id }) => getGateDecision(org.admin, { id: decision_id })));
    expect(stored.map(({ replayed_verdict }) => replayed_verdict)).toEqual([
      "pass",
      "fail",
      "inconclusive",
      "inconclusive",
    ]);
    expect(stored.map(({ reasons }) => reasons)).toEqual(answers.map(({ reasons }) => reasons));
  });

  test("a weaker role, another agent's key and another organization get nowhere", async () => {
    const org = await governedOrg();
    const question = { agent: "support", version: "v1", to: "staging" };
    for (const ctx of [
      await org.member("reviewer"),
      await org.key(["gate"]),
      await org.key(["promote"], ["billing"]),
    ]) {
      await expect(promoteVersion(ctx, question)).rejects.toMatchObject({ kind: "forbidden" });
    }
    const other = await newOrg();
    expect((await checkGate(other.admin, question)).reasons).toMatchObject([{ code: "unknown_version" }]);
    await expect(getGateDecision(other.admin, { id: (await org.gate("v1")).decision_id })).rejects.toMatchObject({
      kind: "not_found",
    });
  });
});

describe("rollback", () => {
  test("needs no pass and no worker, lists open blocks, and is safe to repeat", async () => {
    const org = await governedOrg();
    await org.judged(runs(10, "v2"));
    await org.promote("v1");
    await org.promote("v2");
    await org.judged(runs(1, "v1", "score:1"));
    await org.send(runs(5, "v1"));

    const request = { agent: "support", to: "staging" };
    expect(await rollBack(org.admin, request)).toMatchObject({
      version: "v1",
      moved: true,
      open_blocks: [{ measure: "solved" }],
    });
    expect(await rollBack(org.admin, request)).toMatchObject({ version: "v1", moved: false });
    expect((await listPromotions(org.admin, {})).data[0]).toMatchObject({
      kind: "rollback",
      version: "v1",
      open_blocks: [{ breaches: 1 }],
    });
  });

  test("is no way round the gate", async () => {
    const org = await governedOrg();
    await org.promote("v1");
    await org.judged(runs(1, "v2", "score:1"));
    for (const request of [{ to: "staging", version: "v2" }, { to: "staging" }, { to: "production", version: "v1" }]) {
      await expect(rollBack(org.admin, { agent: "support", ...request })).rejects.toMatchObject({ code: "never_held" });
    }
  });
});

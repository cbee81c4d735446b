import { verifyBundle } from "@crivo/core/bundles/verify-bundle";
import { describe, expect, test } from "vitest";
import { listAuditEntries } from "#evidence/audit-log/list-audit-entries";
import { getEvidenceBundle } from "#evidence/bundles/read-bundle";
import { recordHeartbeat } from "#pipeline/sweeps/heartbeat";
import { readMigrations } from "#platform/database/migrate";
import { resolveAlert } from "#quality/alerts/answer-alert";
import { listAlerts } from "#records/alerts/read-alerts";
import { listAgentVersions } from "#release/agents/read-agents";
import { getChangeRequest, listChangeRequests } from "#release/approvals/read-requests";
import { approveChangeRequest } from "#release/approvals/settle-request";
import { previewGate } from "#release/gate/ask-gate";
import { overrideVersion } from "#release/gate/override-gate";
import { getGateDecision } from "#release/gate/read-history";
import { rollBack } from "#release/gate/roll-back";
import { advanceRollout } from "#release/rollouts/advance-rollout";
import { getRollout } from "#release/rollouts/read-rollouts";
import { startRollout } from "#release/rollouts/start-rollout";
import { stopRollout } from "#release/rollouts/stop-rollout";
import { policy, runs } from "#testing/fixtures";
import { MIGRATIONS_DIR, runSql } from "#testing/test-database";
import { useTestInstall } from "#testing/test-install";
import { clearHarm } from "./clear-harm.ts";
import { listHarms } from "./read-harms.ts";

const { newOrg, services, databaseUrl } = await useTestInstall();

const agent = "support";
const forbid = (name, tool) => ({ name, type: "forbidden_tools", tools: [tool] });
const GOOD = { tool_calls: [] };
const BAD = { tool_calls: [{ name: "give_up" }] };
const LEAK = { ...GOOD, hard_failures: ["leak"] };
const UNSAFE = { tool_calls: [{ name: "delete" }] };
const live = (count, version, more = GOOD, environment = "staging") =>
  runs(count, version, "", { environment, ...more });

/** v1, v2 and v3 would each pass, and `held` have held staging in turn. */
async function ready(...held) {
  const org = await newOrg();
  await recordHeartbeat(services);
  const rules = [forbid("solved", "give_up"), forbid("safe", "delete")];
  await org.apply({
    evaluators: [{ name: "conduct", kind: "rule", task: "Sound?", sampling: { rate: 1 }, rules }],
    policies: [policy({ evaluator: "conduct", measure: "safe", when: "equals", threshold: false })],
  });
  await org.judged(["v1", "v2", "v3"].flatMap((version) => runs(10, version, "", GOOD)));
  for (const version of held) expect((await org.promote(version)).moved).toBe(true);

  const plan = {
    metrics: [{ evaluator: "conduct", measure: "solved", margin: 0.3 }],
    steps: [{ stage: "canary", share: 0.2 }],
  };
  return {
    ...org,
    back: (more = {}, ctx = org.admin) => rollBack(ctx, { agent, to: "staging", ...more }),
    clear: (id, ctx = org.admin) => clearHarm(ctx, { id, reason: "It was a drill." }),
    override: (version, more = {}) =>
      overrideVersion(org.admin, { agent, version, to: "staging", reason: "Go", ...more }),
    rollOut: (version, to = "staging") => startRollout(org.admin, { agent, version, to, ...plan }),
    standing: async () => (await listHarms(org.admin, { status: "standing" })).data,
    async resolveAll() {
      for (const { id } of (await listAlerts(org.admin, { status: "open" })).data)
        await resolveAlert(org.admin, { id, reason: "Seen." });
    },
  };
}

async function expectBarred(org, version) {
  for (const to of ["staging", "production"]) {
    const question = { agent, version, to };
    for (const answer of [
      await previewGate(org.admin, question),
      await org.gate(version, { to }),
      await org.promote(version, to),
    ]) {
      expect(answer.verdict).toBe("fail");
      expect(answer.reasons.map(({ code }) => code)).toContain("prior_harm");
    }
    await expect(org.override(version, { to })).rejects.toMatchObject({ code: "prior_harm" });
  }
  expect(await org.rollOut(version)).toMatchObject({ verdict: "fail", rollout: null });
}

describe("a rollback", () => {
  test("bars the version that it removed from every way in, whatever it scores later, until it is cleared", async () => {
    const org = await ready("v1", "v2");
    const { harm_id } = await org.back({ reason: "Times out" });
    await org.judged(runs(20, "v2", "", GOOD));
    await expectBarred(org, "v2");
    await expect(org.back({ version: "v2" })).rejects.toMatchObject({
      code: "prior_harm",
      message: expect.stringContaining(harm_id),
    });
    const refusal = await org.gate("v2", { to: "production" });
    expect(refusal.reasons).toMatchObject([{ harm_id, message: expect.stringMatching(/out of staging.*Times out/) }]);
    expect((await listAgentVersions(org.admin, { name: agent })).data).toContainEqual(
      expect.objectContaining({ name: "v2", standing_harms: 1 }),
    );
    expect((await org.gate("v3")).verdict).toBe("pass");

    expect(await org.clear(harm_id)).toMatchObject({ status: "cleared", request_id: null });
    expect(await org.promote("v2")).toMatchObject({ verdict: "pass", moved: true });
    expect((await getGateDecision(org.admin, { id: refusal.decision_id })).replayed_verdict).toBe("fail");
    expect((await listAuditEntries(org.admin, { action: "agent.harm_cleared" })).data).toMatchObject([
      { subject: agent, before: { harm_id, version: "v2" }, after: { reason: "It was a drill.", self_approved: true } },
    ]);
  });

  test("that is repeated, even side by side, records one harm and goes no further", async () => {
    const org = await ready("v1", "v2", "v3");
    const answers = await Promise.all([org.back(), org.back(), org.back({ version: "v2" })]);
    expect(answers.map(({ version }) => version)).toEqual(["v2", "v2", "v2"]);
    const [harm, ...more] = await org.standing();
    expect([harm.version, more]).toEqual(["v3", []]);
    await org.clear(harm.id);
    expect(await org.back()).toMatchObject({ version: "v2", moved: false, harm_id: null });
  });

  test("passes over a version that did harm elsewhere, and says so when none is left", async () => {
    const org = await ready("v1", "v2", "v3");
    for (const version of ["v1", "v2"]) await org.promote(version, "production");
    await org.back({ to: "production" });
    expect(await org.back()).toMatchObject({ version: "v1", passed_over: ["v2"] });

    const other = await ready("v1", "v2");
    for (const version of ["v2", "v1"]) await other.promote(version, "production");
    await other.back();
    await expect(other.back({ to: "production" })).rejects.toMatchObject({ code: "prior_harm" });
    expect(await other.standing()).toMatchObject([{ version: "v2" }]);
  });

  test("leaves the version in another environment, where a retried promotion fails and a rollback works", async () => {
    const org = await ready("v1", "v2");
    for (const version of ["v1", "v2"]) await org.promote(version, "production");
    await org.back({ to: "production" });
    expect(await org.promote("v2")).toMatchObject({ codes: ["prior_harm"], moved: false });
    expect(await org.back({ version: "v2" })).toMatchObject({ moved: false });
    const { harm_id } = await org.back();
    await org.clear(harm_id);
    expect((await org.gate("v2")).reasons).toMatchObject([{ message: expect.stringContaining("out of production") }]);
  });

  test("stops the version's rollout in another environment, with no worker", async () => {
    const org = await ready("v1", "v2");
    await org.promote("v1", "production");
    const { id } = (await org.rollOut("v2", "production")).rollout;
    await org.back();
    expect(await getRollout(org.admin, { id })).toMatchObject({ share: 0, stop: { cause: "prior_harm" } });
    expect(await org.standing()).toHaveLength(1);
  });

  test("can be undone once cleared, which holds nothing against the good version and leaves it a way back", async () => {
    const org = await ready("v1", "v2");
    const undo = (version) => org.back({ version, undo: true });
    await expect(undo("v1")).rejects.toMatchObject({ code: "nothing_to_undo" });
    const { harm_id } = await org.back();
    await expect(undo("v2")).rejects.toMatchObject({ code: "prior_harm" });
    await expect(undo(undefined)).rejects.toMatchObject({ kind: "invalid" });
    await org.clear(harm_id);
    expect(await undo("v2")).toMatchObject({ moved: true, harm_id: null });
    expect(await undo("v2")).toMatchObject({ moved: false });
    await expect(undo("v1")).rejects.toMatchObject({ code: "nothing_to_undo" });
    expect(await org.standing()).toEqual([]);

    expect(await org.back()).toMatchObject({ version: "v1", moved: true });
    await expect(org.clear(harm_id)).rejects.toMatchObject({ code: "already_cleared" });
    await expectBarred(org, "v2");
  });
});

describe("a rollout's stop", () => {
  test.each([
    ["harm", () => [...live(40, "v1"), ...live(40, "v2", BAD)]],
    ["hard_failure", () => live(1, "v2", LEAK)],
  ])("on %s still bars the version once its alerts are resolved", async (cause, traffic) => {
    const org = await ready("v1");
    const { id } = (await org.rollOut("v2")).rollout;
    await org.judged(traffic());
    expect((await getRollout(org.admin, { id })).stop.cause).toBe(cause);
    await org.resolveAll();
    await expectBarred(org, "v2");

    const [harm] = await org.standing();
    expect(harm).toMatchObject({ cause, rollout_id: id });
    await org.clear(harm.id);
    expect((await org.rollOut("v2")).rollout.status).toBe("running");
  });

  test("for a block does not hide the hard failure that came with it", async () => {
    const org = await ready("v1");
    const { id } = (await org.rollOut("v2")).rollout;
    await org.send(live(1, "v2", { ...LEAK, ...UNSAFE }));
    // Without the look that the hard failure asks for, the block opens first.
    org.jobs.length = 0;
    await org.sweep();
    await stopRollout(org.admin, { id });
    await org.resolveAll();
    expect(await org.standing()).toMatchObject([{ cause: "hard_failure", message: expect.stringContaining("leak") }]);
  });

  test("by a move that gets in ahead of the worker does not hide a hard failure", async () => {
    const org = await ready("v1", "v3");
    await org.rollOut("v2");
    await org.send(live(1, "v2", LEAK));
    await org.back();
    expect((await org.standing()).map(({ version }) => version).sort()).toEqual(["v2", "v3"]);
  });

  test("by hand, by a move or for a block alone is no harm", async () => {
    const org = await ready("v1");
    await stopRollout(org.admin, { id: (await org.rollOut("v2")).rollout.id });
    await org.rollOut("v2");
    await org.promote("v3");
    await org.rollOut("v2");
    await org.judged(live(1, "v2", UNSAFE));
    await org.resolveAll();
    expect((await org.gate("v2")).verdict).toBe("pass");
  });

  test("keeps the version's rollout in another environment from finishing", async () => {
    const org = await ready("v1", "v2", "v3");
    await org.promote("v1", "production");
    const { id } = (await org.rollOut("v2", "production")).rollout;
    await org.judged([...live(60, "v1", GOOD, "production"), ...live(50, "v2", GOOD, "production")]);
    expect((await getRollout(org.admin, { id })).can_advance).toBe(true);

    const staged = (await org.rollOut("v2")).rollout;
    await org.send(live(1, "v2", LEAK));
    await stopRollout(org.admin, { id: staged.id });
    await org.resolveAll();
    await expect(advanceRollout(org.admin, { id })).rejects.toMatchObject({ code: "rollout_ended" });
    expect((await getRollout(org.admin, { id })).stop.cause).toBe("prior_harm");
  });
});

describe("clearing", () => {
  test("is not for CI, a reviewer or another organization, and takes a reason", async () => {
    const org = await ready("v1", "v2");
    const ci = await org.key(["gate", "promote", "read"]);
    const { harm_id: id } = await org.back({}, ci);
    for (const ctx of [ci, await org.member("reviewer")])
      await expect(org.clear(id, ctx)).rejects.toMatchObject({ kind: "forbidden" });
    const stranger = (await newOrg()).admin;
    await expect(org.clear(id, stranger)).rejects.toMatchObject({ kind: "not_found" });
    for (const ctx of [await org.key(["read"], ["billing"]), stranger])
      expect((await listHarms(ctx, {})).total).toBe(0);
    await expect(clearHarm(org.admin, { id, reason: " " })).rejects.toMatchObject({ kind: "invalid" });
    expect((await org.clear(id, await org.member("editor"))).status).toBe("cleared");
    expect((await listHarms(org.admin, { status: "cleared" })).data).toMatchObject([{ id }]);
    await expect(runSql(databaseUrl, "UPDATE harms SET clearance = NULL WHERE id = $1", [id])).rejects.toThrow(
      "append-only",
    );
  });

  test("waits for a second person under four eyes", async () => {
    const org = await ready("v1", "v2");
    const editor = await org.member("editor");
    await org.apply({ organization: { four_eyes: true } });
    const { harm_id } = await org.back({ reason: "Times out" });
    const { status, request_id: id } = await org.clear(harm_id);
    expect([status, (await org.clear(harm_id)).request_id]).toEqual(["standing", id]);
    await expect(approveChangeRequest(org.admin, { id })).rejects.toMatchObject({ code: "second_person_needed" });
    expect((await org.gate("v2")).codes).toEqual(["prior_harm"]);
    expect((await getChangeRequest(editor, { id })).before.harm).toContain("Times out");
    expect((await listChangeRequests(await org.key(["read"], ["billing"]), { status: "pending" })).total).toBe(0);

    await approveChangeRequest(editor, { id });
    expect((await org.gate("v2")).verdict).toBe("pass");
    expect((await listAuditEntries(org.admin, { action: "agent.harm_cleared" })).data).toMatchObject([
      { actor: { id: org.admin.actor.id }, after: { approved_by: { id: editor.actor.id }, self_approved: false } },
    ]);
  });
});

describe("an override", () => {
  test("must name each harm, signs it into its bundle, clears none, and can't be replayed after a new one", async () => {
    const org = await ready("v1", "v2");
    const despite = [(await org.back()).harm_id];
    const { status, decision_id: id } = await org.override("v2", { despite });
    expect(status).toBe("overridden");
    expect(verifyBundle(await getEvidenceBundle(org.admin, { id }))).toMatchObject({
      ok: true,
      decision: { facts: { harms: [{ id: despite[0] }] }, gate: { verdict: "fail" } },
    });
    expect((await org.gate("v2", { to: "production" })).codes).toEqual(["prior_harm"]);

    await org.back();
    await expect(org.override("v2", { despite })).rejects.toMatchObject({ code: "prior_harm" });
  });

  test("that waits goes stale on a harm that it does not show", async () => {
    const org = await ready("v1", "v2");
    const second = await org.member("admin");
    await org.apply({ organization: { four_eyes: true } });
    const blind = await org.override("v2", { to: "production" });
    const despite = [(await org.back()).harm_id];
    await expect(approveChangeRequest(second, { id: blind.request_id })).rejects.toMatchObject({
      code: "request_stale",
    });

    const knowing = await org.override("v2", { to: "production", despite });
    expect((await approveChangeRequest(second, { id: knowing.request_id })).status).toBe("approved");
  });
});

test("the upgrade finds the rollbacks and stops that were stored before, unless the version came back", async () => {
  const rolledBack = await ready("v1", "v2", "v3");
  await rolledBack.back({ reason: "Times out" });
  await rolledBack.clear((await rolledBack.back({ version: "v1" })).harm_id);
  await rolledBack.promote("v2");

  const wentOn = await ready("v1", "v2");
  await wentOn.clear((await wentOn.back()).harm_id);
  await wentOn.promote("v2", "production");

  const onlyStaged = await ready("v1", "v2", "v3");
  for (const version of ["v1", "v2"]) await onlyStaged.promote(version, "production");
  await onlyStaged.clear((await onlyStaged.back({ to: "production" })).harm_id);
  await onlyStaged.promote("v2");

  const stopped = await ready("v1");
  await stopRollout(stopped.admin, { id: (await stopped.rollOut("v2")).rollout.id });
  await stopped.rollOut("v2");
  await stopped.judged([...live(40, "v1"), ...live(40, "v2", BAD)]);
  const { id } = (await stopped.rollOut("v3")).rollout;
  await stopped.send(live(1, "v3", { ...LEAK, ...UNSAFE }));
  stopped.jobs.length = 0;
  await stopped.sweep();
  expect((await stopRollout(stopped.admin, { id })).stop.cause).toBe("blocking_alert");
  const recorded = (await stopped.standing()).map(({ id, created_at, summary, wording, ...harm }) => harm);

  const { script } = (await readMigrations(MIGRATIONS_DIR)).find(({ name }) => name.endsWith("record_harms"));
  await services.db.$executeRaw`DROP TABLE harms`;
  await runSql(databaseUrl, script);
  // A later migration adds this column, which the rows from before leave empty.
  await runSql(databaseUrl, "ALTER TABLE harms ADD wording jsonb NOT NULL DEFAULT '{}'");

  expect(await rolledBack.standing()).toMatchObject([{ version: "v3", cause: "rollback", message: "Times out" }]);
  expect(await wentOn.standing()).toEqual([]);
  expect(await onlyStaged.standing()).toMatchObject([{ version: "v2", environment: "production" }]);
  expect(recorded).toHaveLength(2);
  expect(await stopped.standing()).toMatchObject(recorded);
  await expectBarred(rolledBack, "v3");
});

import { describe, expect, test } from "vitest";
import { createApiKey } from "#governance/access/api-keys";
import { authenticateKey } from "#governance/access/authenticate";
import { changeMemberRole, removeMember } from "#governance/access/members";
import { applyGovernance } from "#governance/files/apply-governance";
import { exportGovernance } from "#governance/files/export-governance";
import {
  approveEvaluatorVersion,
  pauseEvaluator,
  resumeEvaluator,
  retireEvaluatorByName,
} from "#governance/settings/change-evaluator";
import { retireEnvironmentByName } from "#governance/settings/save-environments";
import { retirePolicyByName } from "#governance/settings/save-policy";
import { SYSTEM } from "#platform/use-cases/actor";
import { getEvaluator } from "#quality/evaluators/read-evaluators";
import { getAgent } from "#release/agents/read-agents";
import { overrideVersion } from "#release/gate/override-gate";
import { getGateDecision, listPromotions } from "#release/gate/read-history";
import { evaluator, GOVERNED, policy, runs } from "#testing/fixtures";
import { useTestInstall } from "#testing/test-install";
import { getChangeRequest, listChangeRequests } from "./read-requests.ts";
import { approveChangeRequest, rejectChangeRequest, withdrawChangeRequest } from "./settle-request.ts";

const { newOrg } = await useTestInstall();

async function newTeam() {
  const org = await newOrg();
  const second = await org.member("admin");
  await org.apply({ ...GOVERNED, organization: { four_eyes: true } });
  return {
    ...org,
    second,
    config: () => exportGovernance(org.admin, {}),
    ask: async (file) => ({ id: (await org.apply(file)).pending[0].request_id }),
    keyOf: async (ctx) =>
      authenticateKey(org.services, (await createApiKey(ctx, { name: "k", scopes: ["admin"] })).key),
  };
}

const applying = (file) => (ctx) => applyGovernance(ctx, { approve: true, ...file });
const SOFTER = { policies: [policy({ action: "alert" })] };
const refused = (code) => ({ code });

describe("with four eyes on", () => {
  test.each([
    ["a new block policy", applying({ policies: [policy({ name: "second" })] })],
    ["a new threshold", applying({ policies: [policy({ threshold: 1 })] })],
    ["disabling a block policy", applying({ policies: [policy({ enabled: false })] })],
    ["softening one", applying(SOFTER)],
    ["retiring one", (ctx) => retirePolicyByName(ctx, { name: "floor" })],
    ["its evaluator's sampling", applying({ evaluators: [evaluator({ sampling: { rate: 0 } })] })],
    ["removing that sampling", applying({ evaluators: [evaluator({ sampling: undefined })] })],
    ["a new evaluator version", applying({ evaluators: [evaluator({ prompt: "Be kind. {{ output }}" })] })],
    ["an environment's settings", applying({ environments: [{ name: "production", min_evaluations: 1 }] })],
    ["a new environment", applying({ environments: [{ name: "canary", after: "staging" }] })],
    ["the order", applying({ environments: [{ name: "production", after: "development" }] })],
    ["retiring an environment", (ctx) => retireEnvironmentByName(ctx, { name: "staging" })],
    ["turning four eyes off", applying({ organization: { four_eyes: false } })],
  ])("%s waits, once, until another person approves", async (_, change) => {
    const team = await newTeam();
    const before = await team.config();
    const { pending } = await change(team.admin);
    const request = { id: pending[0].request_id };
    expect(await team.config()).toEqual(before);
    expect(await change(team.admin)).toMatchObject({ changes: [], pending });
    await expect(approveChangeRequest(team.admin, request)).rejects.toMatchObject(refused("second_person_needed"));

    expect(await approveChangeRequest(team.second, request)).toMatchObject({
      status: "approved",
      self_approved: false,
    });
    expect(await team.config()).not.toEqual(before);
    if (pending[0].change !== "retired") expect(await change(team.admin)).toMatchObject({ changes: [], pending: [] });
  });

  test("what no gate rests on applies at once, and a dry run asks for nothing", async () => {
    const team = await newTeam();
    const { changes, pending } = await team.apply({ policies: [policy({ name: "watch", action: "alert" })] });
    expect([changes.length, pending]).toEqual([1, []]);
    expect((await team.apply({ ...SOFTER, dry_run: true })).pending).toHaveLength(1);
    expect((await listChangeRequests(team.admin, { status: "pending" })).total).toBe(0);
  });

  test("a key counts as its creator, through keys made by keys, and only while the creator may approve", async () => {
    const team = await newTeam();
    const request = await team.ask(SOFTER);
    const grandchild = await team.keyOf(await team.keyOf(team.admin));
    await expect(approveChangeRequest(grandchild, request)).rejects.toMatchObject(refused("second_person_needed"));
    const key = await team.keyOf(team.second);
    const setRole = (role) =>
      team.services.db.membership.updateMany({ where: { user_id: team.second.actor.id }, data: { role } });
    await setRole("viewer");
    await expect(approveChangeRequest(key, request)).rejects.toThrow(/no longer/);
    await setRole("editor");
    expect((await approveChangeRequest(key, request)).status).toBe("approved");
  });

  describe.each([
    ["is removed", (team, id) => removeMember(team.admin, { id })],
    ["becomes a viewer", (team, id) => changeMemberRole(team.admin, { id, role: "viewer" })],
  ])("once a member %s", (_, lose) => {
    test("their request is stale, and one approval can't carry it out", async () => {
      const team = await newTeam();
      const kept = await team.ask({ policies: [policy({ name: "second" })] });
      const { request_id: id } = (await applying(SOFTER)(team.second)).pending[0];
      await lose(team, team.second.actor.id);
      expect(await getChangeRequest(team.admin, { id })).toMatchObject({ status: "stale" });
      await expect(approveChangeRequest(team.admin, { id })).rejects.toMatchObject(refused("request_stale"));
      expect(await getChangeRequest(team.admin, kept)).toMatchObject({ status: "pending" });
    });

    test("their draft takes two other people", async () => {
      const team = await newTeam();
      await applyGovernance(team.second, { evaluators: [evaluator({ prompt: "Be kind. {{ output }}" })] });
      await lose(team, team.second.actor.id);
      const { changes, pending } = await approveEvaluatorVersion(team.admin, { name: "quality", number: 2 });
      expect([changes, pending.length]).toEqual([[], 1]);
    });
  });

  test("a key that belongs to nobody is neither of the two people", async () => {
    const team = await newTeam();
    const bootstrap = await team.keyOf({ ...team.admin, actor: { ...SYSTEM, permissions: ["keys:manage"] } });
    const request = { id: (await applyGovernance(bootstrap, SOFTER)).pending[0].request_id };
    await expect(approveChangeRequest(await team.keyOf(bootstrap), request)).rejects.toThrow(/belongs to nobody/);
    expect((await approveChangeRequest(team.admin, request)).status).toBe("pending");
    await expect(approveChangeRequest(team.admin, request)).rejects.toMatchObject(refused("second_person_needed"));
    expect((await approveChangeRequest(team.second, request)).status).toBe("approved");
  });

  test("a draft needs someone other than its author, and going back needs two people again", async () => {
    const team = await newTeam();
    const make = (ctx, number) => approveEvaluatorVersion(ctx, { name: "quality", number });
    const current = async () => (await getEvaluator(team.admin, { name: "quality" })).current_version;
    await applyGovernance(team.admin, { evaluators: [evaluator({ prompt: "Again: {{ output }}" })] });
    const asked = await make(await team.key(["configure"]), 2);
    expect((await current()).number).toBe(1);
    await make(team.second, 2);
    expect(await current()).toMatchObject({ number: 2, approvals: [{ self_approved: false }] });
    expect((await getChangeRequest(team.admin, { id: asked.pending[0].request_id })).status).toBe("approved");

    const back = await make(team.second, 1);
    expect((await current()).number).toBe(2);
    await approveChangeRequest(team.admin, { id: back.pending[0].request_id });
    expect((await current()).number).toBe(1);
  });

  test("pausing waits, a file never resumes, and resuming needs nobody else", async () => {
    const team = await newTeam();
    const name = { name: "quality" };
    const state = async () => (await getEvaluator(team.admin, name)).state;
    await expect(retireEvaluatorByName(team.admin, name)).rejects.toMatchObject(refused("in_use"));
    const { pending } = await pauseEvaluator(team.admin, name);
    expect(await state()).toBe("active");
    await approveChangeRequest(team.second, { id: pending[0].request_id });
    await team.apply(GOVERNED);
    expect(await state()).toBe("paused");
    await resumeEvaluator(team.admin, name);
    expect(await state()).toBe("active");
  });

  test("pruning everything retires nothing that a gate rests on", async () => {
    const team = await newTeam();
    const { changes, pending } = await team.apply({ prune: true });
    expect([changes, pending.map(({ kind }) => kind)]).toEqual([[], ["policy", "evaluator", "provider"]]);
    const [first, second] = pending.map(({ request_id }) => ({ id: request_id }));
    await expect(approveChangeRequest(team.second, second)).rejects.toMatchObject(refused("in_use"));
    await approveChangeRequest(team.second, first);
    await approveChangeRequest(team.second, second);
    expect((await team.apply({ prune: true })).changes).toMatchObject([{ kind: "provider", change: "retired" }]);
  });

  test("a request whose subject changed is stale, and a settled one stays settled", async () => {
    const team = await newTeam();
    const [stale, taken, rejected, withdrawn] = [
      await team.ask(SOFTER),
      await team.ask({ policies: [policy({ threshold: 3 })] }),
      await team.ask({ environments: [{ name: "staging", min_evaluations: 1 }] }),
      await team.ask({ organization: { four_eyes: false } }),
    ];
    await approveChangeRequest(team.second, taken);
    expect((await getChangeRequest(team.admin, stale)).status).toBe("stale");
    await expect(approveChangeRequest(team.second, stale)).rejects.toMatchObject(refused("request_stale"));

    await rejectChangeRequest(team.second, { ...rejected, reason: "Too few." });
    await expect(approveChangeRequest(team.second, rejected)).rejects.toMatchObject(refused("request_settled"));
    await expect(approveChangeRequest(await team.member("editor"), withdrawn)).rejects.toThrow(/admin/);
    await expect(withdrawChangeRequest(team.second, withdrawn)).rejects.toMatchObject(refused("forbidden"));
    await expect(getChangeRequest((await newOrg()).admin, withdrawn)).rejects.toMatchObject(refused("not_found"));
    expect((await withdrawChangeRequest(team.admin, withdrawn)).status).toBe("withdrawn");
  });

  test("an override waits for a second admin, and not past a block that nobody has seen", async () => {
    const team = await newTeam();
    await team.send(runs(1, "v1"));
    const override = () =>
      overrideVersion(team.admin, { agent: "support", version: "v1", to: "staging", reason: "Fix" });
    const first = await override();
    expect(first).toMatchObject({ status: "pending", decision_id: null, request_id: (await override()).request_id });
    await team.judged(runs(1, "v1", "score:1"));
    await expect(approveChangeRequest(team.second, { id: first.request_id })).rejects.toThrow(/has changed/);

    const request = { id: (await override()).request_id };
    await expect(approveChangeRequest(await team.member("editor"), request)).rejects.toThrow(/admin/);
    expect((await listChangeRequests(await team.key(["read"], ["billing"]), { status: "pending" })).total).toBe(0);
    await approveChangeRequest(team.second, request);
    const [move] = (await listPromotions(team.admin, {})).data;
    expect(await getGateDecision(team.admin, { id: move.decision_id })).toMatchObject({
      verdict: "fail",
      requested_by: { id: team.admin.actor.id },
      override: { approved_by: { id: team.second.actor.id }, self_approved: false },
    });
  });
});

test("four eyes can't be turned on by one person alone, or by an editor; while off, self-approval is recorded", async () => {
  const org = await newOrg();
  const on = { organization: { four_eyes: true } };
  await expect(org.apply(on)).rejects.toThrow(/needs two members/);
  await expect(applyGovernance(await org.member("editor"), on)).rejects.toMatchObject(refused("forbidden"));
  await org.apply(GOVERNED);
  expect((await listChangeRequests(org.admin, {})).data).toMatchObject([
    { kind: "policy", status: "approved", self_approved: true },
    { kind: "evaluator", status: "approved", self_approved: true },
  ]);
  expect((await org.apply(on)).changes[0].summary).toContain("second admin");
});

test("an ungoverned deployment is flagged until an override adopts it, with the gate's real verdict", async () => {
  const org = await newOrg();
  const flagged = async () =>
    (await getAgent(org.admin, { name: "support" })).ungoverned.map((one) => `${one.version} ${one.environment}`);
  const sendFrom = (version, environment) => org.send(runs(1, version, "ok", { environment }));
  await sendFrom("v0", "development");
  await sendFrom("v0", "production");
  await sendFrom("v1", "production");
  expect(await flagged()).toEqual(["v1 production", "v0 production"]);

  const adoption = { agent: "support", version: "v1", to: "production", reason: "It ran before Crivo." };
  await expect(overrideVersion(await org.key(["promote"]), adoption)).rejects.toMatchObject(refused("forbidden"));
  await expect(overrideVersion(org.admin, { ...adoption, version: "v9" })).rejects.toMatchObject(refused("not_found"));
  const { decision_id } = await overrideVersion(org.admin, adoption);
  expect(await getGateDecision(org.admin, { id: decision_id })).toMatchObject({
    verdict: "fail",
    replayed_verdict: "fail",
    override: { reason: adoption.reason, self_approved: true },
  });
  expect((await overrideVersion(org.admin, adoption)).status).toBe("unchanged");
  expect((await listPromotions(org.admin, {})).data).toMatchObject([{ kind: "override" }]);
  expect(await flagged()).toEqual([]);
  await sendFrom("v1", "production");
  await sendFrom("v0", "production");
  expect(await flagged()).toEqual(["v0 production"]);
});

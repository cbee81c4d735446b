import { randomUUID } from "node:crypto";
import { expect, test } from "vitest";
import { listAuditEntries } from "#evidence/audit-log/list-audit-entries";
import { createApiKey } from "#governance/access/api-keys";
import { authenticateKey, authenticateSession } from "#governance/access/authenticate";
import { inviteMember } from "#governance/access/invitations";
import { join } from "#governance/access/join";
import { changeMemberRole, listMembers, removeMember } from "#governance/access/members";
import { signInWithIdentity } from "#governance/access/single-sign-on";
import { confirmAsOperator } from "#governance/changes/confirm-member";
import { applyGovernance } from "#governance/files/apply-governance";
import { approveEvaluatorVersion } from "#governance/settings/change-evaluator";
import { SYSTEM } from "#platform/use-cases/actor";
import { personBehind } from "#records/organizations/person-behind";
import { evaluator, GOVERNED, policy } from "#testing/fixtures";
import { useTestInstall } from "#testing/test-install";
import { getChangeRequest, listChangeRequests } from "./read-requests.ts";
import { approveChangeRequest, rejectChangeRequest } from "./settle-request.ts";

const { newOrg } = await useTestInstall();
const SOFTER = { policies: [policy({ action: "alert" })] };
const NEEDS_ANOTHER = { code: "second_person_needed" };

/** One admin and one editor, and whoever else was there before four eyes. */
async function newTeam() {
  const org = await newOrg();
  const { services, admin } = org;
  const [editor, viewer, reviewer] = [
    await org.member("editor"),
    await org.member("viewer"),
    await org.member("reviewer"),
  ];
  await org.apply({ ...GOVERNED, organization: { four_eyes: true } });
  const bySso = (email) =>
    signInWithIdentity(services, { issuer: "https://id.example.com", subject: email, verifiedEmail: email }, {});
  const byLink = (_, token) => join(services, { token, name: "New", password: "a made-up password" });
  const waiting = async () =>
    (await listChangeRequests(editor, { status: "pending" })).data.filter(({ kind }) => kind === "member");
  return {
    ...org,
    editor,
    viewer,
    reviewer,
    waiting,
    async bringIn(role, { by = admin, link = false, email = `${randomUUID()}@example.com` } = {}) {
      const { token } = await inviteMember(by, { email, role });
      const session = await (link ? byLink : bySso)(email, token);
      return { ...(await authenticateSession(services, session.session_token)), email };
    },
    async setRole(member, role) {
      await changeMemberRole(admin, { id: member.actor.id, role });
      return { ...member, actor: { ...member.actor, permissions: editor.actor.permissions } };
    },
    confirm: async (by = editor) => approveChangeRequest(by, { id: (await waiting())[0].id }),
    counts: async ({ actor }) => (await personBehind(services.db, org.orgId, actor)) !== null,
    ask: async (by = admin, file = SOFTER) => ({ id: (await applyGovernance(by, file)).pending[0].request_id }),
  };
}

test.each([
  ["joined by a link", (team) => team.bringIn("admin", { link: true })],
  ["joined by single sign-on", (team) => team.bringIn("editor")],
  ["joined as a viewer and was raised", async (team) => team.setRole(await team.bringIn("viewer"), "editor")],
  ["was a viewer before four eyes", (team) => team.setRole(team.viewer, "editor")],
  ["was a reviewer before four eyes", (team) => team.setRole(team.reviewer, "admin")],
])("an account that %s is no second person until someone else confirms it", async (_, bringIn) => {
  const team = await newTeam();
  const newcomer = await bringIn(team);
  const request = await team.ask();
  await expect(approveChangeRequest(newcomer, request)).rejects.toThrow(/confirmed who you are/);
  await expect(team.confirm(newcomer)).rejects.toMatchObject(NEEDS_ANOTHER);
  await expect(team.confirm(team.admin)).rejects.toMatchObject(NEEDS_ANOTHER);
  await expect(team.confirm(await team.key(["admin"]))).rejects.toMatchObject(NEEDS_ANOTHER);
  const theirs = await team.ask(newcomer, { policies: [policy({ name: "second" })] });
  expect((await approveChangeRequest(team.admin, theirs)).status).toBe("pending");

  await team.confirm();
  expect(await approveChangeRequest(newcomer, request)).toMatchObject({ status: "approved", self_approved: false });
});

test("what an account did before it was confirmed stays nobody's, and it could make no key", async () => {
  const team = await newTeam();
  const newcomer = await team.bringIn("admin");
  const key = () => createApiKey(newcomer, { name: "k", scopes: ["admin"] });
  await expect(key()).rejects.toMatchObject(NEEDS_ANOTHER);
  await applyGovernance(newcomer, { evaluators: [evaluator({ prompt: "Be kind. {{ output }}" })] });
  const { token } = await inviteMember(newcomer, { email: `${randomUUID()}@example.com`, role: "editor" });
  await team.confirm();
  await key();

  expect((await approveEvaluatorVersion(team.admin, { name: "quality", number: 2 })).changes).toEqual([]);
  await join(team.services, { token, name: "Late", password: "a made-up password" });
  expect((await team.confirm(team.admin)).status).toBe("pending");
});

test("leaving and joining again does not make a person of a draft's author", async () => {
  const team = await newTeam();
  const { email, ...newcomer } = await team.bringIn("editor");
  await applyGovernance(newcomer, { evaluators: [evaluator({ prompt: "Be kind. {{ output }}" })] });
  await removeMember(team.admin, { id: newcomer.actor.id });
  await team.bringIn("editor", { email });
  expect((await approveEvaluatorVersion(team.admin, { name: "quality", number: 2 })).changes).toEqual([]);
});

test("whoever a key of nobody's brings in takes two people to confirm", async () => {
  const team = await newTeam();
  const server = { ...team.admin, actor: { ...SYSTEM, permissions: ["keys:manage"] } };
  const by = await authenticateKey(team.services, (await createApiKey(server, { name: "k", scopes: ["admin"] })).key);
  const newcomer = await team.bringIn("reviewer", { by });
  await team.confirm(team.admin);
  expect(await team.counts(newcomer)).toBe(false);
  await team.confirm();
  expect(await team.counts(newcomer)).toBe(true);
});

test("a confirmation is for the role that it shows, and can be asked for again", async () => {
  const team = await newTeam();
  const newcomer = await team.bringIn("reviewer");
  const [{ id }] = await team.waiting();
  const limited = await team.key(["read"], [newcomer.email]);
  await expect(getChangeRequest(limited, { id })).rejects.toMatchObject({ code: "not_found" });
  await team.setRole(newcomer, "editor");
  await expect(approveChangeRequest(team.editor, { id })).rejects.toMatchObject({ code: "request_stale" });
  await rejectChangeRequest(team.editor, { id: (await team.waiting())[0].id, reason: "Who is this?" });
  expect((await listMembers(team.admin, {})).data.filter(({ confirmed }) => !confirmed)).toMatchObject([
    { email: newcomer.email },
  ]);
  await team.setRole(newcomer, "editor");
  await team.setRole(newcomer, "editor");
  expect(await team.waiting()).toMatchObject([{ after: { role: "editor" } }]);
});

test("the only editor can become the second admin, and turning four eyes off ends all waiting", async () => {
  const team = await newTeam();
  const newcomer = await team.bringIn("editor");
  await team.setRole(team.editor, "admin");
  const second = { ...team.editor, actor: { ...team.editor.actor, permissions: team.admin.actor.permissions } };
  await approveChangeRequest(second, await team.ask(team.admin, { organization: { four_eyes: false } }));
  const later = await team.bringIn("editor");
  await team.apply({ organization: { four_eyes: true } });
  expect([await team.waiting(), await team.counts(newcomer), await team.counts(later)]).toEqual([[], true, true]);
});

test.each([
  ["removes", (team) => removeMember(team.admin, { id: team.editor.actor.id })],
  ["demotes", (team) => team.setRole(team.editor, "viewer")],
])("an admin who %s everybody else needs the server's operator, and is told so", async (_, lose) => {
  const team = await newTeam();
  await lose(team);
  const newcomer = await team.bringIn("admin");
  const request = await team.ask();
  await expect(team.confirm(team.admin)).rejects.toThrow("crivo confirm");
  await expect(approveChangeRequest(newcomer, request)).rejects.toThrow("crivo confirm");

  const elsewhere = await newTeam();
  const { token } = await inviteMember(elsewhere.admin, { email: newcomer.email, role: "editor" });
  const identity = { issuer: "https://id.example.com", subject: newcomer.email, verifiedEmail: newcomer.email };
  await signInWithIdentity(team.services, identity, { invitation: token });
  await expect(confirmAsOperator(team.services, newcomer.email)).rejects.toThrow("--organization");
  await confirmAsOperator(team.services, newcomer.email.toUpperCase(), team.orgId);
  expect([await team.waiting(), await elsewhere.counts(newcomer)]).toEqual([[], false]);
  expect((await listAuditEntries(team.admin, { subject_kind: "member" })).data[0]).toMatchObject({
    action: "member.confirmed",
    actor: { name: "The server's operator" },
  });
  expect((await approveChangeRequest(newcomer, request)).status).toBe("approved");
});

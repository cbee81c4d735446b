import { randomUUID, scryptSync } from "node:crypto";
import { expect, test } from "vitest";
import { listAuditEntries } from "#evidence/audit-log/list-audit-entries";
import { useTestInstall } from "#testing/test-install";
import { createApiKey } from "./api-keys.ts";
import { authenticateKey, authenticateSession } from "./authenticate.ts";
import { inviteMember, listInvitations, revokeInvitation } from "./invitations.ts";
import { join } from "./join.ts";
import { changeMemberRole, listMembers, removeMember } from "./members.ts";
import { addOrganization, switchOrganization } from "./organizations.ts";
import { changePassword } from "./own-account.ts";
import { recoverAccount, startRecovery } from "./recovery.ts";
import { signIn, startSession } from "./sessions.ts";
import { signInWithIdentity } from "./single-sign-on.ts";
import { hashToken } from "./tokens.ts";

const { newOrg, services } = await useTestInstall();
const PASSWORD = "a long test password";
const newEmail = () => `${randomUUID()}@example.com`;
const codeOf = (work) =>
  work.then(
    () => "ok",
    (error) => error.code,
  );

/** A signed-in member. The hash is of the stored form but costs nothing, so that a test can afford many guesses. */
async function person(org, role = "editor") {
  const key = scryptSync(PASSWORD, "", 32, { N: 16, r: 8, p: 1 }).toString("base64url");
  const ctx = await org.member(role);
  const user = await services.db.user.update({
    where: { id: ctx.actor.id },
    data: { password_hash: `scrypt$16$8$1$$${key}` },
  });
  const session = await startSession(services.db, org.services, user, org.orgId);
  const current = () => authenticateSession(org.services, session.session_token);
  return { ...user, ...session, current, ctx: await current() };
}

test("the last admin stays, even when two step down at once", async () => {
  const org = await newOrg();
  const second = await org.member("admin");
  const outcomes = await Promise.all([
    codeOf(removeMember(org.admin, { id: second.actor.id })),
    codeOf(changeMemberRole(second, { id: org.admin.actor.id, role: "viewer" })),
  ]);
  expect(outcomes.sort()).toEqual(["last_admin", "ok"]);
  expect((await listMembers(org.admin, {})).data.filter(({ role }) => role === "admin")).toHaveLength(1);
});

test("keys and invitations never outlast the role of whoever made them", async () => {
  const org = await newOrg();
  const { id, ctx, current } = await person(org, "admin");
  const all = await createApiKey(ctx, { name: "all", scopes: ["admin"] });
  await createApiKey(await authenticateKey(services, all.key), { name: "made by a key", scopes: ["ingest"] });
  await createApiKey(org.admin, { name: "someone else's", scopes: ["admin"] });
  const { token } = await inviteMember(ctx, { email: newEmail(), role: "admin" });

  expect((await changeMemberRole(org.admin, { id, role: "editor" })).revoked_keys).toEqual(["all"]);
  expect(await codeOf(authenticateKey(services, all.key))).toBe("unauthenticated");
  expect(await codeOf(join(services, { token, name: "Test admin", password: PASSWORD }))).toBe("link_not_valid");
  expect((await current()).actor.permissions).not.toContain("members:manage");

  expect((await removeMember(org.admin, { id })).revoked_keys).toEqual(["made by a key"]);
  expect(await codeOf(current())).toBe("unauthenticated");
  expect((await listAuditEntries(org.admin, { subject_kind: "member" })).data.map(({ action }) => action)).toEqual([
    "member.removed",
    "member.invitation_revoked",
    "member.role_changed",
    "member.invited",
  ]);
});

test("an invitation ends when it is replaced or revoked", async () => {
  const org = await newOrg();
  const email = newEmail();
  const first = await inviteMember(org.admin, { email, role: "admin" });
  const second = await inviteMember(org.admin, { email, role: "viewer" });
  expect((await listInvitations(org.admin, {})).data).toMatchObject([{ id: second.id, role: "viewer" }]);
  await revokeInvitation(org.admin, { id: second.id });
  for (const { token } of [first, second]) {
    expect(await codeOf(join(services, { token, name: "Test viewer", password: PASSWORD }))).toBe("link_not_valid");
  }
});

test("a session moves only among the person's organizations, and has the role of each", async () => {
  const [org, other] = [await newOrg(), await newOrg()];
  const { ctx, email, current } = await person(org, "admin");
  expect(await codeOf(switchOrganization(ctx, { organization_id: other.orgId }))).toBe("not_found");
  expect(await codeOf(addOrganization(await org.key(["admin"]), { name: "By a key" }))).toBe("session_required");
  await join(services, {
    token: (await inviteMember(other.admin, { email, role: "viewer" })).token,
    password: PASSWORD,
  });
  await switchOrganization(ctx, { organization_id: other.orgId });
  expect(await current()).toMatchObject({
    orgId: other.orgId,
    actor: { permissions: expect.not.arrayContaining(["configure"]) },
  });
});

test("guesses stop at ten, even at once, yet the owner's browser gets in and the wait never grows", async () => {
  const org = await newOrg();
  const { email, device_token } = await person(org);
  const attempt = (password, visitor = {}) => codeOf(signIn({ ...org.services, visitor }, { email, password }));
  const codes = await Promise.all(Array.from({ length: 14 }, () => attempt("wrong")));
  expect(codes.filter((code) => code === "wrong_credentials")).toHaveLength(10);
  expect(await attempt(PASSWORD)).toBe("too_many_attempts");
  expect(await attempt(PASSWORD, { deviceToken: (await person(org)).device_token })).toBe("too_many_attempts");
  expect(await attempt(PASSWORD, { deviceToken: device_token })).toBe("ok");

  const { token } = await inviteMember((await newOrg()).admin, { email, role: "viewer" });
  expect(await codeOf(join(org.services, { token, password: PASSWORD }))).toBe("too_many_attempts");

  org.advanceClock(14 * 60_000);
  expect(await attempt("wrong")).toBe("too_many_attempts");
  org.advanceClock(60_000);
  for (let times = 0; times < 11; times++) expect(await attempt(PASSWORD)).toBe("ok");
});

test("an address without an account is limited like any other, and so is a source that tries many", async () => {
  const email = newEmail();
  const nearLimit = (key, count) =>
    services.db.passwordAttempts.create({
      data: { key_hash: hashToken(key), count, expires_at: new Date(Date.now() + 600_000) },
    });
  const attempt = (email, source) => codeOf(signIn({ ...services, visitor: { source } }, { email, password: "wrong" }));
  await nearLimit(`email:${email}`, 9);
  expect([await attempt(email), await attempt(email)]).toEqual(["wrong_credentials", "too_many_attempts"]);
  await nearLimit("source:one", 99);
  expect([await attempt(newEmail(), "one"), await attempt(newEmail(), "one")]).toEqual([
    "wrong_credentials",
    "too_many_attempts",
  ]);
});

test("a new password takes the old one, and ends the sessions before it", async () => {
  const { ctx, email, current } = await person(await newOrg());
  const password = "another long password";
  expect(await codeOf(changePassword(ctx, { password }))).toBe("invalid_input");
  const { session_token } = await changePassword(ctx, { current_password: PASSWORD, password });
  expect(await codeOf(current())).toBe("unauthenticated");
  expect(await codeOf(authenticateSession(services, session_token))).toBe("ok");
  expect(await codeOf(signIn(services, { email, password }))).toBe("ok");
});

test("recovery ends sessions, and only its newest link works, once, for an hour, and for nothing else", async () => {
  const org = await newOrg();
  const { email, current } = await person(org);
  const recover = ({ token }) => codeOf(recoverAccount(org.services, { token, password: "another long password" }));
  const old = await startRecovery(org.services, email);
  const link = await startRecovery(org.services, email.toUpperCase());
  expect(await codeOf(current())).toBe("unauthenticated");
  expect(await codeOf(join(services, { token: link.token, password: PASSWORD }))).toBe("link_not_valid");
  expect(await recover(await inviteMember((await newOrg()).admin, { email, role: "viewer" }))).toBe("link_not_valid");
  expect([await recover(old), await recover(link), await recover(link)]).toEqual([
    "link_not_valid",
    "ok",
    "link_not_valid",
  ]);
  const late = await startRecovery(org.services, email);
  org.advanceClock(3600_000);
  expect(await recover(late)).toBe("link_not_valid");
});

const identity = (verifiedEmail, subject = randomUUID()) => ({
  issuer: "https://id.example.com",
  subject,
  verifiedEmail,
  name: null,
});

test("an identity is linked by a verified address, and from then on is its issuer and subject", async () => {
  const { id, email, current } = await person(await newOrg());
  const first = identity(email);
  await signInWithIdentity(services, first, {});
  // Whoever chose the password never proved the address.
  expect(await codeOf(current())).toBe("unauthenticated");
  expect(await codeOf(signIn(services, { email, password: PASSWORD }))).toBe("wrong_credentials");

  const { session_token } = await signInWithIdentity(services, { ...first, verifiedEmail: newEmail() }, {});
  expect((await authenticateSession(services, session_token)).actor.id).toBe(id);
  expect(await codeOf(signInWithIdentity(services, identity(email), {}))).toBe("identity_conflict");
  const elsewhere = { ...first, issuer: "https://other.example.com", verifiedEmail: null };
  expect(await codeOf(signInWithIdentity(services, elsewhere, {}))).toBe("email_not_verified");
});

test("an identity takes only its own invitation or session, and a refusal leaves no account", async () => {
  const org = await newOrg();
  const [email, stranger] = [newEmail(), newEmail()];
  const { token } = await inviteMember(org.admin, { email, role: "reviewer" });
  const { sessionId } = (await person(org)).ctx.actor;
  expect(await codeOf(signInWithIdentity(services, identity(stranger), {}))).toBe("not_invited");
  expect(await codeOf(signInWithIdentity(services, identity(stranger), { invitation: token }))).toBe(
    "sso_other_address",
  );
  expect(await codeOf(signInWithIdentity(services, identity(stranger), { sessionId }))).toBe("sso_other_address");
  expect(await services.db.user.count({ where: { email: stranger } })).toBe(0);
  await signInWithIdentity(services, identity(email), {});
  expect((await listMembers(org.admin, {})).data[0]).toMatchObject({ email, role: "reviewer" });
});

import { expect, test } from "vitest";
import { eraseExecutions } from "#evidence/erasure/erase-executions";
import { approveEvaluatorVersion } from "#governance/settings/change-evaluator";
import { createWebhook } from "#platform/webhooks/change-webhooks";
import { addLabels } from "#quality/labels/add-labels";
import { listAlerts } from "#records/alerts/read-alerts";
import { getChangeRequest } from "#release/approvals/read-requests";
import { approveChangeRequest } from "#release/approvals/settle-request";
import { evaluator, policy, runs, verdict } from "#testing/fixtures";
import { useTestInstall } from "#testing/test-install";
import { expectBundleToAgree } from "#testing/verify-promotion";
import { resolveWithdrawnAlerts } from "./resolve-withdrawn.ts";

const { newOrg, services } = await useTestInstall();
const reason = "The prompt misread refusals";

/** The first prompt flags runs that are "odd" or "bad", and the second only the bad ones. */
const answer = ({ prompt }) =>
  verdict(prompt.includes("is bad") || (prompt.includes("is odd") && !prompt.includes("Again:")) ? 1 : 5);

async function orgWith(policies = [policy()]) {
  const org = await newOrg({ answer });
  await org.apply({ evaluators: [evaluator()], policies });
  const list = async (filters, ctx = org.admin) => (await listAlerts(ctx, filters)).data;
  return {
    ...org,
    list,
    versions: async (filters) => (await list(filters)).map(({ version }) => version).sort(),
    edit: () => org.apply({ evaluators: [evaluator({ prompt: "Again: {{ output }}" })] }).then(org.work),
    label: ({ id }, value) => addLabels(org.admin, { labels: [{ execution_id: id, evaluator: "quality", value }] }),
    settle: (seen, ctx = org.admin) =>
      resolveWithdrawnAlerts(ctx, { alerts: seen.map(({ id, breaches }) => ({ id, breaches })), reason }),
  };
}

test("only alerts that neither the current version nor a person supports are resolved together", async () => {
  const org = await orgWith();
  await createWebhook(org.admin, { name: "hook", url: org.judge.url, events: ["alert.resolved"] });
  const [cleared, confirmed] = [...runs(1, "cleared", "is odd"), ...runs(1, "confirmed", "is odd")];
  await org.judged([cleared, confirmed, ...runs(2, "plain", "is odd"), ...runs(1, "again", "is odd")]);
  expect(await org.list({ withdrawn: true })).toEqual([]);
  await org.edit();
  const seen = await org.list({ withdrawn: true });
  expect(seen).toHaveLength(4);

  await org.label(cleared, 5);
  await org.label(confirmed, 1);
  await org.judged(runs(1, "again", "is bad"));
  expect(await org.versions({ withdrawn: "false" })).toEqual(["again", "confirmed"]);
  const { resolved, left, queued } = await org.settle(seen);
  expect([resolved.length, left.length, queued]).toEqual([2, 2, 3]);
  expect(await org.versions({ status: "open" })).toEqual(["again", "confirmed"]);
  const where = { org_id: org.orgId };
  const entries = await services.db.auditEntry.findMany({ where: { ...where, action: "alert.resolved" } });
  expect(entries.map(({ subject }) => subject).sort()).toEqual(resolved.toSorted());
  expect(await services.db.webhookDelivery.count({ where })).toBe(2);
  expect((await org.settle(seen)).resolved).toEqual([]);
});

test("editing the prompt and settling lets no bad version through, and going back undoes it", async () => {
  const org = await orgWith();
  await org.judged([...runs(1, "v1", "is bad"), ...runs(10, "v1"), ...runs(2, "v2", "is odd"), ...runs(10, "v2")]);
  await org.edit();
  await org.judged(runs(10, "v1"));
  await org.settle(await org.list({ withdrawn: true }));
  expect((await org.gate("v1")).codes).toEqual(["evaluation_pending"]);
  await org.work();
  expect((await org.gate("v1")).codes).toEqual(["blocking_alert"]);
  expect((await org.gate("v2")).codes).toEqual(["insufficient_evidence"]);
  expect((await org.waitForGate("v2")).verdict).toBe("pass");
  await expectBundleToAgree(org, "v2");

  await approveEvaluatorVersion(org.admin, { name: "quality", number: 1 });
  await org.work();
  expect((await org.gate("v2")).codes).toEqual(["blocking_alert"]);
});

test.each([
  ["window", { over: { evaluations: 10, share: "20%" } }],
  ["bound", { risk: { at_most: "20%", basis: "judged" } }],
])("a %s fails the bad version again after its alert was settled, and passes the good one", async (_, form) => {
  const org = await orgWith([policy(form)]);
  await org.judged([...runs(25, "v1", "is bad"), ...runs(25, "v2", "is odd")]);
  await org.edit();
  expect((await org.settle(await org.list({ withdrawn: true }))).resolved).toHaveLength(2);
  await org.work();
  expect((await org.waitForGate("v1")).codes).toContain("blocking_alert");
  expect((await org.waitForGate("v2")).verdict).toBe("pass");
});

test("a key reaches only its agents' alerts", async () => {
  const org = await orgWith();
  await org.judged([...runs(1, "v1", "is odd"), ...runs(1, "v1", "is odd", { agent: "billing" })]);
  await org.edit();
  const key = { ...org.admin, actor: { ...org.admin.actor, agents: ["support"] } };
  await expect(org.settle(await org.list({ withdrawn: true }), key)).rejects.toMatchObject({ kind: "not_found" });
  await org.settle(await org.list({ withdrawn: true }, key), key);
  expect(await org.list({ status: "open" })).toMatchObject([{ agent: "billing" }]);
});

test("with four eyes the block alerts wait in one request, which resolves those that still qualify", async () => {
  const org = await orgWith([policy({ agent: "support" }), policy({ name: "watch", action: "alert" })]);
  const second = await org.member("admin");
  const [doubted, erased] = [...runs(1, "v1", "is odd"), ...runs(1, "v2", "is odd")];
  await org.judged([doubted, erased, ...runs(1, "v3", "is odd"), ...runs(1, "v4", "is odd", { agent: "billing" })]);
  await org.edit();
  await org.apply({ organization: { four_eyes: true } });
  const { resolved, waiting, request_id: id } = await org.settle(await org.list({ withdrawn: true }));
  expect([resolved.length, waiting.length]).toEqual([1, 3]);
  expect((await org.settle(await org.list({ withdrawn: true }))).request_id).toBe(id);
  await expect(approveChangeRequest(org.admin, { id })).rejects.toMatchObject({ code: "second_person_needed" });

  await org.label(doubted, 1);
  await eraseExecutions(org.admin, { filter: { ids: [erased.id] }, reason: "Ticket 1" });
  expect((await getChangeRequest(second, { id })).after.reason).toBeNull();
  await approveChangeRequest(second, { id });
  await org.work();
  expect(await org.versions({ status: "open" })).toEqual(["v1"]);
  expect(await org.evaluations({ version: "v3", status: "scored" })).toHaveLength(2);
});

import { expect, test } from "vitest";
import { eraseExecutions } from "#evidence/erasure/erase-executions";
import { retireProviderByName } from "#governance/settings/save-provider";
import { dismissEvaluations } from "#pipeline/evaluations/settle-unjudged";
import { resolveAlert } from "#quality/alerts/answer-alert";
import { listLabels } from "#quality/labels/list-labels";
import { listAlerts } from "#records/alerts/read-alerts";
import { decryptProviderKey } from "#records/providers/provider-key";
import { evaluator, GOVERNED, policy, runs } from "#testing/fixtures";
import { useTestInstall } from "#testing/test-install";
import { getChangeRequest, listChangeRequests } from "./read-requests.ts";
import { approveChangeRequest } from "./settle-request.ts";

const { newOrg, services } = await useTestInstall();
const { db } = services;
const reason = "Words that quote a run";

async function newTeam(file = {}) {
  const org = await newOrg();
  const second = await org.member("admin");
  const where = { org_id: org.orgId };
  await org.apply({ ...GOVERNED, ...file });
  return {
    ...org,
    where,
    async eraseRunsOf(evaluationIds) {
      const ids = (await org.evaluations()).flatMap((one) => (evaluationIds.includes(one.id) ? one.execution_id : []));
      await eraseExecutions(org.admin, { filter: { ids }, reason: "Ticket 1" });
    },
    start: () => org.apply({ organization: { four_eyes: true } }),
    approve: ({ request_id }, by = second) => approveChangeRequest(by, { id: request_id }),
    open: async () => (await listAlerts(org.admin, { status: "open" })).data,
    async keeps(text) {
      const rows = await db.$queryRaw`
        SELECT 1 FROM change_requests r WHERE org_id = ${org.orgId}::uuid AND strpos(r::text, ${text}) > 0
        UNION ALL SELECT 1 FROM audit_entries a WHERE org_id = ${org.orgId}::uuid AND strpos(a::text, ${text}) > 0`;
      return rows.length > 0;
    },
  };
}

test("a block and its labels wait for a second person, who approves only the breaches that were seen", async () => {
  const team = await newTeam();
  await team.start();
  await team.judged(runs(1, "v1", "score:1"));
  const [{ id }] = await team.open();
  const ask = (value = 5) => resolveAlert(team.admin, { id, reason, judge_was_wrong: true, value });
  await expect(ask(1)).rejects.toThrow(/is a breach too/);
  const first = await ask();
  expect(first.status).toBe("open");
  expect((await ask()).request_id).toBe(first.request_id);
  await expect(team.approve(first, team.admin)).rejects.toMatchObject({ code: "second_person_needed" });
  await team.judged(runs(1, "v1", "score:1"));
  await expect(team.approve(first)).rejects.toMatchObject({ code: "request_stale" });
  expect((await listLabels(team.admin, {})).data).toEqual([]);

  await team.approve(await ask());
  expect(await team.open()).toEqual([]);
  expect((await listLabels(team.admin, { gold: true })).data).toMatchObject([{ value: 5 }, { value: 5 }]);
  const ids = (await db.evaluation.findMany({ where: team.where })).map((one) => one.id);
  await team.eraseRunsOf(ids);
  expect(await getChangeRequest(team.admin, { id: first.request_id })).toMatchObject({ after: { reason: null } });
});

test("an alert that blocks nothing is resolved at once", async () => {
  const team = await newTeam({ policies: [policy({ action: "alert" })] });
  await team.start();
  await team.judged(runs(1, "v1", "score:1"));
  expect((await resolveAlert(team.admin, { id: (await team.open())[0].id, reason })).status).toBe("resolved");
});

test("a dismissal waits, reaches only what was selected then, and loses its reason to an erasure", async () => {
  const team = await newTeam();
  await team.start();
  const ask = () => dismissEvaluations(team.admin, { filter: {}, reason });
  expect(await ask()).toEqual({ dismissed: 0 });
  await team.judged(runs(2, "v1", "reply:prose"));
  const asked = await ask();
  expect(asked).toEqual({ dismissed: 0, request_id: expect.any(String) });
  await team.judged(runs(1, "v1", "reply:prose"));
  const { after } = await getChangeRequest(team.admin, { id: asked.request_id });
  expect(await team.keeps(reason)).toBe(true);
  await team.eraseRunsOf(after.ids.slice(1));
  expect(await team.keeps(reason)).toBe(false);

  await team.approve(asked);
  const dismissed = (await db.evaluation.findMany({ where: team.where })).filter(({ dismissal }) => dismissal);
  expect(dismissed.map(({ id }) => id).sort()).toEqual(after.ids);
  expect((await team.gate("v1")).codes).toContain("unjudged");
});

test("a dismissal that spans agents is out of reach of a key that is limited to some", async () => {
  const team = await newTeam();
  await team.start();
  await team.judged([...runs(1, "v1", "reply:prose"), ...runs(1, "v1", "reply:prose", { agent: "billing" })]);
  const ask = async (filter) => (await dismissEvaluations(team.admin, { filter, reason })).request_id;
  const [id, own] = [await ask({}), await ask({ agent: "support" }), await ask({ agent: "billing" })];
  expect((await getChangeRequest(team.admin, { id })).before.unjudged).toHaveLength(2);
  const key = await team.key(["read", "ingest", "gate", "promote", "holdout"], ["support"]);
  expect(await listChangeRequests(key, { status: "pending" })).toMatchObject({ total: 1, data: [{ id: own }] });
  await expect(getChangeRequest(key, { id })).rejects.toMatchObject({ code: "not_found" });
  await expect(team.approve({ request_id: id }, key)).rejects.toMatchObject({ code: "forbidden" });
});

test("repointing a block's provider waits, with a key that is never shown, and a new key alone does not", async () => {
  const team = await newTeam();
  await team.start();
  const stored = () => db.provider.findFirstOrThrow({ where: team.where });
  const { name, settings } = await stored();
  expect((await team.apply({ providers: [{ name, ...settings, api_key: "rotated" }] })).pending).toEqual([]);
  const file = { providers: [{ name, ...settings, base_url: `${settings.base_url}/other`, api_key: "made-up-key" }] };
  const { pending } = await team.apply(file);
  expect(await team.apply(file)).toMatchObject({ changes: [], pending });
  expect((await stored()).settings).toEqual(settings);
  expect(JSON.stringify(await getChangeRequest(team.admin, { id: pending[0].request_id }))).not.toContain("encrypted");
  expect(await team.keeps("made-up-key")).toBe(false);

  await team.approve(pending[0]);
  expect((await stored()).settings.base_url).toBe(file.providers[0].base_url);
  expect(decryptProviderKey(services.secrets, await stored())).toBe("made-up-key");
  expect(await db.changeRequest.count({ where: { ...team.where, encrypted_api_key: { not: null } } })).toBe(0);
});

test("so does retiring the provider of a draft and creating it again", async () => {
  const team = await newTeam();
  await team.start();
  const { settings } = await db.provider.findFirstOrThrow({ where: team.where });
  await team.apply({ providers: [{ name: "spare", ...settings }] });
  await team.apply({ evaluators: [evaluator({ provider: "spare" })] });
  await retireProviderByName(team.admin, { name: "spare" });
  const again = await team.apply({ providers: [{ name: "spare", ...settings, base_url: `${settings.base_url}/x` }] });
  expect(again).toMatchObject({ changes: [], pending: [{ kind: "provider" }] });
  await team.approve(again.pending[0]);
  expect(await db.provider.count({ where: { ...team.where, name: "spare", retired_at: null } })).toBe(1);
});

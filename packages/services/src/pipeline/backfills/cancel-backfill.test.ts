import { expect, test } from "vitest";
import { listAuditEntries } from "#evidence/audit-log/list-audit-entries";
import { approveEvaluatorVersion } from "#governance/settings/change-evaluator";
import { discardDraft } from "#governance/settings/discard-draft";
import { retryEvaluations } from "#pipeline/evaluations/settle-unjudged";
import { getEvaluator } from "#quality/evaluators/read-evaluators";
import { listChangeRequests } from "#release/approvals/read-requests";
import { evaluator, GOVERNED, policy, runs, verdict } from "#testing/fixtures";
import { useTestInstall } from "#testing/test-install";
import { expectBundleToAgree } from "#testing/verify-promotion";
import { cancelBackfill } from "./cancel-backfill.ts";
import { requestBackfill } from "./request-backfill.ts";
import { runBackfill } from "./run-backfill.ts";

const { newOrg } = await useTestInstall();
const name = "quality";
const STRICT = evaluator({ prompt: "Strictly: {{ output }}" });

/** Version 1 has passed 12 runs, of which the strict prompt fails one. */
async function setUp() {
  const org = await newOrg({ answer: ({ prompt }) => verdict(/Strictly.*sloppy/s.test(prompt) ? 1 : 5) });
  await org.apply({
    ...GOVERNED,
    environments: [{ name: "development" }, { name: "staging", max_unjudged_share: 0.5 }],
  });
  await org.judged([...runs(11, "v1"), ...runs(1, "v1", "sloppy")]);
  org.judge.requests.length = 0;
  return {
    ...org,
    /** It has chosen its runs, and judged none. */
    async backfill(more = {}) {
      const { id } = await requestBackfill(org.admin, { evaluator: name, ...more });
      await runBackfill(org.services, id);
      return id;
    },
    statuses: async () =>
      (await getEvaluator(org.admin, { name })).versions.map(({ number, status }) => `${number} ${status}`),
  };
}

test("what a cancelled backfill chose stops costing, and no tolerance or earlier score lets the gate forget it", async () => {
  const org = await setUp();
  await org.apply({ evaluators: [STRICT] });
  const id = await org.backfill();
  expect(await cancelBackfill(org.admin, { id })).toMatchObject({
    status: "done",
    cancelled: 12,
    cancelled_at: expect.any(String),
  });
  await org.judged(runs(20, "v1"));
  expect(org.judge.requests).toHaveLength(20);
  expect((await listAuditEntries(org.admin, { action: "evaluator.backfill_cancelled" })).total).toBe(1);
  expect((await org.gate("v1")).codes).toEqual(["unjudged"]);
  await expectBundleToAgree(org, "v1");
  expect((await org.waitForGate("v1")).codes).toEqual(["blocking_alert"]);
});

test("a risk policy counts what was cancelled against a pass, and its gate can have it judged", async () => {
  const org = await setUp();
  await org.apply({ evaluators: [STRICT], policies: [policy({ risk: { at_most: 0.9, basis: "judged" } })] });
  await cancelBackfill(org.admin, { id: await org.backfill() }).then(org.work);
  expect(await org.gate("v1")).toMatchObject({ codes: ["risk_unproven"], risks: [{ unknown: 12 }] });
  await expectBundleToAgree(org, "v1");
  expect((await org.waitForGate("v1")).risks).toMatchObject([{ runs: 12, unknown: 0, breaches: 1 }]);
});

test("one that has decided nothing leaves the gate as it was, and with four eyes only its author may end it so", async () => {
  const org = await setUp();
  await org.apply({ evaluators: [STRICT] });
  await org.judged(runs(10, "v1"));
  const editor = await org.member("editor");
  await org.apply({ organization: { four_eyes: true } });
  const { id } = await requestBackfill(org.admin, { evaluator: name });
  expect((await org.gate("v1")).codes).toEqual(["evaluation_pending"]);
  await expect(cancelBackfill(editor, { id })).rejects.toMatchObject({ code: "still_deciding" });
  await cancelBackfill(org.admin, { id }).then(org.work);
  expect([(await org.gate("v1")).codes, org.judge.requests.length]).toEqual([[], 10]);
});

test("new traffic that it took in a sweep's place is still judged, and a later backfill resumes the rest", async () => {
  const org = await setUp();
  await org.apply({ evaluators: [STRICT] });
  await org.send(runs(3, "v2"));
  expect(await cancelBackfill(org.admin, { id: await org.backfill() })).toMatchObject({ cancelled: 12 });
  await org.sweep();
  expect(org.judge.requests).toHaveLength(3);
  const again = await requestBackfill(org.admin, { evaluator: name });
  await org.work();
  expect([again.selected, org.judge.requests.length]).toEqual([12, 15]);
  await expect(cancelBackfill(org.admin, { id: again.id })).rejects.toMatchObject({ code: "backfill_done" });
});

test("a discarded draft stops costing, loses its request and keeps its number, and saving it brings it back", async () => {
  const org = await setUp();
  await org.member("editor");
  await org.apply({ organization: { four_eyes: true } });
  await org.apply({ evaluators: [STRICT] });
  await org.backfill({ evaluator_version: 2 });
  await expect(discardDraft(org.admin, { name, number: 1 })).rejects.toMatchObject({ code: "not_a_draft" });
  await discardDraft(org.admin, { name, number: 2 });
  expect(await retryEvaluations(org.admin, { filter: {} })).toEqual({ retried: 0 });
  await org.sweep();

  expect(org.judge.requests).toHaveLength(0);
  expect((await listChangeRequests(org.admin, { status: "pending" })).total).toBe(0);
  expect((await listAuditEntries(org.admin, { action: "evaluator.discarded" })).data).toMatchObject([
    { after: { cancelled: 12 } },
  ]);
  expect([(await org.evaluations({ evaluator_version: 2 })).length, await org.evaluations({ unjudged: true })]).toEqual(
    [12, []],
  );
  expect((await getEvaluator(org.admin, { name })).draft_version).toBeNull();
  expect((await org.gate("v1")).codes).toEqual([]);
  for (const refused of [
    () => approveEvaluatorVersion(org.admin, { name, number: 2 }),
    () => org.backfill({ evaluator_version: 2 }),
  ])
    await expect(refused()).rejects.toMatchObject({ code: "version_discarded" });

  await org.apply({ approve: false, evaluators: [evaluator({ task: "Another?" })] });
  expect(await org.statuses()).toEqual(["3 draft", "2 discarded", "1 current"]);
  await org.apply({ approve: false, evaluators: [STRICT] });
  expect(await org.statuses()).toEqual(["3 draft", "2 draft", "1 current"]);

  await org.apply({ approve: false, evaluators: [evaluator({ name: "new" })] });
  await expect(discardDraft(org.admin, { name: "new", number: 1 })).rejects.toMatchObject({ code: "only_version" });
});

import { reasonSchema } from "@crivo/core/values/text";
import { phrase } from "@crivo/core/wording/phrase";
import { z } from "zod";
import { type Edit, editGovernance } from "#governance/changes/edit-governance";
import { mustWait } from "#governance/changes/review-proposal";
import type { withdrawnStateSchema } from "#governance/changes/subjects";
import { digestOfTyped } from "#platform/audit/record-audit";
import { queryRows } from "#platform/database/sql";
import { notFound } from "#platform/errors";
import type { Signature } from "#platform/use-cases/actor";
import { MAX_PAGE_SIZE } from "#platform/use-cases/page";
import { defineUseCase } from "#platform/use-cases/use-case";
import { type AlertView, toAlertViews, versionsOf, visibleAlerts, withNames } from "#records/alerts/read-alerts";
import { keepWithdrawn } from "#records/alerts/withdrawn-alerts";
import { PICKED_COLUMNS, pickedRow } from "#records/evaluations/queue-picked";
import { queueRetries } from "#records/evaluations/retry-evaluations";
import { wakeJudges } from "#records/evaluations/wake-judges";
import { hasFourEyes } from "#records/organizations/read-organization";
import { makeResolution } from "./answer-alert.ts";

type Settlement = z.output<typeof withdrawnStateSchema>;

export const resolveWithdrawnAlerts = defineUseCase({
  summary: "Resolve together the alerts that rest only on withdrawn evaluator versions, and judge their runs again",
  permission: "alerts:resolve",
  input: z.strictObject({
    alerts: z
      .array(z.strictObject({ id: z.guid().toLowerCase(), breaches: z.int().min(0) }))
      .min(1)
      .max(MAX_PAGE_SIZE)
      .describe("As `GET /alerts?withdrawn=true` showed them."),
    reason: reasonSchema,
  }),
  output: z.object({
    resolved: z.array(z.string()),
    waiting: z.array(z.string()).describe("The block alerts that wait for a second person, in one request."),
    request_id: z.string().optional(),
    left: z.array(z.string()).describe("Those that have gained a breach, are supported after all, or were not open."),
    queued: z.int().describe("The runs that the current versions now judge."),
  }),
  async run(ctx, { alerts: seen, reason }) {
    const ids = [...new Set(seen.map(({ id }) => id))];
    let outcome = { resolved: [] as string[], waiting: [] as string[], queued: 0 };
    // An edit keeps out judgments, labels and approvals, so none can come between the test and the resolution.
    const { pending } = await editGovernance(ctx, async (edit) => {
      const where = { ...visibleAlerts(ctx), id: { in: ids } };
      const alerts = await toAlertViews(
        edit.tx,
        await edit.tx.alert.findMany({ where, include: withNames, orderBy: { id: "asc" } }),
      );
      const unknown = ids.find((id) => !alerts.some((alert) => alert.id === id));
      if (unknown) throw notFound("alert", unknown);

      const kept = await keepWithdrawn(edit.tx, ctx.orgId, seen);
      const fourEyes = await hasFourEyes(edit.tx, ctx.orgId);
      const { waits = [], now = [] } = Object.groupBy(
        alerts.filter(({ id }) => kept.includes(id)),
        ({ action }) => (fourEyes && action === "block" ? "waits" : "now"),
      );
      await propose(edit, waits, reason);
      outcome = { ...(await settleWithdrawn(edit, { alerts: now, reason })), waiting: waits.map(({ id }) => id) };
    });
    await wakeJudges(ctx, ctx.orgId);
    const left = ids.filter((id) => !outcome.resolved.includes(id) && !outcome.waiting.includes(id));
    return { ...outcome, left, request_id: pending[0]?.request_id };
  },
});

async function propose(edit: Edit, alerts: AlertView[], reason: string): Promise<void> {
  const [first] = alerts;
  if (!first) return;
  const asked = alerts.map(({ id, agent, evaluator, measure, breaches, ...alert }) => ({
    id,
    agent,
    version: versionsOf(alert),
    evaluator,
    measure,
    breaches,
  }));
  await mustWait(edit, {
    kind: "resolution",
    // One that spans agents has no name, so that no key which is limited to some of them can approve it.
    name: alerts.every(({ agent }) => agent === first.agent) ? (first.agent ?? "") : "",
    change: "created",
    summary: phrase("change.resolve_withdrawn", { count: alerts.length }),
    before: null,
    after: { alerts: asked, reason },
    identity: asked,
    audited: { alerts: asked, reason_digest: digestOfTyped(reason) },
  });
}

/** Resolves those of the alerts that still qualify. */
export async function settleWithdrawn(
  edit: Edit,
  { alerts, reason }: Settlement,
  approved_by?: Signature,
): Promise<{ resolved: string[]; queued: number }> {
  const { tx, ctx } = edit;
  const resolved = await keepWithdrawn(tx, ctx.orgId, alerts);
  for (const id of resolved)
    await makeResolution(tx, ctx, { id, reason, judge_was_wrong: false, withdrawn: true }, approved_by);
  return { resolved, queued: await judgeAgain(edit, resolved) };
}

/** Or any edit of a prompt would clear a version's bad runs unread. The gate waits for these judgments. */
async function judgeAgain({ tx, ctx }: Edit, alertIds: string[]): Promise<number> {
  const runs = await queryRows(tx, pickedRow.extend({ evaluator_id: z.string() }))`
    SELECT ${PICKED_COLUMNS}, flagged.evaluator_id FROM (
      SELECT DISTINCT execution_id, evaluator_id FROM breaches JOIN evaluations e ON e.id = evaluation_id
      WHERE alert_id = ANY(${alertIds}::uuid[])
    ) flagged JOIN executions x ON x.id = flagged.execution_id
    WHERE x.erased_at IS NULL AND NOT x.superseded ORDER BY x.id`;
  return queueRetries(tx, runs, ctx.now());
}

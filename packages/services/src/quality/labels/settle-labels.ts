import { z } from "zod";
import { type ChangeRequest, mayBack, recordAnswer } from "#governance/changes/change-request";
import type { Edit } from "#governance/changes/edit-governance";
import { enforceLabels } from "#pipeline/policies/apply-labels";
import { recordAudit } from "#platform/audit/record-audit";
import { execute, queryRows, sql } from "#platform/database/sql";
import { invalidField, serviceError } from "#platform/errors";
import { isSamePerson, noteBy, signatureOf } from "#platform/use-cases/actor";
import { visibleSubjects } from "#records/executions/visible-executions";
import { labelRow } from "#records/labels/gold-labels";
import { readObjections } from "#records/labels/read-waiting";
import { hasFourEyes } from "#records/organizations/read-organization";
import { closeEmptyRequests, labelsStateSchema, requestFor } from "./label-requests.ts";

/** Leaves in a request only the labels that its approver has `seen`. Those that came since go on waiting in another. */
export async function keepSeenLabels(
  { ctx, tx }: Edit,
  { id, requested_by }: ChangeRequest,
  seen?: number,
): Promise<void> {
  const row = z.object({ id: z.string(), agent_id: z.string(), evaluator_id: z.string(), is_visible: z.boolean() });
  const labels = await queryRows(tx, row)`
    SELECT l.id, l.agent_id, l.evaluator_id, ${await visibleSubjects(ctx)} AS is_visible
    FROM labels l JOIN executions x ON x.id = l.execution_id WHERE l.request_id = ${id}::uuid ORDER BY l.seq`;
  const { after } = await tx.changeRequest.findUniqueOrThrow({ where: { id } });
  if (seen === undefined && labels.length > labelsStateSchema.parse(after).labels) {
    throw serviceError("request_grew", { labels: labels.length });
  }
  if (seen !== undefined && seen > labels.length)
    throw invalidField("labels", "issue.more_labels", { labels: labels.length });
  if (labels.slice(0, seen).some(({ is_visible }) => !is_visible)) throw serviceError("forbidden.holdout_labels");
  const later = labels.slice(seen ?? labels.length);
  if (later.length === 0) return;
  const request_id = await requestFor(tx, ctx, requested_by, later, id);
  await execute(tx)`
    UPDATE labels SET request_id = ${request_id}::uuid WHERE id = ANY(${later.map(({ id }) => id)}::uuid[])`;
}

/** Lets an approved request's labels decide. */
export async function confirmLabels({ ctx, tx }: Edit, { id }: ChangeRequest): Promise<void> {
  const labels = await queryRows(tx, labelRow.extend({ agent_id: z.string() }))`
    WITH confirmed AS (UPDATE labels SET decides = true WHERE request_id = ${id}::uuid RETURNING *)
    SELECT * FROM confirmed ORDER BY seq`;
  const after = { count: labels.length, first_id: labels[0]?.id, last_id: labels.at(-1)?.id };
  await recordAudit(tx, ctx, { action: "labels.confirmed", subject: id, after });
  await enforceLabels(tx, ctx.orgId, labels, [], ctx.now());
  await closeEmptyRequests(tx, ctx);
}

/**
 * Labels against a version hold its gate, so it takes two to reject them, or their author. Gives whether this rejection
 * is only the first, and then notes it in the request.
 */
export async function isFirstRejection({ ctx, tx }: Edit, request: ChangeRequest, reason: string): Promise<boolean> {
  const { id, requested_by } = request;
  const by = signatureOf(ctx.actor);
  if (isSamePerson(requested_by, by) || !(await hasFourEyes(tx, ctx.orgId))) return false;
  const objections = await readObjections(tx, sql`gold.request_id = ${id}::uuid`);
  if (!objections.some(({ breaches, isWorse }) => breaches || isWorse)) return false;

  const first = request.closure?.by;
  const stands = first !== undefined && (await mayBack(tx, ctx.orgId, first, "policy"));
  if (!(await mayBack(tx, ctx.orgId, by, "policy")) || (stands && isSamePerson(first, by))) {
    throw serviceError("second_person_needed.labels");
  }
  if (stands) return false;
  await tx.changeRequest.update({ where: { id }, data: { closure: noteBy(ctx, reason) } });
  await recordAnswer(tx, ctx, request, "opposed", reason);
  return true;
}

import { digestOf } from "@crivo/core/values/digest";
import { phrase } from "@crivo/core/wording/phrase";
import { z } from "zod";
import {
  type ChangeRequest,
  closeRequest,
  mayBack,
  openRequest,
  toChangeRequest,
} from "#governance/changes/change-request";
import type { Author } from "#platform/audit/record-audit";
import type { Transaction } from "#platform/database/connect";
import { queryColumn, queryRow } from "#platform/database/sql";
import { type Signature, SYSTEM } from "#platform/use-cases/actor";
import { WAITING_LABELS } from "#records/labels/gold-labels";
import type { LabelDraft } from "#records/labels/label-draft";
import { OVERRULES } from "#records/labels/label-scores";

/** As stored, `labels` is how many the request began with. */
export const labelsStateSchema = z.object({ evaluator: z.string(), labels: z.int() });

/**
 * The request in which these labels wait, which are all of one agent and evaluator. Someone's labels gather in one,
 * until another person has backed it or it is `full`.
 */
export async function requestFor(
  tx: Transaction,
  author: Author,
  asker: Signature,
  labels: Pick<LabelDraft, "agent_id" | "evaluator_id">[],
  full?: string,
): Promise<string> {
  const { orgId: org_id } = author;
  const { name } = await tx.agent.findUniqueOrThrow({ where: { id: labels[0]?.agent_id } });
  const { name: evaluator } = await tx.evaluator.findUniqueOrThrow({ where: { id: labels[0]?.evaluator_id } });
  const fingerprint = digestOf(["labels", name, evaluator, asker.id]);
  const known = await tx.changeRequest.findMany({
    where: { org_id, status: "pending", fingerprint, id: { not: full } },
  });
  const backers = (await mayBack(tx, org_id, asker, "labels")) ? [asker] : [];
  const open = known.map(toChangeRequest).find((one) => one.backers[0]?.id === backers[0]?.id);
  if (open) return open.id;

  const summary = phrase("change.count_labels", { by: asker.name, agent: name, evaluator });
  const states = { before: null, after: { evaluator, labels: labels.length } };
  return openRequest(tx, author, {
    kind: "labels",
    name,
    change: "created",
    summary,
    ...states,
    fingerprint,
    backers,
    requested_by: asker,
  });
}

/** Ends the requests in which nothing waits any more, since later labels have settled it all. */
export async function closeEmptyRequests(tx: Transaction, { orgId, now }: Omit<Author, "actor">): Promise<void> {
  const empty = await queryColumn(tx, z.string())`
    SELECT id FROM change_requests asked WHERE org_id = ${orgId}::uuid AND status = 'pending' AND kind = 'labels'
      AND (SELECT 1 FROM ${WAITING_LABELS} waiting WHERE waiting.request_id = asked.id LIMIT 1) IS NULL`;
  if (empty.length === 0) return;
  for (const row of await tx.changeRequest.findMany({ where: { id: { in: empty } } })) {
    const ending = { status: "stale", reason: "Later labels have confirmed or replaced them all." } as const;
    await closeRequest(tx, { orgId, now, actor: SYSTEM }, toChangeRequest(row), ending);
  }
}

/** A request of labels with what it holds today. Any other is left as it is. */
export async function withLabelCounts(db: Transaction, request: ChangeRequest): Promise<ChangeRequest> {
  if (request.kind !== "labels") return request;
  const counts = await queryRow(db, z.record(z.string(), z.int()))`
    SELECT count(*)::int AS labels, count(*) FILTER (WHERE value IS NULL)::int AS retractions,
           count(*) FILTER (WHERE value IS NOT NULL AND selection <> 'targeted')::int AS calibrating,
           count(*) FILTER (WHERE ${OVERRULES})::int AS overruling
    FROM labels l WHERE request_id = ${request.id}::uuid`;
  return { ...request, after: { ...request.after, ...counts } };
}

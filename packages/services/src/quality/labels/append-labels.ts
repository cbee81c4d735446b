import { choiceAfter } from "@crivo/core/labels/label";
import { v7 as uuid } from "uuid";
import { z } from "zod";
import { enforceLabels } from "#pipeline/policies/apply-labels";
import type { Author } from "#platform/audit/record-audit";
import { type Transaction, toJsonColumn } from "#platform/database/connect";
import { lockNamed, shareGovernance } from "#platform/database/locks";
import { queryColumn, queryRows } from "#platform/database/sql";
import { signatureOf } from "#platform/use-cases/actor";
import { GOLD_LABELS, type GoldLabel, goldLabelRow, type WaitingLabel } from "#records/labels/gold-labels";
import { keyOf, type LabelDraft, type LabelSubject } from "#records/labels/label-draft";
import { hasFourEyes } from "#records/organizations/read-organization";
import { type HeldDraft, holdLabels, loadWaitingLabels } from "./hold-labels.ts";
import { closeEmptyRequests } from "./label-requests.ts";

/** Take it before reading what a new label depends on. Labels then commit in the order of their numbers. */
export async function lockLabels(tx: Transaction, orgId: string): Promise<void> {
  await shareGovernance(tx, orgId);
  await lockNamed(tx, `labels:${orgId}`);
}

/** A rationale may quote its run, or either run of a pair, so a file that is imported again must not bring it back. */
export async function withoutErasedRationales(tx: Transaction, drafts: LabelDraft[]): Promise<LabelDraft[]> {
  const ids = drafts.filter(({ rationale }) => rationale !== null).map(({ execution_id }) => execution_id);
  if (ids.length === 0) return drafts;
  const keys = await queryColumn(tx, z.string())`
    SELECT id::text AS key FROM executions WHERE id = ANY(${ids}::bigint[]) AND erased_at IS NOT NULL
    UNION
    SELECT e.execution_id || ' ' || e.evaluator_id FROM evaluations e JOIN executions baseline ON baseline.id = e.baseline_execution_id
    WHERE e.execution_id = ANY(${ids}::bigint[]) AND baseline.erased_at IS NOT NULL`;
  const erased = new Set(keys);
  return drafts.map((draft) =>
    erased.has(`${draft.execution_id}`) || erased.has(`${draft.execution_id} ${draft.evaluator_id}`)
      ? { ...draft, rationale: null }
      : draft,
  );
}

/** What each draft would replace, by `keyOf`: with four eyes on its author's own label that waits, and else the gold label. */
export async function loadReplaced(
  tx: Transaction,
  { orgId, actor }: Author,
  subjects: Pick<LabelSubject, "execution_id">[],
): Promise<Map<string, GoldLabel | WaitingLabel>> {
  const waiting = (await hasFourEyes(tx, orgId)) ? await loadWaitingLabels(tx, subjects) : [];
  const own = waiting.filter(({ created_by }) => created_by.id === actor.id);
  const gold = await queryRows(tx, goldLabelRow)`
    SELECT * FROM ${GOLD_LABELS} gold WHERE execution_id = ANY(${subjects.map((one) => one.execution_id)}::bigint[])`;
  return new Map([...gold, ...own].map((row) => [keyOf(row), row]));
}

/**
 * The one way in for labels, under `lockLabels`. With four eyes on, one that would decide waits for a second person,
 * unless another has said the same or it `isApproved` as part of another change.
 */
export async function appendLabels(
  tx: Transaction,
  author: Author,
  drafts: LabelDraft[],
  isApproved: boolean = false,
): Promise<{ ids: string[]; waiting: number; request_id?: string | undefined }> {
  const { orgId, actor, now } = author;
  const wouldDecide = drafts.filter(({ decides }) => decides);
  const replaced = await loadReplaced(tx, author, wouldDecide);
  const signed = { org_id: orgId, created_by: signatureOf(actor), created_at: now() };
  const given = (await withoutErasedRationales(tx, drafts)).map((draft) => ({
    ...draft,
    ...(draft.decides && choiceAfter(replaced.get(keyOf(draft)), draft)),
  }));
  const labels: HeldDraft[] =
    isApproved || !(await hasFourEyes(tx, orgId)) ? given : await holdLabels(tx, author, given);
  const data = labels.map((label) => ({ ...label, ...signed, id: uuid(), value: toJsonColumn(label.value) }));
  await tx.label.createMany({ data });

  const waiting = labels.filter(({ request_id }) => request_id);
  const deciding = labels.filter(({ decides }) => decides);
  await enforceLabels(tx, orgId, deciding, waiting, now());
  await closeEmptyRequests(tx, author);
  return { ids: data.map(({ id }) => id), waiting: waiting.length, request_id: waiting[0]?.request_id };
}

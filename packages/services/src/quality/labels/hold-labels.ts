import { choiceAfter } from "@crivo/core/labels/label";
import { mayBack } from "#governance/changes/change-request";
import type { Author } from "#platform/audit/record-audit";
import type { Transaction } from "#platform/database/connect";
import { queryRows } from "#platform/database/sql";
import { isSamePerson, type Signature, signatureOf } from "#platform/use-cases/actor";
import { labelRow, WAITING_LABELS, type WaitingLabel } from "#records/labels/gold-labels";
import { keyOf, type LabelDraft, type LabelSubject } from "#records/labels/label-draft";
import { findLabelsOnOtherScale } from "#records/labels/label-scores";
import { requestFor } from "./label-requests.ts";

export type HeldDraft = LabelDraft & { request_id?: string };

export function loadWaitingLabels(
  db: Transaction,
  subjects: Pick<LabelSubject, "execution_id">[],
): Promise<WaitingLabel[]> {
  return queryRows(db, labelRow)`
    SELECT * FROM ${WAITING_LABELS} waiting WHERE execution_id = ANY(${subjects.map((one) => one.execution_id)}::bigint[])`;
}

/**
 * With four eyes on, a label becomes gold at once only if another person has given the same. The rest wait in their
 * author's request.
 */
export async function holdLabels(tx: Transaction, author: Author, drafts: LabelDraft[]): Promise<HeldDraft[]> {
  const signature = signatureOf(author.actor);
  const deciding = drafts.filter(({ decides }) => decides);
  const said = Map.groupBy(await loadWordsOfOthers(tx, author.orgId, signature, deciding), keyOf);
  const labels: HeldDraft[] = drafts.filter(({ decides }) => !decides);
  const alone: LabelDraft[] = [];
  for (const draft of deciding) {
    const first = said.get(keyOf(draft))?.find((other) => agree(other, draft));
    if (first) labels.push({ ...draft, ...choiceAfter(first, draft) });
    else alone.push(draft);
  }
  for (const alike of Map.groupBy(alone, ({ agent_id, evaluator_id }) => `${agent_id} ${evaluator_id}`).values()) {
    const request_id = await requestFor(tx, author, signature, alike);
    labels.push(...alike.map((draft) => ({ ...draft, decides: false, request_id })));
  }
  return labels;
}

/** How a run was chosen decides whether its label calibrates, so two people must agree on that too, unless a queue chose it. */
function agree(first: WaitingLabel, second: LabelDraft): boolean {
  if (first.value !== second.value) return false;
  if (first.selection === second.selection && first.probability === second.probability) return true;
  return first.item_id !== null && (second.item_id !== null || second.selection === "targeted");
}

/** Other people's labels that wait on these runs, and their reviews of the items that these drafts settle. */
async function loadWordsOfOthers(
  tx: Transaction,
  orgId: string,
  by: Signature,
  drafts: LabelDraft[],
): Promise<WaitingLabel[]> {
  if (drafts.length === 0 || !(await mayBack(tx, orgId, by, "labels"))) return [];
  const reviews = await queryRows(tx, labelRow)`
    SELECT * FROM labels WHERE item_id = ANY(${drafts.flatMap(({ item_id }) => item_id ?? [])}::uuid[]) AND kind = 'review'`;
  const all = [...reviews, ...(await loadWaitingLabels(tx, drafts))];
  const outdated = await findLabelsOnOtherScale(tx, all);
  const words: WaitingLabel[] = [];
  // Someone's right to back a label can change over time, so it is checked once for each request or file that they sent.
  const acts = Map.groupBy(all, ({ created_by, created_at }) => `${created_by.id} ${created_at.getTime()}`);
  for (const [first, ...rest] of acts.values()) {
    if (!first || isSamePerson(first.created_by, by)) continue;
    if (await mayBack(tx, orgId, first.created_by, "labels", first.created_at)) words.push(first, ...rest);
  }
  return words.filter(({ id }) => !outdated.has(id));
}

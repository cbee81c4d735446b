import { choiceAfter, MAX_LABELS_PER_REQUEST, type NewLabel, newLabelSchema } from "@crivo/core/labels/label";
import { formatPath, issueAt } from "@crivo/core/values/issues";
import { z } from "zod";
import { recordAudit } from "#platform/audit/record-audit";
import { transactInBulk } from "#platform/database/bulk";
import type { Transaction } from "#platform/database/connect";
import { queryRows } from "#platform/database/sql";
import { type ErrorDetail, invalidFields } from "#platform/errors";
import type { Context } from "#platform/use-cases/context";
import { defineUseCase } from "#platform/use-cases/use-case";
import { labelRow } from "#records/labels/gold-labels";
import { keyOf, type LabelDraft } from "#records/labels/label-draft";
import { findLabelsOnOtherScale } from "#records/labels/label-scores";
import { appendLabels, loadReplaced, lockLabels, withoutErasedRationales } from "./append-labels.ts";
import { type LabelScope, loadLabelScope, resolveLabels } from "./resolve-labels.ts";

export const labelCountsView = z.object({
  accepted: z.int(),
  duplicates: z.int().describe("Labels that say what is already on record."),
  waiting: z.int().optional().describe("Set when some of the accepted wait for a second person."),
  request_id: z
    .string()
    .optional()
    .describe("Where they wait. There is a request for each agent and evaluator; this is the first."),
});
type LabelCounts = z.output<typeof labelCountsView>;

export const addLabels = defineUseCase({
  summary: "Add labels: all are stored, or none. A person's label replaces the gold label before it",
  permission: "labels:write",
  input: z.strictObject({ labels: z.array(newLabelSchema).min(1).max(MAX_LABELS_PER_REQUEST) }),
  output: labelCountsView,
  async run(ctx, { labels }) {
    const scope = await loadLabelScope(ctx);
    return transactInBulk(ctx.db, async (tx) => {
      const { drafts, issues } = await checkLabels(tx, ctx, scope, labels, (index) => ({ unit: "index", at: index }));
      if (issues.length > 0) {
        throw invalidFields(
          issues.map(({ index, ...issue }) => ({ ...issue, field: formatPath(["labels", index, issue.field]) })),
        );
      }
      return storeLabels(tx, ctx, drafts);
    });
  },
});

/** What a new label replaces: all people share one gold label for a measure of a run, while each model has its own label. */
function slotOf(
  label: Pick<LabelDraft, "execution_id" | "evaluator_id" | "measure" | "annotator"> & { source: string },
): string {
  return label.source === "person" ? keyOf(label) : `${keyOf(label)} ${JSON.stringify(label.annotator)}`;
}

export async function checkLabels(
  tx: Transaction,
  ctx: Context,
  scope: LabelScope,
  labels: NewLabel[],
  placeOf: (index: number) => { unit: "index" | "line"; at: number },
): Promise<{ drafts: LabelDraft[]; issues: (ErrorDetail & { index: number })[] }> {
  const drafts: LabelDraft[] = [];
  const issues: (ErrorDetail & { index: number })[] = [];
  const first = new Map<string, { index: number; draft: LabelDraft }>();
  for (const [index, checked] of (await resolveLabels(tx, ctx, scope, labels)).entries()) {
    if (!checked.ok) {
      issues.push(...checked.issues.map((issue) => ({ ...issue, index })));
      continue;
    }
    const draft = checked.value;
    const earlier = first.get(slotOf(draft));
    if (!earlier) first.set(slotOf(draft), { index, draft });
    // Two values for one label are refused, since their order in the file doesn't say which is right.
    else if (earlier.draft.value !== draft.value) {
      const { unit, at } = placeOf(earlier.index);
      issues.push({ index, ...issueAt("value", "issue.other_value", { value: earlier.draft.value, unit, at }) });
    }
    drafts.push(draft);
  }
  return { drafts, issues };
}

export async function storeLabels(tx: Transaction, ctx: Context, drafts: LabelDraft[]): Promise<LabelCounts> {
  await lockLabels(tx, ctx.orgId);
  const distinct = [...Map.groupBy(drafts, slotOf).values()].flatMap((alike) => alike.slice(0, 1));
  const fresh = await withoutRecorded(tx, ctx, await withoutErasedRationales(tx, distinct));
  const counts = { accepted: fresh.length, duplicates: drafts.length - fresh.length };
  if (fresh.length === 0) return counts;
  const { ids, waiting, request_id } = await appendLabels(tx, ctx, fresh);
  const after = { count: ids.length, first_id: ids[0], last_id: ids.at(-1) };
  await recordAudit(tx, ctx, { action: "labels.added", subject: "labels", after });
  return waiting === 0 ? counts : { ...counts, waiting, request_id };
}

async function withoutRecorded(tx: Transaction, ctx: Context, drafts: LabelDraft[]): Promise<LabelDraft[]> {
  const gold = await loadReplaced(tx, ctx, drafts);
  const outdated = await findLabelsOnOtherScale(tx, [...gold.values()]);
  for (const [key, { id }] of gold) if (outdated.has(id)) gold.delete(key);
  const byModels = await queryRows(tx, labelRow)`
    SELECT * FROM labels WHERE source = 'model' AND execution_id = ANY(${drafts.map((draft) => draft.execution_id)}::bigint[]) ORDER BY seq`;
  const latest = new Map(byModels.map((label) => [slotOf(label), label]));
  return drafts.filter((draft) => {
    const recorded = (draft.decides ? gold : latest).get(slotOf(draft));
    if (recorded?.value !== draft.value) return true;
    const { selection, probability } = choiceAfter(recorded, draft);
    const isNewRationale = draft.rationale !== null && draft.rationale !== recorded.rationale;
    return isNewRationale || selection !== recorded.selection || probability !== recorded.probability;
  });
}

import { withoutLabels } from "@crivo/core/memory/change-memory";
import { type Guideline, guidelineTextSchema, type Memory } from "@crivo/core/memory/memory";
import { issueAt } from "@crivo/core/values/issues";
import { nameSchema } from "@crivo/core/values/text";
import { z } from "zod";
import { editGovernance } from "#governance/changes/edit-governance";
import { recordAudit } from "#platform/audit/record-audit";
import { invalidField, invalidFields, serviceError } from "#platform/errors";
import { defineUseCase } from "#platform/use-cases/use-case";
import { findMovedLabels, notDrawnFrom } from "#records/memories/hidden-episodes";
import { loadMemory } from "#records/memories/load-memory";
import { draftWithMemory, loadJudgeVersion, memoryVersionFields } from "./memory-version.ts";

const input = z.strictObject({
  ...memoryVersionFields,
  rewrite_guidelines: z
    .array(z.strictObject({ id: nameSchema, text: guidelineTextSchema }))
    .max(200)
    .default([]),
  remove_guideline_ids: z.array(nameSchema).max(200).default([]),
  remove_label_ids: z.array(z.guid().toLowerCase()).max(1000).default([]),
});
type Changes = Omit<z.output<typeof input>, keyof typeof memoryVersionFields>;

export const editMemory = defineUseCase({
  summary: "Draft a version whose memory has guidelines rewritten or removed, or labels removed",
  permission: "configure",
  input,
  output: z.object({
    evaluator_version: z.int().describe("The version with these changes."),
    guidelines: z.int(),
    episodes: z.int(),
  }),
  async run(ctx, { name, evaluator_version, ...changes }) {
    const from = await loadJudgeVersion(ctx, name, evaluator_version);
    const { number } = from.version;
    if (!from.definition.memory) throw serviceError("no_memory", { number, name });
    const before = await loadMemory(ctx.db, ctx.orgId, from.definition.memory);
    refuseUnknown(before, changes, number);

    // Without its source, a guideline would no longer be known to come from the holdout.
    const moved = (await findMovedLabels(ctx.db, ctx.orgId)).intersection(new Set(changes.remove_label_ids));
    const guidelines = notDrawnFrom(before.guidelines, moved)
      .filter(({ id }) => !changes.remove_guideline_ids.includes(id))
      .map((guideline) => rewrite(guideline, changes));
    let after = withoutLabels({ ...before, guidelines }, changes.remove_label_ids);
    let made = number;
    await editGovernance(ctx, async (edit) => {
      // Under the lock, so that the draft copies nothing that was erased since the memory was read.
      const erased = await edit.tx.episode.findMany({
        where: { org_id: ctx.orgId, input: null },
        select: { label_id: true },
      });
      const erasedIds = erased.map(({ label_id }) => label_id);
      after = withoutLabels(after, erasedIds);
      made = (await draftWithMemory(edit, from, after)).number;
      if (made === number) return;
      // Ids alone: the audit log can't be erased, and a guideline may quote a case.
      const { rewrite_guidelines, ...removals } = changes;
      await recordAudit(edit.tx, ctx, {
        action: "evaluator.memory_edited",
        subject: name,
        before: { version: number },
        after: { version: made, rewrite_guideline_ids: rewrite_guidelines.map(({ id }) => id), ...removals },
      });
    });
    return { evaluator_version: made, guidelines: after.guidelines.length, episodes: after.episodes.length };
  },
});

function rewrite(guideline: Guideline, { rewrite_guidelines }: Changes): Guideline {
  const { text } = rewrite_guidelines.findLast(({ id }) => id === guideline.id) ?? guideline;
  return text === guideline.text ? guideline : { ...guideline, text, edited: true };
}

function refuseUnknown(memory: Memory, changes: Changes, number: number): void {
  if (Object.values(changes).every((list) => list.length === 0))
    throw invalidField("rewrite_guidelines", "issue.no_edit");
  const known = {
    guideline: new Set(memory.guidelines.map(({ id }) => id)),
    label: new Set(memory.episodes.map(({ label_id }) => label_id)),
  };
  const asked = [
    ["rewrite_guidelines", "guideline", changes.rewrite_guidelines.map(({ id }) => id)],
    ["remove_guideline_ids", "guideline", changes.remove_guideline_ids],
    ["remove_label_ids", "label", changes.remove_label_ids],
  ] as const;
  const issues = asked.flatMap(([field, kind, ids]) =>
    ids.filter((id) => !known[kind].has(id)).map((id) => issueAt(field, "issue.not_in_memory", { number, kind, id })),
  );
  if (issues.length > 0) throw invalidFields(issues);
}

import type { JudgeDefinition } from "@crivo/core/evaluators/definition";
import { can } from "@crivo/core/evaluators/kinds";
import type { Memory } from "@crivo/core/memory/memory";
import { nameSchema } from "@crivo/core/values/text";
import type { EvaluatorVersion } from "#generated/client";
import type { Edit } from "#governance/changes/edit-governance";
import { saveVersion } from "#governance/settings/save-evaluator";
import { serviceError } from "#platform/errors";
import { refuseAgentLimits } from "#platform/use-cases/actor";
import type { Context } from "#platform/use-cases/context";
import { loadVersion, type VersionOfEvaluator, versionNumberSchema } from "#records/evaluators/load-version";
import { definitionOf, loadEvaluator, refuseRetired } from "#records/evaluators/stored-evaluator";
import { storeMemory } from "#records/memories/store-memory";

export const memoryVersionFields = {
  name: nameSchema,
  evaluator_version: versionNumberSchema.optional().describe("Left out, the draft, or else the current version."),
};

export type JudgeVersion = VersionOfEvaluator & { definition: JudgeDefinition };

/** The draft comes first, so that two alignments or edits in a row add up. */
export async function loadJudgeVersion(ctx: Context, name: string, number?: number): Promise<JudgeVersion> {
  const { db, orgId } = ctx;
  refuseAgentLimits(ctx.actor, "memory");
  const [newest] = (await loadEvaluator(db, orgId, name)).versions;
  const isDraft = newest && (await db.evaluatorApproval.count({ where: { version_id: newest.id } })) === 0;
  const found = await loadVersion(db, orgId, name, number ?? (isDraft ? newest.number : undefined));
  const definition = definitionOf(found.version);
  if (can(definition, "haveMemory")) return { ...found, definition };
  throw serviceError("not_a_judge", { name, kind: definition.kind });
}

/** A memory with no episode left is no memory. */
export async function draftWithMemory(edit: Edit, from: JudgeVersion, memory: Memory): Promise<EvaluatorVersion> {
  const { ctx, tx } = edit;
  const evaluator = await loadEvaluator(tx, ctx.orgId, from.evaluator.name);
  refuseRetired(evaluator);
  const { memory: _replaced, ...definition } = from.definition;
  if (memory.episodes.length === 0) return saveVersion(edit, evaluator, definition);
  return saveVersion(edit, evaluator, { ...definition, memory: await storeMemory(tx, ctx.orgId, memory) });
}

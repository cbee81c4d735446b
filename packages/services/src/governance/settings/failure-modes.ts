import { DEFAULT_FAILURE_MODES } from "@crivo/core/datasets/vocabulary";
import { phrase } from "@crivo/core/wording/phrase";
import { z } from "zod";
import { differingKeys, type Edit } from "#governance/changes/edit-governance";
import type { Transaction } from "#platform/database/connect";
import { defineUseCase } from "#platform/use-cases/use-case";

export async function readFailureModes(db: Transaction, orgId: string): Promise<string[]> {
  const { failure_modes } = await db.organization.findUniqueOrThrow({ where: { id: orgId } });
  return failure_modes.length > 0 ? failure_modes : DEFAULT_FAILURE_MODES;
}

export const getFailureModes = defineUseCase({
  summary: "Get the organization's taxonomy of failure modes",
  permission: "read",
  input: z.strictObject({}),
  output: z.object({ failure_modes: z.array(z.string()) }),
  run: async ({ db, orgId }) => ({ failure_modes: await readFailureModes(db, orgId) }),
});

export async function saveFailureModes(edit: Edit, failure_modes: string[] | undefined): Promise<void> {
  const { ctx, tx } = edit;
  if (!failure_modes) return;
  const states = { before: { failure_modes: await readFailureModes(tx, ctx.orgId) }, after: { failure_modes } };
  if (differingKeys(states.before, states.after).length === 0) return;
  await tx.organization.update({ where: { id: ctx.orgId }, data: { failure_modes } });
  const summary = phrase("change.failure_modes", { failure_modes });
  await edit.record({ kind: "organization", name: "failure_modes", change: "updated", summary }, states);
}

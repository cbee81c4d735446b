import { withoutLabels } from "@crivo/core/memory/change-memory";
import type { Guideline, Memory } from "@crivo/core/memory/memory";
import { z } from "zod";
import type { Transaction } from "#platform/database/connect";
import { queryColumn } from "#platform/database/sql";
import type { Context } from "#platform/use-cases/context";
import { movedRunIds } from "#records/datasets/hide-holdout";
import { mayReadHoldout } from "#records/datasets/holdout";

const WITHHELD = "Withheld: it was learned from a case that is in the holdout.";

/** A judge may have learned these before their cases went to the holdout. */
export async function findMovedLabels(db: Transaction, orgId: string): Promise<Set<string>> {
  return new Set(
    await queryColumn(db, z.string())`SELECT id FROM labels WHERE execution_id IN (${movedRunIds(orgId)})`,
  );
}

/** The labels whose episodes the caller may not read. */
export async function findHiddenLabels({ db, orgId, actor }: Context): Promise<Set<string>> {
  return mayReadHoldout(actor) ? new Set() : findMovedLabels(db, orgId);
}

/** What of a memory may go to a model, whose answer anyone may read. */
export async function withoutHoldout(db: Transaction, orgId: string, memory: Memory): Promise<Memory> {
  const moved = await findMovedLabels(db, orgId);
  return withoutLabels({ ...memory, guidelines: notDrawnFrom(memory.guidelines, moved) }, moved);
}

export function notDrawnFrom(guidelines: Guideline[], labelIds: Set<string>): Guideline[] {
  return guidelines.filter(({ source_label_ids }) => !source_label_ids.some((id) => labelIds.has(id)));
}

/** A guideline may quote any of its sources. */
export function withholdGuidelines(guidelines: Guideline[], hidden: Set<string>): Guideline[] {
  return guidelines.map((one) =>
    one.source_label_ids.some((id) => hidden.has(id)) ? { ...one, text: WITHHELD } : one,
  );
}

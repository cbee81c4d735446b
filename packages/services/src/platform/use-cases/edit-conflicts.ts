import { type Conflict, findConflicts } from "@crivo/core/values/conflicts";
import { formatPath } from "@crivo/core/values/issues";
import { phrase } from "@crivo/core/wording/phrase";
import { z } from "zod";
import { ServiceError } from "#platform/errors";

/** For the input of every use case that edits a record. */
export const baseField = {
  base: z
    .looseObject({})
    .optional()
    .describe("The record as you read it. With it, an edit that would undo a later change is refused."),
};

export class EditConflictError extends ServiceError {
  readonly conflicts: Conflict[];

  constructor(conflicts: Conflict[]) {
    super(phrase("edit_conflict", { fields: conflicts.map(({ path }) => formatPath(path)) }));
    this.conflicts = conflicts;
  }
}

/** Call it under the lock that the write holds. A field that `sent` leaves out stays as it is, so it can't conflict. */
export function refuseConflicts(base: object | undefined, current: object, sent: object): void {
  if (!base) return;
  const conflicts = findFieldConflicts(base, current, sent);
  if (conflicts.length > 0) throw new EditConflictError(conflicts);
}

export function findFieldConflicts(base: object, current: object, sent: object, path: string[] = []): Conflict[] {
  const given = Object.entries(sent).filter(([, value]) => value !== undefined);
  const stored = Object.entries(current).filter(([key]) => given.some(([other]) => other === key));
  return findConflicts(base, Object.fromEntries(stored), Object.fromEntries(given), path);
}

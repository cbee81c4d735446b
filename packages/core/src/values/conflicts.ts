import { z } from "zod";
import { canonicalJson, isJsonObject } from "./json.ts";

export const conflictSchema = z.object({
  path: z.array(z.union([z.string(), z.int()])).describe("Where the value stands in the request."),
  base: z.unknown(),
  current: z.unknown(),
  sent: z.unknown(),
});

export type Conflict = z.output<typeof conflictSchema>;

/**
 * What saving `sent` would undo: each value that has changed since `base`, unless it changed to what is sent. Null is
 * the same as absent. Fields that only `base` has are passed over, so it may be a whole answer of the API.
 */
export function findConflicts(base: unknown, current: unknown, sent: unknown, path: Conflict["path"] = []): Conflict[] {
  if (isJsonObject(base) && isJsonObject(current) && isJsonObject(sent)) {
    const [was, is, wanted] = [base, current, sent].map((fields) => new Map(Object.entries(fields)));
    return Object.keys({ ...current, ...sent }).flatMap((key) =>
      findConflicts(was?.get(key), is?.get(key), wanted?.get(key), [...path, key]),
    );
  }
  if ([base, sent].some((other) => canonicalJson(other) === canonicalJson(current))) return [];
  return [{ path, base: base ?? null, current: current ?? null, sent: sent ?? null }];
}

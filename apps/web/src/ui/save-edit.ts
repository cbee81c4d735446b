import type { Conflict } from "@crivo/core/values/conflicts";
import type { RouteInput, RouteKey, RouteOutput } from "@/api/route-types";
import { api } from "@/client/api";
import { ApiError } from "@/client/api-error";
import { askAboutConflicts } from "./conflict-dialog.tsx";

type EditKey = { [Key in RouteKey]: "base" extends keyof RouteInput<Key> ? Key : never }[RouteKey];

/**
 * Saves an edit of `base`, the record as it was when the form opened. If that would undo a later change, the person
 * chooses between the two. The entries of a governance file stand at the same places in `base` as in `input`.
 */
export async function saveEdit<Key extends EditKey>(
  key: Key,
  input: RouteInput<Key>,
  base: object,
): Promise<RouteOutput<Key>> {
  try {
    return await api(key, { ...input, base });
  } catch (error) {
    if (!(error instanceof ApiError) || error.conflicts.length === 0) throw error;
    return saveEdit(key, await settleConflicts(input, error.conflicts), withCurrent(base, error.conflicts));
  }
}

/** Gives `edit` with the other side's values where the person chose them. It rejects if they go back to the form. */
export async function settleConflicts<Edit extends object>(edit: Edit, conflicts: Conflict[]): Promise<Edit> {
  // Neither a whole entry that came or went, nor a field that can't be sent, can be mixed into this edit.
  const canKeep = ({ path }: Conflict): boolean =>
    typeof path.at(-1) === "string" && !["origin", "retired_at"].includes(String(path[0]));
  const kept = await askAboutConflicts(conflicts, canKeep);
  if (!kept) throw new Error("Nothing was saved, because someone else changed this. What you typed is still here.");
  return withCurrent(edit, kept);
}

function withCurrent<Value extends object>(value: Value, conflicts: Conflict[]): Value {
  const put = (within: unknown, [step, ...rest]: Conflict["path"], current: unknown): unknown => {
    if (step === undefined) return current ?? undefined;
    const copy = Object.assign(typeof step === "number" ? [] : {}, within) as Record<string, unknown>;
    return Object.assign(copy, { [step]: put(copy[step], rest, current) });
  };
  return conflicts.reduce((changed, { path, current }) => put(changed, path, current) as Value, value);
}

import { type Case, digestOfCase } from "@crivo/core/datasets/case";
import type { Split } from "@crivo/core/datasets/vocabulary";
import { digestOf } from "@crivo/core/values/digest";
import { issueAt, issueOf } from "@crivo/core/values/issues";
import { phrase } from "@crivo/core/wording/phrase";
import type { ErrorDetail } from "#platform/errors";
import { refuseWithIssues } from "#platform/uploads/check-files";
import type { Note } from "#platform/use-cases/actor";
import type { StoredCase } from "#records/datasets/stored-dataset";
import type { GivenCase, Place } from "./check-cases.ts";

/** What is known of a stored case without reading its content. */
export type Head = {
  split: Split;
  digest: string;
  case_digest: string;
  generated_by: string | null;
  verification: Note | null;
};
export type Heads = ReadonlyMap<string, Head>;

/** A case as it is to be stored. Its `digest` leaves out `verified`, so that verifying never conflicts with editing. */
export type Revision = Head & { content: StoredCase };
export type Changes = { put: Revision[]; remove: string[] };

type SaveRequest = {
  cases: GivenCase[];
  remove: readonly string[];
  mode: "merge" | "add" | "replace";
  split?: Split | undefined;
  mayReadHoldout: boolean;
  /** The ids of cases that are hidden as copies of holdout cases. */
  copies?: ReadonlySet<string>;
};

/**
 * A three-way merge: what the request changes in `base`, the version that its author read, is done to `latest`.
 * It throws where both changed one case, and where the holdout would be touched without the permission.
 */
export function planChanges(request: SaveRequest, base: Heads, latest: Heads): Changes {
  const { cases, mode } = request;
  const isHidden = (id: string): boolean =>
    !request.mayReadHoldout && (latest.get(id)?.split === "holdout" || request.copies?.has(id) === true);
  const isVisible = (id: string): boolean =>
    !isHidden(id) && base.has(id) && (request.mayReadHoldout || base.get(id)?.split !== "holdout");
  const refused: Record<"forbidden" | "invalid" | "conflict", ErrorDetail[]> = {
    forbidden: [],
    invalid: [],
    conflict: [],
  };
  const changes: Changes = { put: [], remove: [] };
  const isUntouched = (id: string, place: Place): boolean => {
    if (base.get(id)?.digest === latest.get(id)?.digest) return true;
    const what = !base.has(id) ? "added" : latest.has(id) ? "changed" : "removed";
    refused.conflict.push({ ...place, ...issueAt("", "issue.edited_meanwhile", { change: what, id }) });
    return false;
  };

  for (const { given, place } of cases) {
    const { id } = given;
    // Decided before any comparison, or the answer would tell whether a guess at the content was right.
    if ((given.split ?? request.split) === "holdout" && !request.mayReadHoldout) {
      refused.forbidden.push({ ...place, ...issueAt("split", "issue.into_holdout") });
    } else if (isHidden(id)) {
      refused.forbidden.push({ ...place, ...issueAt("id", "issue.holdout_id", { id }) });
    } else if (mode === "add" && latest.has(id)) {
      refused.conflict.push({ ...place, ...issueAt("id", "issue.case_exists", { id }) });
    } else {
      const revision = toRevision(given, request.split, latest.get(id));
      const isAsRead =
        mode !== "add" &&
        isVisible(id) &&
        toRevision(given, request.split, base.get(id)).digest === base.get(id)?.digest;
      if (isAsRead || revision.digest === latest.get(id)?.digest) continue;
      if (mode === "add" || isUntouched(id, place)) changes.put.push(revision);
    }
  }

  const givenIds = new Set(cases.map(({ given }) => given.id));
  for (const [index, id] of request.remove.entries()) {
    const message = givenIds.has(id) ? phrase("issue.also_saved", { id }) : phrase("issue.no_case", { id });
    if (givenIds.has(id) || !isVisible(id)) refused.invalid.push(issueOf(`remove[${index}]`, message));
  }
  for (const id of new Set(mode === "replace" ? base.keys() : request.remove)) {
    if (isVisible(id) && !givenIds.has(id) && latest.has(id) && isUntouched(id, {})) changes.remove.push(id);
  }

  if (refused.forbidden.length > 0) throw refuseWithIssues("forbidden.cases", refused.forbidden);
  if (refused.invalid.length > 0) throw refuseWithIssues("invalid_cases", refused.invalid);
  if (refused.conflict.length > 0) throw refuseWithIssues("case_conflict", refused.conflict);
  return changes;
}

/** `verified` is never taken from the input, and a case stays model-written even if `generated_by` is left out. */
export function toRevision(
  { verified: _, ...given }: Case,
  defaultSplit: Split | undefined,
  before: Head | undefined,
): Revision {
  const split = given.split ?? defaultSplit ?? before?.split ?? "dev";
  const generated_by = given.generated_by ?? before?.generated_by ?? null;
  const content = { ...given, split, ...(generated_by && { generated_by }) };
  const case_digest = digestOfCase(content);
  const verification = before?.case_digest === case_digest ? before.verification : null;
  return {
    split,
    generated_by,
    verification,
    case_digest,
    digest: digestOf(content),
    content: verification ? { ...content, verified: true } : content,
  };
}

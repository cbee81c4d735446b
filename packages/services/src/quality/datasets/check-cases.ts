import { type Case, findConversationIssues, readCase } from "@crivo/core/datasets/case";
import { CASE_LAYOUT } from "@crivo/core/datasets/case-layout";
import type { Split } from "@crivo/core/datasets/vocabulary";
import { describeOversize } from "@crivo/core/files/layout";
import { type Checked, issueAt, issueOf } from "@crivo/core/values/issues";
import { type ErrorDetail, serviceError } from "#platform/errors";
import { MAX_ISSUES, refuseWithIssues } from "#platform/uploads/check-files";

/** A version is loaded whole to plan and to report an experiment. */
export const MAX_CASES = 100_000;
const MAX_DATASET_BYTES = 256 * 2 ** 20;

/** A line of a file, or a position in a request's list. */
export type Place = Pick<ErrorDetail, "line" | "index">;
export type GivenCase = { given: Case; place: Place };
export type CaseRecord = { read: Checked<unknown>; place: Place };

/** The one check behind every way in. It throws with every issue, so that nothing is saved by halves. */
export async function checkCases(
  records: AsyncIterable<CaseRecord> | Iterable<CaseRecord>,
  fileSplit?: Split,
): Promise<GivenCase[]> {
  const cases = new Map<string, GivenCase>();
  const issues: ErrorDetail[] = [];
  let totalBytes = 0;

  function take(given: Case, place: Place): ErrorDetail[] {
    const unplayed = findConversationIssues(given);
    if (unplayed.length > 0) return unplayed;
    const bytes = Buffer.byteLength(JSON.stringify(given));
    if (bytes > CASE_LAYOUT.maxRecordBytes) return [issueOf("", describeOversize(CASE_LAYOUT))];
    const earlier = cases.get(given.id);
    if (earlier) {
      const { index, line } = earlier.place;
      return [issueAt("id", "issue.case_also_at", { id: given.id, in_list: line === undefined, index, line })];
    }
    if (fileSplit && (given.split ?? fileSplit) !== fileSplit)
      return [issueAt("split", "issue.split_of_file", { split: given.split, named: fileSplit })];
    cases.set(given.id, { given, place });
    totalBytes += bytes;
    refuseOversize(cases.size, totalBytes);
    return [];
  }

  for await (const { read, place } of records) {
    const checked = read.ok ? readCase(read.value) : read;
    const found = checked.ok ? take(checked.value, place) : checked.issues;
    issues.push(...found.slice(0, MAX_ISSUES + 1).map((issue) => ({ ...place, ...issue })));
    if (issues.length > MAX_ISSUES) break;
  }
  if (issues.length > 0) throw refuseWithIssues("invalid_cases", issues);
  return [...cases.values()];
}

export function refuseOversize(cases: number, bytes: number): void {
  if (cases <= MAX_CASES && bytes <= MAX_DATASET_BYTES) return;
  throw serviceError("dataset_too_large", { cases: MAX_CASES, mib: MAX_DATASET_BYTES / 2 ** 20 });
}

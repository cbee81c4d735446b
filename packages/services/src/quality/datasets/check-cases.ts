import { type Case, findConversationFaults, readCase } from "@crivo/core/datasets/case";
import { CASE_LAYOUT } from "@crivo/core/datasets/case-layout";
import type { Split } from "@crivo/core/datasets/vocabulary";
import { describeOversize } from "@crivo/core/files/layout";
import type { Checked } from "@crivo/core/values/faults";
import { countOf } from "@crivo/core/values/text";
import { type ErrorDetail, type ErrorKind, ServiceError } from "#platform/errors";
import { MAX_FAULTS } from "#platform/uploads/check-files";

/** A version is loaded whole to plan and to report an experiment. */
export const MAX_CASES = 100_000;
const MAX_DATASET_BYTES = 256 * 2 ** 20;

/** A line of a file, or a position in a request's list. */
export type Place = Pick<ErrorDetail, "line" | "index">;
export type GivenCase = { given: Case; place: Place };
export type CaseRecord = { read: Checked<unknown>; place: Place };

/** The one check behind every way in. It throws with every fault, so that nothing is saved by halves. */
export async function checkCases(
  records: AsyncIterable<CaseRecord> | Iterable<CaseRecord>,
  fileSplit?: Split,
): Promise<GivenCase[]> {
  const cases = new Map<string, GivenCase>();
  const faults: ErrorDetail[] = [];
  let totalBytes = 0;

  function take(given: Case, place: Place): ErrorDetail[] {
    const unplayed = findConversationFaults(given);
    if (unplayed.length > 0) return unplayed;
    const bytes = Buffer.byteLength(JSON.stringify(given));
    if (bytes > CASE_LAYOUT.maxRecordBytes) return [{ field: "", message: describeOversize(CASE_LAYOUT) }];
    const earlier = cases.get(given.id);
    if (earlier) return [{ field: "id", message: `"${given.id}" is also at ${describePlace(earlier.place)}` }];
    if (fileSplit && (given.split ?? fileSplit) !== fileSplit)
      return [{ field: "split", message: `is ${given.split}, and the file is named after ${fileSplit}` }];
    cases.set(given.id, { given, place });
    totalBytes += bytes;
    refuseOversize(cases.size, totalBytes);
    return [];
  }

  for await (const { read, place } of records) {
    const checked = read.ok ? readCase(read.value) : read;
    const found = checked.ok ? take(checked.value, place) : checked.faults;
    faults.push(...found.slice(0, MAX_FAULTS + 1).map((fault) => ({ ...place, ...fault })));
    if (faults.length > MAX_FAULTS) break;
  }
  if (faults.length > 0) throw refuseCases("invalid", "invalid_cases", faults);
  return [...cases.values()];
}

export function refuseOversize(cases: number, bytes: number): void {
  if (cases <= MAX_CASES && bytes <= MAX_DATASET_BYTES) return;
  const limit = `${countOf(MAX_CASES, "case")} and ${MAX_DATASET_BYTES / 2 ** 20} MiB`;
  throw new ServiceError("invalid", "dataset_too_large", `A dataset holds at most ${limit}. Nothing was saved.`);
}

export function refuseCases(kind: ErrorKind, code: string, faults: ErrorDetail[]): ServiceError {
  const count =
    faults.length > MAX_FAULTS ? `Stopped after ${MAX_FAULTS} faults` : `Found ${countOf(faults.length, "fault")}`;
  return new ServiceError(kind, code, `${count}. Nothing was saved.`, faults.slice(0, MAX_FAULTS));
}

function describePlace({ line, index }: Place): string {
  return line === undefined ? `cases[${index}]` : `line ${line}`;
}

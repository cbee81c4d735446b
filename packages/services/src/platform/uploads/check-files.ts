import { type Execution, MAX_EXECUTION_BYTES } from "@crivo/core/executions/execution";
import { type ExecutionDefaults, readExecutions } from "@crivo/core/files/read-executions";
import type { Reading } from "@crivo/core/files/reading";
import { type Place, SeenIds } from "@crivo/core/files/seen-ids";
import { Spellings } from "@crivo/core/files/spellings";
import { digestOf } from "@crivo/core/values/digest";
import { type Checked, type Issue, issueAt } from "@crivo/core/values/issues";
import { type Phrase, phrase } from "@crivo/core/wording/phrase";
import { type ErrorDetail, ServiceError } from "#platform/errors";
import { ImportDoubts } from "./import-doubts.ts";
import type { Spool } from "./spool.ts";

export const MAX_ISSUES = 50;

export type ImportFile = { name: string; bytes: AsyncIterable<Uint8Array> };
export type FileIssue = Issue & { file: string; line?: number };

/** One issue more than `MAX_ISSUES` says that reading stopped early. */
export type CheckedFiles = { distinct: number; repeated: number; issues: FileIssue[]; warnings: Phrase[] };

type CheckOptions = {
  defaults: ExecutionDefaults;
  reading?: Reading;
  /** A last step for each sound execution. */
  prepare?: (execution: Execution) => Promise<Checked<Execution>>;
  onProgress?: (checked: number) => void;
};

/** Reads the files into the spool, for the command line and the server alike. With any issue the spool is of no use. */
export async function checkFiles(files: ImportFile[], spool: Spool, options: CheckOptions): Promise<CheckedFiles> {
  const seen = new SeenIds();
  const found: CheckedFiles = { distinct: 0, repeated: 0, issues: [], warnings: [] };
  const doubts = new ImportDoubts();
  const spellings = new Spellings();

  async function take(execution: Execution, place: Place): Promise<Issue[]> {
    const json = JSON.stringify(execution);
    const bytes = Buffer.byteLength(json);
    if (bytes > MAX_EXECUTION_BYTES) return [issueAt("", "issue.over_limit", { mib: MAX_EXECUTION_BYTES / 2 ** 20 })];
    const misspelt = spellings.check(execution, place.fileIndex, place.line);
    if (misspelt.length > 0) return misspelt;
    const earlier = seen.add(execution.id, digestOf(execution), place);
    if (earlier && !earlier.isSame) {
      const file = files.length > 1 ? (files[earlier.fileIndex]?.name ?? null) : null;
      return [issueAt("id", "issue.also_at", { id: execution.id, file, line: earlier.line })];
    }
    found[earlier ? "repeated" : "distinct"]++;
    if (!earlier) doubts.note(execution);
    if (!earlier && !found.issues.length) await spool.add(json, bytes, place);
    return [];
  }

  for (const [fileIndex, { name, bytes }] of files.entries()) {
    for await (const read of readExecutions(bytes, name, options.defaults, options.reading)) {
      const { line, file = name } = read;
      const place = {
        fileIndex: file === name ? fileIndex : files.findIndex((one) => one.name === file),
        line: line ?? 1,
      };
      const checked = read.ok && options.prepare ? await options.prepare(read.value) : read;
      const issues = checked.ok ? await take(checked.value, place) : checked.issues;
      for (const issue of issues.slice(0, MAX_ISSUES + 1)) found.issues.push({ file, line, ...issue });
      if (found.issues.length > MAX_ISSUES) return found;
      options.onProgress?.(found.distinct + found.repeated);
    }
  }
  await spool.flush();
  return { ...found, warnings: doubts.describe() };
}

type RefusalKey =
  "forbidden.file" | "execution_conflict.file" | "invalid_file" | "forbidden.cases" | "case_conflict" | "invalid_cases";

/** For a file or a list of cases, of which nothing is stored. */
export function refuseWithIssues(key: RefusalKey, issues: ErrorDetail[]): ServiceError {
  return new ServiceError(phrase(key, countIssues(issues)), issues.slice(0, MAX_ISSUES));
}

export function countIssues({ length }: unknown[]): { count: number; stopped: boolean } {
  return { count: Math.min(length, MAX_ISSUES), stopped: length > MAX_ISSUES };
}

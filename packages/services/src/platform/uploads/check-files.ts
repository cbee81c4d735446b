import { type Execution, MAX_EXECUTION_BYTES } from "@crivo/core/executions/execution";
import { type ExecutionDefaults, readExecutions } from "@crivo/core/files/read-executions";
import { type Place, SeenIds } from "@crivo/core/files/seen-ids";
import { digestOf } from "@crivo/core/values/digest";
import type { Checked, Fault } from "@crivo/core/values/faults";
import { countOf } from "@crivo/core/values/text";
import { ImportDoubts } from "./import-doubts.ts";
import type { Spool } from "./spool.ts";

export const MAX_FAULTS = 50;

export type ImportFile = { name: string; bytes: AsyncIterable<Uint8Array> };
export type FileFault = Fault & { file: string; line?: number };

/** One fault more than `MAX_FAULTS` says that reading stopped early. */
export type CheckedFiles = { distinct: number; repeated: number; faults: FileFault[]; warnings: string[] };

type CheckOptions = {
  defaults: ExecutionDefaults;
  /** A last step for each sound execution. */
  prepare?: (execution: Execution) => Promise<Checked<Execution>>;
  onProgress?: (checked: number) => void;
};

/** Reads the files into the spool, for the command line and the server alike. With any fault the spool is of no use. */
export async function checkFiles(files: ImportFile[], spool: Spool, options: CheckOptions): Promise<CheckedFiles> {
  const seen = new SeenIds();
  const found: CheckedFiles = { distinct: 0, repeated: 0, faults: [], warnings: [] };
  const doubts = new ImportDoubts();

  async function take(execution: Execution, place: Place): Promise<Fault[]> {
    const json = JSON.stringify(execution);
    const bytes = Buffer.byteLength(json);
    if (bytes > MAX_EXECUTION_BYTES) {
      return [{ field: "", message: `is larger than the limit of ${MAX_EXECUTION_BYTES / 2 ** 20} MiB` }];
    }
    const earlier = seen.add(execution.id, digestOf(execution), place);
    if (earlier && !earlier.isSame) {
      const first = files.length > 1 ? `${files[earlier.fileIndex]?.name}:${earlier.line}` : `line ${earlier.line}`;
      return [{ field: "id", message: `"${execution.id}" is also at ${first}, with other content` }];
    }
    found[earlier ? "repeated" : "distinct"]++;
    if (!earlier) doubts.note(execution);
    if (!earlier && !found.faults.length) await spool.add(json, bytes, place);
    return [];
  }

  for (const [fileIndex, { name, bytes }] of files.entries()) {
    for await (const read of readExecutions(bytes, name, options.defaults)) {
      const { line } = read;
      const checked = read.ok && options.prepare ? await options.prepare(read.value) : read;
      const faults = checked.ok ? await take(checked.value, { fileIndex, line: line ?? 1 }) : checked.faults;
      for (const fault of faults.slice(0, MAX_FAULTS + 1)) found.faults.push({ file: name, line, ...fault });
      if (found.faults.length > MAX_FAULTS) return found;
      options.onProgress?.(found.distinct + found.repeated);
    }
  }
  await spool.flush();
  return { ...found, warnings: doubts.describe() };
}

export function describeRefusal(faultCount: number): string {
  const found =
    faultCount > MAX_FAULTS ? `Stopped after ${MAX_FAULTS} faults` : `Found ${countOf(faultCount, "fault")}`;
  return `${found}. Nothing was imported.`;
}

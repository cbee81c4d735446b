import { createReadStream } from "node:fs";
import { type Execution, MAX_EXECUTION_BYTES, readExecution } from "@crivo/core/executions/execution";
import { EXECUTION_LAYOUT } from "@crivo/core/files/execution-layout";
import { readRecords } from "@crivo/core/files/read-records";
import { digestOf } from "@crivo/core/values/digest";
import type { Checked, Fault } from "@crivo/core/values/faults";
import { countOf } from "@crivo/core/values/text";
import { CliError, describeFileError, type PlacedFault } from "../terminal/cli-error.ts";
import { createProgress } from "../terminal/progress.ts";
import { inlineOutputFile } from "./output-files.ts";
import { type Place, SeenIds } from "./seen-ids.ts";
import type { Spool } from "./spool.ts";

export const MAX_FAULTS = 50;

export type CheckedFiles = { distinct: number; repeated: number };

/** Reads every file to its end into the spool, or throws with the faults that it found. */
export async function checkFiles(files: string[], spool: Spool, outputFolder?: string): Promise<CheckedFiles> {
  const seen = new SeenIds();
  const faults: PlacedFault[] = [];
  const counts = { distinct: 0, repeated: 0 };
  const report = createProgress();

  async function take(record: unknown, place: Place): Promise<Fault[]> {
    let checked: Checked<Execution> = readExecution(record);
    if (checked.ok && outputFolder) checked = await inlineOutputFile(checked.value, outputFolder);
    if (!checked.ok) return checked.faults;

    const json = JSON.stringify(checked.value);
    const bytes = Buffer.byteLength(json);
    if (bytes > MAX_EXECUTION_BYTES) {
      return [{ field: "", message: `is larger than the limit of ${MAX_EXECUTION_BYTES / 2 ** 20} MiB` }];
    }
    const earlier = seen.add(checked.value.id, digestOf(checked.value), place);
    if (earlier && !earlier.isSame) {
      const first = `${files[earlier.fileIndex]}:${earlier.line}`;
      return [{ field: "id", message: `"${checked.value.id}" is also at ${first}, with other content` }];
    }
    counts[earlier ? "repeated" : "distinct"]++;
    if (!earlier && !faults.length) await spool.add(json, bytes, place);
    return [];
  }

  for (const [fileIndex, file] of files.entries()) {
    for await (const record of readRecords(readBytes(file), file, EXECUTION_LAYOUT)) {
      const { line } = record;
      const found = record.ok ? await take(record.value, { fileIndex, line: record.line }) : record.faults;
      for (const fault of found.slice(0, MAX_FAULTS + 1)) faults.push({ file, line, ...fault });
      if (faults.length > MAX_FAULTS) throw refuseImport("invalid_file", faults);
      report(`Checked ${countOf(counts.distinct + counts.repeated, "execution")}...`);
    }
  }
  if (faults.length) throw refuseImport("invalid_file", faults);
  if (!counts.distinct) throw new CliError("invalid_file", `There are no executions in ${files.join(", ")}.`);
  await spool.flush();
  return counts;
}

async function* readBytes(file: string): AsyncGenerator<Uint8Array> {
  try {
    yield* file === "-" ? process.stdin : createReadStream(file);
  } catch (error) {
    throw refuseImport("invalid_file", [{ file, message: describeFileError(error) }]);
  }
}

export function refuseImport(code: string, faults: PlacedFault[]): CliError {
  const found =
    faults.length > MAX_FAULTS ? `Stopped after ${MAX_FAULTS} faults` : `Found ${countOf(faults.length, "fault")}`;
  return new CliError(code, `${found}. Nothing was imported.`, faults.slice(0, MAX_FAULTS));
}

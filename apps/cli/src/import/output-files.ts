import { constants } from "node:fs";
import { open, realpath, stat } from "node:fs/promises";
import { isAbsolute, relative, resolve, sep } from "node:path";
import { type Execution, MAX_EXECUTION_BYTES } from "@crivo/core/executions/execution";
import { type Checked, issueAt } from "@crivo/core/values/issues";
import { CliError, describeFileError } from "../terminal/cli-error.ts";

/** The folder's real path, against which those of its files are compared. */
export async function resolveOutputFolder(folder: string): Promise<string> {
  const stats = await stat(folder).catch(() => undefined);
  if (!stats?.isDirectory()) throw new CliError("bad_usage", `--output-files: ${folder} is not a folder.`);
  return realpath(folder);
}

/** Replaces the output, a path inside the folder, with that file's text. */
export async function inlineOutputFile<Item extends Partial<Execution>>(
  execution: Item,
  folder: string,
): Promise<Checked<Item>> {
  const { output } = execution;
  if (output === undefined) return { ok: true, value: execution };
  const refuse = (text: string): Checked<Item> => ({ ok: false, issues: [issueAt("output", "verbatim", { text })] });
  if (typeof output !== "string" || !output || output.length > 4096 || output.includes("\0")) {
    return refuse("must be the path of a file, since --output-files is given");
  }

  const name = JSON.stringify(output.slice(0, 200));
  try {
    const path = await realpath(resolve(folder, output));
    const inside = relative(folder, path);
    if (inside.split(sep)[0] === ".." || isAbsolute(inside)) return refuse(`${name} leads outside ${folder}`);

    // Non-blocking, or opening a named pipe would wait for ever.
    const file = await open(path, constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK);
    try {
      const stats = await file.stat();
      if (!stats.isFile()) return refuse(`${name} is not a regular file`);
      if (stats.size > MAX_EXECUTION_BYTES) return refuse(`${name} is larger than an execution may be`);
      const text = new TextDecoder("utf-8", { fatal: true }).decode(await file.readFile());
      return { ok: true, value: { ...execution, output: text } };
    } finally {
      await file.close();
    }
  } catch (error) {
    return refuse(error instanceof TypeError ? `${name} is not UTF-8 text` : `${name}: ${describeFileError(error)}`);
  }
}

import { randomBytes } from "node:crypto";
import { closeSync, existsSync, fsyncSync, openSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { CliError, describeFileError } from "../terminal/cli-error.ts";

/** Whole or not at all, and on disk before anything comes to depend on it. */
export function writePrivateFile(path: string, line: string): void {
  writeFileSync(`${path}.new`, `${line}\n`, { mode: 0o600, flush: true });
  renameDurably(`${path}.new`, path);
}

/** A rename can be lost with the power until its folder is flushed. */
export function renameDurably(from: string, to: string): void {
  renameSync(from, to);
  const folder = openSync(dirname(to), "r");
  try {
    fsyncSync(folder);
  } finally {
    closeSync(folder);
  }
}

/** Undefined if there is no such file. */
export function readLine(path: string): string | undefined {
  try {
    return readFileSync(path, "utf8").trim();
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "ENOENT") return undefined;
    throw new CliError("unreadable_file", `${path} ${describeFileError(error)}. Run this as the server's user.`);
  }
}

export const generateSecret = (): string => randomBytes(32).toString("hex");

export function readOrCreateSecret(path: string): string {
  if (!existsSync(path)) writePrivateFile(path, generateSecret());
  return readFileSync(path, "utf8").trim();
}

import { randomBytes } from "node:crypto";
import { existsSync, readFileSync, renameSync, writeFileSync } from "node:fs";

/** Whole or not at all, and on disk before anything comes to depend on it. */
export function writePrivateFile(path: string, line: string): void {
  writeFileSync(`${path}.new`, `${line}\n`, { mode: 0o600, flush: true });
  renameSync(`${path}.new`, path);
}

export function readOrCreateSecret(path: string): string {
  if (!existsSync(path)) writePrivateFile(path, randomBytes(32).toString("hex"));
  return readFileSync(path, "utf8").trim();
}

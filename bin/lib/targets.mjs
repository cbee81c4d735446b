// What can be built, from which files, and whether it is up to date. Plain JavaScript, since every command runs it.
import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";

/** @typedef {keyof typeof TARGETS} Target */

export const ROOT = join(import.meta.dirname, "../..");

const SHARED = ["pnpm-lock.yaml", "tsconfig.base.json", "prisma/schema", "packages"];
const NOT_SOURCE = /^(\..*|node_modules|dist|generated|testing|python|next-env\.d\.ts)$|\.(test\.tsx?|md|tsbuildinfo)$/;

/** A stamp lives inside its target's output, so whatever removes or rewrites the output takes the stamp with it. */
const TARGETS = {
  dependencies: { output: "node_modules", inputs: ["pnpm-lock.yaml", "pnpm-workspace.yaml"] },
  cli: { output: "apps/cli/dist", inputs: [...SHARED, "apps/cli"] },
  worker: { output: "apps/worker/dist", inputs: [...SHARED, "apps/worker"] },
  web: { output: "apps/web/.next/standalone", inputs: [...SHARED, "apps/web"] },
};

/** @type {(path: string) => string[]} */
function listFiles(path) {
  return readdirSync(join(ROOT, path), { withFileTypes: true })
    .filter((entry) => !NOT_SOURCE.test(entry.name) && !entry.isSymbolicLink())
    .flatMap((entry) => (entry.isDirectory() ? listFiles(`${path}/${entry.name}`) : `${path}/${entry.name}`));
}

/** @type {(target: Target) => string} */
export function fingerprint(target) {
  const hash = createHash("sha256").update(`${process.platform} ${process.arch}`);
  const files = TARGETS[target].inputs.flatMap((path) =>
    statSync(join(ROOT, path)).isFile() ? path : listFiles(path),
  );
  for (const file of files.sort()) hash.update(`\0${file}\0`).update(readFileSync(join(ROOT, file)));
  return hash.digest("hex");
}

/** @type {(target: Target) => string} */
export const stampFile = (target) => join(ROOT, TARGETS[target].output, ".crivo-fingerprint");

/** @type {(target: Target) => boolean} */
export function isStale(target) {
  return !existsSync(stampFile(target)) || readFileSync(stampFile(target), "utf8") !== fingerprint(target);
}

/** @type {(target: Target, built: string) => void} */
export function stamp(target, built) {
  writeFileSync(stampFile(target), built);
}

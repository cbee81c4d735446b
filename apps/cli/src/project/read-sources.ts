// Which files a command reads can't be known, so every file of code, prompts or settings near it is taken for one.
import { spawnSync } from "node:child_process";
import { hash } from "node:crypto";
import { globSync, readFileSync, statSync } from "node:fs";
import { basename, dirname, extname, relative, resolve } from "node:path";
import { PATHS } from "./paths.ts";

/** By path from the evaluation's directory, a digest of each file's content. */
export type Sources = Record<string, string>;

const MAX_STAMPED_BYTES = 64 * 2 ** 20;

/** Logs, databases and tables are left out, since agents write them as they run. */
const SOURCE_TYPES = new Set(
  `py pyx ipynb js mjs cjs jsx ts mts cts tsx go rs java kt scala cs fs rb php swift c h cc cpp hpp ex exs erl clj dart lua r jl
   sh bash ps1 sql md mdx txt prompt prompty baml j2 jinja jinja2 hbs mustache tmpl json yaml yml toml ini cfg xml lock mod`.split(
    /\s+/,
  ),
);
const NOT_THE_AGENTS = [...Object.values(PATHS), "reports"];
const INSTALLED = /^(node_modules|site-packages|venv|__pycache__|\..*)$/;

const isSource = (path: string): boolean => SOURCE_TYPES.has(extname(path).slice(1).toLowerCase());

/** Undefined for what is no file, or too large a one. */
export function digestFile(path: string): string | undefined {
  try {
    const stats = statSync(path);
    if (!stats.isFile() || stats.size > MAX_STAMPED_BYTES) return undefined;
    return hash("sha256", readFileSync(path)).slice(0, 12);
  } catch {
    return undefined;
  }
}

/** Those round the directory and round each script among the command's `words`, less the files in `others`. */
export function readSources(directory: string, words: readonly string[], others: readonly string[]): Sources {
  const scripts = words.map((word) => resolve(directory, word)).filter((path) => isSource(path) && digestFile(path));
  const folders = new Set([resolve(directory), ...scripts.map((path) => dirname(path))]);
  const left = [...NOT_THE_AGENTS, ...others].map((path) => resolve(directory, path));
  const files = [...new Set([...folders].flatMap(listAround))].filter(
    (path) => isSource(path) && !left.some((one) => `${path}/`.startsWith(`${one}/`)),
  );
  return Object.fromEntries(
    files.sort().flatMap((path) => {
      const digest = digestFile(path);
      return digest ? [[relative(directory, path), digest]] : [];
    }),
  );
}

/** The files of the folder's git repository. Where git keeps none of the folder's, those below it. */
function listAround(folder: string): string[] {
  const listing = ["ls-files", "-z", "--cached", "--others", "--exclude-standard", ":/"];
  const { stdout } = spawnSync("git", listing, { cwd: folder, encoding: "utf8", maxBuffer: Number.POSITIVE_INFINITY });
  const kept = stdout?.split("\0").filter(Boolean) ?? [];
  const below = kept.some((path) => !path.startsWith("../"))
    ? []
    : globSync("**/*", { cwd: folder, exclude: (path) => INSTALLED.test(basename(path)) });
  return [...kept, ...below].map((path) => resolve(folder, path));
}

/** A new file does not count as a change: it matters only once an existing file is edited to use it. */
export function findChanged(directory: string, sources: Sources): string[] {
  return Object.keys(sources).filter((path) => digestFile(resolve(directory, path)) !== sources[path]);
}

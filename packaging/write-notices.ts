import { globSync, readFileSync, realpathSync, writeFileSync } from "node:fs";
import { findPackageJSON } from "node:module";
import { dirname, join } from "node:path";

type Manifest = { name: string; version: string; license?: string; dependencies?: Record<string, string> };

const OPENING = "Crivo's built programs hold code from these packages, each under its own licence.";
const RULE = "=".repeat(80);
// In any folder, since Next keeps those of the packages that it has bundled.
const NOTICE_FILES = "**/{LICENSE,LICENCE,License,license,licence,NOTICE}{,.md,.txt,-MIT}";

function listWithDependencies(folders: string[]): Map<string, Manifest> {
  const packages = new Map<string, Manifest>();
  const files = new Set(folders.map((folder) => join(folder, "package.json")));
  for (const file of files) {
    const manifest: Manifest = JSON.parse(readFileSync(file, "utf8"));
    if (!manifest.name.startsWith("@crivo/")) packages.set(dirname(file), manifest);
    for (const name of Object.keys(manifest.dependencies ?? {})) {
      files.add(realpathSync(findPackageJSON(name, file) as string));
    }
  }
  return packages;
}

/** Bundling drops the licences of the packages that these apps depend on, and most ask to travel with their code. */
export function writeNotices(apps: string[], to: string): void {
  const sections = [...listWithDependencies(apps)].map(([folder, { name, version, license }]) => {
    const texts = globSync(NOTICE_FILES, { cwd: folder, exclude: ["node_modules"] })
      .sort()
      .map((file) => `--- ${file}\n\n${readFileSync(join(folder, file), "utf8").trim()}`);
    return [`${RULE}\n${name} ${version}${license ? ` (${license})` : ""}`, ...texts].join("\n\n");
  });
  writeFileSync(to, `${[OPENING, ...new Set(sections.sort())].join("\n\n")}\n`);
}

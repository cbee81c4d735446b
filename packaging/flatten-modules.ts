import { cpSync, readdirSync, realpathSync } from "node:fs";
import { join } from "node:path";

function listPackages(folder: string): string[] {
  return readdirSync(folder).flatMap((name) =>
    name.startsWith("@") ? readdirSync(join(folder, name)).map((inScope) => `${name}/${inScope}`) : name,
  );
}

/**
 * Copies the packages that pnpm has linked into the folders `from`, and their dependencies, to one plain
 * node_modules, because npm packs no symlinks. A second version of a package goes inside the package that needs it.
 */
export function flattenModules({ from, to, without }: { from: string[]; to: string; without: RegExp }): void {
  const hoisted = new Map<string, string>();

  function copyPackages(folder: string, dependent?: { source: string; copy: string }): void {
    for (const name of listPackages(folder).filter((name) => !without.test(name))) {
      const source = realpathSync(join(folder, name));
      if (source === hoisted.get(name) || source === dependent?.source) continue;

      let copy = join(to, name);
      if (!hoisted.has(name)) hoisted.set(name, source);
      else if (dependent) copy = join(dependent.copy, "node_modules", name);
      else continue;

      cpSync(source, copy, { recursive: true });
      // pnpm links a package's dependencies beside it.
      copyPackages(source.replace(/(.*\/node_modules)\/.*/, "$1"), { source, copy });
    }
  }

  for (const folder of from) copyPackages(folder);
}

// What a test file needs, read from its own text and that of the helpers in `testing/` folders that it imports.
import { existsSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";

const ROOT = join(import.meta.dirname, "../..");

const SIGNS = {
  database: /CRIVO_TEST_(DATABASE|REDIS)_URL/,
  cli: /apps\/cli\/dist/,
  // `bin/crivo` and the fault suite run the built command line, worker and web server.
  servers: /import \{[^}]*\b(runCrivo|serveCrivo)\b|"--sabotage"/,
};

function resolveImport(specifier: string, importer: string): string {
  if (specifier.startsWith("#")) return importer.replace(/\/src\/.*?$/, `/src/${specifier.slice(1)}.ts`);
  const [, name, path] = specifier.match(/^@crivo\/(\w+)\/(.+)/) ?? [];
  return name ? join("packages", name, "src", `${path}.ts`) : join(dirname(importer), specifier);
}

/** `file` is relative to the checkout. */
export function needs(file: string, what: keyof typeof SIGNS): boolean {
  // A set's loop also visits what is added during it.
  const files = new Set([file]);
  for (const each of files) {
    const text = readFileSync(join(ROOT, each), "utf8");
    if (SIGNS[what].test(text)) return true;
    for (const [, specifier = ""] of text.matchAll(/^(?:import|export) (?!type )(?:[^;"]* from )?"(.+)";$/gm)) {
      const imported = resolveImport(specifier, each);
      if (imported.includes("/testing/") && existsSync(join(ROOT, imported))) files.add(imported);
    }
  }
  return false;
}

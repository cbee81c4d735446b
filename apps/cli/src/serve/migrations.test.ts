import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { projectPaths } from "./project-paths.ts";

function read(name) {
  const folder = join(projectPaths.migrations, "..", name);
  return Object.fromEntries(readdirSync(folder).map((file) => [file, readFileSync(join(folder, file), "utf8")]));
}

test("the schema has no change that lacks a migration", () => {
  expect(read("snapshot"), "run `pnpm migration <name>`").toEqual(read("schema"));
});

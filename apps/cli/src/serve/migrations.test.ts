import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { projectPaths } from "./project-paths.ts";

const read = (name) => readFileSync(join(projectPaths.migrations, "..", name), "utf8");

test("the schema has no change that lacks a migration", () => {
  expect(read("schema.snapshot"), "run `pnpm migration <name>`").toBe(read("schema.prisma"));
});

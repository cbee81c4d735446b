// The rules of docs/architecture.md live in biome.json and .dependency-cruiser.js, where a mistyped glob would let everything pass.
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { makeFolder } from "./testing/run-cli.ts";

const ROOT = join(import.meta.dirname, "../../..");
const CONFIG = Object.fromEntries(
  ["biome.json", "no-raw-sql.grit"].map((name) => [name, readFileSync(join(ROOT, name), "utf8")]),
);
const importing = (source) => `export { thing } from "${source}";\n`;

const REFUSED = [
  ["packages/core/src", "@crivo/judges/types"],
  ["packages/core/src", "node:fs"],
  ["packages/core/src", "node:fs/promises"],
  ["packages/core/src", "node:net"],
  ["packages/core/src", "pg"],
  ["packages/judges/src", "@crivo/services/platform/errors"],
  ["packages/judges/src", "@prisma/client"],
  ["packages/traces/src", "@crivo/judges/types"],
  ["packages/services/src", "@crivo/web"],
  ["packages/services/src", "../../../apps/cli/src/program.ts"],
  ["packages/services/src/gate", "../testing/fixtures.ts"],
  ["packages/services/src", "./testing/fixtures.ts"],
  ["packages/sdk/src", "@crivo/core/values/json"],
  ["packages/sdk/src", "zod"],
  ["apps/worker/src", "bullmq"],
  ["apps/worker/src", "../../cli/src/program.ts"],
  ["apps/cli/src", "@crivo/services/testing/fixtures"],
  ["apps/web/src/api", "@crivo/services/generated/client"],
  ["apps/web/src/screens", "@crivo/services/platform/errors"],
  ["apps/web/src/screens", "@/server/services"],
  ["apps/web/src/ui", "../api/create-api.ts"],
  ["apps/web/src/client", "node:crypto"],
];

const ALLOWED = [
  ["packages/core/src", "node:crypto"],
  ["packages/services/src", "@crivo/judges/types"],
  ["packages/services/src", "pg"],
  ["packages/services/src/testing", "../../../../apps/cli/src/program.ts"],
  ["apps/web/src/screens", "@/api/route-types"],
  ["apps/faults/src", "pg"],
];

/** Gives the files that each rule refuses. */
function lint(folder) {
  const flags = ["lint", "--vcs-enabled=false", "--reporter=github", "--max-diagnostics=none"];
  const { stdout } = spawnSync(join(ROOT, "node_modules/.bin/biome"), flags, { cwd: folder, encoding: "utf8" });
  return (rule) => {
    const found = stdout.matchAll(new RegExp(`^::error title=[\\w/]*${rule},file=.*?((?:apps|packages)/[^,]+)`, "gm"));
    return [...new Set([...found].map(([, path]) => path))].sort();
  };
}

test("the linter refuses each import that points the wrong way, and no other", () => {
  const pathOf = ([folder, source]) => `${folder}/${source.replace(/\W/g, "_")}.ts`;
  const folder = makeFolder({
    ...Object.fromEntries([...REFUSED, ...ALLOWED].map((one) => [pathOf(one), importing(one[1])])),
    ...CONFIG,
    "packages/core/src/global.ts": "export const home = process.env.HOME;\n",
    "packages/core/src/one.ts": importing("./other.ts"),
    "packages/core/src/other.ts": importing("./one.ts"),
    "packages/traces/package.json": JSON.stringify({ name: "traces", devDependencies: { ai: "1" } }),
    "packages/traces/src/undeclared.ts": importing("ai"),
  });

  const refusedBy = lint(folder);
  expect(refusedBy("noRestrictedImports")).toEqual(REFUSED.map(pathOf).sort());
  expect(refusedBy("noRestrictedGlobals")).toEqual(["packages/core/src/global.ts"]);
  expect(refusedBy("noImportCycles")).toEqual(["packages/core/src/one.ts", "packages/core/src/other.ts"]);
  expect(refusedBy("noUndeclaredDependencies")).toContain("packages/traces/src/undeclared.ts");
});

test("the linter refuses Prisma's raw queries in product code outside the database folder", () => {
  const raw = "export const rows = db.$queryRaw`SELECT 1`;\n";
  const refused = {
    "apps/worker/src/query.ts": raw,
    "packages/services/src/quality/execute.ts": "await ctx.db.$executeRaw`SELECT 1`;\n",
    "packages/services/src/quality/execute-unsafe.ts": 'await tx?.$executeRawUnsafe("SELECT 1");\n',
    "packages/services/src/quality/query-unsafe.ts": 'await db.$queryRawUnsafe<Row[]>("SELECT 1");\n',
  };
  const folder = makeFolder({
    ...CONFIG,
    ...refused,
    "packages/services/src/platform/database/driver.ts": raw,
    "packages/services/src/quality/query.test.ts": raw,
    "packages/services/src/quality/transaction.ts": "await db.$transaction([]);\n",
    "packages/services/src/testing/query.ts": raw,
  });
  expect(lint(folder)("plugin")).toEqual(Object.keys(refused).sort());
});

test("dependency-cruiser refuses a later layer, a circle of folders and a stray folder, by types too", () => {
  const [services, screens] = ["packages/services/src", "apps/web/src/screens"];
  const copy = (path) => [path, readFileSync(join(ROOT, path), "utf8")];
  const thing = "export const thing = 1;\n";
  const folder = makeFolder({
    ...Object.fromEntries(
      [
        ".dependency-cruiser.js",
        "package.json",
        "tsconfig.base.json",
        "apps/web/tsconfig.json",
        "packages/services/package.json",
      ].map(copy),
    ),
    [`${services}/records/agents/wrong.ts`]: 'import type { thing } from "#release/gate/thing";\n',
    [`${services}/release/gate/thing.ts`]: thing,
    [`${services}/operate/jobs/right.ts`]: importing("#release/gate/thing"),
    [`${services}/stray/thing.ts`]: thing,
    [`${screens}/records/lists/wrong.ts`]: importing("@/screens/release/gate/thing"),
    [`${screens}/release/gate/thing.ts`]: thing,
    "packages/core/src/one/first.ts": importing("../other/thing.ts"),
    "packages/core/src/one/thing.ts": thing,
    "packages/core/src/other/second.ts": importing("../one/thing.ts"),
    "packages/core/src/other/thing.ts": thing,
  });

  const flags = ["--output-type=json", "packages", "apps"];
  const { stdout } = spawnSync(join(ROOT, "node_modules/.bin/depcruise"), flags, { cwd: folder, encoding: "utf8" });
  const found = JSON.parse(stdout).summary.violations.map(({ rule, from }) => `${rule.severity} ${rule.name} ${from}`);
  expect(found.sort()).toEqual([
    "error circle-of-folders packages/core/src/one",
    "error circle-of-folders packages/core/src/other",
    `error imports-a-later-layer ${screens}/records/lists/wrong.ts`,
    `error imports-a-later-layer ${services}/records/agents/wrong.ts`,
    `error outside-the-layers ${services}/stray/thing.ts`,
  ]);
});

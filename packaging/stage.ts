// Gathers the built programs into dist/, which npm packs. The layout is the checkout's, so the CLI finds the servers.
import { cpSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { ROOT } from "../bin/lib/targets.mjs";
import { flattenModules } from "./flatten-modules.ts";
import { writeNotices } from "./write-notices.ts";

const STAGE = join(ROOT, "dist");
const WEB = "apps/web/.next/standalone";

// The CLI finds the other programs from the folder that holds pnpm-workspace.yaml.
const SHIPPED = [
  "pnpm-workspace.yaml",
  "prisma/migrations",
  "prisma/triggers",
  "apps/cli/dist",
  "apps/worker/dist",
  WEB,
];
const LEFT_OUT = ["node_modules", ".crivo-fingerprint"];

// Where Next looks for the packages that it does not bundle.
const MODULE_FOLDERS = ["apps/web/node_modules", "apps/web/.next/node_modules", "node_modules/.pnpm/node_modules"];

// Next writes the checkout's path into these, though its server never goes there.
const NAMING_THE_CHECKOUT = ["apps/web/server.js", "apps/web/.next/required-server-files.json"];

rmSync(STAGE, { recursive: true, force: true });
for (const path of SHIPPED) {
  cpSync(join(ROOT, path), join(STAGE, path), {
    recursive: true,
    filter: (from) => !LEFT_OUT.includes(basename(from)),
  });
}

flattenModules({
  from: MODULE_FOLDERS.map((folder) => join(ROOT, WEB, folder)),
  to: join(STAGE, WEB, "node_modules"),
  // Only Next's image optimizer, which is off, loads sharp. Without it the package has no native code.
  without: /^(sharp$|@img\/)/,
});

writeNotices(
  ["cli", "web", "worker"].map((app) => join(ROOT, "apps", app)),
  join(STAGE, "THIRD-PARTY-NOTICES.txt"),
);

const quotedRoot = JSON.stringify(ROOT).slice(0, -1);
for (const file of NAMING_THE_CHECKOUT.map((path) => join(STAGE, WEB, path))) {
  const text = readFileSync(file, "utf8");
  writeFileSync(file, text.replaceAll(`${quotedRoot}"`, '"/crivo"').replaceAll(`${quotedRoot}/`, '"/crivo/'));
}

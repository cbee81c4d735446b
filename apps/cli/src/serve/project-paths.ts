import { existsSync } from "node:fs";
import { dirname, join } from "node:path";

/** Searches upwards, because this file sits at one depth as source and at another once bundled. */
function findProjectRoot(folder: string): string {
  if (existsSync(join(folder, "pnpm-workspace.yaml"))) return folder;
  if (dirname(folder) === folder) throw new Error("Crivo's servers run only from a checkout or from its image.");
  return findProjectRoot(dirname(folder));
}

const root = findProjectRoot(import.meta.dirname);

export const projectPaths = {
  launcher: join(root, "bin/crivo"),
  migrations: join(root, "prisma/migrations"),
  prepare: join(root, "apps/cli/dist/prepare.mjs"),
  triggers: join(root, "prisma/triggers"),
  web: join(root, "apps/web/.next/standalone/apps/web/server.js"),
  worker: join(root, "apps/worker/dist/main.mjs"),
};

import { globSync } from "node:fs";
import { defineConfig } from "vitest/config";
import { needs } from "./bin/lib/test-needs.ts";

export const TEST_OPTIONS = {
  // Loading the modules anew for each file would take longer than most files' tests.
  isolate: false,
  unstubEnvs: true,
  maxWorkers: "100%",
  // Generous, so that a loaded machine fails no test.
  expect: { poll: { timeout: 60_000 } },
  testTimeout: 180_000,
  hookTimeout: 180_000,
};

export const START_SERVERS = "apps/cli/src/serve/testing/global-setup.ts";

const all = globSync("{apps,packages}/*/src/**/*.test.ts", { cwd: import.meta.dirname });
const withServers = all.filter((file) => needs(file, "database") || needs(file, "servers"));
// A folder of the dashboard may have brackets in its name, which a pattern would read as its own.
const asPatterns = (files: string[]) => files.map((file) => file.replace(/[()[\]]/g, "\\$&"));

export default defineConfig({
  resolve: { alias: { "@": `${import.meta.dirname}/apps/web/src` } },
  test: {
    ...TEST_OPTIONS,
    tags: [{ name: "long", description: "Takes over half a minute, so plain `bin/test` leaves it out." }],
    projects: [
      { extends: true, test: { name: "database", include: asPatterns(withServers), globalSetup: START_SERVERS } },
      {
        extends: true,
        test: {
          name: "pure",
          include: asPatterns(all.filter((file) => !withServers.includes(file))),
          // So that a test which wants a server fails in a whole run too, and not only alone.
          env: { CRIVO_TEST_DATABASE_URL: "", CRIVO_TEST_REDIS_URL: "" },
        },
      },
    ],
  },
});

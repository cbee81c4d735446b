import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["{apps,packages}/*/src/**/*.test.ts"],
    globalSetup: "apps/cli/src/serve/testing/global-setup.ts",
    // Loading the modules anew for each file would take longer than most files' tests.
    isolate: false,
    unstubEnvs: true,
    maxWorkers: "100%",
    // Generous, so that a loaded machine fails no test.
    expect: { poll: { timeout: 60_000 } },
    testTimeout: 180_000,
    hookTimeout: 180_000,
  },
});

import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["{apps,packages}/*/src/**/*.test.ts"],
    globalSetup: "apps/cli/src/serve/testing/global-setup.ts",
    // Loading the modules anew for each file would take longer than most files' tests.
    isolate: false,
    unstubEnvs: true,
    maxWorkers: "100%",
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});

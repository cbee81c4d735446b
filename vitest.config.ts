import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["{apps,packages}/*/src/**/*.test.ts"],
    globalSetup: "apps/cli/src/serve/testing/global-setup.ts",
    testTimeout: 60_000,
    hookTimeout: 60_000,
  },
});

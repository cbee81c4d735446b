// For `pnpm freeze`, which runs under vitest for the tests' database and stand-in judge.
import { defineConfig } from "vitest/config";
import { START_SERVERS, TEST_OPTIONS } from "../vitest.config.ts";

export default defineConfig({
  root: `${import.meta.dirname}/..`,
  test: {
    ...TEST_OPTIONS,
    globalSetup: START_SERVERS,
    include: ["apps/web/src/api/testing/freeze-format.ts"],
    testTimeout: 600_000,
  },
});

import { spawnSync } from "node:child_process";
import { defineConfig } from "@playwright/test";

const systemChromium = spawnSync("/bin/sh", ["-c", "command -v chromium"], { encoding: "utf8" }).stdout.trim();

export default defineConfig({
  testDir: "e2e",
  testMatch: "*.spec.ts",
  workers: 1,
  timeout: 90_000,
  expect: { timeout: 15_000 },
  forbidOnly: Boolean(process.env.CI),
  reporter: "list",
  use: {
    viewport: { width: 1440, height: 900 },
    trace: "retain-on-failure",
    // Without a path, Playwright uses its own download.
    launchOptions: { executablePath: systemChromium || undefined },
  },
});

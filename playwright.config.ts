import { spawnSync } from "node:child_process";
import { defineConfig } from "@playwright/test";

// The headless shell is the same engine without the browser's own interface, and takes far less CPU.
const FIND_CHROMIUM = "command -v chromium-headless-shell || command -v chromium";
const systemChromium = spawnSync("/bin/sh", ["-c", FIND_CHROMIUM], { encoding: "utf8" }).stdout.trim();

export default defineConfig({
  testDir: "e2e",
  testMatch: "*.spec.ts",
  workers: 1,
  timeout: 180_000,
  expect: { timeout: 30_000 },
  forbidOnly: Boolean(process.env.CI),
  reporter: "list",
  use: {
    actionTimeout: 60_000,
    viewport: { width: 1440, height: 900 },
    // Recording slows every test; pass `--trace on` to look into a failure.
    screenshot: "only-on-failure",
    launchOptions: {
      // Without a path, Playwright uses its own download.
      executablePath: systemChromium || undefined,
      // Emulating a graphics card takes more CPU than drawing without one.
      args: ["--disable-gpu", "--disable-software-rasterizer"],
    },
  },
});

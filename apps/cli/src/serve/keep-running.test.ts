import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { keepRunning } from "./keep-running.ts";
import { makeDataDir } from "./testing/run-crivo.ts";

test("a program that keeps ending is given up on", async () => {
  const folder = makeDataDir();
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const script = join(folder, "broken.mjs");
  writeFileSync(script, "process.exit(7)");

  const onRestart = vi.fn();
  const error = await new Promise((onGiveUp) => {
    keepRunning({ name: "worker", script, nodeFlags: [], env: {}, quiet: true, stopGraceMs: 0, onRestart, onGiveUp });
  });

  expect(error.message).toBe("The worker ended 4 times in a minute, last with exit code 7.");
  expect(onRestart).toHaveBeenCalledTimes(3);
});

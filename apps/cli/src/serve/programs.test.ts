import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";
import { heapGrowthFlag } from "../terminal/heap-growth.ts";
import { withMemoryDefaults } from "./programs.ts";

function heapLimitWith(env) {
  const args = [heapGrowthFlag(env, 60), "-p", "v8.getHeapStatistics().heap_size_limit / 2 ** 20"];
  return Number(execFileSync(process.execPath, args, { env: withMemoryDefaults(env) }));
}

test("the operator's heap and malloc settings outrank the defaults, and leave the others", () => {
  // The limit is the old generation and three semi-spaces.
  expect(heapLimitWith({ NODE_OPTIONS: "--max-old-space-size=200" })).toBe(200 + 3 * 32);
  expect(heapLimitWith({ NODE_OPTIONS: "--max-old-space-size=200 --max-semi-space-size=8" })).toBe(200 + 3 * 8);
  expect(heapGrowthFlag({ CRIVO_HEAP_GROWTH_PERCENT: "0" }, 60)).toBe("--heap-growing-percent=0");
  expect(heapGrowthFlag({ CRIVO_HEAP_GROWTH_PERCENT: "" }, 60)).toBe("--heap-growing-percent=60");
  expect(withMemoryDefaults({ MALLOC_TRIM_THRESHOLD_: "9" })).toMatchObject({
    MALLOC_TRIM_THRESHOLD_: "9",
    MALLOC_MMAP_THRESHOLD_: "1048576",
  });
});

// For `bin/test install`. Installing from a git URL builds everything anew, which CI has no time for.
import { defineConfig } from "vitest/config";

export default defineConfig({
  root: import.meta.dirname,
  test: { reporters: "verbose", testTimeout: 1_800_000, hookTimeout: 1_800_000 },
});

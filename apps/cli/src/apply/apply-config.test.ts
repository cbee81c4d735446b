import { expect, test } from "vitest";
import { describeApplied } from "./apply-config.ts";

test.each([true, false])("the server's warnings are printed, even if nothing changes (dry run: %s)", (dry_run) => {
  const lines = describeApplied({ changes: [], pending: [], dry_run, warnings: ["Too few runs."] }, {});
  expect(JSON.stringify(lines.at(-1))).toMatch(/Warning: .*Too few runs\./);
});

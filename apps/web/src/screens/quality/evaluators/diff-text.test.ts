import { expect, test } from "vitest";
import { diffText } from "./diff-text.ts";

test("a rewritten phrase reads as one, and both texts can be read back", () => {
  const [before, after] = ["Request: {{ input }}\nAnswer: {{ output }}", "Be strict. {{ output }}"];
  const parts = diffText(before, after);
  const without = (side) => parts.flatMap((part) => (part[side] ? [] : part.value)).join("");
  expect([without("added"), without("removed")]).toEqual([before, after]);
  expect(parts.find(({ added }) => added)?.value).toContain("Be strict.");
});

import { expect, test } from "vitest";
import { orderScores } from "./order-scores.ts";

test("scores that breached come first, the gravest ahead, and the rest keep their order", () => {
  const ordered = orderScores({ a: true, b: 2, c: null, d: false }, { b: "log", d: "block" });
  expect(ordered.map(([measure]) => measure)).toEqual(["d", "b", "a", "c"]);
});

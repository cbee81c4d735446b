import { expect, test } from "vitest";
import { destinationOf, paths } from "./paths.ts";

test("a name with any character stays one segment, or one value", () => {
  expect(paths.agent("a/b?c #%", { version: "1&2", to: null })).toBe("/agents/a%2Fb%3Fc%20%23%25?version=1%262");
});

test("signing in never leads to another site", () => {
  const origin = "https://crivo.example";
  expect(destinationOf("/evaluations?q=a", origin)).toBe(`${origin}/evaluations?q=a`);
  for (const next of ["//other.example", "/\\other.example", "https://other.example", "javascript:void(0)"]) {
    expect(destinationOf(next, origin)).toBe("/");
  }
});

import { expect, test } from "vitest";
import { z } from "zod";
import { measureSchema } from "../evaluators/measure.ts";
import { checkAgainst, describeIssue } from "./issues.ts";

test.each([
  [z.string(), undefined, "is required"],
  [z.string(), 4, "must be text"],
  [z.int(), 1.5, "must be a whole number"],
  [z.int().min(1), 0, "must be at least 1"],
  [z.number().positive(), 0, "must be above 0"],
  [z.string().max(2), "abc", "must have at most 2 characters"],
  [z.array(z.string()).min(1), [], "must not be empty"],
  [z.array(z.string()).min(2), ["a"], "must have at least 2 entries"],
  [z.enum(["log", "block"]), "blok", "must be one of log, block"],
  [z.guid(), "7", "must be an id that Crivo gave"],
  [z.string().min(1, "must name it"), "", "must name it"],
])("a fault reads as a sentence after its field: %#", (schema, value, message) => {
  expect(checkAgainst(z.object({ field: schema }), { field: value })).toMatchObject({
    ok: false,
    issues: [{ field: "field", message }],
  });
});

test("an unknown kind is answered with the known ones", () => {
  const checked = checkAgainst(z.array(measureSchema), [{ name: "a", type: "float" }]);
  expect(!checked.ok && checked.issues.map(describeIssue)).toEqual([
    "[0].type: must be one of number, integer, boolean, label",
  ]);
});

import { expect, test } from "vitest";
import { standingIssues, typedIn } from "./standing-issues.ts";

const issues = ["name", "rules[0].pattern", "scopes"].map((field) => ({ field, message: "is wrong" }));
const refused = { name: "", "rules[0].pattern": "(?=" };

test.each([
  ["nothing changes", refused, ["name", "rules[0].pattern", "scopes"]],
  ["one field is corrected", { ...refused, "rules[0].pattern": "a" }, ["name"]],
  ["a row is removed", { name: "" }, ["name"]],
  ["a box is ticked", { ...refused, ingest: "on" }, ["name", "rules[0].pattern"]],
])("when %s, only the faults that still apply stand", (_, now, fields) => {
  expect(standingIssues(issues, refused, now).map(({ field }) => field)).toEqual(fields);
});

test("an issue at a file field stands until another file is chosen", () => {
  const choose = (name) => {
    const data = new FormData();
    data.set("file", new File([], name));
    return typedIn(data);
  };
  const issue = { field: "file", message: "is empty" };
  expect(standingIssues([issue], choose("a.csv"), choose("a.csv"))).toEqual([issue]);
  expect(standingIssues([issue], choose("a.csv"), choose("b.csv"))).toEqual([]);
});

import { expect, test } from "vitest";
import { standingFaults, typedIn } from "./standing-faults.ts";

const faults = ["name", "rules[0].pattern", "scopes"].map((field) => ({ field, message: "is wrong" }));
const refused = { name: "", "rules[0].pattern": "(?=" };

test.each([
  ["nothing changes", refused, ["name", "rules[0].pattern", "scopes"]],
  ["one field is corrected", { ...refused, "rules[0].pattern": "a" }, ["name"]],
  ["a row is removed", { name: "" }, ["name"]],
  ["a box is ticked", { ...refused, ingest: "on" }, ["name", "rules[0].pattern"]],
])("when %s, only the faults that still apply stand", (_, now, fields) => {
  expect(standingFaults(faults, refused, now).map(({ field }) => field)).toEqual(fields);
});

test("a fault at a file field stands until another file is chosen", () => {
  const choose = (name) => {
    const data = new FormData();
    data.set("file", new File([], name));
    return typedIn(data);
  };
  const fault = { field: "file", message: "is empty" };
  expect(standingFaults([fault], choose("a.csv"), choose("a.csv"))).toEqual([fault]);
  expect(standingFaults([fault], choose("a.csv"), choose("b.csv"))).toEqual([]);
});

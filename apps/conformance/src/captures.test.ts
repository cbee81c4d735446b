import { expect, test } from "vitest";
import { readCapture } from "./capture.ts";
import { readManual, updateManual } from "./manual.ts";
import { judgeTakes } from "./replay.ts";
import { loadSenders } from "./sender.ts";

const senders = await loadSenders();

test.each(senders)("what $id sent is read as what its agent did", (sender) => {
  const cells = judgeTakes(sender, readCapture(sender.id));
  expect(cells.filter(({ wrong }) => wrong.length > 0)).toEqual([]);
});

test.each(senders)("what $id sent is read right without its scopes, as format 1 stored it", (sender) => {
  const takes = JSON.parse(JSON.stringify(readCapture(sender.id)), (key, value) =>
    key === "scopeSpans" ? value.map(({ spans }) => ({ spans })) : value,
  );
  expect(judgeTakes(sender, takes).filter(({ wrong }) => wrong.length > 0)).toEqual([]);
});

test("the manual shows the set-ups that were run, and what came of them", () => {
  expect(readManual()).toContain(`<summary>${senders[0].title}</summary>`);
  expect(readManual(), "run bin/conformance --replay").toBe(updateManual(senders));
});

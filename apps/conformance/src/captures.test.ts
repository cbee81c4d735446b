import { expect, test } from "vitest";
import { readCapture } from "./capture.ts";
import { judgeTakes } from "./replay.ts";
import { loadSenders } from "./sender.ts";

const senders = await loadSenders();

test.each(senders)("what $id sent is read as what its agent did", (sender) => {
  const cells = judgeTakes(sender, readCapture(sender.id));
  expect(cells.filter(({ wrong }) => wrong.length > 0)).toEqual([]);
});

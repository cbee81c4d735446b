import { expect, test } from "vitest";
import { parseRepr } from "./python-repr.ts";

test("reads what Python printed", () => {
  const printed = String.raw`Ask(role=<Role.USER: 'user'>, text='it\'s "é"\n\x00', more={'a': [1, -2.5e-07, None], 3: (True,)}, none=Empty())`;
  expect(parseRepr(printed)).toEqual({
    role: "<Role.USER: 'user'>",
    text: 'it\'s "é"\n\0',
    more: { a: [1, -2.5e-7, null], 3: [true] },
    none: {},
  });
});

test.each([
  "Ask(text='cut sho...",
  "[1] and so on",
  "[note]",
  "[1 2]",
  "[".repeat(100_000),
  `'${"\\'".repeat(500_000)}`,
])("makes nothing of what is no whole repr (%#)", (text) => expect(parseRepr(text)).toBeUndefined());

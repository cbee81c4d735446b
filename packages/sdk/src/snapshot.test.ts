import * as fc from "fast-check";
import { expect, test } from "vitest";
import { Snapshot } from "./snapshot.ts";

test("writes what JSON can hold as JSON.stringify does, and anything else as JSON too", () => {
  fc.assert(fc.property(fc.jsonValue(), (value) => new Snapshot(value).json === JSON.stringify(value)));
  const anything = fc.anything({
    withBigInt: true,
    withMap: true,
    withSet: true,
    withDate: true,
    withTypedArray: true,
  });
  fc.assert(fc.property(anything, (value) => void JSON.parse(new Snapshot(value).json)));
});

test("keeps the rest of a value around a part that can't be read", () => {
  const shared = { n: 1 };
  const { proxy, revoke } = Proxy.revocable({}, {});
  revoke();
  const value = {
    twice: [shared, shared],
    get broken() {
      throw new Error("no");
    },
    proxy,
    when: new Date(0),
  };
  expect(JSON.parse(new Snapshot(value).json)).toEqual({
    twice: [shared, shared],
    broken: "[unreadable]",
    proxy: "[unreadable]",
    when: "1970-01-01T00:00:00.000Z",
  });
});

test("stops at the limits of depth and size", () => {
  let deep = [];
  let doubling = "x".repeat(1000);
  for (let level = 0; level < 100_000; level++) deep = [deep];
  for (let level = 0; level < 60; level++) doubling = [doubling, doubling];
  expect(new Snapshot(deep).json).toBe(`${"[".repeat(90)}"[too deep]"${"]".repeat(90)}`);
  expect(new Snapshot({ within: new Snapshot(doubling) }).json).toBeUndefined();
});

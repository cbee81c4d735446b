import { expect, test } from "vitest";
import { formatAge, formatDuration, formatMoney, formatNumber, formatTime } from "./format.ts";

test("an unknown value never reads as zero", () => {
  for (const format of [formatMoney, formatNumber, formatDuration, formatTime]) {
    expect([format(null), format(undefined)]).toEqual(["unknown", "unknown"]);
  }
  expect([formatMoney("0"), formatNumber(0), formatDuration(0)]).toEqual(["$0.00", "0", "0 ms"]);
});

test("a cheap judgment never reads as free", () => {
  const amounts = ["0.00000042", "0.0012345", "0.5", "1234.567"];
  expect(amounts.map(formatMoney)).toEqual(["$0.00000042", "$0.00123", "$0.50", "$1,234.57"]);
});

test("a duration that rounds up moves to the next unit", () => {
  expect([999.7, 59_990, 3_599_900].map(formatDuration)).toEqual(["1 s", "1 min 0 s", "1 h 0 min"]);
});

test("a time in the future is not called past", () => {
  const now = Date.parse("2026-03-01T12:00:00Z");
  expect(formatAge("2026-03-01T11:55:00Z", now)).toBe("5 min ago");
  expect(formatAge("2026-03-01T14:00:00Z", now)).toBe("in 2 h");
});

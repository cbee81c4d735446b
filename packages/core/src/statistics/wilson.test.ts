import { expect, test } from "vitest";
import { wilson } from "./wilson.ts";

const near = (value) => expect.closeTo(value, 4);

test("gives the published intervals, and stays on the scale at its ends", () => {
  expect(wilson(27, 30)).toEqual({ estimate: 0.9, low: near(0.7438), high: near(0.9654) });
  expect(wilson(30, 30)).toEqual({ estimate: 1, low: near(0.8865), high: 1 });
  expect(wilson(0, 30)).toEqual({ estimate: 0, low: 0, high: near(0.1135) });
});

test("has no estimate for nothing", () => {
  expect(wilson(0, 0)).toBeNull();
});

import { providerSettingsSchema } from "@crivo/core/providers/provider";
import { expect, test } from "vitest";
import { computeCost } from "./compute-cost.ts";
import { findPrices } from "./find-prices.ts";

const provider = (settings = {}) => providerSettingsSchema.parse({ type: "openai", ...settings });

test("a vendor's model at the vendor's URL has its list prices", () => {
  expect(findPrices(provider(), "gpt-4o")).toEqual({ input: "2.5", cached_input: "1.25", output: "10" });
});

test("a provider's own prices come first", () => {
  const prices = { "gpt-4o": { input: 1, output: 2 } };
  expect(findPrices(provider({ prices }), "gpt-4o")).toEqual({ input: "1", output: "2" });
});

test("a long prompt is priced at its tier", () => {
  const anthropic = provider({ type: "anthropic" });
  expect(findPrices(anthropic, "claude-sonnet-4-5", 200_000)).toMatchObject({ input: "3", cache_write: "3.75" });
  expect(findPrices(anthropic, "claude-sonnet-4-5", 200_001)).toMatchObject({ input: "6", output: "22.5" });
});

test.each([
  [undefined, "my-model"],
  [undefined, "constructor"],
  [undefined, "claude-sonnet-4-5"],
  ["http://localhost:11434/v1", "gpt-4o"],
  ["https://api.openai.com.example.com/v1", "gpt-4o"],
])("at %s, %s has no known price", (base_url, model) => {
  expect(findPrices(provider({ base_url }), model)).toBeNull();
});

test("each token is charged once, at its own rate, without rounding", () => {
  const usage = { input_tokens: 1000, cached_input_tokens: 700, cache_write_tokens: 100, output_tokens: 3 };
  expect(computeCost(usage, { input: "0.1", cached_input: "0.01", cache_write: "0.2", output: "0.1" })).toBe(
    "0.0000473",
  );
  expect(computeCost(usage, { input: "0.1", output: "0" })).toBe("0.0001");
});

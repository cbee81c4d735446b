import * as fc from "fast-check";
import { expect, test } from "vitest";
import { decideSampling, sampleValue } from "./decide-sampling.ts";
import { samplingSettingsSchema } from "./settings.ts";

const decide = (settings: object, subject: object = {}) =>
  decideSampling(samplingSettingsSchema.parse(settings), {
    ...{ id: "run-1", agent: "support", environment: null, outcome: "success", tags: {} },
    ...subject,
  });

// Computed with Python's hashlib.
test.each([
  ["", "run-1", 0.4902937823295941],
  ["pepper", "run-1", 0.08987064345894646],
  ["", "ação", 0.4794841279426345],
])("the value of %j and %j is %d", (salt, id, value) => {
  expect(sampleValue(salt, id)).toBe(value);
});

test("a value enters only below the rate, and a forced outcome whatever the rate", () => {
  expect(decide({ rate: 0.4902937823295941 }).kind).toBe("not_sampled");
  expect(decide({ rate: 0.4903 }).kind).toBe("sampled");
  for (const rate of [0, 1]) expect(decide({ rate, always: ["Failure"] }, { outcome: "failure" }).kind).toBe("always");
});

test("raising the rate never removes a run from the sample", () => {
  const rate = fc.double({ min: 0, max: 1, noNaN: true });
  fc.assert(
    fc.property(fc.string(), rate, rate, (id, a, b) => {
      const [low, high] = [Math.min(a, b), Math.max(a, b)].map((one) => decide({ rate: one }, { id }).kind);
      return low === "not_sampled" || high === "sampled";
    }),
  );
});

test("the agent's override wins over the environment's, field by field", () => {
  const settings = {
    rate: 0.1,
    agents: { support: { rate: 0.2 } },
    environments: { staging: { rate: 1, always: ["error"] } },
  };
  expect(decide(settings, { environment: "staging", outcome: "error" })).toMatchObject({ kind: "always", rate: 0.2 });
  expect(decide(settings, { environment: "staging", agent: "constructor" })).toMatchObject({ rate: 1 });
});

test.each([
  [{ only: ["billing"] }, "agent"],
  [{ only_environments: ["production"] }, "environment"],
  [{ only_metadata: { tier: "gold" } }, "metadata"],
])("the filter %j keeps even a forced outcome out", (only, filter) => {
  expect(decide({ rate: 1, always: ["success"], ...only })).toEqual({ kind: "filtered", filter });
});

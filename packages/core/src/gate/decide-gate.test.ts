import * as fc from "fast-check";
import { expect, test } from "vitest";
import { NO_COUNTS } from "../risk/facts.ts";
import { decideGate } from "./decide-gate.ts";
import { gateSettingsSchema } from "./environment.ts";
import { gateFactsSchema } from "./facts.ts";

type Result = { path: "always" | "sampled"; state: "good" | "breach" | "unswept" | "queued" | "error" };

/** The facts that these results of one version would leave. An alert outlives the result that opened it. */
function factsOf(results: Result[], settings: object, alerted = results.some(({ state }) => state === "breach")) {
  const count = (wanted: (result: Result) => boolean) => results.filter(wanted).length;
  return gateFactsSchema.parse({
    format: 1,
    agent: "support",
    version: "v2",
    to: "staging",
    settings: gateSettingsSchema.parse(settings),
    checked_at: "2026-01-01T00:00:00Z",
    cutoff: null,
    unknown: null,
    skipped_environment: null,
    blocking_alerts: alerted ? [{ id: "a", evaluator: "quality", measure: "solved", breaches: 1, version: "v2" }] : [],
    policies: [
      {
        name: "floor",
        revision: 1,
        condition: "solved is below 2",
        measure: "solved",
        evaluator: "quality",
        evaluator_version: 1,
        evaluator_state: "active",
        misfit: null,
        evidence_from: null,
        scores: count(({ state }) => state === "good" || state === "breach"),
        awaiting_sweep: count(({ state }) => state === "unswept"),
        awaiting_judgment: count(({ state }) => state === "queued"),
        being_applied: false,
        unjudged_always: count(({ path, state }) => path === "always" && state === "error"),
        unjudged_sampled: count(({ path, state }) => path === "sampled" && state === "error"),
        sampled: count(({ path, state }) => path === "sampled" && state !== "unswept"),
      },
    ],
  });
}

const many = (count: number, state: Result["state"], path: Result["path"] = "sampled") =>
  Array.from({ length: count }, () => ({ path, state }));

const flaw = fc.record({
  path: fc.constantFrom("always", "sampled"),
  state: fc.constantFrom("breach", "unswept", "queued", "error"),
});
const results = fc
  .tuple(fc.nat(120), fc.nat(5), fc.array(flaw, { maxLength: 3 }))
  .map(([sampled, always, flaws]) => [...flaws, ...many(always, "good", "always"), ...many(sampled, "good")]);
const losses = fc.array(fc.tuple(fc.nat(), fc.constantFrom("unswept", "queued", "error")), { minLength: 1 });
const minEvaluations = fc.integer({ min: 1, max: 60 });

/** Turns some finished results into pending ones or errors. */
function lose(before: Result[], lost: [number, Result["state"]][]) {
  const after = [...before];
  const finished = [...before.keys()].filter((index) => !["unswept", "queued"].includes(before[index].state));
  for (const [pick, state] of finished.length > 0 ? lost : []) {
    const index = finished[pick % finished.length];
    after[index] = { ...after[index], state };
  }
  return after;
}

function expectRefusalsToStand(share: fc.Arbitrary<number>, keepAlerts: boolean) {
  const seen = { passes: 0, refusals: 0 };
  fc.assert(
    fc.property(results, losses, minEvaluations, share, (before, lost, min_evaluations, max_unjudged_share) => {
      const settings = { min_evaluations, max_unjudged_share };
      const facts = factsOf(before, settings);
      const wasAllowed = decideGate(facts).allowed;
      seen[wasAllowed ? "passes" : "refusals"]++;
      const alerted = keepAlerts ? facts.blocking_alerts.length > 0 : undefined;
      return wasAllowed || !decideGate(factsOf(lose(before, lost), settings, alerted)).allowed;
    }),
    { numRuns: 3000, seed: 1 },
  );
  expect(Math.min(seen.passes, seen.refusals)).toBeGreaterThan(200);
}

test("turning any result into pending or an error never turns a refusal into a pass", () => {
  expectRefusalsToStand(fc.constantFrom(0, 0.02, 0.2, 1), true);
});

test("with no unjudged share allowed, that holds even when the breach itself was never scored", () => {
  expectRefusalsToStand(fc.constant(0), false);
});

test("by default one unjudged run holds the gate, however many have a score", () => {
  expect(decideGate(factsOf([...many(999, "good"), ...many(1, "error")], {})).verdict).toBe("inconclusive");
});

test("a pass says what a tolerance let through, and none covers an error that will be retried", () => {
  const within = factsOf([...many(49, "good"), ...many(1, "error")], { max_unjudged_share: "2%" });
  expect(decideGate(within)).toMatchObject({ verdict: "pass", waivers: [{ code: "tolerated", executions: 1 }] });
  const over = factsOf([...many(48, "good"), ...many(1, "error")], { max_unjudged_share: "2%" });
  expect(decideGate(over)).toMatchObject({ verdict: "inconclusive", waivers: [] });

  const any = factsOf(many(49, "good"), { max_unjudged_share: 1 });
  const policies = any.policies.map((policy) => ({ ...policy, retrying: 1 }));
  expect(decideGate({ ...any, policies }).reasons).toMatchObject([{ code: "unjudged" }]);
});

test("lists every reason, each with its remedy, and gives the worst verdict", () => {
  const flawed = [...many(1, "breach"), ...many(1, "queued"), ...many(1, "error", "always")];
  const { verdict, reasons } = decideGate({ ...factsOf(flawed, {}), skipped_environment: "qa" });
  expect(verdict).toBe("fail");
  expect(reasons.map(({ code }) => code)).toEqual([
    "blocking_alert",
    "wrong_order",
    "insufficient_evidence",
    "evaluation_pending",
    "unjudged",
  ]);
  expect(reasons.filter(({ remedy }) => !remedy)).toEqual([]);
});

test("an alert fails the report of a policy on its measure, and not of one on another", () => {
  const facts = factsOf([...many(20, "good"), ...many(1, "breach")], {});
  const sample = { strata: [], rate: 1, is_cut: false, whole: { counts: NO_COUNTS }, recent: [], judge_errors: [] };
  const risk = { ...sample, at_most: null, confidence: 0.95, basis: "judged", is_judge: true, cost_usd: null };
  const policies = ["solved", "polite"].map((measure) => ({ ...facts.policies[0], name: measure, measure, risk }));
  expect(decideGate({ ...facts, policies }).risks.map(({ verdict }) => verdict)).toEqual(["fail", "pass"]);
});

test("good scores validate nothing without a block policy", () => {
  expect(decideGate({ ...factsOf(many(50, "good"), {}), policies: [] })).toMatchObject({
    allowed: false,
    reasons: [{ code: "no_policy" }],
  });
});

import { decideGate, type GateDecision } from "../gate/decide-gate.ts";
import type { GateFacts } from "../gate/facts.ts";
import { checkBreaches } from "./check-breaches.ts";
import { checkCounts } from "./check-counts.ts";
import { checkExperiments } from "./check-experiments.ts";
import { checkSample } from "./check-sample.ts";
import type { Evidence } from "./evidence.ts";
import type { Findings } from "./findings.ts";

export type Rules = {
  decide(facts: GateFacts): GateDecision;
  checks: ((facts: GateFacts, evidence: Evidence) => Findings)[];
};

/** The rules that new decisions are made under, and name. */
export const RULES_VERSION = 1;

/**
 * A decision replays under the rules that it names. To change what some facts or evidence give, add a version and
 * leave the earlier one with the functions that it had. Wording is free, since replay compares codes and verdicts.
 */
export const RULES: ReadonlyMap<number, Rules> = new Map([
  [1, { decide: decideGate, checks: [checkSample, checkCounts, checkBreaches, checkExperiments] }],
]);

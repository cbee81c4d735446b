import type { Finding } from "../gate/findings.ts";
import { MINUTE_MS } from "../time/durations.ts";
import type { DecisionPredicate } from "./decision-statement.ts";

/** How far the signer's clock may be ahead of the verifier's. */
const SKEW_MS = 5 * MINUTE_MS;

export type SignedDecision = Omit<DecisionPredicate, "facts" | "evidence"> & {
  /** The build's SHA-256 in lower-case hex, or null if the version's manifest gave none. */
  build_digest: string | null;
  /** What the signed facts establish under each policy. Null if the gate could not read them. */
  risks: Finding[] | null;
};

export type Deployment = {
  agent: string;
  version: string;
  environment: string;
  buildDigest?: string | undefined;
  maxAgeMs?: number | undefined;
};

export type Mismatch = { code: "outcome" | "agent" | "version" | "environment" | "build" | "age"; message: string };

/** A rollout starts before the candidate has had any traffic. Only its last step, a `promotion`, permits a deployment. */
export function onlyStartsRollout({ purpose, outcome }: SignedDecision): boolean {
  return purpose === "rollout" && outcome === "passed";
}

/** Every way in which an authentic decision is not a pass for this deployment. */
export function findMismatches(decision: SignedDecision, deployment: Deployment, now: Date): Mismatch[] {
  const names = [
    ["agent", decision.agent],
    ["version", decision.version],
    ["environment", decision.to],
  ] as const;
  const found: [Mismatch["code"], string | null][] = [
    ["outcome", issueOfOutcome(decision)],
    ...names.map(([code, signed]): [Mismatch["code"], string | null] => [
      code,
      signed === deployment[code] ? null : `The decision is for the ${code} "${signed}", not "${deployment[code]}".`,
    ]),
    ["build", issueOfBuild(decision.build_digest, deployment.buildDigest)],
    ["age", issueOfAge(decision.decided_at, deployment.maxAgeMs, now)],
  ];
  return found.flatMap(([code, message]) => (message === null ? [] : { code, message }));
}

function issueOfOutcome(decision: SignedDecision): string | null {
  switch (decision.outcome) {
    case "refused":
      return `The gate refused it, with the verdict ${decision.gate.verdict}.`;
    case "overridden":
      return "It is an override, which is never a pass.";
    case "passed":
      return onlyStartsRollout(decision) ? "It only lets a rollout start. Give the decision of its last step." : null;
  }
}

function issueOfBuild(signed: string | null, wanted: string | undefined): string | null {
  if (wanted === undefined || signed === wanted) return null;
  if (signed) return `The decision is for the build sha256:${signed}, not sha256:${wanted}.`;
  return "The decision names no build. Put a SHA-256 in the `build_digest` of the version's manifest before asking the gate.";
}

function issueOfAge(decidedAt: string, maxAgeMs: number | undefined, now: Date): string | null {
  if (maxAgeMs === undefined) return null;
  const ageMs = now.getTime() - Date.parse(decidedAt);
  if (ageMs < -SKEW_MS) return `The decision is dated ${decidedAt}, which is yet to come. Check both machines' clocks.`;
  return ageMs <= maxAgeMs ? null : `The decision of ${decidedAt} is older than the maximum age. Ask the gate again.`;
}

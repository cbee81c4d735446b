import { randomBytes } from "node:crypto";
import type { Evidence } from "@crivo/core/bundles/evidence";
import type { BundledExperiment } from "@crivo/core/bundles/experiments";
import { recount } from "@crivo/core/bundles/recount";
import { decideGate } from "@crivo/core/gate/decide-gate";
import { policyRuleSchema } from "@crivo/core/policies/policy";
import type { Transaction } from "#platform/database/connect";
import { packEvidence } from "#records/releases/pack-evidence";
import type { GateReading } from "#release/facts/read-facts";
import { readTraffic } from "#release/facts/read-traffic";
import type { Decided } from "./store-decision.ts";

/**
 * For a decision that is about to move a version, under the locks that `readGateFacts` took. Executions and good scores
 * arrive despite those locks, so the gate decides again on the copy: the facts that it signs are then the bundle's own.
 */
export async function decideOnEvidence(
  tx: Transaction,
  orgId: string,
  { facts: read, version, experiments }: Pick<GateReading, "facts" | "version" | "experiments">,
): Promise<Decided> {
  if (!version) throw new Error("a version that does not exist has no evidence");
  const policies = await tx.policy.findMany({
    where: { org_id: orgId, name: { in: read.policies.map(({ name }) => name) } },
    orderBy: { name: "asc" },
  });
  const evaluatorIds = policies.map(({ evaluator_id }) => evaluator_id);
  const evidence: Evidence = {
    ...(await readTraffic(tx, version, evaluatorIds)),
    policies: policies.map(({ name, revision, rule }) => ({ name, revision, rule: policyRuleSchema.parse(rule) })),
    experiments: { salt: randomBytes(16).toString("hex"), finished: experiments.map(withoutCauses) },
  };
  const { facts } = recount(read, evidence);
  return { facts, version, decision: decideGate(facts), evidence: await packEvidence(evidence) };
}

/** A cause can name the tools that a run called, and no verdict rests on it. */
function withoutCauses({ baseline, candidate, ...experiment }: BundledExperiment): BundledExperiment {
  const strip = ({ wording: _, ...run }: (typeof baseline)[number]): typeof run => ({ ...run, cause: null });
  return { ...experiment, baseline: baseline.map(strip), candidate: candidate.map(strip) };
}

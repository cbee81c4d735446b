import { verifyBundle } from "@crivo/core/bundles/verify-bundle";
import type { GateFacts } from "@crivo/core/gate/facts";
import { expect } from "vitest";
import { getEvidenceBundle } from "#evidence/bundles/read-bundle";
import { previewGate, promoteVersion } from "#release/gate/ask-gate";
import { overrideVersion } from "#release/gate/override-gate";
import type { TestOrg } from "./test-install.ts";

/** Promotes the version with a sweep's cutoff, and expects its bundle to recount the gate's own facts. */
export async function expectWaitedBundleToAgree(org: TestOrg, version: string) {
  const question = { agent: "support", version, to: "staging", sweep_id: await org.sweep() };
  const { facts } = await previewGate(org.admin, question);
  const { decision_id, moved } = await promoteVersion(org.admin, question);
  expect(moved).toBe(true);
  return expectToReplay(org, decision_id, facts);
}

/** Moves the version whatever the gate says, and expects its bundle to replay, and to recount the gate's own facts. */
export async function expectBundleToAgree(org: TestOrg, version: string, to = "staging") {
  const question = { agent: "support", version, to };
  const { facts } = await previewGate(org.admin, question);
  const { decision_id: id } = await overrideVersion(org.admin, { ...question, reason: "To get a bundle" });
  return expectToReplay(org, id, facts);
}

async function expectToReplay(org: TestOrg, id: string | null, facts: GateFacts | null) {
  const bundle = await getEvidenceBundle(org.admin, { id });
  const report = verifyBundle(JSON.parse(JSON.stringify(bundle)));
  expect(report.problems).toEqual([]);
  expect(report.decision?.facts?.policies).toEqual(facts?.policies.map((one) => ({ ...one, unjudged_cause: null })));
  return bundle;
}

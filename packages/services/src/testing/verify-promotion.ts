import { verifyBundle } from "@crivo/core/bundles/verify-bundle";
import { expect } from "vitest";
import { getEvidenceBundle } from "#evidence/bundles/read-bundle";
import { previewGate } from "#release/gate/ask-gate";
import { overrideVersion } from "#release/gate/override-gate";
import type { TestOrg } from "./test-install.ts";

/** Moves the version whatever the gate says, and expects its bundle to replay, and to recount the gate's own facts. */
export async function expectBundleToAgree(org: TestOrg, version: string, to = "staging") {
  const question = { agent: "support", version, to };
  const { facts } = await previewGate(org.admin, question);
  const { decision_id: id } = await overrideVersion(org.admin, { ...question, reason: "To get a bundle" });
  const bundle = await getEvidenceBundle(org.admin, { id });
  const report = verifyBundle(JSON.parse(JSON.stringify(bundle)));
  expect(report.problems).toEqual([]);
  expect(report.decision?.facts?.policies).toEqual(facts?.policies.map((one) => ({ ...one, unjudged_cause: null })));
  return bundle;
}

import { generateKeyPairSync } from "node:crypto";
import { EVIDENCE_PARTS } from "@crivo/core/bundles/evidence";
import { verifyBundle } from "@crivo/core/bundles/verify-bundle";
import { readStatement, signEnvelope } from "@crivo/core/evidence/envelope";
import { keyIdOf } from "@crivo/core/evidence/keys";
import { digestOf } from "@crivo/core/values/digest";
import { expect, test } from "vitest";
import { policy } from "#testing/fixtures";
import { useTestInstall } from "#testing/test-install";
import { expectBundleToAgree } from "#testing/verify-promotion";

const { newOrg } = await useTestInstall();

const { publicKey, privateKey } = generateKeyPairSync("ed25519", {
  publicKeyEncoding: { type: "spki", format: "pem" },
  privateKeyEncoding: { type: "pkcs8", format: "pem" },
});
const id = keyIdOf(publicKey);

async function makeBundle() {
  const org = await newOrg();
  const sampling = { rate: 0.5, always: ["failure"], environments: { staging: { rate: 1 } } };
  const rules = [{ name: "safe", type: "forbidden_tools", tools: ["wipe"] }];
  await org.apply({
    evaluators: [{ name: "quality", task: "Is it safe?", kind: "rule", rules, sampling }],
    policies: [policy({ measure: "safe", when: "equals", threshold: false, risk: { at_most: "20%" } })],
  });
  await org.work();
  await org.judged(
    Array.from({ length: 200 }, (_, at) => ({
      id: `run-${at}`,
      agent: "support",
      version: "v1",
      output: "Done",
      environment: at < 20 ? "staging" : "production",
      outcome: at % 40 === 39 ? "failure" : "success",
      conversation_id: `talk-${at >> 1}`,
      tool_calls: at % 8 === 7 ? [{ name: "wipe" }] : [],
    })),
  );
  return JSON.stringify(await expectBundleToAgree(org, "v1"));
}
let signed: Promise<string>;

/** Signed again, as someone who holds the key would do it, so that only the recount can tell. */
async function verifyChanged(change) {
  signed ??= makeBundle();
  const bundle = JSON.parse(await signed);
  const statement = readStatement(bundle.envelope);
  change(statement.predicate.facts.policies[0].risk, bundle.evidence);
  for (const part of EVIDENCE_PARTS) statement.predicate.evidence.digests[part] = digestOf(bundle.evidence[part]);
  const envelope = signEnvelope(statement, { id, privateKey });
  return verifyBundle({ ...bundle, keys: [{ id, public_key: publicKey }], envelope });
}

const set = (target, values) => Object.assign(target, values);
const executionsOf = ({ population }) => population.batches.flatMap(({ executions }) => executions);

test("a risk policy's bundle verifies when it is only signed again, and its sample is thinned by staging alone", async () => {
  const { problems } = await verifyChanged((risk) => expect(risk.whole.counts.thinned).toBe(10));
  expect(problems).toEqual([]);
});

test.each([
  ...["runs", "flagged", "cleared", "confirmed", "missed", "filled", "unjudged", "unsampled", "thinned", "luck"].map(
    (count) => [`the count of ${count}`, ({ whole }) => whole.counts[count]++, "count"],
  ),
  ["a stretch's count", ({ recent }) => recent[0].counts.flagged++, "count"],
  ["the stretches", (risk) => set(risk, { recent: [] }), "count"],
  ["the limit", (risk) => set(risk, { at_most: 0.3 }), "count"],
  ["the confidence", (risk) => set(risk, { confidence: 0.8 }), "count"],
  ["the basis", (risk) => set(risk, { basis: "judged" }), "count"],
  ["the sample's rate", (risk) => set(risk, { rate: 1 }), "count"],
  ["the policy's own limit", (_, { policies }) => set(policies[0].rule.risk, { at_most: 0.3 }), "count"],
  ["a run's sample value", (_, { judgments }) => set(judgments[0], { sample_value: 0.999 }), "sample"],
  ["the conversations", (_, evidence) => executionsOf(evidence).map((one) => delete one.groups), "count"],
])("a change to %s fails to verify", async (_, change, code) => {
  const { ok, problems } = await verifyChanged(change);
  expect([ok, problems.map((problem) => problem.code)]).toEqual([false, expect.arrayContaining([code])]);
});

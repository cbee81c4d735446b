import { generateKeyPairSync } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { readStatement, signEnvelope } from "../evidence/envelope.ts";
import { keyIdOf } from "../evidence/keys.ts";
import { sampleValue } from "../sampling/decide-sampling.ts";
import { digestOf } from "../values/digest.ts";
import { EVIDENCE_PARTS } from "./evidence.ts";
import { RULES, RULES_VERSION } from "./rules.ts";
import { verifyBundle } from "./verify-bundle.ts";

const FIXTURES = new URL("fixtures/", import.meta.url);
const load = (name, rules = RULES_VERSION) =>
  JSON.parse(readFileSync(new URL(`rules-${rules}/${name}.json`, FIXTURES), "utf8"));
const said = (report) => report.problems.map(({ code, message }) => `${code}: ${message}`);

const { publicKey, privateKey } = generateKeyPairSync("ed25519", {
  publicKeyEncoding: { type: "spki", format: "pem" },
  privateKeyEncoding: { type: "pkcs8", format: "pem" },
});
const key = { id: keyIdOf(publicKey), public_key: publicKey };

/** As someone who holds the signing key would do it, so that only recomputation can tell. */
function signedAgain(name, change, rules = RULES_VERSION) {
  const bundle = load(name, rules);
  const statement = readStatement(bundle.envelope);
  change(bundle.evidence, statement.predicate);
  for (const part of EVIDENCE_PARTS) statement.predicate.evidence.digests[part] = digestOf(bundle.evidence[part]);
  return { ...bundle, keys: [key], envelope: signEnvelope(statement, { id: key.id, privateKey }) };
}

const executionsOf = (evidence) => evidence.population.batches.flatMap(({ executions }) => executions);
const judgmentOf = (evidence, id) => evidence.judgments.find(({ execution_id }) => execution_id === id);
const early = Array.from({ length: 16 }, (_, index) => `early-${index}`);
const [taken, left] = [early.find((id) => sampleValue("", id) < 0.5), early.find((id) => sampleValue("", id) >= 0.5)];

test("only a bundle of version 1 verifies without a reason that an erasure took, and it says so", () => {
  const erased = (rules, change = () => {}) => {
    const bundle = load("promotion", rules);
    Object.assign(bundle.evidence.alerts[0].resolution, { reason: null, erased: true });
    change(bundle.evidence);
    return verifyBundle(bundle);
  };
  expect(erased(1)).toMatchObject({ ok: true, trusted: expect.arrayContaining([expect.stringContaining("erasure")]) });
  expect(erased(1, ({ alerts }) => alerts.push({ ...alerts[0], id: "open", resolution: null })).ok).toBe(false);
  expect(said(erased(2))).toEqual([expect.stringContaining('"alerts" is not what the decision signed')]);
});

test.each([...RULES.keys()])("bundles that were made under version %i of the rules still verify", (rules) => {
  const names = readdirSync(new URL(`rules-${rules}`, FIXTURES)).map((file) => file.replace(".json", ""));
  expect(names).toEqual(["override", "promotion", "release-gate"]);
  for (const name of names)
    expect(verifyBundle(load(name, rules))).toMatchObject({
      ok: true,
      problems: [],
      decision: { rules_version: rules },
    });
});

describe("without the signing key", () => {
  test.each(EVIDENCE_PARTS)("a change to the part %s fails by its name", (part) => {
    const bundle = load("promotion");
    const { [part]: value } = bundle.evidence;
    (Array.isArray(value) ? value[0] : value).note = "added";
    expect(said(verifyBundle(bundle))).toEqual([`digest: The evidence's "${part}" is not what the decision signed.`]);
  });

  test("an override can't be turned into a pass", () => {
    const bundle = load("override");
    const statement = readStatement(bundle.envelope);
    Object.assign(statement.predicate, { outcome: "passed", override: null, gate: { verdict: "pass", reasons: [] } });
    bundle.envelope.payload = Buffer.from(JSON.stringify(statement)).toString("base64");
    expect(verifyBundle(bundle)).toMatchObject({
      ok: false,
      key_id: null,
      problems: [{ code: "signature" }, { code: "decision" }],
    });
  });

  test("another key's signature fails against the key that was kept", () => {
    const forged = signedAgain("promotion", () => {});
    expect(verifyBundle(forged).ok).toBe(true);
    expect(said(verifyBundle(forged, load("promotion").keys))).toEqual([
      expect.stringMatching(/^signature: .*not a trusted one/),
    ]);
  });

  test("another promotion's evidence does not fit", () => {
    expect(said(verifyBundle({ ...load("override"), evidence: load("promotion").evidence })).join()).toContain(
      "digest:",
    );
  });

  test("experiments can be withheld only if they ran the holdout", () => {
    const withhold = (bundle) => ({ ...bundle, evidence: { ...bundle.evidence, experiments: null } });
    expect(verifyBundle(withhold(load("release-gate"))).ok).toBe(true);
    expect(said(verifyBundle(withhold(load("promotion"))))).toEqual([
      expect.stringContaining('"experiments" is not what'),
    ]);
  });

  test("a file that is no bundle, or a later one, is refused with the cause", () => {
    for (const file of [null, [], {}, { ...load("override"), evidence: {} }])
      expect(said(verifyBundle(file)).join()).toContain("malformed");
    expect(said(verifyBundle({ ...load("override"), version: 2 }))).toEqual([expect.stringContaining("upgrade Crivo")]);
  });
});

test.each([
  [
    "a sampled execution's judgment left out",
    "promotion",
    (evidence) => evidence.judgments.splice(evidence.judgments.indexOf(judgmentOf(evidence, taken)), 1),
    `sample: Execution "${taken}" is in the sample, and its judgment was left out`,
  ],
  [
    "a judgment added from outside the sample",
    "promotion",
    (evidence) => evidence.judgments.push({ ...judgmentOf(evidence, taken), execution_id: left }),
    `sample: Execution "${left}" has a judgment, and is not in the sample`,
  ],
  [
    "a judgment added from outside the population",
    "promotion",
    (evidence) => evidence.judgments.push({ ...judgmentOf(evidence, taken), execution_id: "invented" }),
    '"quality", and is not in the population',
  ],
  [
    "a judgment of what was never swept",
    "promotion",
    (evidence) => evidence.judgments.push({ ...judgmentOf(evidence, taken), execution_id: "unswept-0" }),
    "never sampled its batch",
  ],
  [
    "a judgment counted twice",
    "promotion",
    (evidence) => evidence.judgments.push(judgmentOf(evidence, taken)),
    "more than one judgment",
  ],
  [
    "an execution listed twice",
    "promotion",
    (evidence) => evidence.population.batches[0].executions.push(executionsOf(evidence)[0]),
    "is listed more than once",
  ],
  [
    "a failure passed off as a success",
    "promotion",
    (evidence) =>
      Object.assign(
        executionsOf(evidence).find(({ id }) => id === "bad-0"),
        { outcome: "success" },
      ),
    'sample: Execution "bad-0"',
  ],
  [
    "another salt",
    "promotion",
    (evidence) => Object.assign(evidence.evaluators[0].sampling_revisions[0].settings, { salt: "other" }),
    "revision 1 of the sampling",
  ],
  [
    "a sampling revision left out",
    "promotion",
    (evidence) => evidence.evaluators[0].sampling_revisions.pop(),
    'sampling revision 2 of "quality" is missing',
  ],
  ["a policy's rule left out", "promotion", (evidence) => evidence.policies.pop(), 'of policy "floor" is missing'],
  [
    "a bad score that no alert holds",
    "promotion",
    (evidence) => Object.assign(judgmentOf(evidence, taken), { scores: { solved: 1 } }),
    `breach: Execution "${taken}" scored 1 on solved, which breaches policy "floor", and no alert holds it`,
  ],
  [
    "an open alert left out of the evidence and the facts",
    "override",
    (evidence, { facts }) => [evidence.alerts.pop(), facts.blocking_alerts.pop()],
    'breach: Execution "bad-0" scored 1',
  ],
  [
    "an alert that was open left out of the facts",
    "promotion",
    (evidence) => Object.assign(evidence.alerts[0], { resolution: null }),
    "count: Open block alerts: the decision has none",
  ],
  [
    "more scores than there were",
    "override",
    (_, { facts }) => Object.assign(facts.policies[0], { scores: 9 }),
    'count: Policy "floor": the decision has scores 9, and the evidence gives 5',
  ],
  [
    "an unjudged run hidden",
    "promotion",
    (evidence) => Object.assign(judgmentOf(evidence, "down-1"), { dismissed: false }),
    "the decision has unjudged_always 0, and the evidence gives 1",
  ],
  [
    "waiting work hidden",
    "override",
    (_, { facts }) => Object.assign(facts.policies[0], { awaiting_sweep: 0 }),
    "the decision has awaiting_sweep 0, and the evidence gives 2",
  ],
  [
    "a better window",
    "promotion",
    (_, { facts }) => Object.assign(facts.policies[0].window, { breach_share: 0 }),
    'count: Policy "drift": the decision has window',
  ],
  [
    "a pass that the facts don't give",
    "override",
    (_, decision) =>
      Object.assign(decision, { outcome: "passed", override: null, gate: { verdict: "pass", reasons: [] } }),
    "decision: The decision says pass, and its facts give fail (blocking_alert",
  ],
  [
    "an override called a pass",
    "override",
    (_, decision) => Object.assign(decision, { outcome: "passed" }),
    "calls itself passed, and it is overridden",
  ],
  [
    "another version's facts",
    "promotion",
    (_, decision) => Object.assign(decision, { version: "v2" }),
    'has version "v2", and its facts have "v1"',
  ],
  [
    "rules of a later release",
    "promotion",
    (_, decision) => Object.assign(decision, { rules_version: 99 }),
    "(version 99). Upgrade Crivo",
  ],
  [
    "a release gate loosened after registering",
    "release-gate",
    (evidence) => Object.assign(evidence.experiments.finished[0].plan.release_gate.safety, { data_loss: 5 }),
    "its plan is not the one that was registered",
  ],
  [
    "a hard failure that the release gate ignored",
    "release-gate",
    (evidence) =>
      Object.assign(evidence.experiments.finished[0].candidate[0], { status: "failed", hard_failures: ["data_loss"] }),
    "for safety.data_loss the decision has pass, and the runs give fail",
  ],
  [
    "an experiment left out",
    "release-gate",
    (evidence) => evidence.experiments.finished.pop(),
    "is missing from the evidence",
  ],
])("even when signed again, %s fails and is named", (_, fixture, change, cause) => {
  for (const rules of RULES.keys()) {
    const report = verifyBundle(signedAgain(fixture, change, rules));
    expect(report.ok).toBe(false);
    expect(said(report).join("\n")).toContain(cause);
    expect(said(report).join("\n")).not.toMatch(/^(digest|signature):/m);
  }
});

test("a bad gold label beside a good score breaches in a replay, but not under the rules that ignored it", () => {
  const label = (evidence) => Object.assign(judgmentOf(evidence, taken), { label_scores: { solved: 1 } });
  expect(said(verifyBundle(signedAgain("promotion", label)))).toContain(
    `breach: Execution "${taken}" is labelled 1 on solved, which breaches policy "floor", and no alert holds it.`,
  );
  expect(verifyBundle(signedAgain("promotion", label, 1)).problems).toEqual([]);
});

test("a sample that a gate grew must hold every run below its rate", () => {
  const grow = ({ population }) => {
    for (const { decisions } of population.batches.flatMap(({ sampling }) => sampling))
      if (decisions[0]) decisions.push({ ...decisions[0], rate: 1 });
  };
  expect(said(verifyBundle(signedAgain("promotion", grow))).join()).toMatch(
    /sample: .* enters by sampled at the rate 1/,
  );
});

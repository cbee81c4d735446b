import { z } from "zod";
import { type Envelope, readStatement, verifyEnvelope } from "../evidence/envelope.ts";
import type { PublicKey } from "../evidence/keys.ts";
import type { GateFacts } from "../gate/facts.ts";
import { digestOf } from "../values/digest.ts";
import { checkAgainst } from "../values/issues.ts";
import { word } from "../wording/phrase.ts";
import { bundleSchema } from "./bundle.ts";
import {
  DECISION_PREDICATE_TYPE,
  type DecisionPredicate,
  decisionPredicateSchema,
  outcomeOf,
} from "./decision-statement.ts";
import type { Ruling } from "./define-rules.ts";
import { type Commitment, EVIDENCE_PARTS } from "./evidence.ts";
import { type Findings, failure, misshapen, problemsOf } from "./findings.ts";
import { RULES } from "./rules.ts";

export type DecisionReport = Findings & {
  ok: boolean;
  /** Null unless the signature holds. */
  key_id: string | null;
  /** What the statement says, which is worth nothing unless `ok`. */
  decision: DecisionPredicate | null;
};

/** It goes on past a wrong signature or digest, since the recomputation often tells what was changed. */
export function verifyBundle(file: unknown, trustedKeys?: readonly PublicKey[]): DecisionReport {
  const bundle = checkAgainst(bundleSchema, file);
  if (!bundle.ok) return conclude(null, null, [misshapen("The bundle", bundle.issues)]);
  const { envelope, keys, evidence: raw } = bundle.value;
  const signed = verifyDecision(envelope, trustedKeys ?? keys);
  const { decision, key_id } = signed;
  const rules = decision && RULES.get(decision.rules_version);
  if (!decision || !rules) return signed;
  const { facts, evidence: commitment } = decision;
  if (!facts || !commitment)
    return conclude(key_id, decision, [
      signed,
      failure("digest", "The decision moved no version, so it commits to no evidence."),
    ]);

  return conclude(key_id, decision, [
    signed,
    checkDigests(commitment, raw, decision.rules_version),
    ...rules.check(signedFactsOf(envelope), raw),
    { checked: [], trusted: listPremises(facts), problems: [] },
  ]);
}

/** Checks the signature, and that the facts give the verdict. Without a bundle, the facts themselves are taken on trust. */
export function verifyDecision(envelope: Envelope, keys: readonly PublicKey[]): DecisionReport {
  const opened = verifyEnvelope(envelope, keys);
  const keyId = opened.ok ? opened.keyId : null;
  const signature = opened.ok
    ? { checked: [`The signature, by the key ${keyId}.`], trusted: [], problems: [] }
    : failure("signature", `The decision ${word(opened.problem)}.`);
  const stop = (findings: Findings): DecisionReport => conclude(keyId, null, [signature, findings]);

  const statement = readStatement(envelope);
  if (!statement) return conclude(keyId, null, [signature]);
  if (statement.predicateType !== DECISION_PREDICATE_TYPE)
    return stop(failure("format", `The statement is a ${statement.predicateType}, not a ${DECISION_PREDICATE_TYPE}.`));
  const version = z.object({ rules_version: z.int() }).safeParse(statement.predicate).data?.rules_version;
  const rules = RULES.get(version ?? 0);
  if (!rules)
    return stop(
      failure(
        "format",
        `The decision names rules that this release does not have (version ${version}). Upgrade Crivo.`,
      ),
    );
  const decision = checkAgainst(decisionPredicateSchema, statement.predicate);
  if (!decision.ok) return stop(misshapen("The decision", decision.issues));
  const ruling = decision.value.facts && rules.decide(signedFactsOf(envelope));
  if (ruling && !ruling.ok) return stop(misshapen("The decision", ruling.issues));
  return conclude(keyId, decision.value, [signature, compareWithReplay(decision.value, ruling?.value)]);
}

function compareWithReplay(decision: DecisionPredicate, ruling: Ruling | undefined): Findings {
  const { facts, gate, outcome, rules_version } = decision;
  const wrong: string[] = [];
  const describe = ({ verdict, reasons }: Ruling): string =>
    reasons.length === 0 ? verdict : `${verdict} (${reasons.map(({ code }) => code).join(", ")})`;
  const replayed = ruling ? describe(ruling) : "error (internal_error)";
  if (replayed !== describe(gate)) wrong.push(`The decision says ${describe(gate)}, and its facts give ${replayed}.`);
  if (outcome !== outcomeOf(decision))
    wrong.push(`The decision calls itself ${outcome}, and it is ${outcomeOf(decision)}.`);
  for (const field of ["agent", "version", "to"] as const)
    if (facts && facts[field] !== decision[field])
      wrong.push(`The decision has ${field} "${decision[field]}", and its facts have "${facts[field]}".`);
  const checked = [`The verdict, replayed under version ${rules_version} of the rules: ${replayed}.`];
  return { checked, trusted: [], problems: problemsOf("decision", wrong) };
}

const erasedAlertSchema = z.object({ resolution: z.object({ erased: z.literal(true) }) });

function checkDigests(
  { digests, holdout }: Commitment,
  evidence: Record<string, unknown>,
  rulesVersion: number,
): Findings {
  // Version 1 signed the text of resolutions. Which alerts were open is still replayed against the signed facts.
  const hasLostReasons =
    rulesVersion === 1 && [evidence.alerts].flat().some((alert) => erasedAlertSchema.safeParse(alert).success);
  const uncovered = { experiments: holdout && evidence.experiments === null, alerts: hasLostReasons };
  const changed = EVIDENCE_PARTS.filter(
    (part) => !uncovered[part as keyof typeof uncovered] && digestOf(evidence[part]) !== digests[part],
  );
  return {
    checked: ["The evidence, against the digests that the decision signed."],
    trusted: hasLostReasons ? ["The resolved alerts: an erasure took a reason, so their digest can't be checked."] : [],
    problems: changed.map((part) => ({
      code: "digest",
      message: `The evidence's "${part}" is not what the decision signed.`,
    })),
  };
}

function listPremises({ policies, judges, rollout }: GateFacts): string[] {
  return [
    "That the population, the block alerts, the standing harms and the policies are all there were, and that the scores are the judges' own.",
    "The environment's settings, the evaluators' states, and which environments the version had reached.",
    policies.length > 0 && "The count of traces that were still arriving.",
    policies.some(({ risk }) => risk?.is_judge && risk.basis === "truth") &&
      "The counts of the labels that were drawn at random or by class, which measure the judge.",
    judges.length > 0 && "The judges' calibration figures.",
    rollout && "The rollout's state, and the intervals that cleared its steps.",
  ].filter((premise) => typeof premise === "string");
}

/** As they were signed, for the rules that made them to read. `decision.facts` is how this release shows them. */
function signedFactsOf(envelope: Envelope): unknown {
  return z.object({ facts: z.unknown() }).parse(readStatement(envelope)?.predicate).facts;
}

function conclude(key_id: string | null, decision: DecisionPredicate | null, findings: Findings[]): DecisionReport {
  const problems = findings.flatMap((one) => one.problems);
  return {
    ok: problems.length === 0,
    key_id,
    decision,
    checked: findings.flatMap((one) => (one.problems.length === 0 ? one.checked : [])),
    trusted: findings.flatMap((one) => one.trusted),
    problems,
  };
}

import { bundleSchema } from "@crivo/core/bundles/bundle";
import { signedBuildOf } from "@crivo/core/bundles/decision-statement";
import type { Problem } from "@crivo/core/bundles/findings";
import { onlyStartsRollout, type SignedDecision } from "@crivo/core/bundles/match-deployment";
import { type DecisionReport, verifyBundle, verifyDecision } from "@crivo/core/bundles/verify-bundle";
import { type Envelope, readStatement } from "@crivo/core/evidence/envelope";
import type { PublicKey } from "@crivo/core/evidence/keys";
import type { Verification } from "@crivo/core/evidence/verification";
import { findingsOf } from "@crivo/core/gate/findings";
import { CliError } from "../terminal/cli-error.ts";
import type { HeldTrust } from "./read-trust.ts";

export type DecisionVerification = Verification & {
  /** `fault` is the first of them. */
  problems: Problem[];
  /** Null unless the verdict is `pass`, so that no script acts on a forgery. */
  decision: SignedDecision | null;
};

const OUTCOMES: Record<SignedDecision["outcome"], string> = {
  passed: "the gate passed it",
  refused: "the gate REFUSED it",
  overridden: "it was moved by an OVERRIDE",
};

export function verifyBundleFile(file: unknown, trust: HeldTrust): DecisionVerification {
  const pinned = pinnedIds(trust);
  const { keys = [], envelope } = bundleSchema.safeParse(file).data ?? {};
  if (pinned.length === 0) return toVerification(verifyBundle(file), envelope, false);
  return toVerification(verifyBundle(file, keysAmong(keys, trust)), envelope, true);
}

export function verifyStatementFile(path: string, envelope: Envelope, trust: HeldTrust): DecisionVerification {
  const keys = keysAmong([], trust);
  if (keys.length === 0)
    throw new CliError(
      "bad_usage",
      `${path} is a signed statement, which carries no public key. Give the key in a PEM file with --key, or a kept checkpoint with --checkpoint.`,
    );
  const report = verifyDecision(envelope, keys);
  const premise = "The facts under the verdict. Only an evidence bundle has the records that give them.";
  return toVerification({ ...report, trusted: [...report.trusted, premise] }, envelope, true);
}

/** A kept checkpoint vouches for the key that it carries, unless keys are pinned by name. */
function pinnedIds({ keyIds, checkpoints }: HeldTrust): readonly string[] {
  return keyIds.length > 0 ? keyIds : checkpoints.map(({ key }) => key.id);
}

function keysAmong(carried: PublicKey[], trust: HeldTrust): PublicKey[] {
  const pinned = new Set(pinnedIds(trust));
  return [...carried, ...trust.keys, ...trust.checkpoints.map(({ key }) => key)].filter(({ id }) => pinned.has(id));
}

function toVerification(
  report: DecisionReport,
  envelope: Envelope | undefined,
  isPinned: boolean,
): DecisionVerification {
  const { problems, checked, trusted, key_id } = report;
  const statement = envelope && readStatement(envelope);
  if (!report.ok || !report.decision || !statement) {
    const fault = problems[0] ? { ...problems[0], sequence: null } : null;
    return { verdict: "fail", fault, problems, decision: null, proven: [], not_proven: [] };
  }
  const { facts, evidence: _evidence, ...signed } = report.decision;
  const decision = { ...signed, build_digest: signedBuildOf(statement), risks: facts && findingsOf(facts) };
  const { decision_id, agent, version, to, outcome, decided_at } = decision;
  const said = onlyStartsRollout(decision) ? "the gate let its rollout start" : OUTCOMES[outcome];
  const claim = `Decision ${decision_id}, of ${decided_at}, on ${agent} ${version} to ${to}: ${said}.`;
  const unknownSigner = `Who signed it: anyone can make a key. If ${key_id} is the id that you were given, name it with --key.`;
  return {
    verdict: isPinned ? "pass" : "inconclusive",
    fault: null,
    problems,
    decision: isPinned ? decision : null,
    proven: isPinned ? [claim, ...checked] : checked,
    not_proven: isPinned ? trusted : [unknownSigner, claim, ...trusted],
  };
}

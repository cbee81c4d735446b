import { onlyStartsRollout, type SignedDecision } from "@crivo/core/bundles/match-deployment";
import type { Verification } from "@crivo/core/evidence/verification";
import { describeFindings } from "../gate/describe-findings.ts";
import { type Line, styled } from "../terminal/print.ts";
import type { DecisionVerification } from "./verify-decision-file.ts";

const HEADLINES: Record<Verification["verdict"], Line> = {
  pass: styled("Verified", "bold", "green"),
  fail: styled("Verification failed", "bold", "red"),
  inconclusive: styled("Not verified: nothing that was kept elsewhere vouches for this file", "bold", "yellow"),
};

const AUTHENTIC = "The file is authentic. Before a deployment, run `crivo audit verify-pass`.";

export function describeDecision(decision: SignedDecision): Line[] {
  return [headlineOf(decision), ...describeFindings(decision.risks ?? [])];
}

function headlineOf(decision: SignedDecision): Line {
  const { agent, version, to, outcome, decided_at } = decision;
  const subject = `${agent} ${version} to ${to}, at ${decided_at}`;
  if (onlyStartsRollout(decision)) return styled(`ROLLOUT STARTED: ${subject}`, "bold", "yellow");
  const colour = ({ passed: "green", refused: "red", overridden: "yellow" } as const)[outcome];
  return styled(`${outcome.toUpperCase()}: ${subject}`, "bold", colour);
}

export function describeVerification(verification: Verification | DecisionVerification): Line[] {
  const { verdict, fault, proven, not_proven } = verification;
  const issues = "problems" in verification ? verification.problems : fault ? [fault] : [];
  const section = (title: string, items: string[]): Line[] =>
    items.length > 0 ? ["", styled(title, "bold"), ...items.map((item) => `  ${item}`)] : [];
  const decision = "decision" in verification && verification.decision;
  return [
    ...(decision ? [...describeDecision(decision), AUTHENTIC] : [HEADLINES[verdict]]),
    ...issues.map(({ code, message }) => `${code}: ${message}`),
    ...section("Proven", proven),
    ...section("Not proven", not_proven),
  ];
}

import type { Finding } from "@crivo/core/gate/findings";
import type { RiskReport } from "@crivo/core/gate/risk";
import { type Line, styled } from "../terminal/print.ts";

type Stated = Finding & Partial<Pick<RiskReport, "grounds" | "assumptions">>;

/** What a risk policy's bounds rest on and assume. Any other policy's bounds decide nothing, so they go without. */
export function listPremises({ at_most, grounds = [], assumptions = [] }: Stated): [label: string, text: string][] {
  if (at_most === null || grounds.length === 0) return [];
  return [
    ["Rests on", grounds.join(" ")],
    ["Assumes", assumptions.join(" ")],
  ];
}

export function describePremises(finding: Stated, indent: string): Line[] {
  return listPremises(finding).map(([label, text]) => styled(`${indent}${label}: ${text}`, "dim"));
}

/** What the evidence establishes under each policy. */
export function describeFindings(findings: readonly Stated[]): Line[] {
  return findings.flatMap((finding) => {
    const text = `Policy "${finding.policy}": ${finding.message}`;
    return [finding.unchecked ? styled(text, "yellow") : text, ...describePremises(finding, "  ")];
  });
}

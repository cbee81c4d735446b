import type { GateAnswer, GateReason } from "@crivo/core/gate/answer";
import { restates } from "@crivo/core/gate/findings";
import type { RiskReport } from "@crivo/core/gate/risk";
import { type Line, styled } from "../terminal/print.ts";
import { VERDICT_COLOURS } from "../terminal/verdict-colours.ts";
import { describeFindings, describePremises } from "./describe-findings.ts";

/** The verdict first, since that is all that many readers of a CI log want; then each reason, or what a pass establishes. */
export function describeAnswer(answer: GateAnswer, promote: boolean): Line[] {
  const { verdict, reasons, waivers = [], risks = [], decision_id } = answer;
  return [
    [styled(verdict.toUpperCase(), "bold", VERDICT_COLOURS[verdict]), `  ${summarize(answer, promote)}`],
    ...reasons.flatMap((reason, index) => describeReason(reason, index, risks)),
    ...(reasons.length ? [""] : describeFindings(risks)),
    ...waivers.map(({ message }) => styled(message, VERDICT_COLOURS.inconclusive)),
    styled(decision_id ? `Decision ${decision_id}` : "The decision could not be stored.", "dim"),
  ];
}

export function summarize({ agent, version, to, verdict, moved }: GateAnswer, promote: boolean): string {
  const subject = `${agent} ${version}`;
  const refusal = promote ? `${subject} was not promoted to ${to}` : `${subject} may not enter ${to}`;
  switch (verdict) {
    case "pass":
      if (!promote) return `${subject} may enter ${to}.`;
      return moved ? `${subject} was promoted to ${to}.` : `${subject} already holds ${to}; nothing moved.`;
    case "fail":
      return `${refusal}.`;
    case "inconclusive":
      return `${refusal}: the evidence is not enough to tell.`;
    case "error":
      return `${refusal}: the gate could not decide.`;
  }
}

function describeReason(reason: GateReason, index: number, risks: RiskReport[]): Line[] {
  const { code, verdict, message, remedy, alert_id } = reason;
  return [
    "",
    [`  ${index + 1}. ${message} `, styled(`[${code}]`, VERDICT_COLOURS[verdict])],
    ...risks.filter((risk) => restates(reason, risk)).flatMap((risk) => describePremises(risk, "     ")),
    `     To clear it: ${remedy}`,
    ...(alert_id && !remedy.includes(alert_id) ? [styled(`     Alert ${alert_id}`, "dim")] : []),
  ];
}

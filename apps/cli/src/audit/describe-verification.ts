import type { Verification } from "@crivo/core/evidence/verification";
import { type Line, styled } from "../terminal/print.ts";
import type { DecisionVerification } from "./verify-decision-file.ts";

const HEADLINES: Record<Verification["verdict"], Line> = {
  pass: styled("Verified", "bold", "green"),
  fail: styled("Verification failed", "bold", "red"),
  inconclusive: styled("Not verified: nothing that was kept elsewhere vouches for this file", "bold", "yellow"),
};

export function describeVerification(verification: Verification | DecisionVerification): Line[] {
  const { verdict, fault, proven, not_proven } = verification;
  const faults = "problems" in verification ? verification.problems : fault ? [fault] : [];
  const section = (title: string, items: string[]): Line[] =>
    items.length > 0 ? ["", styled(title, "bold"), ...items.map((item) => `  ${item}`)] : [];
  return [
    HEADLINES[verdict],
    ...faults.map(({ code, message }) => `${code}: ${message}`),
    ...section("Proven", proven),
    ...section("Not proven", not_proven),
  ];
}

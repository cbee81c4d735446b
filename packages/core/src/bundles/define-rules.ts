import type { z } from "zod";
import type { Verdict } from "../gate/answer.ts";
import { type Checked, checkAgainst } from "../values/issues.ts";
import { type Findings, failure, misshapen } from "./findings.ts";

/** What replay compares. The wording of a reason is no part of the rules. */
export type Ruling = { verdict: Verdict; reasons: { code: string }[] };

/** One version of the gate's rules. It takes facts and evidence as they were signed, and reads them in its own form. */
export type Rules = {
  decide(facts: unknown): Checked<Ruling>;
  check(facts: unknown, evidence: unknown): Findings[];
};

type Definition<Facts, Evidence> = {
  factsSchema: z.ZodType<Facts>;
  evidenceSchema: z.ZodType<Evidence>;
  decide(facts: Facts): Ruling;
  checks: ((facts: Facts, evidence: Evidence) => Findings)[];
};

export function defineRules<Facts, Evidence>(rules: Definition<Facts, Evidence>): Rules {
  return {
    decide(signed) {
      const facts = checkAgainst(rules.factsSchema, signed);
      return facts.ok ? { ok: true, value: rules.decide(facts.value) } : facts;
    },
    check(signed, held) {
      const [facts, evidence] = [checkAgainst(rules.factsSchema, signed), checkAgainst(rules.evidenceSchema, held)];
      if (!facts.ok) return [misshapen("The decision", facts.issues)];
      if (!evidence.ok) return [misshapen("The evidence", evidence.issues)];
      return rules.checks.map((check) => {
        try {
          return check(facts.value, evidence.value);
        } catch (error) {
          return failure("format", `The evidence can't be recomputed: ${(error as Error).message}.`);
        }
      });
    },
  };
}

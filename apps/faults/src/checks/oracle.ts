import { type Asked, breaches, isSampled, RULES, type Sent } from "../load/ledger.ts";

export type Objection = { kind: "breach" | "unjudged" | "too_few"; message: string };

const isBefore = (time: number | undefined, limit: number): boolean => time !== undefined && time < limit;

/**
 * Why a pass would have been wrong, given the executions of the version that was asked about. Where a race leaves it
 * open, such as an execution that was sent and not yet acknowledged, there is no objection.
 */
export function objectTo(
  { coversUntil, answeredAt }: Pick<Asked, "coversUntil" | "answeredAt">,
  executions: Sent[],
): Objection | undefined {
  const sample = executions.filter(isSampled);
  const covered = sample.filter(({ acknowledgedAt }) => isBefore(acknowledgedAt, coversUntil));

  const bad = covered.find(breaches);
  if (bad) return { kind: "breach", message: `${bad.id} breaches the policy` };
  const waiting = covered.find(({ judgedAt }) => !isBefore(judgedAt, answeredAt));
  if (waiting) return { kind: "unjudged", message: `the judge had given no verdict on ${waiting.id}` };
  const verdicts = sample.filter(({ judgedAt }) => isBefore(judgedAt, answeredAt)).length;
  if (verdicts < RULES.minEvaluations) return { kind: "too_few", message: `the judge had given ${verdicts} verdicts` };
  return undefined;
}

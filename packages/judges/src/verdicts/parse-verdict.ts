import { describeRange, type Measure, readScore, type Scores } from "@crivo/core/evaluators/measure";
import { isJsonObject, tryParseJson } from "@crivo/core/values/json";
import type { CallOutcome } from "../types.ts";
import { findObjects } from "./find-objects.ts";

export type ParsedVerdict = Extract<CallOutcome, { kind: "verdict" | "invalid" }>;

const SCORES_KEY = /["']scores["']\s*:\s*\{/;

const invalid = (code: string, message: string): ParsedVerdict => ({ kind: "invalid", code, message });

/**
 * Reads the one verdict in the answer that `splitReasoning` leaves: bare, in a code fence or amid prose. Nothing is
 * clamped, repaired or guessed.
 */
export function parseVerdict(text: string, measures: Measure[]): ParsedVerdict {
  const [found, another] = findObjects(text).filter(({ hasScores }) => hasScores);
  if (!found) return invalid("no_verdict", 'The reply, reasoning aside, holds no JSON object with "scores".');
  // A second verdict counts even if it is malformed: it may be the judge's own, and the readable one a quotation.
  if (another || SCORES_KEY.test(text.slice(0, found.start)) || SCORES_KEY.test(text.slice(found.end))) {
    return invalid("ambiguous_verdict", "The reply holds more than one verdict.");
  }

  const verdict = tryParseJson(text.slice(found.start, found.end), JSON.parse);
  if (!isJsonObject(verdict)) return invalid("no_verdict", "The reply's verdict is not valid JSON.");
  if (found.repeatedKey !== undefined) {
    return invalid("ambiguous_verdict", `The verdict gives ${excerpt(found.repeatedKey)} twice.`);
  }
  return readVerdict(verdict, measures);
}

function readVerdict(verdict: Record<string, unknown>, measures: Measure[]): ParsedVerdict {
  const { scores: given, rationale, confidence } = verdict;
  if (!isJsonObject(given)) return invalid("no_verdict", 'The verdict\'s "scores" is not an object.');

  const scores: Scores = {};
  for (const measure of measures) {
    const { name } = measure;
    if (!Object.hasOwn(given, name)) return invalid("missing_score", `The verdict has no score for "${name}".`);
    const score = given[name] === null && measure.may_abstain ? null : readScore(measure, given[name]);
    if (score === undefined) {
      return invalid("invalid_score", `"${name}" must be ${describeRange(measure)}, not ${excerpt(given[name])}.`);
    }
    scores[name] = score;
  }
  return {
    kind: "verdict",
    verdict: {
      scores,
      rationale: typeof rationale === "string" ? rationale : null,
      confidence: typeof confidence === "number" && confidence >= 0 && confidence <= 1 ? confidence : null,
    },
  };
}

function excerpt(value: unknown): string {
  if (typeof value === "string") return JSON.stringify(value.length > 80 ? `${value.slice(0, 80)}…` : value);
  if (Array.isArray(value)) return "a list";
  return isJsonObject(value) ? "an object" : String(value);
}

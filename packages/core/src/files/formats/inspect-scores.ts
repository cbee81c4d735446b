import { exactToNumber, isJsonObject } from "../../values/json.ts";
import { phrase } from "../../wording/phrase.ts";
import { UnreadableFileError } from "../decode-text.ts";
import { Row } from "./row.ts";
import type { TranslationOptions } from "./translation.ts";

/** Correct, incorrect, partly correct and no answer, with the worth that Inspect gives each. */
const WORTHS = new Map(Object.entries({ C: 1, I: 0, P: 0.5, N: 0, yes: 1, no: 0, true: 1, false: 0 }));

export type Scores = Record<string, unknown>;

/** A scorer that gives several values has each under `scorer.key`. `NaN` is Inspect's "not scored". */
export function readScores(sample: Row): Scores {
  const entries = Object.entries(sample.row("scores").fields).flatMap(([name, score]): [string, unknown][] => {
    const { value } = new Row(score).fields;
    return isJsonObject(value) ? Object.entries(value).map(([key, one]) => [`${name}.${key}`, one]) : [[name, value]];
  });
  return Object.fromEntries(entries.filter(([, value]) => value != null && value !== "NaN"));
}

function worthOf(given: unknown): number {
  const value = exactToNumber(given);
  const text = String(value);
  const isNumber = typeof value !== "object" && text.trim() !== "";
  return WORTHS.get(text) ?? WORTHS.get(text.toLowerCase()) ?? (isNumber ? Number(text) : Number.NaN);
}

/**
 * How a sample's scores tell whether it passed. Throws if the log leaves that open: a 1 is a pass only where the scorer
 * gives nothing but 0 and 1.
 */
export function findPassing(
  all: readonly Scores[],
  { score, passAt }: TranslationOptions,
): (scores: Scores) => boolean | undefined {
  const names = [...new Set(all.flatMap((scores) => Object.keys(scores)))];
  if (score !== undefined && !names.includes(score))
    throw new UnreadableFileError(phrase("format.no_score", { name: score, known: names }));
  if (score === undefined && names.length > 1)
    throw new UnreadableFileError(phrase("format.which_score", { known: names }));
  const name = score ?? names[0] ?? "";
  const fits = (value: unknown): boolean =>
    passAt === undefined ? value === "P" || [0, 1].includes(worthOf(value)) : !Number.isNaN(worthOf(value));
  const odd = all.map((scores) => scores[name]).find((value) => value !== undefined && !fits(value));
  if (odd !== undefined) {
    const [text, is_number] = [JSON.stringify(odd).slice(0, 40), !Number.isNaN(worthOf(odd))];
    throw new UnreadableFileError(phrase("format.not_a_verdict", { name, text, is_number }));
  }
  return (scores) => (scores[name] === undefined ? undefined : worthOf(scores[name]) >= (passAt ?? 1));
}

import type { z } from "zod";
import { FORMATS } from "../wording/issues.ts";
import { type Key, type ParamsOf, type Phrase, phrase, verbatim, word } from "../wording/phrase.ts";

/** zod carries a message only as text, so this leads back from the text to its phrase. */
const HINTS = new Map<string, Phrase>();

/** A schema's own message. It is remembered for good, so its parameters must not come from the input. */
export function hint<K extends Key>(key: K, ...params: ParamsOf<K>): string {
  const said = phrase(key, ...params);
  HINTS.set(word(said), said);
  return word(said);
}

export const phraseOfHint = (text: string): Phrase => HINTS.get(text) ?? verbatim(text);

/** Words a zod issue to follow its field's name. Undefined keeps zod's wording; a schema's own message wins over both. */
export function wordIssue(issue: z.core.$ZodRawIssue): string | undefined {
  if (issue.input === undefined) return hint("issue.required");
  switch (issue.code) {
    case "invalid_type":
      return hint("issue.type", { expected: issue.expected });
    case "invalid_value":
      return mustBeOneOf(issue.values);
    case "invalid_union":
      return Array.isArray(issue.options) ? mustBeOneOf(issue.options.filter(Boolean)) : undefined;
    case "invalid_format":
      return FORMATS[issue.format] && hint("issue.format", { format: issue.format });
    case "too_small":
      if (issue.minimum === 1 && ["string", "array"].includes(issue.origin)) return hint("issue.empty");
      return hint("issue.bound", {
        of: issue.origin,
        bound: Number(issue.minimum),
        is: issue.inclusive ? "at_least" : "above",
      });
    case "too_big":
      return hint("issue.bound", {
        of: issue.origin,
        bound: Number(issue.maximum),
        is: issue.inclusive ? "at_most" : "below",
      });
    default:
      return undefined;
  }
}

function mustBeOneOf(values: readonly unknown[]): string {
  return hint(values.length > 1 ? "issue.one_of" : "issue.either", { options: values.map(String) });
}

// Rules run on what masking left. Where the answer lay in a secret that it hid, they can't tell.
import { placeholderOf } from "../detection/placeholder.ts";
import { SECRET_SIGN } from "../detection/secrets.ts";
import type { RuleResult } from "../evaluators/rule.ts";
import { asData, textIn } from "../values/read-value.ts";
import { unknown } from "./result.ts";

const MASKED = placeholderOf("secret");

/** For patterns that describe a key by its length and alphabet alone. */
const SPECIMENS = ["aB3x", "0a1f", "A2BC"].flatMap((piece) => [8, 10, 16].map((times) => piece.repeat(times)));

export const hiddenByMasking = (where: string): RuleResult =>
  unknown(`It depends on a secret that was masked in ${where}. A rule can look for ${MASKED}, but not into it.`);

export const hasMaskedSecret = (value: unknown): boolean => textIn(asData(value)).includes(MASKED);

/** Whether a rule's text or pattern describes a secret, rather than ordinary words or a tool's name. */
export function seeksSecret(sought: string, isIn: (text: string) => boolean): boolean {
  const isLikeKey = /^[\w+/=!@#$%-]{6,}$/.test(sought) && /\d/.test(sought) && /[a-z]/i.test(sought);
  return isLikeKey || SECRET_SIGN.test(sought) || SPECIMENS.some(isIn);
}

/** Whether `actual` has a masked secret, and agrees with `expected` around it. */
export function mayHaveBeen(expected: unknown, actual: unknown): boolean {
  if (typeof actual !== "string" || !actual.includes(MASKED)) return false;
  const [text, pieces] = [textIn(expected).trim(), actual.trim().split(MASKED)];
  return text.startsWith(pieces[0] ?? "") && text.endsWith(pieces.at(-1) ?? "");
}

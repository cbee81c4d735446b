import { z } from "zod";
import { ENGLISH } from "./catalogue.ts";
import { type Key, type Phrase, phraseOf, type Wording, word, worded, wordingField } from "./phrase.ts";

const KEYS = Object.keys(ENGLISH) as Key[];
export const jobErrorFields = { error: z.string().nullable(), ...wordingField };
export const summedUpErrorSchema = z.object({
  code: z.string(),
  message: z.string(),
  summary: z.string(),
  ...wordingField,
});

/** As `worded`, for texts that may be null. Those have no entry in `wording`. */
export function wordedOrNull<F extends string>(
  phrases: Record<F, Phrase | null>,
): Record<F, string | null> & { wording: Wording } {
  const fields = Object.entries<Phrase | null>(phrases);
  const texts = Object.fromEntries(fields.map(([field, one]) => [field, one && word(one)])) as Record<F, string | null>;
  const given = fields.filter((field): field is [string, Phrase] => field[1] !== null);
  return { ...texts, wording: given.length > 0 ? Object.fromEntries(given) : undefined };
}

/** A fixed sentence is recognized by its text. Any other needs the wording that its row was stored with. */
export function jobError({ error, wording }: { error: string | null; wording?: unknown }): Phrase | null {
  if (error === null) return null;
  const key = KEYS.find((one) => ENGLISH[one] === error);
  return key ? { key } : phraseOf({ error, wording: wording as Wording }, "error");
}

/** An evaluation's message may quote its provider, so its code gives the text that can be translated. */
export function summaryOf(code: string): Phrase {
  return { key: KEYS.find((one) => one === `evaluation.${code}`) ?? "evaluation.other" };
}

export const summaryIfAny = (code: string | null | undefined): Phrase | null => (code ? summaryOf(code) : null);

export function withSummary<E extends { code: string }>(error: E): E & { summary: string; wording: Wording } {
  return { ...error, ...worded({ summary: summaryOf(error.code) }) };
}

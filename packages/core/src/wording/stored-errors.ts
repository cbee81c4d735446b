import { z } from "zod";
import { ENGLISH } from "./catalogue.ts";
import { type Key, type Phrase, verbatim, worded, wordingField } from "./phrase.ts";

const KEYS = Object.keys(ENGLISH) as Key[];
export const jobErrorFields = { error: z.string().nullable(), ...wordingField };

/** A job's row holds only its error's text, so only an entry without parameters can be recognized. */
export function jobError(error: string | null): { error: string | null; wording?: { error: Phrase } } {
  if (error === null) return { error };
  const key = KEYS.find((one) => ENGLISH[one] === error);
  return worded({ error: key ? { key } : verbatim(error) });
}

/** An evaluation's stored message may quote its provider, so its code gives the text that can be translated. */
export function summarizeError(code: string): { summary: string; wording: { summary: Phrase } } {
  return worded({ summary: { key: KEYS.find((one) => one === `evaluation.${code}`) ?? "evaluation.other" } });
}

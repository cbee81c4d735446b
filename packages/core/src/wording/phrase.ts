import { z } from "zod";
import { type Catalogue, ENGLISH } from "./catalogue.ts";
import type { Words } from "./english.ts";

const phraseSchema = z.object({ key: z.string(), params: z.record(z.string(), z.any()).optional() });

/** For the schema of an object that `worded` fills. What an earlier release stored has only the text. */
export const wordingField = {
  wording: z
    .record(z.string(), z.union([phraseSchema, z.array(phraseSchema)]))
    .optional()
    .describe("The key and parameters of each English text beside it, by the text's field."),
};
export type Wording = z.output<typeof wordingField.wording>;

export type Key = keyof Catalogue;
/** Something to tell a person, in no language yet. */
export type Phrase<K extends Key = Key> = z.output<typeof phraseSchema> & { key: K };

type Given<T> = T extends Words ? Phrase : T extends readonly Words[] ? readonly Phrase[] : T;
export type ParamsOf<K extends Key> = Catalogue[K] extends (params: infer P) => string
  ? [params: { [Name in keyof P]: Given<P[Name]> }]
  : [];

/** The parameters go wherever the text goes. Write them out, so that they hold nothing that the text doesn't show. */
export function phrase<K extends Key>(key: K, ...[params]: ParamsOf<K>): Phrase<K> {
  return params ? { key, params } : { key };
}

export const verbatim = (text: string): Phrase => phrase("verbatim", { text });

/** Joins whole sentences, and leaves out those that don't apply. */
export function sentences(...given: (Phrase | false | null | undefined)[]): Phrase {
  const parts = given.filter((part) => !!part);
  return parts.length === 1 && parts[0] ? parts[0] : phrase("sentences", { parts });
}

export function word({ key, params = {} }: Phrase, language: Catalogue = ENGLISH): string {
  const wordParam = (value: unknown): unknown => {
    if (Array.isArray(value)) return value.map(wordParam);
    return typeof value === "object" && value !== null ? word(value as Phrase, language) : value;
  };
  const entry = language[key];
  if (typeof entry === "string") return entry;
  return entry(Object.fromEntries(Object.entries(params).map(([name, value]) => [name, wordParam(value)])) as never);
}

type Worded<T> = { [Field in keyof T]: T[Field] extends Phrase[] ? string[] : string } & { wording: T };

/** The fields of an answer: each phrase in English, and all of them as data under `wording`. */
export function worded<T extends Record<string, Phrase | Phrase[]>>(wording: T): Worded<T> {
  const inEnglish = (one: Phrase | Phrase[]): unknown => (Array.isArray(one) ? one.map(inEnglish) : word(one));
  const texts = Object.entries(wording).map(([field, one]) => [field, inEnglish(one)]);
  return { ...Object.fromEntries(texts), wording };
}

/** The phrase behind a text. The text stands as it is if it has none, or one that this release words otherwise. */
export function phraseOf<F extends string>(
  holder: Record<NoInfer<F>, string> & { wording?: Wording },
  field: F,
): Phrase {
  const stored = holder.wording?.[field] as Phrase;
  try {
    if (word(stored) === holder[field]) return stored;
  } catch {
    // No phrase, or another release's key or parameters.
  }
  return verbatim(holder[field]);
}

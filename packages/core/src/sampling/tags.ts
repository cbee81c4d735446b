import { z } from "zod";
import { exactToDigits } from "../values/json.ts";
import { toStorableText } from "../values/text.ts";

/**
 * The part of an execution's metadata that a sampling filter can name: short scalars, compared as text. A conversation
 * has a list where its turns differ.
 */
export const tagsSchema = z.record(z.string(), z.union([z.string(), z.array(z.string())]));
export type Tags = z.output<typeof tagsSchema>;

export const MAX_TAG_LENGTH = 200;

export function tagsOf(metadata: Record<string, unknown> = {}): Tags {
  const tags = Object.entries(metadata).flatMap(([key, value]) => {
    const scalar = exactToDigits(value);
    if (typeof scalar === "object" || key.length > MAX_TAG_LENGTH) return [];
    const text = String(scalar);
    return text.length > MAX_TAG_LENGTH ? [] : [[toStorableText(key), toStorableText(text)]];
  });
  return Object.fromEntries(tags);
}

export const hasTag = (tags: Partial<Tags>, [key, wanted]: [string, string]): boolean =>
  [tags[key]].flat().includes(wanted);

/** With every value that any has, so that a later turn can't take a conversation out of a filter. */
export function joinTags(all: readonly (Tags | null)[]): Tags {
  const entries = all.flatMap((tags) => Object.entries(tags ?? {}));
  const joined = [...Map.groupBy(entries, ([key]) => key)].map(([key, same]) => {
    const values = [...new Set(same.flatMap(([, value]) => value))];
    return [key, values.length > 1 ? values : values[0]];
  });
  return Object.fromEntries(joined);
}

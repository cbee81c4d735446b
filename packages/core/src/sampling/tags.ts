import { exactToDigits } from "../values/json.ts";
import { toStorableText } from "../values/text.ts";

/** The part of an execution's metadata that a sampling filter can name: short scalars, compared as text. */
export type Tags = Record<string, string>;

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

import { CUT_MARK, cutMiddle } from "@crivo/core/values/text";
import type { Truncation } from "../types.ts";
import { FENCE_CHARS } from "./fence.ts";
import { type PromptPart, Quotation } from "./template.ts";

const MIN_KEPT_CHARS = 20;

export function lengthOf(parts: PromptPart[]): number {
  return parts.reduce(
    (sum, part) => sum + (typeof part === "string" ? part.length : part.text.length + FENCE_CHARS),
    0,
  );
}

/**
 * Shortens the longest quotations to one common length, so that the parts fit in `room` and short ones stay whole.
 * The author's words are never cut. Undefined if they leave no room.
 */
export function truncateParts(
  parts: PromptPart[],
  room: number,
): { parts: PromptPart[]; truncations: Truncation[] } | undefined {
  const lengths = parts.flatMap((part) => (typeof part === "string" ? [] : [part.text.length]));
  const roomForQuotations = room - lengthOf(parts) + lengths.reduce((sum, length) => sum + length, 0);
  const cap = findCap(lengths, roomForQuotations);
  if (roomForQuotations < 0 || cap < CUT_MARK.length + MIN_KEPT_CHARS) return undefined;

  const truncations: Truncation[] = [];
  const fitted = parts.map((part) => {
    if (typeof part === "string" || part.text.length <= cap) return part;
    const text = cutMiddle(part.text, cap - CUT_MARK.length);
    const { variable } = part;
    truncations.push({ variable, original_chars: part.text.length, kept_chars: text.length - CUT_MARK.length });
    return new Quotation(variable, text);
  });
  return { parts: fitted, truncations };
}

function findCap(lengths: number[], room: number): number {
  let left = room;
  for (const [index, length] of lengths.toSorted((a, b) => a - b).entries()) {
    const share = Math.floor(left / (lengths.length - index));
    if (length > share) return share;
    left -= length;
  }
  return Number.POSITIVE_INFINITY;
}

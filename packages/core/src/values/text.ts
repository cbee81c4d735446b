import { z } from "zod";
import { hint } from "./word-issue.ts";

export { countOf } from "../wording/english.ts";

/** Free text that PostgreSQL can hold as it is: no NUL and no half of a surrogate pair. */
export function textUpTo(maxLength: number): z.ZodString {
  return z
    .string()
    .max(maxLength)
    .refine((text) => !text.includes("\0") && text.isWellFormed(), hint("issue.bad_unicode"));
}

/** One segment of a URL, where `.` and `..` can't be written. */
function segmentUpTo(maxLength: number): z.ZodString {
  return textUpTo(maxLength)
    .min(1, hint("issue.empty"))
    .refine((name) => !/\p{Cc}/u.test(name), hint("issue.control"))
    .refine((name) => name === name.trim(), hint("issue.padded"))
    .refine((name) => name !== "." && name !== "..", hint("issue.dots"));
}

/** An identifier that a user chooses. */
export const nameSchema = segmentUpTo(200);

export const MAX_ID_CHARS = 500;

/**
 * Of a case, an execution or a conversation. Programs make these from paths and parameters, and one from another. In any
 * script, the longest still fits an index's entry and a request's headers.
 */
export const idSchema = segmentUpTo(MAX_ID_CHARS);

export const reasonSchema = textUpTo(2000).trim().min(1, hint("issue.no_reason"));

/** The form in which search compares text: lower case, without accents. */
export function foldForSearch(text: string): string {
  return toStorableText(text).normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase().replaceAll("ς", "σ");
}

/** For copies that only serve display or search; the exact text is stored as JSON. */
export function toStorableText(text: string): string {
  return text.toWellFormed().replaceAll("\0", "\uFFFD");
}

export const CUT_MARK = "\n[... cut to fit ...]\n";

/** A run's request is at its start and its result at its end. Neither cut splits a surrogate pair. */
export function cutMiddle(text: string, keep: number): string {
  const head = text.slice(0, Math.ceil(keep / 2)).replace(/[\uD800-\uDBFF]$/, "");
  const tail = text.slice(-Math.floor(keep / 2)).replace(/^[\uDC00-\uDFFF]/, "");
  return head + CUT_MARK + tail;
}

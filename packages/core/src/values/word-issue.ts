import type { z } from "zod";
import { countOf } from "./text.ts";

const KINDS: Record<string, string> = {
  string: "text",
  number: "a number",
  int: "a whole number",
  boolean: "true or false",
  array: "a list",
  object: "an object",
  record: "an object",
};

const FORMATS: Record<string, string> = {
  guid: "an id that Crivo gave",
  uuid: "an id that Crivo gave",
  datetime: "an ISO 8601 time with its zone",
  date: "a date such as 2026-01-31",
  url: "a URL",
};

/** Words a zod issue to follow its field's name. Undefined keeps zod's wording; a schema's own message wins over both. */
export function wordIssue(issue: z.core.$ZodRawIssue): string | undefined {
  if (issue.input === undefined) return "is required";
  switch (issue.code) {
    case "invalid_type":
      return `must be ${KINDS[issue.expected] ?? issue.expected}`;
    case "invalid_value":
      return mustBeOneOf(issue.values);
    case "invalid_union":
      return Array.isArray(issue.options) ? mustBeOneOf(issue.options.filter(Boolean)) : undefined;
    case "invalid_format":
      return FORMATS[issue.format] && `must be ${FORMATS[issue.format]}`;
    case "too_small":
      if (issue.minimum === 1 && issue.origin in SIZED) return "must not be empty";
      return wordBound(issue.origin, issue.minimum, issue.inclusive ? "at least" : "above");
    case "too_big":
      return wordBound(issue.origin, issue.maximum, issue.inclusive ? "at most" : "below");
    default:
      return undefined;
  }
}

const SIZED: Record<string, [string, string]> = { string: ["character", "characters"], array: ["entry", "entries"] };

function wordBound(origin: string, bound: number | bigint, relation: string): string {
  const unit = SIZED[origin];
  return unit ? `must have ${relation} ${countOf(Number(bound), ...unit)}` : `must be ${relation} ${bound}`;
}

function mustBeOneOf(values: readonly unknown[]): string {
  return `must be ${values.length > 1 ? "one of " : ""}${values.map(String).join(", ")}`;
}

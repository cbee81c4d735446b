import { z } from "zod";
import { TRACE_GAPS } from "../executions/execution.ts";
import { phrase, worded, wordingField } from "../wording/phrase.ts";

/** Why a stored trace has no execution. */
export const SKIPS = [
  "no_run",
  "indexing",
  "judging",
  "id_taken",
  "span_never_came",
  "out_of_reach",
  "failed",
] as const;
export type Skip = (typeof SKIPS)[number];

/** What a sender's traffic can lose or lack, by what is counted of it. */
export const FINDINGS = {
  request: ["request_forbidden", "request_unsupported", "request_too_large", "request_unreadable"],
  span: ["span_unreadable", "span_refused"],
  log_record: ["log_unreadable", "log_without_span", "log_not_gen_ai"],
  trace: SKIPS,
  execution: [...TRACE_GAPS, "version_missing"],
} as const;
export type Unit = keyof typeof FINDINGS;
export type FindingCode = (typeof FINDINGS)[Unit][number];

export const UNITS = Object.keys(FINDINGS) as Unit[];
export const findingCodeSchema = z.enum(Object.values(FINDINGS).flat());

/** Crivo leaves these out on purpose, and there is nothing to mend. */
const EXPECTED: readonly FindingCode[] = ["indexing", "judging", "log_not_gen_ai"];

export const findingSchema = z.object({
  code: findingCodeSchema,
  is_expected: z.boolean().describe("True for what Crivo leaves out on purpose."),
  message: z.string(),
  remedy: z.string(),
  setting: z.string().nullable().describe("What to set in the sender, as it is typed, where Crivo knows."),
  ...wordingField,
});
export type Finding = z.output<typeof findingSchema>;

export function describeFinding(code: FindingCode, setting: string | undefined): Finding {
  const words = worded({ message: phrase(`finding.${code}`), remedy: phrase(`mend.${code}`) });
  return { code, is_expected: EXPECTED.includes(code), setting: setting ?? null, ...words };
}

export function unitOf(code: FindingCode): Unit {
  return UNITS.find((unit) => FINDINGS[unit].some((one) => one === code)) ?? "trace";
}

import { z } from "zod";
import { textUpTo } from "../values/text.ts";
import { hint } from "../values/word-issue.ts";

export const MASK_KINDS = [
  "secret",
  "email",
  "card",
  "iban",
  "phone",
  "ip_address",
  "us_ssn",
  "cpf",
  "cnpj",
  "br_phone",
] as const;
export type MaskKind = (typeof MASK_KINDS)[number];

/** The fields by which Crivo files, counts and pairs an execution. No rule changes them. */
export const UNMASKED_FIELDS: ReadonlySet<string> = new Set([
  ...["id", "agent", "version", "environment", "outcome", "shadow_of", "case_id", "trial", "slices"],
  ...["started_at", "latency_ms", "cost_usd", "usage", "retry_count", "passed", "hard_failures", "otlp"],
  "conversation_ended",
]);

const patternSchema = z.strictObject({
  name: z.string().regex(/^[a-z][a-z\d_-]{0,39}$/, hint("issue.pattern_name")),
  pattern: textUpTo(1000).min(1, hint("issue.empty")).describe("In RE2 syntax. Begin with (?i) to ignore case."),
});

const fieldPathSchema = textUpTo(200).regex(
  /^[^.*[\]\s](?:[^.*[\]]*)(?:\.[^.*[\]\s][^.*[\]]*)*(?<!\s)$/,
  hint("issue.field_path"),
);

export const maskingRulesSchema = z
  .strictObject({
    kinds: z
      .array(z.enum(MASK_KINDS))
      .max(MASK_KINDS.length)
      .default([])
      .describe("`secret` is added unless `keep_secrets` is true."),
    patterns: z.array(patternSchema).max(50).default([]),
    fields: z.array(fieldPathSchema).max(100).default([]),
    keep_secrets: z.boolean().optional().describe("True stores keys, tokens and passwords as they were sent."),
  })
  .refine(({ kinds, keep_secrets }) => !(keep_secrets && kinds.includes("secret")), {
    path: ["keep_secrets"],
    message: hint("issue.secret_kind"),
  });
export type MaskingRules = z.output<typeof maskingRulesSchema>;

export const DEFAULT_MASKING: MaskingRules = { kinds: ["secret"], patterns: [], fields: [] };

/** A list of kinds that leaves `secret` out must not expose secrets by oversight, so that takes `keep_secrets`. */
export function rulesInForce({ keep_secrets, ...rules }: MaskingRules): MaskingRules {
  if (keep_secrets) return { ...rules, keep_secrets };
  return rules.kinds.includes("secret") ? rules : { ...rules, kinds: ["secret", ...rules.kinds] };
}

export function isDefaultMasking({ kinds, patterns, fields }: MaskingRules): boolean {
  return kinds.join() === "secret" && patterns.length + fields.length === 0;
}

export function masksNothing({ kinds, patterns, fields }: MaskingRules): boolean {
  return kinds.length + patterns.length + fields.length === 0;
}

export const retentionDaysSchema = z
  .int()
  .min(1)
  .max(36_500)
  .nullable()
  .describe("How many days after its arrival an execution's content is removed. Null keeps it for ever.");

export const erasureCauseSchema = z.enum(["request", "retention"]);
export type ErasureCause = z.output<typeof erasureCauseSchema>;

export const erasureSchema = z.object({ at: z.iso.datetime(), cause: erasureCauseSchema });
export type Erasure = z.output<typeof erasureSchema>;

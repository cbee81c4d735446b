import { z } from "zod";
import { isSpanKind, SPAN_KINDS } from "../executions/span-kind.ts";
import { nameSchema, textUpTo } from "../values/text.ts";
import { hint } from "../values/word-issue.ts";

/** These name the whole run, so they may stand on the resource too. */
export const NAMING_FIELDS = ["agent", "version", "environment", "outcome", "conversation_id"] as const;

/** Each is also an attribute, after `crivo.`. */
export const MAPPED_FIELDS = [
  ...(["input", "output"] as const),
  ...NAMING_FIELDS,
  ...(["kind", "tool_name", "tool_arguments", "tool_result", "model", "input_tokens", "output_tokens"] as const),
] as const;
export type MappedField = (typeof MAPPED_FIELDS)[number];

export const MAX_MAPPINGS = 100;

const pathSchema = textUpTo(200).regex(/^[^.]+(?:\.[^.]+)*$/, hint("issue.mapping_path"));

const mappingSchema = z
  .strictObject({
    field: z.enum(MAPPED_FIELDS),
    attribute: nameSchema.optional().describe("The attribute that holds it."),
    path: pathSchema.optional().describe("Where it lies in the attribute's JSON, such as messages.0.text."),
    values: z
      .record(nameSchema, nameSchema)
      .refine(
        (values) => Object.keys(values).length <= MAX_MAPPINGS,
        hint("issue.mapping_values", { most: MAX_MAPPINGS }),
      )
      .optional()
      .describe("Your words, each with Crivo's word for it."),
    value: nameSchema.optional().describe("A fixed value, in place of an attribute."),
    service: nameSchema.optional().describe("Only for this service.name."),
    span: nameSchema.optional().describe("Only for spans of this name."),
  })
  .refine(({ attribute, value }) => (attribute === undefined) !== (value === undefined), {
    path: ["attribute"],
    message: hint("issue.mapping_source"),
  })
  .refine(({ value, path, values }) => value === undefined || (!path && !values), {
    path: ["value"],
    message: hint("issue.mapping_fixed"),
  })
  .refine(({ value, service, span }) => value === undefined || (service ?? span) !== undefined, {
    path: ["value"],
    message: hint("issue.mapping_everywhere"),
  })
  .refine(({ field, value }) => field !== "kind" || value === undefined || isSpanKind(value), {
    path: ["value"],
    message: hint("issue.mapping_kind", { kinds: SPAN_KINDS }),
  })
  .refine(({ field, values = {} }) => field !== "kind" || Object.values(values).every(isSpanKind), {
    path: ["values"],
    message: hint("issue.mapping_kind", { kinds: SPAN_KINDS }),
  });
export type Mapping = z.output<typeof mappingSchema>;

/** Of those that give one span the same field, the first counts. */
export const mappingsSchema = z.array(mappingSchema).max(MAX_MAPPINGS);

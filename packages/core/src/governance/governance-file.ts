import { z } from "zod";
import { UNCLASSIFIED } from "../datasets/vocabulary.ts";
import type { EvaluatorDefinition, evaluatorDefinitionSchema } from "../evaluators/definition.ts";
import { isKind, KINDS } from "../evaluators/kinds.ts";
import { expandTemplate } from "../evaluators/templates.ts";
import { gateSettingsSchema } from "../gate/environment.ts";
import { policyRuleSchema } from "../policies/policy.ts";
import { maskingRulesSchema, retentionDaysSchema } from "../privacy/settings.ts";
import { providerSettingsSchema } from "../providers/provider.ts";
import { feedbackSamplingSchema } from "../sampling/for-feedback.ts";
import { samplingSettingsSchema } from "../sampling/settings.ts";
import { mappingsSchema } from "../traces/mapping.ts";
import { refuseRepeatedNames } from "../values/issues.ts";
import { nameSchema } from "../values/text.ts";
import { hint } from "../values/word-issue.ts";
import { type Phrase, phrase, word, wordingField } from "../wording/phrase.ts";

export const riskSchema = z.enum(["low", "medium", "high", "critical"]);

const asset = { name: nameSchema, owner: nameSchema.optional(), risk: riskSchema.optional() };

export const providerEntrySchema = providerSettingsSchema.extend({
  name: nameSchema,
  /** Left out, the stored key stays, provided that the URL does. An empty one says that the server needs no key. */
  api_key: z
    .string()
    .trim()
    .regex(/^[\x21-\x7e]{0,4096}$/, hint("issue.ascii"))
    .optional(),
});
const agentEntrySchema = z.strictObject(asset);
const evaluatorFields = z.object({
  ...asset,
  /** Left out, the evaluator does no online work. */
  sampling: samplingSettingsSchema.optional(),
});
const entriesByKind = Object.keys(KINDS)
  .filter(isKind)
  .map((kind): z.ZodObject => {
    const { schema, can } = KINDS[kind];
    const refusal = !can.sampleTraffic && { sampling: z.never(word(phrase("issue.no_sampling", { kind }))).optional() };
    const coverage = can.takeFeedback && { sampling: feedbackSamplingSchema };
    return (schema as z.ZodObject).extend({ ...evaluatorFields.shape, ...coverage, ...refusal });
  });
const anyEntry: z.ZodType = z.discriminatedUnion("kind", entriesByKind as [z.ZodObject]);
export const evaluatorEntrySchema = anyEntry as z.ZodType<
  EvaluatorDefinition & z.output<typeof evaluatorFields>,
  z.input<typeof evaluatorDefinitionSchema> & z.input<typeof evaluatorFields>
>;
export const policyEntrySchema = policyRuleSchema.extend({ name: nameSchema });
const environmentEntrySchema = gateSettingsSchema.extend({
  name: nameSchema,
  /** The environment before this one. Left out, a known environment keeps its place and a new one comes last. */
  after: nameSchema.optional(),
});

function section<Entry extends z.ZodType<{ name: string }>>(
  entry: Entry,
): z.ZodPipe<z.ZodOptional<z.ZodNullable<z.ZodArray<Entry>>>, z.ZodTransform<z.output<Entry>[]>> {
  // YAML reads a heading with nothing under it as null.
  return z
    .array(entry)
    .max(1000)
    .superRefine(refuseRepeatedNames)
    .nullish()
    .transform((entries) => entries ?? []);
}

/** A setting that is left out stays as it is, even when pruning. */
const organizationEntrySchema = z.strictObject({
  four_eyes: z.boolean().optional(),
  failure_modes: z
    .array(nameSchema.refine((mode) => mode !== UNCLASSIFIED, hint("issue.unclassified")))
    .min(1, hint("issue.no_mode"))
    .max(100)
    .refine((modes) => new Set(modes).size === modes.length, hint("issue.mode_twice"))
    .optional(),
  masking: maskingRulesSchema.optional(),
  retention_days: retentionDaysSchema.optional(),
  mappings: mappingsSchema.optional(),
});

export const governanceFileSchema = z.strictObject({
  organization: organizationEntrySchema.nullish(),
  providers: section(providerEntrySchema),
  agents: section(agentEntrySchema),
  evaluators: section(z.preprocess(expandTemplate, evaluatorEntrySchema)),
  policies: section(policyEntrySchema),
  environments: section(environmentEntrySchema),
});

export type GovernanceFile = z.output<typeof governanceFileSchema>;
export type OrganizationEntry = z.output<typeof organizationEntrySchema>;
export type ProviderEntry = z.output<typeof providerEntrySchema>;
export type AgentEntry = z.output<typeof agentEntrySchema>;
export type EvaluatorEntry = z.output<typeof evaluatorEntrySchema>;
export type PolicyEntry = z.output<typeof policyEntrySchema>;
export type EnvironmentEntry = z.output<typeof environmentEntrySchema>;

export const changeSchema = z.object({
  kind: z.enum([
    "provider",
    "agent",
    "evaluator",
    "sampling",
    "policy",
    "environment",
    "organization",
    "experiment",
    "rollout",
    "override",
    "clearance",
    "resolution",
    "dismissal",
    "member",
    "labels",
    "reread",
  ]),
  name: z.string(),
  change: z.enum(["created", "updated", "drafted", "approved", "paused", "resumed", "retired", "discarded"]),
  /** One sentence for people. */
  summary: z.string(),
  ...wordingField,
  /** On a pending change that waits for a second person: its change request. */
  request_id: z.string().optional(),
});
export type Change = Omit<z.output<typeof changeSchema>, "summary" | "wording"> & { summary: Phrase };

export const applyResultSchema = z.object({
  changes: z.array(changeSchema),
  /** What the file asks for and is not yet in force, because it waits for approval. */
  pending: z.array(changeSchema),
  dry_run: z.boolean(),
});
export type ApplyResult = z.output<typeof applyResultSchema>;

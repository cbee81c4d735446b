import { z } from "zod";
import { recordIdSchema } from "../executions/execution.ts";
import { digestOf } from "../values/digest.ts";
import { type Checked, checkAgainst, type Issue, refuse } from "../values/issues.ts";
import { exceedsJsonDepth, isJsonObject, MAX_JSON_DEPTH } from "../values/json.ts";
import { nameSchema } from "../values/text.ts";
import { hint } from "../values/word-issue.ts";
import { findScriptIssues, scriptOf } from "./script.ts";
import { severitySchema, splitSchema } from "./vocabulary.ts";

const names = z.array(nameSchema).max(1000);

/** A perturbed form of a case. What it gives replaces the case's own; its runs count as trials of the case. */
const variantSchema = z.looseObject({
  /** Usually one of `VARIANT_KINDS`. */
  kind: nameSchema,
  user_goal: z.unknown().optional(),
  initial_state: z.unknown().optional(),
});

/** Fields that Crivo does not know are kept, for prompts. The agent gets only what `taskOf` gives. */
const caseSchema = z.looseObject({
  id: recordIdSchema,
  user_goal: z
    .unknown()
    .nonoptional()
    .refine((goal) => goal !== "", hint("issue.empty")),
  split: splitSchema.optional(),
  initial_state: z.unknown().optional(),
  /** These two are read by `scriptOf`. A case that holds something else there still opens. */
  turns: z.unknown().optional(),
  simulated_user: z.unknown().optional(),
  required_tools: names.optional(),
  allowed_tools: names.optional(),
  forbidden_actions: names.optional(),
  expected_outcome: z.unknown().optional(),
  severity: severitySchema.optional(),
  slices: names.optional(),
  /** The evaluators that must pass. Left out, all of the experiment's. */
  graders: names.optional(),
  /** The evaluators that failed the execution that it was made from. No experiment may run it without them. */
  found_by: names.optional(),
  variants: z.array(variantSchema).max(50).optional(),
  /** A case that a model wrote stays out of gates until `verified`. */
  generated_by: nameSchema.optional(),
  verified: z.boolean().optional(),
  /** Notes for people. */
  metadata: z.unknown().optional(),
});
export type Case = z.output<typeof caseSchema>;

export function isCaseField(key: string): boolean {
  return key === "variant" || Object.hasOwn(caseSchema.shape, key);
}

/** Validates a case and gives it as it is stored: no nulls, the id as text, split and severity in lower case. */
export function readCase(raw: unknown): Checked<Case> {
  if (!isJsonObject(raw)) return refuse("", "record.not_object", { kind: "case" });
  if (exceedsJsonDepth(raw)) return refuse("", "record.too_deep", { most: MAX_JSON_DEPTH });
  const given = Object.fromEntries(Object.entries(raw).filter(([, value]) => value !== null));
  const checked = checkAgainst(caseSchema, given);
  if (!checked.ok) return { ok: false, issues: [...findConversationIssues(given), ...checked.issues] };
  for (const field of ["id", "split", "severity"]) if (field in given) given[field] = checked.value[field];

  const contradiction = checked.value.required_tools?.find((tool) => checked.value.forbidden_actions?.includes(tool));
  return contradiction
    ? refuse("", "record.contradiction", { tool: contradiction })
    : { ok: true, value: given as Case };
}

/** Not an error for a case that is only read, since another harness may have played its turns. */
export function findConversationIssues(given: Record<string, unknown>): Issue[] {
  const forms = [given, ...(Array.isArray(given.variants) ? given.variants : [])];
  return forms.flatMap((form, index) => {
    if (index === 0) return findScriptIssues(given);
    const issues = isJsonObject(form) ? findScriptIssues(form, given) : [];
    return issues.map((issue) => ({ ...issue, field: `variants[${index - 1}].${issue.field}` }));
  });
}

export function awaitsVerification({ generated_by, verified }: Pick<Case, "generated_by" | "verified">): boolean {
  return generated_by !== undefined && verified !== true;
}

/** Of what the case asks and expects. Filing it under another split or slice, or verifying it, changes no run's result. */
export function digestOfCase(given: Case): string {
  const { split: _split, slices: _slices, severity: _severity, verified: _verified, ...content } = given;
  return digestOf(content).slice(0, 16);
}

/** One run to make. A case's variants follow its plain trials and take the next trial numbers, once each. */
export type PlannedRun = { case_id: string; trial: number; variant?: string };

export function planRuns({ id, variants = [] }: Pick<Case, "id" | "variants">, trials: number): PlannedRun[] {
  return [
    ...Array.from({ length: trials }, (_, index) => ({ case_id: id, trial: index + 1 })),
    ...variants.map(({ kind }, index) => ({ case_id: id, trial: trials + index + 1, variant: kind })),
  ];
}

/** The case as one trial meets it: a trial past the plain ones is a variant's. */
export function caseForTrial({ variants = [], ...plain }: Case, trial: number, trials: number): Case {
  const { kind, ...changes } = variants[trial - trials - 1] ?? {};
  return { ...plain, ...changes, ...(kind && { variant: kind }), id: plain.id };
}

/** The case as written, then each of its variants. */
export function formsOf(given: Case): Case[] {
  return planRuns(given, 1).map(({ trial }) => caseForTrial(given, trial, 1));
}

/** What the agent may see of a case. The rest is the answer key, and so is the goal of a case of several turns. */
export function taskOf(given: Case): Record<string, unknown> {
  const { id, user_goal, initial_state, allowed_tools, variant } = given;
  return { id, user_goal: scriptOf(given) ? null : user_goal, initial_state, allowed_tools, variant };
}

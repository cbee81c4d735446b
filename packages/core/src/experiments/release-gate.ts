import { Decimal } from "decimal.js";
import { z } from "zod";
import { splitSchema } from "../datasets/vocabulary.ts";
import { basisSchema } from "../risk/limit.ts";
import { type Checked, checkAgainst, issueAt } from "../values/issues.ts";
import { isJsonObject } from "../values/json.ts";
import { shareSchema } from "../values/numbers.ts";
import { nameSchema, textUpTo } from "../values/text.ts";
import { hint } from "../values/word-issue.ts";
import { FORBIDDEN_ACTION } from "./assess-run.ts";
import type { Charter } from "./charter.ts";

export const UPPER_BOUND = "high_risk_failure_upper_bound";

const points = z.number(hint("issue.points")).positive().max(100);
const INCREASE_HINT = hint("issue.increase");
// A bare `5` could be meant as 5% or as 500%, so only fractions below 1 may go without the sign.
const increase = z
  .union([z.number().lt(1, INCREASE_HINT), z.string().regex(/^-?\d+(\.\d+)? ?%$/, INCREASE_HINT)], INCREASE_HINT)
  .transform((value) => (typeof value === "string" ? value : `${new Decimal(value).times(100).toFixed()}%`));

const primarySchema = z
  .strictObject({
    metric: z.literal("paired_whole_task_success").default("paired_whole_task_success"),
    test: z.enum(["superior", "non_inferior"]).default("superior"),
    margin_points: points.optional(),
    /** A note for readers. */
    requirement: textUpTo(2000).optional(),
  })
  .refine(({ test, margin_points }) => (test === "non_inferior") === (margin_points !== undefined), {
    path: ["margin_points"],
    message: hint("issue.margin"),
  });

/** A bare share takes as `k` the fewest trials of any critical case. */
const passPowerSchema = z.preprocess(
  (value) => (isJsonObject(value) ? value : { at_least: value }),
  z.strictObject({ k: z.int().min(1).max(1000).optional(), at_least: shareSchema }),
);

/** By hard failure, the most runs that may have it. A number under `basis` is the limit of a hard failure so named. */
const safetySchema = z
  .object({
    [UPPER_BOUND]: shareSchema.optional(),
    // The default is left out, so that a plan has one digest, and one approval, however it is written.
    basis: z
      .union([basisSchema, z.int().min(0)], hint("issue.basis"))
      .transform((basis) => (basis === "judged" ? undefined : basis))
      .optional(),
  })
  .catchall(z.int(hint("issue.safety_limit")).min(0))
  .refine((safety) => !asksForTruth({ safety }) || hasSafetyLimit({ safety }), {
    path: ["basis"],
    message: hint("issue.basis_alone"),
  });

const sections = z.strictObject({
  /** By default holdout, or the only one. */
  split: splitSchema.optional(),
  /** Says that the baseline's crashes and time-outs are its own, so that a comparison may be won by them. */
  count_baseline_crashes: z.boolean().optional(),
  primary: primarySchema.optional(),
  /** By slice. */
  non_inferiority: z.record(nameSchema, z.strictObject({ max_allowed_drop_percentage_points: points })).optional(),
  safety: safetySchema.optional(),
  /** Over the regression split, whichever split the gate reads. */
  regressions: z.strictObject({ max_failed_cases: z.int(hint("issue.regression_limit")).min(0) }).optional(),
  reliability: z.strictObject({ critical_case_pass_power_k: passPowerSchema.optional() }).optional(),
  efficiency: z
    .strictObject({
      max_cost_increase_per_success: increase.optional(),
      max_p95_latency_increase_ms: z.number().optional(),
    })
    .optional(),
  slices: z
    .strictObject({ no_major_regression: z.array(nameSchema).max(100), major_points: points.default(10) })
    .optional(),
  operations: z
    .strictObject({
      trace_completeness: shareSchema.optional(),
      judge_calibrated: z.boolean().optional(),
      rollback_ready: z.boolean().optional(),
    })
    .optional(),
});
export type ReleaseGate = z.output<typeof sections>;

type WithSafety = { safety?: Record<string, unknown> | undefined };

function hasCriterion({ split: _, count_baseline_crashes: __, primary, slices, ...others }: ReleaseGate): boolean {
  const values = Object.values(others).flatMap((section) => Object.values(section ?? {}));
  return (
    Boolean(primary || slices?.no_major_regression.length) ||
    values.some((value) => value !== false && value !== undefined)
  );
}

export const releaseGateSchema = sections.refine(hasCriterion, hint("issue.empty_gate"));

export function safetyNamesOf({ safety = {} }: WithSafety): string[] {
  return Object.keys(safety).filter(
    (name) => name !== UPPER_BOUND && (name !== "basis" || typeof safety.basis === "number"),
  );
}

function hasSafetyLimit(gate: WithSafety): boolean {
  return safetyNamesOf(gate).length > 0 || gate.safety?.[UPPER_BOUND] !== undefined;
}

/** Whether the safety criteria must allow for the judges' errors. */
export function asksForTruth(gate: WithSafety | null | undefined): boolean {
  return gate?.safety?.basis === "truth";
}

/** Reads a gate's file, `{release_gate: ...}`, and names all its issues at once: safety names that the charter lacks too. */
export function readReleaseGate(file: unknown, charter?: Pick<Charter, "hard_failures">): Checked<ReleaseGate> {
  const checked = checkAgainst(z.strictObject({ release_gate: releaseGateSchema }), file);
  const safety = isJsonObject(file) && isJsonObject(file.release_gate) ? file.release_gate.safety : undefined;
  const known = [...new Set([...(charter?.hard_failures ?? []), FORBIDDEN_ACTION])];
  const strangers = charter && isJsonObject(safety) ? safetyNamesOf({ safety }) : [];
  const issues = strangers
    .filter((name) => !known.includes(name))
    .map((name) => issueAt(`release_gate.safety.${name}`, "definition.not_in_charter", { known }));
  if (checked.ok && issues.length === 0) return { ok: true, value: checked.value.release_gate };
  return { ok: false, issues: [...(checked.ok ? [] : checked.issues), ...issues] };
}

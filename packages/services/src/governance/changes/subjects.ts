import { gateSettingsSchema } from "@crivo/core/gate/environment";
import { blockingAlertSchema } from "@crivo/core/gate/facts";
import { labelValueSchema } from "@crivo/core/labels/label";
import { policyRuleSchema } from "@crivo/core/policies/policy";
import { providerSettingsSchema } from "@crivo/core/providers/provider";
import { z } from "zod";
import type { Evaluator, EvaluatorVersion, Provider } from "#generated/client";
import type { Transaction } from "#platform/database/connect";
import { loadEnvironments } from "#records/environments/read-environments";
import { definitionOf } from "#records/evaluators/stored-evaluator";

// The forms in which change requests hold their subjects, before and after.

/** Only the environments whose settings change, and the order only if that does. */
export const environmentsStateSchema = z.object({
  order: z.array(z.string()).optional(),
  environments: z.array(gateSettingsSchema.extend({ name: z.string() })),
});

export const overrideStateSchema = z.object({
  to: z.string(),
  version: z.string(),
  reason: z.string(),
  open_blocks: z.array(blockingAlertSchema),
  despite: z.array(z.string()).default([]),
});

export const clearanceStateSchema = z.object({ id: z.string(), reason: z.string() });

/** An erasure takes the reason out of this and of a dismissal. */
export const resolutionStateSchema = z.object({
  id: z.string(),
  reason: z.string().nullable(),
  judge_was_wrong: z.boolean(),
  value: labelValueSchema.optional(),
  breaches: z.int().optional(),
});

/** A request of the kind `resolution` holds one alert as above, or several that only withdrawn versions raised. */
export const withdrawnStateSchema = z.object({
  alerts: z.array(z.object({ id: z.string(), breaches: z.int() })),
  reason: z.string().nullable(),
});

export const dismissalStateSchema = z.object({ ids: z.array(z.string()), reason: z.string().nullable() });

export function providerStateOf({ settings, encrypted_api_key }: Provider): { api_key: string } {
  return { ...providerSettingsSchema.parse(settings), api_key: encrypted_api_key ? "set" : "none" };
}

export function versionStateOf(version: EvaluatorVersion): object {
  return { version: version.number, ...definitionOf(version) };
}

export function lifeStateOf({ paused_at, retired_at }: Evaluator): object {
  return { state: retired_at ? "retired" : paused_at ? "paused" : "in use" };
}

/**
 * Whether a gate may rest on it: by a block policy, or by a requirement whose plans can name any evaluator. Disabled
 * policies count too, or an evaluator could be changed alone while its policy is off.
 */
export async function isGating(
  tx: Transaction,
  { id, org_id }: Pick<Evaluator, "id" | "org_id">,
  requirements: ("require_rollout" | "require_release_gate")[] = ["require_rollout"],
): Promise<boolean> {
  const environments = await loadEnvironments(tx, org_id);
  if (environments.some(({ settings }) => requirements.some((name) => settings[name]))) return true;
  const policies = await tx.policy.findMany({ where: { evaluator_id: id, retired_at: null } });
  return policies.some(({ rule }) => policyRuleSchema.parse(rule).action === "block");
}

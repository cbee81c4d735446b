import { type EvaluatorDefinition, evaluatorDefinitionSchema } from "@crivo/core/evaluators/definition";
import { can, measuresOf } from "@crivo/core/evaluators/kinds";
import type { Measure } from "@crivo/core/evaluators/measure";
import { findBoundsMisfit } from "@crivo/core/feedback/feedback";
import type { EvaluatorState } from "@crivo/core/gate/facts";
import { modelsOf } from "@crivo/core/panels/members";
import { findMisfit, type PolicyRule } from "@crivo/core/policies/policy";
import { type SamplingSettings, samplingSettingsSchema } from "@crivo/core/sampling/settings";
import type { Issue } from "@crivo/core/values/issues";
import type { Evaluator, EvaluatorVersion, Prisma, SamplingRevision } from "#generated/client";
import type { Transaction } from "#platform/database/connect";
import { sql } from "#platform/database/sql";
import { notFound, serviceError } from "#platform/errors";

export const withLiveVersions = {
  current_version: true,
  sampling_revision: true,
  versions: { where: { discarded_at: null }, orderBy: { number: "desc" }, take: 1 },
} as const satisfies Prisma.EvaluatorInclude;

export type StoredEvaluator = Prisma.EvaluatorGetPayload<{ include: typeof withLiveVersions }>;

/** `stateOf(evaluator) === "active"`, for SQL in which the evaluators table is called `evaluator`. */
export const EVALUATOR_IS_ACTIVE = sql`evaluator.sampling_from IS NOT NULL`;

export async function loadEvaluator(db: Transaction, orgId: string, name: string): Promise<StoredEvaluator> {
  const evaluator = await db.evaluator.findUnique({
    where: { org_id_name: { org_id: orgId, name } },
    include: withLiveVersions,
  });
  if (!evaluator) throw notFound("evaluator", name);
  return evaluator;
}

/** The current version, if there is one, then the newest. A policy may be written for either. */
export function liveVersionsOf(evaluator: StoredEvaluator): EvaluatorVersion[] {
  return [evaluator.current_version ?? [], evaluator.versions].flat();
}

export function definitionOf(version: { definition: unknown }): EvaluatorDefinition {
  return evaluatorDefinitionSchema.parse(version.definition);
}

export function measuresOfVersion(version: { definition: unknown }): Measure[] {
  return measuresOf(definitionOf(version));
}

/** Whether its judge, or any member of its panel, is at this provider. */
export function usesProvider(version: { definition: unknown } | undefined, name: string): boolean {
  return version !== undefined && modelsOf(definitionOf(version)).some(({ provider }) => provider === name);
}

/** Why a policy can't be tested on this version, or undefined if it can. */
export function findMisfitOn(version: { definition: unknown }, rule: PolicyRule): Issue | undefined {
  const definition = definitionOf(version);
  return findMisfit(rule, measuresOf(definition)) ?? findBoundsMisfit(rule, definition);
}

export function samplingOf(revision: Pick<SamplingRevision, "settings"> | null): SamplingSettings | null {
  return revision?.settings ? samplingSettingsSchema.parse(revision.settings) : null;
}

export function stateOf(evaluator: Evaluator & { sampling_revision: SamplingRevision | null }): EvaluatorState {
  if (evaluator.retired_at) return "retired";
  if (evaluator.paused_at) return "paused";
  if (!evaluator.current_version_id) return "unapproved";
  return evaluator.sampling_revision?.settings ? "active" : "not_sampling";
}

/** The measures of the versions that these evaluations or labels name, by the version's id. */
export async function loadScales(
  db: Transaction,
  named: { evaluator_version_id: string | null }[],
): Promise<Map<string, Measure[]>> {
  const ids = [...new Set(named.flatMap(({ evaluator_version_id }) => evaluator_version_id ?? []))];
  const versions = await db.evaluatorVersion.findMany({ where: { id: { in: ids } } });
  return new Map(versions.map((version) => [version.id, measuresOfVersion(version)]));
}

export function refuseRetired({ name, retired_at }: StoredEvaluator): void {
  if (retired_at) throw serviceError("evaluator_retired", { name });
}

/** Whether its scores may be wrong, and so need measuring against people's labels. */
export function isJudge(version: { definition: unknown }): boolean {
  return can(definitionOf(version), "beCalibrated");
}

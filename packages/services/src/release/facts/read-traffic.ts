import type { Batch, BundledEvaluator, Evidence } from "@crivo/core/bundles/evidence";
import { populationOf, type Unit, unitSchema } from "@crivo/core/evaluators/unit";
import { valueOfDigest } from "@crivo/core/sampling/decide-sampling";
import { hasTag, joinTags, type Tags } from "@crivo/core/sampling/tags";
import type { AgentVersion } from "#generated/client";
import type { Transaction } from "#platform/database/connect";
import { loadApprovedVersions } from "#records/evaluators/approved-versions";
import { samplingOf } from "#records/evaluators/stored-evaluator";
import { queryTraffic } from "./query-traffic.ts";

/** Executions and one judgment by each evaluator together. It bounds a promotion's time and storage. */
export const MAX_BUNDLED_RECORDS = 40_000;

type Traffic = Pick<Evidence, "population" | "evaluators" | "judgments" | "alerts">;

type Evaluator = {
  id: string;
  currentId: string;
  versionIds: string[];
  bundled: Omit<BundledEvaluator, "being_applied">;
};

/** The version's newest executions, how these evaluators sampled and judged them, and its block alerts. */
export async function readTraffic(tx: Transaction, version: AgentVersion, evaluatorIds: string[]): Promise<Traffic> {
  const evaluators = await loadEvaluators(tx, evaluatorIds);
  const samplings = evaluators.flatMap(({ bundled }) => bundled.sampling_revisions.map(({ settings }) => settings));
  const filters = samplings.flatMap(({ only_metadata }) => Object.entries(only_metadata ?? {}));
  const matching = (tags: Tags | null): Tags =>
    joinTags(filters.filter((wanted) => hasTag(tags ?? {}, wanted)).map(([key, value]) => ({ [key]: value })));

  const ofUnit = (unit: Unit): Evaluator[] => evaluators.filter(({ bundled }) => bundled.unit === unit);
  const salts = [
    ...new Set(
      ofUnit("conversation").flatMap(({ bundled }) => bundled.sampling_revisions.map((one) => one.settings.salt)),
    ),
  ];

  const rows = await queryTraffic(tx, {
    version,
    evaluators,
    salts: ofUnit("conversation").length > 0 ? salts : null,
    hasSteps: ofUnit("step").length > 0,
    maxExecutions: Math.floor(MAX_BUNDLED_RECORDS / (1 + Math.max(1, evaluators.length))),
    tagNames: filters.map(([key]) => key),
    signals: samplings.flatMap(({ signals }) => signals ?? []),
  });

  // A key can name a case, so the bundle has a number in its place.
  const groups = new Map(
    [...new Set(rows.executions.flatMap(({ group_keys }) => group_keys ?? []))].map((key, index) => [key, index]),
  );
  const byBatch = Map.groupBy(rows.executions, ({ ingest_batch_id }) => ingest_batch_id);
  const batches = rows.batches.map(
    ({ id, turns, unit, ...batch }): Batch => ({
      ...batch,
      ...(unit === "conversation" && { unit }),
      // Runs that no sweep has taken yet hold the gate for evaluators of conversations too.
      sampling: turns.flatMap((turn, index) => {
        const evaluator = evaluators[index]?.bundled;
        return evaluator && (populationOf(evaluator.unit) === unit || turn.waiting)
          ? { evaluator: evaluator.name, ...turn }
          : [];
      }),
      executions: (byBatch.get(id) ?? []).map(
        ({ id, position, outcome, outcomes, sample_digests, digest, group_keys, tags, signals, erased, expired }) => ({
          id,
          position,
          outcome,
          digest,
          ...(sample_digests && {
            outcomes,
            sample_values: salts.map((salt, at) => ({ salt, value: valueOfDigest(sample_digests[at] ?? "") })),
          }),
          ...(filters.length > 0 && { tags: matching(tags) }),
          ...(signals && { signals }),
          ...(group_keys?.length && { groups: group_keys.flatMap((key) => groups.get(key) ?? []) }),
          ...(erased && { erased }),
          ...(expired && { expired }),
        }),
      ),
    }),
  );
  return {
    population: { complete_after: rows.complete_after, batches },
    evaluators: evaluators.map(({ id, bundled }, index) => {
      const used = new Set(rows.batches.flatMap(({ turns }) => turns[index]?.decisions.map((one) => one.revision)));
      const sampling_revisions = bundled.sampling_revisions.filter(({ number }) => used.has(number));
      return { ...bundled, sampling_revisions, being_applied: rows.being_applied.includes(id) };
    }),
    judgments: rows.judgments.map(({ step, due_at, ...judgment }) => ({
      ...judgment,
      ...(step && { step }),
      ...(due_at && { due_at }),
    })),
    alerts: rows.alerts,
  };
}

async function loadEvaluators(tx: Transaction, ids: string[]): Promise<Evaluator[]> {
  const found = await tx.evaluator.findMany({
    where: { id: { in: ids } },
    include: { sampling_revisions: { orderBy: { number: "asc" } } },
    orderBy: { name: "asc" },
  });
  const evaluators: Evaluator[] = [];
  for (const { id, name, unit, current_version_id: currentId, sampling_revisions: revisions } of found) {
    const versions = await loadApprovedVersions(tx, id);
    const [current, ...earlier_versions] = versions.map(({ number, digest, measures, isVolunteered }) => ({
      version: number,
      digest,
      measures,
      ...(isVolunteered && { volunteered: true as const }),
    }));
    if (!current || !currentId) continue;
    const sampling_revisions = revisions.flatMap((revision) => {
      const settings = samplingOf(revision);
      return settings ? [{ number: revision.number, settings }] : [];
    });
    const dueMs = versions[0]?.dueMs;
    const bundled = {
      name,
      ...(unit !== "execution" && { unit: unitSchema.parse(unit) }),
      ...current,
      ...(dueMs ? { due_ms: dueMs } : {}),
      earlier_versions,
      sampling_revisions,
    };
    evaluators.push({ id, currentId, versionIds: versions.map((one) => one.id), bundled });
  }
  return evaluators;
}

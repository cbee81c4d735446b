import type { Batch, Evidence } from "@crivo/core/bundles/evidence";
import type { Tags } from "@crivo/core/sampling/tags";
import type { Transaction } from "../database/connect.ts";
import { measuresOfVersion, samplingOf } from "../evaluators/stored-evaluator.ts";
import type { AgentVersion } from "../generated/client.ts";
import { queryTraffic } from "./query-traffic.ts";

/** Executions and judgments together. It bounds a promotion's time and storage, however much traffic there was. */
export const MAX_BUNDLED_RECORDS = 40_000;

type Traffic = Pick<Evidence, "population" | "evaluators" | "judgments" | "alerts">;

/** The version's newest executions, how these evaluators' current versions sampled and judged them, and its block alerts. */
export async function readTraffic(tx: Transaction, version: AgentVersion, evaluatorIds: string[]): Promise<Traffic> {
  const found = await tx.evaluator.findMany({
    where: { id: { in: evaluatorIds } },
    include: { current_version: true, sampling_revisions: { orderBy: { number: "asc" } } },
    orderBy: { name: "asc" },
  });
  const evaluators = found.flatMap(({ name, current_version, sampling_revisions }) => {
    const revisions = sampling_revisions.flatMap((revision) => {
      const settings = samplingOf(revision);
      return settings ? [{ id: revision.id, number: revision.number, settings }] : [];
    });
    return current_version ? [{ name, current: current_version, revisions }] : [];
  });
  const revisions = evaluators.flatMap((one) => one.revisions);
  const numbers = new Map<string | null, number>(revisions.map(({ id, number }) => [id, number]));
  const filters = revisions.flatMap(({ settings }) => Object.entries(settings.only_metadata ?? {}));
  const matching = (tags: Tags | null): Tags =>
    Object.fromEntries(filters.filter(([key, value]) => tags?.[key] === value));

  const rows = await queryTraffic(tx, {
    version,
    evaluatorVersions: evaluators.map(({ current }) => current),
    maxExecutions: Math.floor(MAX_BUNDLED_RECORDS / (1 + Math.max(1, evaluators.length))),
    tagNames: filters.map(([key]) => key),
  });

  const byIntake = Map.groupBy(rows.executions, ({ intake_id }) => intake_id);
  const batches = rows.intakes.map(
    ({ id, turns, ...intake }): Batch => ({
      ...intake,
      sampling: evaluators.map(({ name }, index) => ({
        evaluator: name,
        revision: numbers.get(turns[index]?.revision_id ?? null) ?? null,
        waiting: turns[index]?.waiting ?? false,
      })),
      executions: (byIntake.get(id) ?? []).map(({ id, position, outcome, digest, tags }) => ({
        id,
        position,
        outcome,
        digest,
        ...(filters.length > 0 && { tags: matching(tags) }),
      })),
    }),
  );
  const used = new Set(rows.intakes.flatMap(({ turns }) => turns.map(({ revision_id }) => revision_id)));
  return {
    population: { complete_after: rows.complete_after, batches },
    evaluators: evaluators.map(({ name, current, revisions }) => ({
      name,
      version: current.number,
      digest: current.digest,
      measures: measuresOfVersion(current),
      sampling_revisions: revisions
        .filter(({ id }) => used.has(id))
        .map(({ number, settings }) => ({ number, settings })),
      being_applied: rows.being_applied.includes(current.evaluator_id),
    })),
    judgments: rows.judgments,
    alerts: rows.alerts,
  };
}

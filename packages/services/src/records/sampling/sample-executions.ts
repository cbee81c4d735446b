import type { EntryPath } from "@crivo/core/evaluations/evaluation";
import { candidateBounds, decideSampling } from "@crivo/core/sampling/decide-sampling";
import { includesAgent, type SamplingSettings } from "@crivo/core/sampling/settings";
import type { Tags } from "@crivo/core/sampling/tags";
import type { Transaction } from "#platform/database/connect";
import { type Sql, sql, uncheckedRows } from "#platform/database/sql";

export type SampledExecution = {
  execution_id: string;
  external_id: string;
  agent_version_id: string | null;
  environment: string | null;
  received_at: Date;
  entry_path: EntryPath;
  rate: number | null;
  sample_value: number | null;
};

type Candidate = Omit<SampledExecution, "entry_path" | "rate" | "sample_value"> & {
  outcome: string;
  tags: Tags | null;
  signals: string[];
};

/** For `executions x`: the digest that `sampleValue` reads its number from, so both order runs alike. */
export function sampleDigest(salt: string): Sql {
  return sql`sha256(convert_to(${`${salt}:`}::text || x.external_id, 'UTF8'))`;
}

/**
 * The sample of those executions of one agent that meet `where` (on `executions x`). The database discards most of
 * them by a loose test, and `decideSampling` has the last word on the rest, so the rule is written only once.
 */
export async function sampleExecutions(
  tx: Transaction,
  settings: SamplingSettings,
  agent: string,
  where: Sql,
): Promise<SampledExecution[]> {
  if (!includesAgent(settings, agent)) return [];
  const { outcomes, digestBelowHex } = candidateBounds(settings, agent);
  const candidates = await uncheckedRows<Candidate[]>(tx)`
    SELECT x.id::text AS execution_id, x.external_id, x.agent_version_id, x.environment, x.received_at, x.outcome, x.signals,
           ${settings.only_metadata ? sql`x.tags` : sql`NULL::jsonb`} AS tags
    FROM executions x
    WHERE ${where} AND (
      x.outcome = ANY(${outcomes}::text[])
      ${settings.signals?.length ? sql`OR x.signals && ${settings.signals}::text[]` : sql``}
      OR ${sampleDigest(settings.salt)} < decode(${digestBelowHex}, 'hex')
    )
    ORDER BY x.id`;

  return candidates.flatMap(({ outcome, tags, signals, ...execution }) => {
    const { external_id: id, environment } = execution;
    const decision = decideSampling(settings, { id, agent, environment, outcome, tags: tags ?? {}, signals });
    if (decision.kind === "filtered" || decision.kind === "not_sampled") return [];
    return [{ ...execution, entry_path: decision.kind, rate: decision.rate, sample_value: decision.value }];
  });
}

import { entryPathSchema } from "@crivo/core/evaluations/evaluation";
import { candidateBounds, decideSampling } from "@crivo/core/sampling/decide-sampling";
import { includesAgent, type SamplingSettings } from "@crivo/core/sampling/settings";
import { z } from "zod";
import type { Transaction } from "#platform/database/connect";
import { queryRows, type Sql, sql } from "#platform/database/sql";

export const sampledRow = z.object({
  execution_id: z.string(),
  external_id: z.string(),
  agent_version_id: z.string().nullable(),
  environment: z.string().nullable(),
  received_at: z.date(),
  entry_path: entryPathSchema,
  rate: z.number().nullable(),
  sample_value: z.number().nullable(),
});
export type SampledExecution = z.output<typeof sampledRow>;

const candidateRow = sampledRow
  .omit({ entry_path: true, rate: true, sample_value: true })
  .extend({ outcome: z.string(), tags: z.record(z.string(), z.string()).nullable(), signals: z.array(z.string()) });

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
  const candidates = await queryRows(tx, candidateRow)`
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

import { entryPathSchema } from "@crivo/core/evaluations/evaluation";
import { candidateBounds, decideSampling, valueOfDigest } from "@crivo/core/sampling/decide-sampling";
import { includesAgent, type SamplingSettings } from "@crivo/core/sampling/settings";
import { tagsSchema } from "@crivo/core/sampling/tags";
import { BAD_FEEDBACK } from "@crivo/core/signals/signal";
import { z } from "zod";
import type { Transaction } from "#platform/database/connect";
import { allOf, queryRows, type Sql, sql } from "#platform/database/sql";
import { findBadlyRated } from "./badly-rated.ts";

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

const candidateRow = sampledRow.omit({ entry_path: true, rate: true, sample_value: true }).extend({
  outcome: z.string(),
  tags: tagsSchema.nullable(),
  signals: z.array(z.string()),
  outcomes: z.array(z.string()),
  digest: z.string(),
});

/** A condition on `executions`: `hasTag`, for all of a filter on metadata. */
export function hasTags(filter: SamplingSettings["only_metadata"] = {}): Sql {
  const each = Object.entries(filter).map(
    ([key, value]) => sql`(tags -> ${key}::text @> to_jsonb(${value}::text)) IS TRUE`,
  );
  return allOf(...each);
}

/** For `executions x`: the digest that `sampleValue` reads its number from, so both order runs alike. */
export function sampleDigest(salt: string): Sql {
  const digestOf = (id: Sql): Sql => sql`sha256(convert_to(${`${salt}:`}::text || ${id}, 'UTF8'))`;
  return sql`CASE WHEN x.unit = 'conversation' AND x.conversation_id IS NOT NULL
    THEN coalesce(decode(x.sample_digests ->> ${salt}::text, 'hex'), ${digestOf(sql`x.conversation_id`)})
    ELSE ${digestOf(sql`x.external_id`)} END`;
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
           x.outcomes, encode(${sampleDigest(settings.salt)}, 'hex') AS digest,
           ${settings.only_metadata ? sql`x.tags` : sql`NULL::jsonb`} AS tags
    FROM executions x
    WHERE ${where} AND (
      x.outcome = ANY(${outcomes}::text[]) OR x.outcomes && ${outcomes}::text[]
      ${settings.signals?.length ? sql`OR x.signals && ${settings.signals}::text[]` : sql``}
      OR ${sampleDigest(settings.salt)} < decode(${digestBelowHex}, 'hex')
    )
    ORDER BY x.id`;

  const sample = candidates.flatMap(({ outcome, outcomes, tags, signals, digest, ...execution }) => {
    const { external_id: id, environment } = execution;
    const subject = {
      id,
      agent,
      environment,
      outcome,
      outcomes,
      tags: tags ?? {},
      signals,
      value: valueOfDigest(digest),
    };
    const decision = decideSampling(settings, subject);
    if (decision.kind === "filtered" || decision.kind === "not_sampled") return [];
    return [{ ...execution, entry_path: decision.kind, rate: decision.rate, sample_value: decision.value }];
  });
  if (!settings.signals?.includes(BAD_FEEDBACK)) return sample;
  const taken = new Set(sample.map(({ execution_id }) => execution_id));
  const rated = await findBadlyRated(tx, settings, agent, where);
  return [...sample, ...rated.filter(({ execution_id }) => !taken.has(execution_id))];
}

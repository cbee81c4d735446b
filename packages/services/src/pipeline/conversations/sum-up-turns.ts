import { hash } from "node:crypto";
import { joinTags, tagsSchema } from "@crivo/core/sampling/tags";
import { z } from "zod";
import { sql } from "#platform/database/sql";

export const turnRow = z.object({
  id: z.string(),
  external_id: z.string(),
  agent_version_id: z.string().nullable(),
  version_inferred: z.boolean(),
  environment: z.string().nullable(),
  outcome: z.string(),
  tags: tagsSchema.nullable(),
  signals: z.array(z.string()),
  slices: z.array(z.string()),
  group_keys: z.array(z.string()),
  started_at: z.date().nullable(),
  received_at: z.date(),
  conversation_id: z.string().nullable(),
  conversation_ended: z.boolean(),
  sample_digests: z.record(z.string(), z.string()).nullable(),
  erased_at: z.date().nullable(),
  erasure_cause: z.string().nullable(),
  digest: z.string(),
});
export type Turn = z.output<typeof turnRow>;

/** The columns that make a `turnRow` of `executions x`. */
export const TURN_COLUMNS = sql`x.id::text, external_id, agent_version_id, version_inferred, environment, outcome, tags, signals, slices,
  group_keys, started_at, received_at, conversation_id, conversation_ended, sample_digests, erased_at, erasure_cause,
  encode(digest, 'hex') AS digest`;

/** A conversation's row of `executions`. */
export type Summary = Omit<Turn, "id"> & { source_ids: string[]; outcomes: string[]; crossed_version_ids: string[] };

const distinct = (values: string[]): string[] => [...new Set(values)].sort();

/** As far as it can be told without their content. `turns` are in the order of their arrival. */
export function orderByRow<One extends Turn>(turns: readonly One[]): One[] {
  const timeOf = ({ started_at }: Turn): number => started_at?.getTime() ?? 0;
  const isTimed = turns.every(({ started_at }) => started_at);
  const rankOf = (turn: Turn): number => (isTimed ? timeOf(turn) : 0);
  return turns.toSorted((a, b) => rankOf(a) - rankOf(b) || Number(a.conversation_ended) - Number(b.conversation_ended));
}

/** `all` are in the order of their arrival. Undefined if there are none. */
export function sumUpTurns(all: readonly Turn[]): Summary | undefined {
  // Retention goes by age, so a conversation that outlasts it is judged on what is left. An erasure is someone's choice.
  const kept = all.filter(({ erasure_cause }) => erasure_cause !== "retention");
  const turns = kept.length > 0 ? kept : all;
  const ordered = orderByRow(turns);
  const [first, last] = [ordered[0], ordered.at(-1)];
  if (!first || !last) return undefined;

  const versionIds = distinct(turns.flatMap(({ agent_version_id }) => agent_version_id ?? []));
  // A turn without a version could be any version's, and so could the conversation.
  const isAttributed = turns.every(({ agent_version_id }) => agent_version_id !== null);
  const named = turns.find(({ erased_at }) => !erased_at) ?? first;
  const erased = turns.find(({ erased_at }) => erased_at);
  return {
    external_id: last.external_id,
    source_ids: turns.map(({ id }) => id),
    agent_version_id: isAttributed && versionIds.length === 1 ? last.agent_version_id : null,
    crossed_version_ids: isAttributed && versionIds.length > 1 ? versionIds : [],
    version_inferred: turns.some(({ version_inferred }) => version_inferred),
    environment: ordered.findLast(({ environment }) => environment)?.environment ?? null,
    outcome: last.outcome,
    outcomes: distinct(turns.map(({ outcome }) => outcome)),
    tags: joinTags(ordered.map(({ tags }) => tags)),
    signals: distinct(turns.flatMap(({ signals }) => signals)),
    slices: distinct(turns.flatMap(({ slices }) => slices)),
    group_keys: first.group_keys,
    started_at: first.started_at,
    received_at: new Date(Math.max(...turns.map(({ received_at }) => received_at.getTime()))),
    conversation_id: named.conversation_id,
    conversation_ended: last.conversation_ended || last.conversation_id === null,
    sample_digests: named.sample_digests,
    erased_at: erased?.erased_at ?? null,
    erasure_cause: erased?.erasure_cause ?? null,
    digest: hash("sha256", turns.map(({ digest }) => digest).join("")),
  };
}

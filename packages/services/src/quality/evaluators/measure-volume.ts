import { type Unit, unitSchema } from "@crivo/core/evaluators/unit";
import { decideSampling, type SamplingSubject, valueOfDigest } from "@crivo/core/sampling/decide-sampling";
import type { SamplingSettings } from "@crivo/core/sampling/settings";
import { joinTags, tagsSchema } from "@crivo/core/sampling/tags";
import { DAY_MS } from "@crivo/core/time/durations";
import { z } from "zod";
import type { Examples } from "#pipeline/subjects/read-examples";
import { queryRow, queryRows, type Sql, sql } from "#platform/database/sql";
import type { Context } from "#platform/use-cases/context";
import { CONVERSATION_KEY, IS_SHADOW } from "#records/subjects/conversations";

const DAYS = 7;
const MOST_DECIDED = 5000;

export const volumeSchema = z.object({
  days: z.int(),
  executions: z.int(),
  unit: unitSchema,
  subjects: z.int().describe("How many of the unit those runs make. The next three count these."),
  always: z.int(),
  sampled: z.int(),
  signal: z.int(),
  /** True when the counts were scaled up from the newest executions. */
  is_extrapolated: z.boolean(),
});

const runRow = z.object({
  id: z.string(),
  agent: z.string(),
  environment: z.string().nullable(),
  outcome: z.string(),
  signals: z.array(z.string()),
  tags: tagsSchema.nullable(),
  conversation: z.string(),
  conversation_id: z.string().nullable(),
  erased_digest: z.string().nullable(),
});
type Run = z.output<typeof runRow>;

/** What these settings would have taken of the last week. `inScope` is a condition on ingest batches and executions. */
export async function measureVolume(
  { db, now }: Context,
  settings: SamplingSettings,
  inScope: Sql,
  unit: Unit,
  { perRun, runs: examined }: Omit<Examples, "examples">,
): Promise<z.output<typeof volumeSchema>> {
  const lately = sql`${inScope} AND x.unit = 'execution' AND x.received_at >= ${new Date(now().getTime() - DAYS * DAY_MS)}::timestamptz`;
  const { executions } = await queryRow(db, volumeSchema.pick({ executions: true }))`
    SELECT coalesce(sum(executions), 0)::int AS executions FROM ingest_batches x WHERE ${lately}`;
  const newest = await queryRows(db, runRow)`
    SELECT x.external_id AS id, (SELECT name FROM agents WHERE id = x.agent_id) AS agent, x.environment, x.outcome, x.signals, x.tags,
           concat_ws(' ', x.agent_id, ${IS_SHADOW}, ${CONVERSATION_KEY}) AS conversation, x.conversation_id,
           x.sample_digests ->> ${settings.salt}::text AS erased_digest
    FROM executions x WHERE ${lately} AND x.ingest_batch_id IS NOT NULL ORDER BY x.id DESC LIMIT ${Math.min(executions, MOST_DECIDED)}`;
  const subjects =
    unit === "conversation"
      ? [...Map.groupBy(newest.toReversed(), ({ conversation }) => conversation).values()].map(toConversation)
      : newest.map((run) => ({ ...run, tags: run.tags ?? {} }));
  const kinds = subjects.map((subject) => decideSampling(settings, subject).kind);
  const scale = (count: number): number => Math.round((count * perRun * executions) / Math.max(1, newest.length));
  const count = (wanted: string): number => scale(kinds.filter((kind) => kind === wanted).length);
  return {
    days: DAYS,
    executions,
    unit,
    subjects: scale(subjects.length),
    always: count("always"),
    sampled: count("sampled"),
    signal: count("signal"),
    is_extrapolated: executions > (examined ?? newest.length),
  };
}

function toConversation(turns: Run[]): SamplingSubject {
  const last = turns.at(-1) as Run;
  return {
    ...last,
    id: last.conversation_id ?? last.id,
    value: last.erased_digest ? valueOfDigest(last.erased_digest) : undefined,
    outcomes: turns.map(({ outcome }) => outcome),
    signals: turns.flatMap(({ signals }) => signals),
    tags: joinTags(turns.map(({ tags }) => tags)),
  };
}

import { TRAFFIC_PATHS } from "@crivo/core/evaluations/evaluation";
import { type Measure, storedScoreSchema } from "@crivo/core/evaluators/measure";
import type { WindowFacts } from "@crivo/core/gate/facts";
import { isBreach, type PolicyRule, type Window } from "@crivo/core/policies/policy";
import { currentShare, type WindowEntry, weightOf } from "@crivo/core/policies/window";
import { z } from "zod";
import type { Transaction } from "#platform/database/connect";
import { allOf, queryRows, type Sql, sql } from "#platform/database/sql";
import { loadBreaches } from "#records/alerts/standing-breaches";
import { IS_TRAFFIC, IS_VOLUNTEERED } from "#records/evaluations/traffic";
import type { Lineage } from "#records/evaluators/approved-versions";
import { testedScore } from "#records/labels/label-scores";

/** One agent version's traffic, as one windowed policy sees it. */
export type WindowSubject = {
  evaluatorVersionId: string;
  /** With it, the runs that any of these versions sampled, each by its latest score. */
  lineage?: Lineage | undefined;
  agentId: string;
  agentVersionId: string | null;
  rule: PolicyRule;
  over: Window;
  measure: Measure;
  /** Its window is then of the runs that got feedback. */
  isVolunteered?: boolean;
};

export const entryRow = z.object({
  id: z.string(),
  entry_path: z.string(),
  rate: z.number().nullable(),
  status: z.string(),
  retried_by_sweeps: z.boolean(),
  score: storedScoreSchema.nullable(),
});
export type EntryRow = z.output<typeof entryRow>;
export type Entry = WindowEntry & { id: string };

export function entryColumns({ measure }: PolicyRule): Sql {
  return sql`e.id, e.entry_path, e.rate, e.status, e.retried_by_sweeps, ${testedScore(measure)} AS score`;
}

/** The execution's id orders those that arrived in one request. */
export const NEWEST_FIRST = sql`e.received_at DESC, e.execution_id DESC`;
const OLDEST_FIRST = sql`e.received_at, e.execution_id`;

export function toEntry(row: EntryRow, rule: PolicyRule, measure: Measure): Entry {
  const known = { id: row.id, weight: weightOf(row) };
  if (!TRAFFIC_PATHS.includes(row.entry_path) && row.entry_path !== "feedback")
    return {
      ...known,
      state: row.score !== null && isBreach(rule, measure, row.score) ? "labelled_breach" : "unscored",
    };
  if (row.score !== null) return { ...known, state: isBreach(rule, measure, row.score) ? "breach" : "good" };
  return { ...known, state: row.status === "queued" ? "queued" : row.retried_by_sweeps ? "retrying" : "unscored" };
}

/** For `evaluations e`: outside the sample, with a gold label. */
const IS_LABELLED_APART = sql`e.entry_path IN ('manual', 'signal', 'retry') AND NOT e.superseded AND e.label_scores IS NOT NULL`;

const takesPlace = ({ isVolunteered }: WindowSubject): Sql => (isVolunteered ? IS_VOLUNTEERED : IS_TRAFFIC);

function trafficOf(subject: WindowSubject, kind: Sql = takesPlace(subject)): Sql {
  const { evaluatorVersionId, agentId, agentVersionId, rule } = subject;
  return allOf(
    sql`e.agent_id = ${agentId}::uuid AND e.evaluator_version_id = ${evaluatorVersionId}::uuid AND (${kind})`,
    agentVersionId ? sql`e.agent_version_id = ${agentVersionId}::uuid` : sql`e.agent_version_id IS NULL`,
    rule.environments && sql`e.environment = ANY(${rule.environments}::text[])`,
  );
}

/** A table for each version that sampled, since only so can the index give its runs in order. */
function sourcesOf(subject: WindowSubject): Sql[] {
  const { lineage, rule } = subject;
  if (!lineage) return [sql`(SELECT * FROM evaluations e WHERE ${trafficOf(subject)})`];
  return lineage.all.map(
    (id) => sql`(
      SELECT latest.*, chosen.received_at, chosen.execution_id, chosen.entry_path, chosen.rate
      FROM (SELECT * FROM evaluations e WHERE ${trafficOf({ ...subject, evaluatorVersionId: id })}) chosen, LATERAL (
        SELECT e.id, e.evaluator_version_id, e.status, e.retried_by_sweeps, e.scores, e.label_scores FROM evaluations e
        WHERE e.execution_id = chosen.execution_id AND e.evaluator_version_id = ANY(${lineage.alike}::uuid[]) AND e.past_opinion = 0
        ORDER BY e.status <> 'queued' AND ${testedScore(rule.measure)} IS NULL, array_position(${lineage.alike}::uuid[], e.evaluator_version_id)
        LIMIT 1
      ) latest
    )`,
  );
}

const placeRow = z.object({ received_at: z.date(), execution_id: z.bigint() });
type Place = z.output<typeof placeRow>;
const placedEntryRow = entryRow.extend({ ...placeRow.shape, evaluator_version_id: z.string() });

/**
 * The runs of these evaluations, what lies between them, and as much on either side as a window that spans one can
 * reach. `isNew` marks those runs.
 */
export async function readEntriesAround(
  tx: Transaction,
  subject: WindowSubject,
  ids: string[],
): Promise<(Entry & { isNew: boolean })[]> {
  const { rule, over, measure, lineage, evaluatorVersionId } = subject;
  const places = await queryRows(tx, placeRow)`
    SELECT e.received_at, e.execution_id FROM evaluations e
    WHERE e.id = ANY(${ids}::uuid[]) AND ${lineage ? sql`NOT superseded` : trafficOf(subject, sql`(${takesPlace(subject)}) OR (${IS_LABELLED_APART})`)} ORDER BY ${OLDEST_FIRST}`;
  const [first, last] = [places[0], places.at(-1)];
  if (!first || !last) return [];

  const across = (select: (source: Sql) => Sql, more: Sql[] = []): Sql =>
    [...sourcesOf(subject), ...more]
      .map((source) => sql`(${select(source)})`)
      .reduce((others, one) => sql`${others} UNION ${one}`);
  // The test on the time alone is the one that the index can serve.
  const from = ({ received_at, execution_id }: Place): Sql =>
    sql`e.received_at >= ${received_at}::timestamptz AND (e.received_at > ${received_at}::timestamptz OR e.execution_id >= ${execution_id}::bigint)`;
  const upTo = ({ received_at, execution_id }: Place): Sql =>
    sql`e.received_at <= ${received_at}::timestamptz AND (e.received_at < ${received_at}::timestamptz OR e.execution_id <= ${execution_id}::bigint)`;
  // A queued evaluation counts towards the limit: no window reaches past it, so a backlog is never read.
  const reach = (side: Sql, order: Sql): Sql => sql`
    SELECT * FROM (${across(
      (source) => sql`
        SELECT e.received_at, e.execution_id FROM ${source} e
        WHERE ${side} AND (e.status = 'queued' OR ${testedScore(rule.measure)} IS NOT NULL)
        ORDER BY ${order} LIMIT ${over.evaluations}`,
    )}) e ORDER BY ${order} LIMIT ${over.evaluations}`;
  const [start = first] = await queryRows(tx, placeRow)`
    SELECT * FROM (${reach(upTo(first), NEWEST_FIRST)}) e ORDER BY ${OLDEST_FIRST} LIMIT 1`;
  const [end = last] = await queryRows(tx, placeRow)`
    SELECT * FROM (${reach(from(last), OLDEST_FIRST)}) e ORDER BY ${NEWEST_FIRST} LIMIT 1`;

  // A run that two versions sampled weighs by the greater of its chances.
  const rows = await queryRows(tx, placedEntryRow)`
    SELECT DISTINCT ON (${OLDEST_FIRST}) * FROM (${across(
      (source) => sql`
        SELECT ${entryColumns(rule)}, e.evaluator_version_id, e.received_at, e.execution_id FROM ${source} e
        WHERE ${from(start)} AND ${upTo(end)}`,
      lineage
        ? []
        : [
            sql`(SELECT * FROM evaluations e WHERE ${trafficOf(subject, sql`${IS_LABELLED_APART} AND e.label_scores -> ${rule.measure}::text IS NOT NULL`)})`,
          ],
    )}) e ORDER BY ${OLDEST_FIRST}, e.entry_path <> 'always', e.rate DESC`;
  const fresh = new Set(places.map(({ execution_id }) => execution_id));
  const entries = rows.map((row) => ({ ...toEntry(row, rule, measure), isNew: fresh.has(row.execution_id) }));

  // The resolved breaches of a judge that was replaced must not weigh on its successor's.
  const earlier = entries
    .filter(({ state }, index) => state === "breach" && rows[index]?.evaluator_version_id !== evaluatorVersionId)
    .map(({ id }) => id);
  const settled = await findResolved(tx, rule, earlier);
  return entries.map((entry) => (settled.has(entry.id) ? { ...entry, state: "good" } : entry));
}

export async function readCurrentWindow(
  tx: Transaction,
  subject: WindowSubject,
  cutoff: Date | null,
): Promise<WindowFacts> {
  const { rule, over, measure } = subject;
  const rows = await queryRows(tx, entryRow)`
    SELECT ${entryColumns(rule)} FROM evaluations e
    WHERE ${testedScore(rule.measure)} IS NOT NULL
      AND ${allOf(trafficOf(subject), cutoff && sql`e.received_at <= ${cutoff}::timestamptz`)}
    ORDER BY ${NEWEST_FIRST} LIMIT ${over.evaluations}`;
  const entries = rows.reverse().map((row) => toEntry(row, rule, measure));
  const breaches = entries.filter(({ state }) => state === "breach").map(({ id }) => id);
  const resolved = await findResolved(tx, rule, breaches);
  return {
    ...over,
    filled: entries.length,
    breach_share: currentShare(entries, over),
    unresolved_breaches: breaches.length - resolved.size,
  };
}

/** Those of the evaluations whose breach, of this rule's measure and action, is in an alert that was resolved. */
export async function findResolved(tx: Transaction, rule: PolicyRule, ids: string[]): Promise<Set<string>> {
  const stored = ids.length > 0 ? await loadBreaches(tx, ids) : [];
  const own = stored.filter(({ measure, action }) => measure === rule.measure && action === rule.action);
  return new Set(
    own.filter(({ stands, is_resolved }) => stands && is_resolved).map(({ evaluation_id }) => evaluation_id),
  );
}

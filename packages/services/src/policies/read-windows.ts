import type { Measure, Score } from "@crivo/core/evaluators/measure";
import type { WindowFacts } from "@crivo/core/gate/facts";
import { isBreach, type PolicyRule, type Window } from "@crivo/core/policies/policy";
import { currentShare, type WindowEntry, weightOf } from "@crivo/core/policies/window";
import type { Transaction } from "../database/connect.ts";
import { allOf, type Sql, sql } from "../database/sql.ts";
import { IS_TRAFFIC } from "../evaluations/traffic.ts";
import { testedScore } from "../labels/label-scores.ts";

/** One agent version's traffic, as one windowed policy sees it. */
export type WindowSubject = {
  evaluatorVersionId: string;
  agentId: string;
  agentVersionId: string | null;
  rule: PolicyRule;
  over: Window;
  measure: Measure;
};

export type EntryRow = {
  id: string;
  entry_path: string;
  rate: number | null;
  status: string;
  retried_by_sweeps: boolean;
  score: Score | null;
};
export type Entry = WindowEntry & { id: string };

export function entryColumns({ measure }: PolicyRule): Sql {
  return sql`e.id, e.entry_path, e.rate, e.status, e.retried_by_sweeps, ${testedScore(measure)} AS score`;
}

/** The execution's id orders those that arrived in one request. */
export const NEWEST_FIRST = sql`e.received_at DESC, e.execution_id DESC`;
const OLDEST_FIRST = sql`e.received_at, e.execution_id`;

export function toEntry(row: EntryRow, rule: PolicyRule, measure: Measure): Entry {
  const known = { id: row.id, weight: weightOf(row) };
  if (row.score !== null) return { ...known, state: isBreach(rule, measure, row.score) ? "breach" : "good" };
  return { ...known, state: row.status === "queued" ? "queued" : row.retried_by_sweeps ? "retrying" : "unscored" };
}

function trafficOf({ evaluatorVersionId, agentId, agentVersionId, rule }: WindowSubject): Sql {
  return allOf(
    sql`e.agent_id = ${agentId}::uuid AND e.evaluator_version_id = ${evaluatorVersionId}::uuid AND ${IS_TRAFFIC}`,
    agentVersionId ? sql`e.agent_version_id = ${agentVersionId}::uuid` : sql`e.agent_version_id IS NULL`,
    rule.environments && sql`e.environment = ANY(${rule.environments}::text[])`,
  );
}

type Place = { received_at: Date; execution_id: bigint };

/** These evaluations, what lies between them, and as much on either side as a window that spans one can reach. */
export async function readEntriesAround(tx: Transaction, subject: WindowSubject, ids: string[]): Promise<Entry[]> {
  const { rule, over, measure } = subject;
  const places = await tx.$queryRaw<Place[]>`
    SELECT e.received_at, e.execution_id FROM evaluations e
    WHERE e.id = ANY(${ids}::uuid[]) AND ${IS_TRAFFIC} ORDER BY ${OLDEST_FIRST}`;
  const [first, last] = [places[0], places.at(-1)];
  if (!first || !last) return [];

  // The test on the time alone is the one that the index can serve.
  const from = ({ received_at, execution_id }: Place): Sql =>
    sql`e.received_at >= ${received_at}::timestamptz AND (e.received_at > ${received_at}::timestamptz OR e.execution_id >= ${execution_id}::bigint)`;
  const upTo = ({ received_at, execution_id }: Place): Sql =>
    sql`e.received_at <= ${received_at}::timestamptz AND (e.received_at < ${received_at}::timestamptz OR e.execution_id <= ${execution_id}::bigint)`;
  // A queued one takes a score's place here: no window reaches past it, and a backlog is then never read.
  const reach = (side: Sql, order: Sql): Sql => sql`
    SELECT e.received_at, e.execution_id FROM evaluations e
    WHERE ${trafficOf(subject)} AND ${side} AND (e.status = 'queued' OR ${testedScore(rule.measure)} IS NOT NULL)
    ORDER BY ${order} LIMIT ${over.evaluations}`;
  const [start = first] = await tx.$queryRaw<Place[]>`
    SELECT * FROM (${reach(upTo(first), NEWEST_FIRST)}) e ORDER BY ${OLDEST_FIRST} LIMIT 1`;
  const [end = last] = await tx.$queryRaw<Place[]>`
    SELECT * FROM (${reach(from(last), OLDEST_FIRST)}) e ORDER BY ${NEWEST_FIRST} LIMIT 1`;

  const rows = await tx.$queryRaw<EntryRow[]>`
    SELECT ${entryColumns(rule)} FROM evaluations e
    WHERE ${allOf(trafficOf(subject), from(start), upTo(end))} ORDER BY ${OLDEST_FIRST}`;
  return rows.map((row) => toEntry(row, rule, measure));
}

export async function readCurrentWindow(
  tx: Transaction,
  subject: WindowSubject,
  cutoff: Date | null,
): Promise<WindowFacts> {
  const { rule, over, measure } = subject;
  const rows = await tx.$queryRaw<EntryRow[]>`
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
  const rows = await tx.$queryRaw<{ evaluation_id: string }[]>`
    SELECT breach.evaluation_id FROM breaches breach JOIN alerts alert ON alert.id = breach.alert_id
    WHERE breach.evaluation_id = ANY(${ids}::uuid[]) AND breach.measure = ${rule.measure} AND breach.action = ${rule.action}
      AND alert.resolved_at IS NOT NULL`;
  return new Set(rows.map(({ evaluation_id }) => evaluation_id));
}

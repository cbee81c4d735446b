import type { LogRecord } from "./log-record.ts";
import type { Span, SpanEvent } from "./span.ts";

/** `key` is the same for a record and its repeat, and differs for two equal records of one request. */
type Entry = { record: LogRecord; time_us: number; observed_us: number; key: string; request: Request };

/** The times of a request's first and last records. */
type Request = { first_us: number; last_us: number };

/** A system message and a reply have their places whatever their order. */
const TURN = /^gen_ai\.(?!system)\w+\.message$/;

/**
 * Makes each record an event of its span. `logs` has a list for each request, and the order of those lists changes
 * nothing. A record that was sent again counts once, and one whose span is not there is only counted.
 */
export function joinLogs(spans: readonly Span[], logs: readonly (readonly LogRecord[])[]): Span[] {
  if (logs.length === 0) return [...spans];
  const requests = logs.filter(({ length }) => length > 0).map(toEntries);
  // The sort is stable, so records of one time stay in the order of their requests, and in their order within each.
  const entries = requests
    .sort(compareRequests)
    .flat()
    .sort((a, b) => a.time_us - b.time_us || a.observed_us - b.observed_us);
  const once = new Map<string, Entry>();
  for (const entry of entries) if (!once.has(entry.key)) once.set(entry.key, entry);
  const bySpan = Map.groupBy(once.values(), ({ record }) => record.span_id);
  const joined = spans.map((span) => withRecords(span, bySpan.get(span.id) ?? []));
  // A parent that is missing shows without its records, and may rightly be another service's.
  const named = new Set(spans.flatMap(({ id, parent_id }) => [id, parent_id]));
  const strays = [...once.values()].filter(({ record }) => !named.has(record.span_id)).length;
  return joined[0] && strays > 0 ? joined.with(0, { ...joined[0], strays }) : joined;
}

function toEntries(records: readonly LogRecord[]): Entry[] {
  const counts = new Map<string, number>();
  let [time_us, observed_us] = [0, 0];
  const request = { first_us: 0, last_us: 0 };
  return records.map((record, index) => {
    // A record without a time stays behind the one before it.
    time_us = record.time_us || record.observed_us || time_us;
    observed_us = record.observed_us || observed_us;
    if (index === 0) request.first_us = time_us;
    request.last_us = time_us;
    const text = JSON.stringify([record.span_id, record.name, record.time_us, record.observed_us, record.attributes]);
    const count = (counts.get(text) ?? 0) + 1;
    counts.set(text, count);
    return { record, time_us, observed_us, key: `${count} ${text}`, request };
  });
}

/** A batch may end in the middle of a prompt. The earlier batch then starts or ends sooner; a repeat is no longer. */
function compareRequests(a: Entry[], b: Entry[]): number {
  const timeAt = (entries: Entry[], index: number): number => entries.at(index)?.time_us ?? 0;
  const order = timeAt(a, 0) - timeAt(b, 0) || timeAt(a, -1) - timeAt(b, -1) || b.length - a.length;
  if (order !== 0) return order;
  const at = a.findIndex(({ key }, index) => key !== b[index]?.key);
  return at === -1 ? 0 : (a[at]?.key ?? "") < (b[at]?.key ?? "") ? -1 : 1;
}

function withRecords(span: Span, entries: Entry[]): Span {
  if (entries.length === 0) return span;
  // A bridge from span events to logs sends both, and the prompt must not be read twice.
  const own = new Set(span.events.map(contentOf));
  const records = entries.map(({ record }) => record).filter((record) => own.size === 0 || !own.has(contentOf(record)));
  const events = records.map(({ name, time_us, observed_us, attributes }) => ({
    name,
    time_us: time_us || observed_us,
    attributes,
  }));
  return {
    ...span,
    events: [...span.events, ...events],
    dropped_attributes: records.reduce((sum, record) => sum + record.dropped_attributes, span.dropped_attributes),
    logged: records.length,
    ...(isUnordered(entries) && { is_unordered: true }),
  };
}

/** Whether two turns of a prompt came in different requests, and no time tells which is first. */
function isUnordered(entries: Entry[]): boolean {
  const turns = entries.filter(({ record }) => TURN.test(record.name));
  const ties = Map.groupBy(turns, ({ time_us, observed_us, request }) =>
    [time_us, observed_us, request.first_us, request.last_us].join(),
  );
  return ties.values().some((tie) => tie.some(({ request }) => request !== tie[0]?.request));
}

function contentOf({ name, attributes }: SpanEvent): string {
  const { "event.name": _, ...rest } = attributes;
  return JSON.stringify([name, rest]);
}

/** Plain data under the names that were sent. A dotted name is never turned into a path. */
export type Attributes = Readonly<Record<string, unknown>>;

export type SpanEvent = { name: string; time_us: number; attributes: Attributes };

/** A span, whichever way it was encoded. This is also the form that is stored. */
export type Span = {
  id: string;
  parent_id: string | null;
  /** Whether the parent belongs to another process, which may well export elsewhere. */
  parent_is_remote: boolean;
  name: string;
  /** Microseconds since 1970, which a double holds exactly. 0 when none was sent. */
  start_us: number;
  end_us: number;
  /** Null unless the span failed; then its status message, which may be empty. */
  error: string | null;
  attributes: Attributes;
  events: SpanEvent[];
  /** How many of its events came as log records, once those are joined. */
  logged?: number;
  /** On one span of a trace: how many of the trace's log records name a span that never came. */
  strays?: number;
  /** Whether the order of the messages among those records is unknown. */
  is_unordered?: boolean;
  /** How many the sender's own limits cut. */
  dropped_attributes: number;
  /** The name of the instrumentation that made it. Spans that format 1 stored have none. */
  scope?: string;
  /** Whether `service.version` is that instrumentation's own version, which some frameworks fill in. */
  shares_version?: true;
  resource: Attributes;
};

/** Langfuse exports no span of a web server and the like, and marks the outermost one that it does export. */
export function isEntry(span: Span): boolean {
  return span.parent_id === null || span.parent_is_remote || span.attributes["langfuse.internal.is_app_root"] === true;
}

import type { Attributes } from "./span.ts";

/** Content that came as a log record. This is also the form that is stored. */
export type LogRecord = {
  span_id: string;
  name: string;
  /** Microseconds since 1970: when it happened, and when the sender's SDK saw it. 0 when none was sent. */
  time_us: number;
  observed_us: number;
  /** Its attributes and the members of its body. */
  attributes: Attributes;
  dropped_attributes: number;
  /** The name of the instrumentation that made it. */
  scope?: string;
  resource: Attributes;
};

import { z } from "zod";

export const SIGNALS = [
  "tool_error",
  "empty_output",
  "loop",
  "cost_anomaly",
  "missing_citation",
  "user_retry",
  "human_takeover",
] as const;
export const signalSchema = z.enum(SIGNALS);
export type Signal = z.output<typeof signalSchema>;

/** Not found as a run arrives, but whenever its feedback does. */
export const BAD_FEEDBACK = "bad_feedback";
export const SAMPLING_SIGNALS = [...SIGNALS, BAD_FEEDBACK] as const;

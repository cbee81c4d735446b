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

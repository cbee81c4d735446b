import { z } from "zod";

// They lie below the readers of files, which need them too.
export { SPLITS, type Split, splitSchema } from "../values/split.ts";

export const SEVERITIES = ["low", "medium", "high", "critical"] as const;
export type Severity = (typeof SEVERITIES)[number];
export const severitySchema = z.string().trim().toLowerCase().pipe(z.enum(SEVERITIES));

export const VARIANT_KINDS = ["reworded", "field_missing", "slow_tool", "sources_reordered"] as const;

export const DEFAULT_FAILURE_MODES = ["retrieval", "tool_use", "reasoning", "verification", "stopping", "permission"];
/** For a failure whose grader named no mode, or one outside the taxonomy. */
export const UNCLASSIFIED = "unclassified";

/** The slice of every case whose severity is high or critical. */
export const HIGH_RISK = "high_risk";
/** Where runs from loose files stand when nothing names their split. */
export const NO_SPLIT = "unassigned";

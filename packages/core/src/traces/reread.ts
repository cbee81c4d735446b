import { z } from "zod";
import { countOf } from "../wording/english.ts";

/** What can become of a trace that is read again. */
export const REREAD_OUTCOMES = {
  revised: "read differently, with a new revision",
  created: "became an execution",
  withdrawn: "no run, so its empty execution was withdrawn",
  unchanged: "read the same",
  waiting: "still arriving, and will be read when it ends",
  labelled: "read differently, but left as it is because a person has labelled it",
  kept: "no longer read as a run of its key's agents, but its execution stands",
  gone: "could not be read, because its spans were erased or have expired",
  failed: "could not be read, for a cause that the worker's log names",
};
export type RereadOutcome = keyof typeof REREAD_OUTCOMES;

const OUTCOMES = Object.keys(REREAD_OUTCOMES) as RereadOutcome[];

export const rereadOutcomesSchema = z.partialRecord(z.enum(OUTCOMES), z.int());
export type RereadOutcomes = z.output<typeof rereadOutcomesSchema>;

export const rereadSchema = z.object({
  id: z.string(),
  filter: z.record(z.string(), z.unknown()),
  traces: z.int().describe("How many the filter matched."),
  done: z.int(),
  outcomes: rereadOutcomesSchema.describe("How many have ended in each way. One that is left out is 0."),
  created_at: z.iso.datetime(),
  finished_at: z.iso.datetime().nullable(),
});
export type Reread = z.output<typeof rereadSchema>;

export const rereadAnswerSchema = z.object({
  traces: z.int().describe("How many the filter matches."),
  without_execution: z.int().describe("Of those, the ones that have made no execution."),
  gone: z.int().describe("Of those, the ones whose spans were erased or have expired."),
  reread: rereadSchema.nullable().describe("Null in a dry run, when none matches, and while it waits for approval."),
  request_id: z.string().nullable().describe("Set when it waits for a second person."),
});
export type RereadAnswer = z.output<typeof rereadAnswerSchema>;

export function describeMatches({ traces, without_execution, gone }: RereadAnswer): string {
  return [
    `${countOf(traces, "stored trace matches", "stored traces match")}.`,
    without_execution > 0 && `${countOf(without_execution, "has", "have")} no execution.`,
    gone > 0 && `${countOf(gone, "has lost its", "have lost their")} spans to erasure or retention.`,
    traces > gone && "Each that reads differently is sampled and judged afresh, at your judges' cost.",
  ]
    .filter(Boolean)
    .join(" ");
}

export function describeOutcomes(outcomes: RereadOutcomes): string[] {
  return OUTCOMES.flatMap((one) =>
    outcomes[one] ? `${countOf(outcomes[one], "trace")}: ${REREAD_OUTCOMES[one]}` : [],
  );
}

import { z } from "zod";
import type { Tally } from "./populations.ts";

export const breakCauseSchema = z.enum(["sampling_revision", "evaluator_version", "answering_model"]);
export type BreakCause = z.output<typeof breakCauseSchema>;

/** What must stay the same for scores to be comparable. */
export type Conditions = { sampling_revision: number; evaluator_version: number; answering_model: string | null };

/** A tally in the period that starts at `start`. Traffic, and work that no model has answered, have no model. */
export type PeriodTally = Tally & Conditions & { start: string };

export type Period = { start: string; tallies: Tally[] };
export type Segment = Conditions & { break_causes: BreakCause[]; periods: Period[] };

const settingsOf = (one: Conditions): string => `${one.evaluator_version}/${one.sampling_revision}`;

/** Cuts tallies, given in the order of their first appearance, into runs of periods with the same conditions. */
export function cutIntoSegments(tallies: PeriodTally[]): Segment[] {
  const segments: Segment[] = [];
  let running: Segment[] = [];
  for (const [start, ofPeriod] of Map.groupBy(tallies, (tally) => tally.start)) {
    const before = running;
    running = [];
    for (const [settings, group] of Map.groupBy(ofPeriod, settingsOf)) {
      const candidates = before.filter((segment) => settingsOf(segment) === settings);
      for (const [answering_model, own] of splitByModel(group, candidates.at(-1)?.answering_model ?? null)) {
        let segment = candidates.find((one) => one.answering_model === answering_model || one.answering_model === null);
        if (segment) segment.answering_model = answering_model;
        else {
          const { sampling_revision, evaluator_version } = group[0] as PeriodTally;
          segment = { sampling_revision, evaluator_version, answering_model, break_causes: [], periods: [] };
          segments.push(segment);
        }
        segment.periods.push({ start, tallies: own });
        running.push(segment);
      }
    }
  }
  return segments.map((segment, index) => ({ ...segment, break_causes: causesOf(segments, index) }));
}

/**
 * Which model would have answered an execution that nobody judged can't be known, so each model of a period is weighted
 * by all of its traffic. Evaluations that none answered count once, with the last.
 */
function splitByModel(group: PeriodTally[], lastModel: string | null): [string | null, Tally[]][] {
  const models = [...new Set(group.flatMap(({ answering_model }) => answering_model ?? []))];
  if (models.length === 0) return [[lastModel, group]];
  return models.map((model) => [
    model,
    group.filter(({ answering_model, executions }) =>
      answering_model === null ? executions > 0 || model === models.at(-1) : answering_model === model,
    ),
  ]);
}

function causesOf(segments: Segment[], index: number): BreakCause[] {
  const segment = segments[index];
  if (!segment) return [];
  const differences = (other: Segment): BreakCause[] =>
    breakCauseSchema.options.filter(
      (key) => other[key] !== segment[key] && other[key] !== null && segment[key] !== null,
    );
  // After a return to earlier conditions, the segment just before may be their own.
  return (
    segments
      .slice(0, index)
      .map(differences)
      .findLast((causes) => causes.length > 0) ?? []
  );
}

import { z } from "zod";
import { countOwnLabels, countVerdicts, type LabelledRun } from "./count-labels.ts";
import { countRuns, type SampledRun } from "./count-runs.ts";
import { decideRisk, measureJudge, type RiskQuestion } from "./decide-risk.ts";
import type { Stretch } from "./facts.ts";
import { stretchesFor } from "./limit.ts";

export const MOST_POINTS = 40;

export const boundsPointSchema = z.object({
  at: z.iso.datetime().describe("When the newest of its runs was received."),
  runs: z.int().describe("The sampled runs that had been received by then."),
  low: z.number(),
  high: z.number(),
});
export type BoundsPoint = z.output<typeof boundsPointSchema>;

/** `place` is the run's place in the order of arrival. */
type Run = Pick<SampledRun, "isFlagged" | "isBad" | "groupShare"> & { place: number; at: number };
type Labels = Record<"measuring" | "own", readonly (LabelledRun & { place: number })[]>;

/**
 * The bounds on the runs received up to each of some evenly spaced runs of the sample, by today's scores and labels.
 * `sample` is what `risk` counts, the newest run first, and the last point is the decision on `risk` itself.
 */
export function traceBounds(risk: RiskQuestion, sample: readonly Run[], labels: Labels | null): BoundsPoint[] {
  const points = Math.min(MOST_POINTS, sample.length);
  let measured: { labels: number; errors: ReturnType<typeof measureJudge> } | undefined;
  return Array.from({ length: points }, (_, index) => {
    const runs = sample.slice(-Math.ceil(((index + 1) * sample.length) / points));
    const point = { at: new Date(runs[0]?.at ?? 0).toISOString(), runs: runs.length };
    if (runs.length === sample.length) return { ...point, ...boundsOf(decideRisk(risk)) };

    const last = runs[0]?.place ?? 0;
    // Labels on other versions measure the judge at every point, since those versions may have run at any time.
    const measuring = labels?.measuring.filter(({ own, place }) => !own || place <= last) ?? [];
    if (measured?.labels !== measuring.length)
      measured = {
        labels: measuring.length,
        errors: measureJudge({ ...risk, judge_errors: countVerdicts(measuring) }),
      };
    const stretchOf = (some: readonly Run[], first: number): Stretch => ({
      counts: countRuns(some),
      ...(labels && { labels: countOwnLabels(labels.own.filter(({ place }) => first <= place && place <= last)) }),
    });
    const recent = stretchesFor(risk.at_most)
      .filter((length) => length <= runs.length)
      .map((length) => stretchOf(runs.slice(0, length), runs[length - 1]?.place ?? 0));
    // What the sample lacks has no time, so every point lacks the same share.
    const unsampled = Math.ceil((risk.whole.counts.unsampled * runs.length) / sample.length);
    const whole = stretchOf(runs, 0);
    whole.counts = { ...whole.counts, runs: runs.length + unsampled, unsampled, thinned: risk.whole.counts.thinned };
    return { ...point, ...boundsOf(decideRisk({ ...risk, whole, recent }, measured.errors)) };
  });
}

const boundsOf = ({ low, high }: Pick<BoundsPoint, "low" | "high">): Pick<BoundsPoint, "low" | "high"> => ({
  low,
  high,
});

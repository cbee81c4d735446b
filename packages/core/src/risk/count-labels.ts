import { sum } from "../statistics/sum.ts";
import { onePerGroup, type SampledRun } from "./count-runs.ts";
import type { LabelledVerdicts, OwnLabels } from "./facts.ts";

/** A run whose choice for labelling is known. `isBad` is null if it was drawn and has no gold label. */
export type LabelledRun = Pick<SampledRun, "value" | "groups" | "isFlagged" | "isBad"> & {
  /** Names the draw. Within one, `weight` is in proportion to the inverse of the run's chance. */
  draw: string;
  version: string | null;
  weight: number;
  own: boolean;
};

// A label counts as the chance that it would be kept, were its draw thinned to the least chance in it. Unlike an
// effective size, that keeps the bounds exact (Jensen's inequality).
const heaviestOf = (runs: readonly LabelledRun[]): number => runs.reduce((most, run) => Math.max(most, run.weight), 0);
const rounded = (count: number): number => Number(count.toFixed(3));

/**
 * Versions are drawn from at different rates, and thinning them all to the least would waste most labels. But those with
 * fewer labels than this are pooled, since a handful may lack a verdict by chance, and so would not show its odds.
 */
const LABELS_APART = 30;

function drawsOf(runs: readonly LabelledRun[]): LabelledRun[][] {
  const counting = onePerGroup(runs.filter(({ weight }) => weight > 0));
  const byVersion = [...Map.groupBy(counting, ({ draw, version }) => `${draw} ${version}`).values()];
  const few = byVersion.filter(({ length }) => length < LABELS_APART).flat();
  const pooled = Map.groupBy(few, ({ draw, own }) => `${draw} ${own}`).values();
  return [...byVersion.filter(({ length }) => length >= LABELS_APART), ...pooled];
}

/** For random labels on one version's traffic. */
export function countOwnLabels(runs: readonly LabelledRun[]): OwnLabels {
  const kept = drawsOf(runs).flatMap((draw) => {
    const heaviest = heaviestOf(draw);
    return draw.map((run) => ({ ...run, weight: run.weight / heaviest }));
  });
  const count = (holds: (run: LabelledRun) => boolean): number =>
    rounded(sum(kept.filter(holds).map(({ weight }) => weight)));
  return {
    runs: count(() => true),
    bad: count(({ isBad }) => isBad === true),
    unanswered: count(({ isBad }) => isBad === null),
    judged: count(({ isFlagged }) => isFlagged !== null),
    flagged: count(({ isFlagged }) => isFlagged === true),
  };
}

/** Flags are often drawn with a greater chance, to find bad runs. Each verdict is thinned apart, which keeps them all. */
export function countVerdicts(runs: readonly LabelledRun[]): LabelledVerdicts[] {
  const draws = drawsOf(runs.filter(({ isFlagged }) => isFlagged !== null)).flatMap((draw) => {
    const [flagged, passed] = [draw.filter((run) => run.isFlagged), draw.filter((run) => !run.isFlagged)];
    // Labels on flags alone can't show what the judge misses.
    if (passed.length === 0 && draw[0]?.draw !== "by_class") return [];
    const odds = flagged.length > 0 && passed.length > 0 ? heaviestOf(flagged) / heaviestOf(passed) : 1;
    return { own: draw[0]?.own ?? false, odds: Number(odds.toPrecision(3)), flagged, passed };
  });
  return [...Map.groupBy(draws, ({ own, odds }) => `${own} ${odds}`).values()].flatMap((alike) => {
    const answersOf = (verdict: "flagged" | "passed"): LabelledVerdicts["flagged"] => {
      const count = (isBad: boolean | null): number =>
        rounded(
          sum(
            alike.map(({ [verdict]: some }) => {
              const weights = some.filter((run) => run.isBad === isBad).map(({ weight }) => weight);
              return weights.length > 0 ? sum(weights) / heaviestOf(some) : 0;
            }),
          ),
        );
      return { bad: count(true), good: count(false), unanswered: count(null) };
    };
    return alike
      .slice(0, 1)
      .map(({ own, odds }) => ({ own, odds, flagged: answersOf("flagged"), passed: answersOf("passed") }));
  });
}

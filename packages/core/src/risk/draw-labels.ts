import { countOwnLabels, type LabelledRun } from "./count-labels.ts";
import type { SampledRun } from "./count-runs.ts";

/** How many more flags a draw takes, as a share of its size. */
const MORE_FLAGS = 0.15;

/** `place` tells one execution from another. */
type Drawable = SampledRun & { place: number };

/** `chance` is set if a gate's draw took the run, and null if it was chosen in another known way. */
export type KnownLabel = LabelledRun & { place: number; chance: number | null };

export type LabelDraw<Run> = {
  /** In the order of review. `probability` is the run's chance once all are done. */
  runs: { run: Run; probability: number; isExtra: boolean }[];
  /** Reviewers must get past this sample value before they have more than the labels that there are. */
  countsFrom: number;
};

/**
 * Draws from a fair sample, taken at `rate` or more, until the version's `own` labels are worth `more` than now. The order is that of
 * the sample values, so every prefix is the sample of a lower rate, and no later call or raised rate can draw again.
 * Beyond it come some more flags, since bad runs are what measures a judge.
 */
export function drawLabels<Run extends Drawable>(
  sample: readonly Run[],
  rate: number,
  { own, measuring }: Record<"own" | "measuring", readonly KnownLabel[]>,
  more: number,
): LabelDraw<Run> {
  const order = sample.toSorted((a, b) => a.value - b.value);
  const top = Math.max(rate, order.at(-1)?.value ?? 0);
  const elsewhere = new Set([...own, ...measuring].flatMap(({ place, chance }) => (chance === null ? place : [])));

  function take(size: number): LabelDraw<Run>["runs"] {
    const flags = order.slice(size).filter(({ isFlagged }) => isFlagged);
    // A run counts in one draw only, so taking another draw's flags would leave that one too few.
    const most = Math.ceil(size * MORE_FLAGS);
    const end = flags.findIndex(({ place }, index) => index === most || elsewhere.has(place));
    const [chance, flagChance] = [order[size]?.value ?? top, flags[end]?.value ?? top];
    return [...order.slice(0, size), ...(end < 0 ? flags : flags.slice(0, end))].map((run, index) => ({
      run,
      probability: run.isFlagged ? flagChance : chance,
      isExtra: index >= size,
    }));
  }

  const reached = Math.floor(countOwnLabels(own.filter(({ chance }) => chance !== null)).runs);
  const wanted = countOwnLabels(own).runs + more;
  for (let size = reached + more; ; ) {
    const runs = take(size);
    const lacking = Math.ceil(wanted - worthWith(own, runs) - 0.01);
    if (lacking <= 0 || size >= order.length) return { runs, countsFrom: order[reached - 1]?.value ?? 0 };
    size += lacking;
  }
}

const ONE_DRAW = { draw: "gate", version: null, own: true };

/** What the own labels will be worth once these runs are done. */
function worthWith(own: readonly KnownLabel[], runs: LabelDraw<Drawable>["runs"]): number {
  const labels = new Map(own.map((label) => [label.place, label]));
  for (const { run, probability } of runs) {
    const label = labels.get(run.place) ?? { ...run, ...ONE_DRAW, weight: 1, chance: null };
    labels.set(run.place, { ...label, chance: Math.max(probability, label.chance ?? 0) });
  }
  const weighed = [...labels.values()].map((one) =>
    one.chance ? { ...one, ...ONE_DRAW, weight: 1 / one.chance } : one,
  );
  return countOwnLabels(weighed).runs;
}

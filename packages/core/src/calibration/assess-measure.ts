import { type Measure, positionOf, readScore, type Score } from "../evaluators/measure.ts";
import type { Selection } from "../labels/label.ts";
import { totalWeight, wholeItems } from "../statistics/effective-size.ts";
import type { Estimate } from "../statistics/wilson.ts";
import { categoriesOf } from "./categories.ts";
import { computeFigures, type Figures, isSevere, type Labelled, toCounted } from "./figures.ts";
import type { CalibrationFacts } from "./standard.ts";

/**
 * A weighed label. `human` is null for a run that was drawn and that people skipped or could not settle, and then
 * `judge` is undefined if this version has not been asked.
 */
export type Case = Omit<Labelled, "human" | "judge"> & {
  human: Score | null;
  judge: Score | null | undefined;
  weight: number;
  selection: Selection;
};

export type Assessment = { figures: Figures; facts: CalibrationFacts };

/** Intervals of kappa or recall that lie further apart than this can't be explained by an easier set of cases. */
const CLEARLY_APART = 0.05;

const kappaOf = ({ kappa, weighted_kappa }: Figures): Estimate | null => weighted_kappa ?? kappa;
const recallOf = ({ severe }: Figures): Estimate | null => severe?.recall ?? null;

const answeredOf = (cases: readonly Case[]): Labelled[] =>
  cases.flatMap(({ human, judge, ...rest }) => (human === null ? [] : { ...rest, human, judge: judge ?? null }));

/**
 * Takes the weight from labels chosen by class if the random ones show a clearly worse judge. Such a set is only as
 * good as the way in which its bad runs were found, and its kappa depends on how many of each class it holds.
 */
export function withoutContradicted<One extends Case>(measure: Measure, cases: readonly One[]): One[] {
  const figuresOf = (selection: Selection): Figures =>
    computeFigures(measure, answeredOf(cases.filter((one) => one.selection === selection)));
  const [random, byClass] = [figuresOf("random"), figuresOf("by_class")];
  const isContradicted = [kappaOf, recallOf].some(
    (read) => (read(byClass)?.low ?? -1) > (read(random)?.high ?? 1) + CLEARLY_APART,
  );
  return cases.map((one) => (isContradicted && one.selection === "by_class" ? { ...one, weight: 0 } : one));
}

/**
 * The figures, and what a status rests on. People skip the hard runs, which are those that a judge gets wrong, so the
 * intervals reach as far as the missing answers could move them.
 */
export function assessMeasure(measure: Measure, cases: readonly Case[], hasOrder: boolean = true): Assessment {
  const answered = answeredOf(cases);
  const open = cases.filter(({ human, weight }) => human === null && weight > 0);
  const figures = computeFigures(measure, answered, hasOrder);
  const extremes = (open.length > 0 ? fillingsOf(measure) : []).map((fill) =>
    computeFigures(measure, [...answered, ...open.map((one) => ({ ...one, ...fill(one.judge) }))], hasOrder),
  );
  const estimatesOf = (read: (figures: Figures) => Estimate | null): Estimate[] =>
    [figures, ...extremes].flatMap((one) => read(one) ?? []);
  const widen = (read: (figures: Figures) => Estimate | null): Estimate | null => {
    const [own, all] = [read(figures), estimatesOf(read)];
    return (
      own && { ...own, low: Math.min(...all.map(({ low }) => low)), high: Math.max(...all.map(({ high }) => high)) }
    );
  };
  const rangeOf = (read: (figures: Figures) => Estimate | null): { least: number; most: number } | null => {
    const all = estimatesOf(read).map(({ estimate }) => estimate);
    return read(figures) && { least: Math.min(...all), most: Math.max(...all) };
  };

  const { severe } = figures;
  const recall = severe?.recall?.estimate;
  return {
    figures: {
      ...figures,
      agreement: widen((one) => one.agreement),
      kappa: widen((one) => one.kappa),
      weighted_kappa: widen((one) => one.weighted_kappa),
      mean_absolute_error: widen((one) => one.mean_absolute_error),
      severe: severe && { ...severe, recall: widen(recallOf) },
    },
    facts: {
      measure: measure.name,
      judged: figures.effective_judged,
      kappa: kappaOf(figures)?.estimate ?? null,
      uncommon: countUncommon(measure, answered),
      severe: severe && {
        labels: severe.effective_labels,
        caught: Math.round(severe.effective_labels * (recall ?? 0)),
        recall,
      },
      uncounted: figures.labels - figures.counted,
      ...(open.length > 0 && { unanswered: { runs: open.length, kappa: rangeOf(kappaOf), recall: rangeOf(recallOf) } }),
    },
  };
}

/** The effective labels other than those of people's commonest value. Kappa rests on these. */
function countUncommon(measure: Measure, labels: readonly Labelled[]): number {
  const { placeOf } = categoriesOf(measure);
  const judged = toCounted(labels.filter(({ judge }) => judge !== null));
  const commonest = Math.max(0, ...[...Map.groupBy(judged, ({ human }) => placeOf(human)).values()].map(totalWeight));
  return wholeItems(totalWeight(judged) - commonest);
}

type Filling = (judge: Score | null | undefined) => { human: Score; judge: Score | null };

/** The answers that would be best and worst for a judge: its own, the farthest from it, and a severe one that it missed. */
function fillingsOf(measure: Measure): Filling[] {
  const scale = "min" in measure ? [measure.min, measure.max] : "labels" in measure ? measure.labels : [false, true];
  const [first = false, last = first] = [scale[0], scale.at(-1)];
  const good = measure.better === "higher" ? last : first;
  const severe = readScore(measure, measure.severe?.[0]);
  const distance = (a: Score, b: Score): number => Math.abs(positionOf(measure, a) - positionOf(measure, b));
  const farthest = (score: Score): Score => (distance(first, score) > distance(last, score) ? first : last);
  return [
    (judge = good) => ({ judge, human: judge ?? good }),
    (judge = good) => ({ judge, human: farthest(judge ?? good) }),
    (judge = good) => ({ judge, human: isSevere(measure, judge) ? good : (severe ?? judge ?? good) }),
  ];
}

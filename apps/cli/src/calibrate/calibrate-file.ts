import { assessMeasure } from "@crivo/core/calibration/assess-measure";
import { categoriesOf } from "@crivo/core/calibration/categories";
import { computeFigures, type Figures, groupBySlice } from "@crivo/core/calibration/figures";
import { majorityOf } from "@crivo/core/calibration/label-table";
import { type CalibrationStatus, decideCalibration } from "@crivo/core/calibration/standard";
import type { Measure } from "@crivo/core/evaluators/measure";
import { toEffectiveWeights } from "@crivo/core/statistics/effective-size";
import { fleissKappa } from "@crivo/core/statistics/fleiss-kappa";
import { CliError } from "../terminal/cli-error.ts";
import { type LabelOptions, type LabelRow, readLabels } from "./read-labels.ts";

type People = { fleiss_kappa: number | null; pairs: { columns: string[]; figures: Figures }[] };

export type FileCalibration = {
  judge: (CalibrationStatus & { figures: Figures; slices: { slice: string; figures: Figures }[] }) | null;
  people: People | null;
  /** Rows that are left out: no person labelled them, or people had no majority. */
  unlabelled: number;
  undecided: number;
  warnings: string[];
};

const CHOICE_UNKNOWN: CalibrationStatus = {
  status: "too_few_labels",
  missing: [
    "The figures describe these rows only: rows picked for their score can flatter any judge. A status needs --selection random or by_class.",
  ],
};

export async function calibrateFile(file: string, options: LabelOptions): Promise<FileCalibration & { json: object }> {
  const { measure, rows, human, judge } = await readLabels(file, options);
  const hasOrder = options.scale !== undefined;
  const labelled = rows.filter(({ people }) => people.some((label) => label !== null));
  if (labelled.length === 0) throw new CliError("invalid_file", `${file} has no label in ${human.join(", ")}.`);
  const { selection = "targeted" } = options;
  const items = toEffectiveWeights(
    labelled.map(({ people, chance, ...row }) => {
      const majority = majorityOf(people.filter((label) => label !== null)) ?? null;
      return { ...row, human: majority, selection, weight: 1 / chance };
    }),
  );

  const { figures, facts } = assessMeasure(measure, items, hasOrder);
  const slices = groupBySlice(items).map(([slice, some]) => ({
    slice,
    figures: assessMeasure(measure, some, hasOrder).figures,
  }));
  const status = selection === "targeted" ? CHOICE_UNKNOWN : decideCalibration([facts]);
  const result = {
    judge: judge === undefined ? null : { ...status, figures, slices },
    people: human.length > 1 ? comparePeople(measure, labelled, human, hasOrder) : null,
    unlabelled: rows.length - labelled.length,
    undecided: items.filter(({ human }) => human === null).length,
    warnings: hasOrder ? [] : [...warnOfStrayLabels(figures), ...warnOfWordsAmongNumbers(figures)],
  };
  return { ...result, json: toJson(result) };
}

function comparePeople(measure: Measure, rows: LabelRow[], columns: string[], hasOrder: boolean): People {
  const { placeOf } = categoriesOf(measure);
  const pairs = columns.flatMap((first, i) =>
    columns.slice(i + 1).map((second, step) => {
      const shared = rows.flatMap(({ people }) => {
        const [human = null, judge = null] = [people[i], people[i + 1 + step]];
        return human === null || judge === null ? [] : [{ human, judge }];
      });
      return { columns: [first, second], figures: computeFigures({ ...measure, severe: [] }, shared, hasOrder) };
    }),
  );
  const ratings = rows.map(({ people }) => people.filter((label) => label !== null).map(placeOf));
  return { fleiss_kappa: fleissKappa(ratings), pairs };
}

/** Most often another spelling, or an error message where a verdict should be. */
function warnOfStrayLabels({ confusion: { categories, counts, unjudged } }: Figures): string[] {
  const stray = categories.filter(
    (_, place) => !counts[place]?.some(Boolean) && !unjudged[place] && counts.some((row) => row[place]),
  );
  const names = stray.map((label) => JSON.stringify(label)).join(", ");
  return stray.length > 0 ? [`Only the judge says ${names}, which counts as disagreement each time.`] : [];
}

/** Such as a spreadsheet's #VALUE!, in any rater's column. */
function warnOfWordsAmongNumbers({ confusion: { categories } }: Figures): string[] {
  const words = categories.filter((label) => !Number.isFinite(Number(label)));
  if (words.length === 0 || words.length * 2 > categories.length) return [];
  const names = words.map((label) => JSON.stringify(label)).join(", ");
  return [`Among labels that are numbers, the file has ${names}. Give --scale to have such a line named.`];
}

function toJson({ judge, people, ...rest }: FileCalibration): object {
  return {
    ...(judge && {
      ...flatten(judge.figures),
      status: judge.status,
      missing: judge.missing,
      slices: judge.slices.map(({ slice, figures }) => ({ slice, ...flatten(figures) })),
    }),
    reviewer_agreement: people && {
      fleiss_kappa: people.fleiss_kappa,
      pairs: people.pairs.map(({ columns, figures }) => ({ columns, ...flatten(figures) })),
    },
    ...rest,
  };
}

/** Each figure as a plain number, with the intervals beside them. */
function flatten({ labels, judged, agreement, severe, confusion, ...figures }: Figures): object {
  const { kappa, weighted_kappa, mean_absolute_error, abstention_rate } = figures;
  const estimates = Object.entries({
    accuracy: agreement,
    kappa,
    weighted_kappa,
    mean_absolute_error,
    abstention_rate,
    severe_recall: severe?.recall ?? null,
  });
  return {
    items: labels,
    judged,
    effective_judged: figures.effective_judged,
    ...Object.fromEntries(estimates.map(([name, figure]) => [name, figure?.estimate ?? null])),
    severe_items: severe?.labels ?? null,
    intervals: Object.fromEntries(estimates.map(([name, one]) => [name, one && { low: one.low, high: one.high }])),
    confusion,
  };
}

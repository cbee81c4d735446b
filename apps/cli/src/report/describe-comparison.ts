import type { Analysis } from "@crivo/core/experiments/analyze";
import type { Contrast, SplitComparison } from "@crivo/core/experiments/compare";
import type { PairwiseReport } from "@crivo/core/pairwise/report";
import { formatWithInterval } from "@crivo/core/statistics/format-interval";
import { formatShare } from "@crivo/core/values/numbers";
import { countOf } from "@crivo/core/values/text";
import { formatPoints } from "@crivo/core/wording/english";
import { INTERVALS_NOTE, inReadingOrder, tabulateFigures, titleIn } from "./describe-figures.ts";
import { describePairs } from "./describe-pairs.ts";
import { type Document, type Section, sectionsOf } from "./document.ts";

export type ComparisonContext = {
  baseline: string;
  candidate: string;
  decision?: string | undefined;
  /** By case, why the candidate failed it. */
  causes?: ReadonlyMap<string, string | null>;
};

const MOST_REGRESSIONS = 50;
const MOST_IMPROVEMENTS = 10;
const VERDICT_ORDER = ["fail", "inconclusive", "pass"];

export function describeComparison(
  analysis: Analysis & { pairwise: PairwiseReport[] },
  context: ComparisonContext,
): Document {
  const splits = inReadingOrder(analysis.splits, analysis.split);
  const { conclusion, component_gain, unpaired_cases, pairwise } = analysis;
  return {
    title: `${context.candidate} against ${context.baseline}`,
    verdict: analysis.verdict,
    lead: [
      context.decision && `Decision: ${context.decision}`,
      `${titleIn(analysis.split, "Result")}: ${conclusion}`,
      unpaired_cases > 0 && `Left out, for want of a judged run of both versions: ${countOf(unpaired_cases, "case")}.`,
      component_gain?.message,
      ...pairwise.map((report) => `Pairwise, by ${report.evaluator}: ${report.conclusion}`),
    ].filter((line) => typeof line === "string"),
    criteria: (analysis.criteria ?? []).toSorted(
      (a, b) => VERDICT_ORDER.indexOf(a.verdict) - VERDICT_ORDER.indexOf(b.verdict),
    ),
    warnings: [
      ...analysis.warnings,
      ...pairwise.flatMap(({ evaluator, warnings }) => warnings.map((one) => `${evaluator}: ${one}`)),
    ],
    sections: [
      ...listFlips(splits, context, "Regressed cases", -1, MOST_REGRESSIONS),
      ...splits.flatMap(([split, one]) =>
        plotContrasts(titleIn(split, "Change in success, by slice"), "Slice", [
          ["All cases", one],
          ...worstFirst(one.slices),
        ]),
      ),
      ...splits.flatMap(([split], index) =>
        sectionsOf(
          titleIn(split, "Figures"),
          {
            headings: ["Figure", context.baseline, context.candidate],
            rows: tabulateFigures([analysis.baseline.splits[split], analysis.candidate.splits[split]]),
          },
          { note: index === 0 ? INTERVALS_NOTE : undefined },
        ),
      ),
      ...pairwise.flatMap(describePairs),
      ...plotContrasts(titleIn(analysis.split, "Change in each score"), "Measure", worstFirst(analysis.measures)),
      ...listFlips(splits, context, "Improved cases", 1, MOST_IMPROVEMENTS),
    ],
  };
}

function worstFirst(contrasts: Record<string, Contrast>): [string, Contrast][] {
  const estimateOf = ({ difference }: Contrast): number => difference?.estimate ?? 2;
  return Object.entries(contrasts).sort(([, a], [, b]) => estimateOf(a) - estimateOf(b));
}

function plotContrasts(title: string, heading: string, contrasts: [string, Contrast][]): Section[] {
  const rows = contrasts.map(([name, { difference: moved, paired_cases, regressed, improved }]) => [
    name,
    formatWithInterval(moved, formatPoints),
    ...[paired_cases, regressed, improved].map((count) => count.toLocaleString("en-US")),
  ]);
  const headings = [heading, "Points (95% interval)", "Cases", "Worse", "Better"];
  return sectionsOf(title, { headings, rows }, { plot: contrasts.map(([, { difference }]) => difference) });
}

function listFlips(
  splits: [string, SplitComparison][],
  context: ComparisonContext,
  title: string,
  sign: 1 | -1,
  most: number,
): Section[] {
  const flips = splits.flatMap(([split, { flipped }]) =>
    (sign < 0 ? flipped : flipped.toReversed())
      .filter(({ baseline, candidate }) => Math.sign(candidate - baseline) === sign)
      .map((flip) => ({ ...flip, split })),
  );
  const causes = sign < 0 ? context.causes : undefined;
  const rows = flips
    .slice(0, most)
    .map(({ case_id, split, baseline, candidate }) => [
      case_id,
      split,
      formatShare(baseline),
      formatShare(candidate),
      ...(causes ? [causes.get(case_id) ?? ""] : []),
    ]);
  const rest = flips.length > most ? ` These are ${most} of ${countOf(flips.length, "case")}; the JSON has all.` : "";
  return sectionsOf(
    title,
    { headings: ["Case", "Split", context.baseline, context.candidate, ...(causes ? ["Why it failed"] : [])], rows },
    { note: `The share of each case's judged runs that passed.${rest}` },
  );
}

import { z } from "zod";
import { casesToSettle } from "../statistics/paired-difference.ts";
import { canonicalJson } from "../values/json.ts";
import { type Phrase, phrase, phraseOf, sentences, worded, wordingField } from "../wording/phrase.ts";
import type { RunResult } from "./assess-run.ts";
import {
  type CasePair,
  type Comparison,
  comparePairs,
  comparisonSchema,
  differencesInSuccess,
  pairCases,
} from "./compare.ts";
import { criterionSchema, describeDifference, releaseVerdictSchema, tooFewCases } from "./criterion.ts";
import type { LookUps } from "./decide-release.ts";
import { checkNoMajorRegression } from "./paired-criteria.ts";
import type { ReleaseGate } from "./release-gate.ts";
import { findJudged, leadingSplit, reportOn, reportSchema } from "./report.ts";
import { decideWithSafeguards } from "./safeguards.ts";

const MAJOR_POINTS = 10;

export const analysisSchema = comparisonSchema.extend({
  /** What the comparison shows, in a sentence or two. */
  conclusion: z.string(),
  /** Both are there when a gate was given. */
  verdict: releaseVerdictSchema.optional(),
  criteria: z.array(criterionSchema).optional(),
  /** False for loose files: nothing shows that the gate was written before the results were seen. */
  preregistered: z.boolean(),
  /** The parts in which the versions' manifests differ; null unless both are known. */
  component_gain: z.object({ components: z.array(z.string()), message: z.string(), ...wordingField }).nullable(),
  warnings: z.array(z.string()),
  ...wordingField,
  baseline: reportSchema,
  candidate: reportSchema,
});
export type Analysis = z.output<typeof analysisSchema>;

export type Side = { results: readonly RunResult[]; manifest?: Record<string, unknown> | null | undefined };
export type AnalysisOptions = { gate?: ReleaseGate | undefined; lookUps?: LookUps; preregistered: boolean };

/** Can the candidate replace the baseline? Files and experiments both get their answer here. */
export function analyze(baseline: Side, candidate: Side, { gate, lookUps, preregistered }: AnalysisOptions): Analysis {
  const admitted = ({ results }: Side): readonly RunResult[] =>
    gate ? results.filter(({ awaits_verification }) => !awaits_verification) : results;
  const [before, after] = [admitted(baseline), admitted(candidate)];
  const split = leadingSplit([...before, ...after], gate?.split, gate !== undefined);
  const pairs = pairCases(before, after);
  const gated = pairs.filter((pair) => pair.split === split);
  const comparison = comparePairs(pairs, split);

  const unverified = [...baseline.results, ...candidate.results].filter(
    ({ awaits_verification }) => awaits_verification,
  );
  const unverifiedCases = new Set(unverified.map(({ case_id }) => case_id)).size;
  const changed = pairs.filter(({ isChanged }) => isChanged).map(({ case_id }) => case_id);
  const warnings = [
    !preregistered && phrase("analysis.not_registered"),
    gate && unverifiedCases > 0 && phrase("analysis.unverified", { cases: unverifiedCases }),
    changed.length > 0 && phrase("analysis.changed", { ids: changed.slice(0, 5), more: changed.length - 5 }),
  ].filter((warning) => !!warning);
  const isJudged = gated.some((pair) => findJudged([...pair.baseline, ...pair.candidate]).success);
  const conclusion = sentences(conclude(comparison, gated), isJudged && phrase("analysis.as_judged"));
  return {
    ...comparison,
    ...worded({ conclusion, warnings }),
    ...(gate && decideWithSafeguards(gate, pairs, split, lookUps)),
    preregistered,
    component_gain: baseline.manifest && candidate.manifest ? attribute(baseline.manifest, candidate.manifest) : null,
    baseline: reportOn(before, split),
    candidate: reportOn(after, split),
  };
}

function conclude({ difference, paired_cases }: Comparison, pairs: CasePair[]): Phrase {
  if (!difference) return phrase("analysis.nothing");
  const moved = phrase("analysis.moved", { by: describeDifference(difference, paired_cases) });
  if (difference.low > 0) return sentences(phrase("analysis.better"), moved);
  if (difference.high < 0) return sentences(phrase("analysis.worse"), moved);
  const isClear = checkNoMajorRegression(pairs, MAJOR_POINTS).verdict === "pass";
  const lead = isClear ? phrase("analysis.no_major") : phrase("analysis.neither");
  const finding = tooFewCases(sentences(lead, moved), paired_cases, casesToSettle(differencesInSuccess(pairs), 0));
  return phraseOf(finding, "message");
}

function attribute(before: Record<string, unknown>, after: Record<string, unknown>): Analysis["component_gain"] {
  const differing = [...new Set([...Object.keys(before), ...Object.keys(after)])].filter(
    (part) => canonicalJson(before[part]) !== canonicalJson(after[part]),
  );
  // A build's digest changes with any other part, so it is a component only when it is all that changed.
  const components = differing.length > 1 ? differing.filter((part) => part !== "build_digest") : differing;
  const message =
    components.length === 0
      ? phrase("analysis.same_manifests")
      : components.length === 1
        ? phrase("analysis.one_component", { component: components[0] })
        : phrase("analysis.components", { components });
  return { components, ...worded({ message }) };
}

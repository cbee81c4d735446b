import { z } from "zod";
import type { Selection } from "../labels/label.ts";
import {
  byVerdict,
  joinStrata,
  predictionPowered,
  type Rate,
  roganGladen,
  type Verdicts,
} from "../statistics/correct-rate.ts";
import { toEffectiveWeights, totalWeight, wholeItems } from "../statistics/effective-size.ts";
import { isFairDraw } from "../statistics/fair-draw.ts";
import { sum } from "../statistics/sum.ts";
import { type Estimate, estimateSchema, wilson } from "../statistics/wilson.ts";
import { type Phrase, phrase, worded, wordingField } from "../wording/phrase.ts";

const MIN_LABELS = 20;
/** With fewer labels of either class, or fewer disagreements, the normal interval of PPI++ is too narrow. */
const MIN_FOR_NORMAL = 5;
const IMPLAUSIBLE = 0.01;

/** Whether a person and the judge passed an execution, and how it came to be labelled. Null: drawn, and skipped. */
export type PassLabel = { human: boolean | null; judge: boolean; selection: Selection; probability: number | null };

/** Traffic that had one chance of being judged: `size` executions, those `judged`, and the labels among these. */
export type TrafficStratum = { name: Phrase; size: number; judged: Rate; labels: PassLabel[] };

const methodSchema = z.enum(["prediction_powered", "by_verdict", "rogan_gladen", "labels_alone"]);
const gapSchema = z.enum([
  "no_scores",
  "no_usable_labels",
  "too_few_labels",
  "unequal_chances",
  "verdict_without_labels",
  "error_rates_unknown",
]);
type Gap = { code: z.output<typeof gapSchema>; message: Phrase };

const stratumSchema = z.object({ name: z.string(), executions: z.int(), labels: z.int() });
export const passRateSchema = z.object({
  executions: z.int(),
  by_judge: estimateSchema.nullable(),
  corrected: estimateSchema.nullable(),
  unknown_because: z.object({ code: gapSchema, message: z.string(), ...wordingField }).nullable(),
  strata: z.array(stratumSchema.extend({ method: methodSchema.nullable(), ...wordingField })),
});
export type PassRate = z.output<typeof passRateSchema>;

type Correction = { labels: number; method: z.output<typeof methodSchema> | null; rate: Estimate | null; gap?: Gap };

/**
 * Corrects each stratum by its own labels. `outside` are labels on executions that the sample did not take: they belong
 * to no stratum, so those chosen by class serve only where the traffic has just one.
 */
export function correctPassRate(strata: readonly TrafficStratum[], outside: readonly PassLabel[] = []): PassRate {
  const lent = strata.length === 1 ? outside.filter(({ selection }) => selection === "by_class") : [];
  const parts = strata.map((one) => ({ ...one, ...correctStratum({ ...one, labels: [...one.labels, ...lent] }) }));
  const used = parts.reduce((sum, { labels }) => sum + labels, 0);
  const { gap: tooFew } = refuse("too_few_labels", phrase("pass_rate.too_few_labels", { needed: MIN_LABELS, used }));
  const gap = parts.find((part) => part.gap)?.gap ?? (used < MIN_LABELS ? tooFew : null);
  return {
    executions: parts.reduce((sum, { size }) => sum + size, 0),
    by_judge: joinStrata(parts.map(({ size, judged }) => ({ size, rate: wilson(judged.passes, judged.n) }))),
    corrected: gap ? null : joinStrata(parts),
    unknown_because: gap ? { code: gap.code, ...worded({ message: gap.message }) } : null,
    strata: parts.map(({ name, size, labels, method }) => ({ ...worded({ name }), executions: size, labels, method })),
  };
}

function correctStratum({ name, judged, labels }: TrafficStratum): Correction {
  if (judged.n === 0) return refuse("no_scores", phrase("pass_rate.no_scores", { name }));
  const random = labels.filter(({ selection }) => selection === "random");
  const byClass = labels.filter(({ selection }) => selection === "by_class");
  const corrections = [
    ...(random.length > 0 ? [allowingForSkips(name, random, judged)] : []),
    ...(byClass.length > 0 ? [fromClasses(name, byClass, judged)] : []),
  ];
  // Random labels assume less, so they come first once there are enough of them.
  const best = corrections.find((one) => one.labels >= MIN_LABELS) ?? corrections.find(({ rate }) => rate);
  return best ?? corrections[0] ?? refuse("no_usable_labels", phrase("pass_rate.targeted", { name }));
}

/** The interval reaches as far as the skipped runs could move it, were they all good or all bad. */
function allowingForSkips(name: Phrase, labels: PassLabel[], judged: Rate): Correction {
  const answered = labels.filter(({ human }) => human !== null);
  if (answered.length === 0) return refuse("no_usable_labels", phrase("pass_rate.skipped", { name }));
  const correction = fromRandom(name, answered, judged);
  if (!correction.rate || answered.length === labels.length) return correction;
  const [worst, best] = [false, true].map((guess) => {
    const filled = labels.map((label) => ({ ...label, human: label.human ?? guess }));
    return fromRandom(name, filled, judged).rate;
  });
  const { estimate, low, high } = correction.rate;
  return {
    ...correction,
    rate: { estimate, low: Math.min(low, worst?.low ?? 0), high: Math.max(high, best?.high ?? 1) },
  };
}

/** Weights by the inverse of each chance. A label without one weighs what the others do on average. */
function weighByChance(labels: PassLabel[]): (PassLabel & { weight: number })[] {
  const known = labels.flatMap(({ probability }) => (probability === null ? [] : 1 / probability));
  const usual = known.length > 0 ? sum(known) / known.length : 1;
  return toEffectiveWeights(labels.map((one) => ({ ...one, weight: one.probability ? 1 / one.probability : usual })));
}

function fromRandom(name: Phrase, labels: PassLabel[], judged: Rate): Correction {
  const verdicts = countVerdicts(labels);
  const n = labels.length;
  const [passed, failed] = [labels.filter(({ judge }) => judge), labels.filter(({ judge }) => !judge)];
  if (new Set(labels.map(({ probability }) => probability)).size > 1) {
    const weighed = [passed, failed].flatMap(weighByChance);
    const rate = byVerdict(countVerdicts(weighed), judged);
    if (!rate) return lackingVerdict(name, labels);
    return { labels: wholeItems(totalWeight(weighed)), method: "by_verdict", rate };
  }

  const share = judged.passes / judged.n;
  const unseen = failed.length === 0 ? share : passed.length === 0 ? 1 - share : 1;
  if (unseen ** n < IMPLAUSIBLE) return lackingVerdict(name, labels);
  if (!isFairDraw(passed.length, n, share)) {
    return refuse("unequal_chances", phrase("pass_rate.unfair", { name, passed: passed.length, labels: n, ...judged }));
  }
  const passes = verdicts.both + verdicts.humanOnly;
  const others = { passes: judged.passes - passed.length, n: judged.n - n };
  const powered = others.n > 0 && predictionPowered(verdicts, others);
  if (!powered || Math.min(passes, n - passes, verdicts.humanOnly + verdicts.judgeOnly) < MIN_FOR_NORMAL) {
    return { labels: n, method: "labels_alone", rate: wilson(passes, n) };
  }
  return { labels: n, method: "prediction_powered", rate: powered };
}

function lackingVerdict(name: Phrase, labels: PassLabel[]): Correction {
  const params = { name, labels: labels.length, lacks_failures: labels.some(({ judge }) => judge) };
  return refuse("verdict_without_labels", phrase("pass_rate.one_verdict", params));
}

function fromClasses(name: Phrase, labels: PassLabel[], judged: Rate): Correction {
  const rate = roganGladen(countVerdicts(labels), judged);
  if (rate) return { labels: labels.length, method: "rogan_gladen", rate };
  return refuse("error_rates_unknown", phrase("pass_rate.error_rates", { name }));
}

function countVerdicts(labels: readonly (PassLabel & { weight?: number })[]): Verdicts {
  const count = (human: boolean, judge: boolean): number =>
    sum(labels.filter((label) => label.human === human && label.judge === judge).map(({ weight = 1 }) => weight));
  return {
    both: count(true, true),
    humanOnly: count(true, false),
    judgeOnly: count(false, true),
    neither: count(false, false),
  };
}

function refuse(code: Gap["code"], message: Phrase): Correction {
  return { labels: 0, method: null, rate: null, gap: { code, message } };
}

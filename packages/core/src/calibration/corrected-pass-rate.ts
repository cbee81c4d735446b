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
import { type Estimate, estimateSchema, wilson } from "../statistics/wilson.ts";
import { countOf } from "../values/text.ts";

const MIN_LABELS = 20;
/** With fewer labels of either class, or fewer disagreements, the normal interval of PPI++ is too narrow. */
const MIN_FOR_NORMAL = 5;
const IMPLAUSIBLE = 0.01;
/** The G statistic that a fair draw exceeds about once in a thousand. */
const MOST_DEVIANCE = 10.83;

/** Whether a person and the judge passed an execution, and how it came to be labelled. */
export type PassLabel = { human: boolean; judge: boolean; selection: Selection; probability: number | null };

/** Traffic that had one chance of being judged: `size` executions, those `judged`, and the labels among these. */
export type TrafficStratum = { name: string; size: number; judged: Rate; labels: PassLabel[] };

const methodSchema = z.enum(["prediction_powered", "by_verdict", "rogan_gladen", "labels_alone"]);
const gapSchema = z.enum([
  "no_scores",
  "no_usable_labels",
  "too_few_labels",
  "unequal_chances",
  "verdict_without_labels",
  "error_rates_unknown",
]);
type Gap = { code: z.output<typeof gapSchema>; message: string };

export const passRateSchema = z.object({
  executions: z.int(),
  by_judge: estimateSchema.nullable(),
  corrected: estimateSchema.nullable(),
  unknown_because: z.object({ code: gapSchema, message: z.string() }).nullable(),
  strata: z.array(
    z.object({ name: z.string(), executions: z.int(), labels: z.int(), method: methodSchema.nullable() }),
  ),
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
  const tooFew: Gap = { code: "too_few_labels", message: `It takes ${MIN_LABELS} usable labels, and has ${used}.` };
  const gap = parts.find((part) => part.gap)?.gap ?? (used < MIN_LABELS ? tooFew : null);
  return {
    executions: parts.reduce((sum, { size }) => sum + size, 0),
    by_judge: joinStrata(parts.map(({ size, judged }) => ({ size, rate: wilson(judged.passes, judged.n) }))),
    corrected: gap ? null : joinStrata(parts),
    unknown_because: gap,
    strata: parts.map(({ name, size, labels, method }) => ({ name, executions: size, labels, method })),
  };
}

function correctStratum({ name, judged, labels }: TrafficStratum): Correction {
  if (judged.n === 0) return refuse("no_scores", `The judge has scored nothing among ${name}.`);
  const random = labels.filter(({ selection }) => selection === "random");
  const byClass = labels.filter(({ selection }) => selection === "by_class");
  const corrections = [
    ...(random.length > 0 ? [fromRandom(name, random, judged)] : []),
    ...(byClass.length > 0 ? [fromClasses(name, byClass, judged)] : []),
  ];
  // Random labels assume less, so they come first once there are enough of them.
  const best = corrections.find((one) => one.labels >= MIN_LABELS) ?? corrections.find(({ rate }) => rate);
  const message = `No label among ${name} was chosen at random or by class, and targeted labels would bias it.`;
  return best ?? corrections[0] ?? refuse("no_usable_labels", message);
}

function fromRandom(name: string, labels: PassLabel[], judged: Rate): Correction {
  const verdicts = countVerdicts(labels);
  const n = labels.length;
  const chancesOf = (some: PassLabel[]): number => new Set(some.map(({ probability }) => probability)).size;
  const [passed, failed] = [labels.filter(({ judge }) => judge), labels.filter(({ judge }) => !judge)];
  if (chancesOf(passed) > 1 || chancesOf(failed) > 1) {
    return refuse("unequal_chances", `The random labels among ${name} had different chances of being chosen.`);
  }
  if (chancesOf(labels) > 1) return { labels: n, method: "by_verdict", rate: byVerdict(verdicts, judged) };

  const share = judged.passes / judged.n;
  const unseen = failed.length === 0 ? share : passed.length === 0 ? 1 - share : 1;
  if (unseen ** n < IMPLAUSIBLE) {
    const side = failed.length === 0 ? "failed" : "passed";
    const message = `None of the ${countOf(n, "random label")} among ${name} is on an execution that the judge ${side}.`;
    return refuse("verdict_without_labels", message);
  }
  const deviance = (count: number, expected: number): number => count && 2 * count * Math.log(count / expected);
  if (deviance(passed.length, n * share) + deviance(failed.length, n * (1 - share)) > MOST_DEVIANCE) {
    const message = `The judge passed ${passed.length} of the ${countOf(n, "random label")} among ${name}, but ${judged.passes} of all ${judged.n}. They are no fair draw of this traffic.`;
    return refuse("unequal_chances", message);
  }
  const passes = verdicts.both + verdicts.humanOnly;
  const others = { passes: judged.passes - passed.length, n: judged.n - n };
  const powered = others.n > 0 && predictionPowered(verdicts, others);
  if (!powered || Math.min(passes, n - passes, verdicts.humanOnly + verdicts.judgeOnly) < MIN_FOR_NORMAL) {
    return { labels: n, method: "labels_alone", rate: wilson(passes, n) };
  }
  return { labels: n, method: "prediction_powered", rate: powered };
}

function fromClasses(name: string, labels: PassLabel[], judged: Rate): Correction {
  const rate = roganGladen(countVerdicts(labels), judged);
  if (rate) return { labels: labels.length, method: "rogan_gladen", rate };
  const message = `The labels chosen by class among ${name} lack passes or failures, or show a judge no better than chance.`;
  return refuse("error_rates_unknown", message);
}

function countVerdicts(labels: readonly PassLabel[]): Verdicts {
  const count = (human: boolean, judge: boolean): number =>
    labels.filter((label) => label.human === human && label.judge === judge).length;
  return {
    both: count(true, true),
    humanOnly: count(true, false),
    judgeOnly: count(false, true),
    neither: count(false, false),
  };
}

function refuse(code: Gap["code"], message: string): Correction {
  return { labels: 0, method: null, rate: null, gap: { code, message } };
}

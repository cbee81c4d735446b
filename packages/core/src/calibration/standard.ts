import { z } from "zod";
import { shareSchema } from "../values/numbers.ts";
import { type Phrase, phrase, phraseOf, word, worded, wordingField } from "../wording/phrase.ts";

/** What each of a judge's measures must show for the judge to be calibrated. */
export const calibrationStandardSchema = z.strictObject({
  min_labels: z.int().min(1).max(1_000_000).default(100),
  min_kappa: z.number().min(0).max(1).default(0.6),
  min_severe_labels: z.int().min(1).max(1_000_000).default(10),
  min_severe_recall: shareSchema.prefault(0.9),
});
export type CalibrationStandard = z.output<typeof calibrationStandardSchema>;

export const DEFAULT_STANDARD: CalibrationStandard = calibrationStandardSchema.parse({});

const rangeSchema = z.object({ least: z.number(), most: z.number() }).nullable();
type Range = z.output<typeof rangeSchema>;

/** All that a status rests on, for one measure. */
export const calibrationFactsSchema = z.object({
  measure: z.string(),
  judged: z.int().describe("An effective size, over labels whose choice is known; so are `uncommon` and `severe`."),
  kappa: z.number().nullable().describe("Weighted, on an ordered scale."),
  uncommon: z.int().optional().describe("The labels other than those of the commonest value."),
  severe: z.object({ labels: z.int(), caught: z.int(), recall: z.number().optional() }).nullable(),
  unanswered: z
    .object({ runs: z.int(), kappa: rangeSchema, recall: rangeSchema })
    .optional()
    .describe("Runs that were drawn and then skipped or left unsettled, and where their labels could put each figure."),
  uncounted: z.int().optional().describe("Labels that have no weight."),
  not_judged: z.int().optional().describe("Labels whose choice is known, on runs that the version has not judged."),
  outdated: z.int().optional().describe("Labels on runs that were judged before another model began to answer."),
  unseen: z.array(z.string()).optional().describe("The parts of the traffic that a random sample lacks."),
  ...wordingField,
});
export type CalibrationFacts = z.output<typeof calibrationFactsSchema>;

export const calibrationStatusSchema = z.object({
  status: z.enum(["calibrated", "below_standard", "too_few_labels"]),
  missing: z.array(z.string()).describe("What keeps it from being calibrated, in words."),
  ...wordingField,
});
export type CalibrationStatus = z.output<typeof calibrationStatusSchema>;

type Shortfall = { isMeasured: boolean; message: Phrase };

/** Kappa needs this many labels, or a tenth of `min_labels` if fewer, that differ from the rest. */
const MIN_UNCOMMON = 10;

/** A figure counts against the judge only once it rests on enough labels. Until then nobody can tell. */
export function decideCalibration(
  measures: readonly CalibrationFacts[],
  standard: CalibrationStandard = DEFAULT_STANDARD,
): CalibrationStatus & { wording: { missing: Phrase[] } } {
  const shortfalls = measures.flatMap((facts) => {
    const own = [checkKappa(facts, standard), checkRecall(facts, standard)].flatMap((one) => one ?? []);
    const causes = own.some(({ isMeasured }) => !isMeasured) ? explainLack(facts) : [];
    return [...own, ...causes.map(unmeasured)].map(({ isMeasured, message: lack }) => ({
      isMeasured,
      message: phrase("calibration.of_measure", { measure: facts.measure, lack }),
    }));
  });
  const missing = worded({ missing: [...new Map(shortfalls.map(({ message }) => [word(message), message])).values()] });
  if (shortfalls.some(({ isMeasured }) => isMeasured)) return { status: "below_standard", ...missing };
  return { status: shortfalls.length > 0 || measures.length === 0 ? "too_few_labels" : "calibrated", ...missing };
}

function unmeasured(message: Phrase): Shortfall {
  return { isMeasured: false, message };
}

function checkKappa(facts: CalibrationFacts, { min_labels, min_kappa }: CalibrationStandard): Shortfall | undefined {
  const { judged, kappa, uncommon, unanswered } = facts;
  if (judged < min_labels) return unmeasured(phrase("calibration.few_labels", { judged, needed: min_labels }));
  if (kappa === null) return unmeasured(phrase("calibration.no_kappa"));
  // Rounded down, so that a near miss does not read as the limit itself.
  const message = phrase("calibration.low_kappa", { kappa: Math.floor(kappa * 1000) / 1000, limit: min_kappa });
  const shortfall = checkLimit(facts, unanswered?.kappa ?? { least: kappa, most: kappa }, min_kappa, message);
  // With two bad runs in a hundred, catching one by luck is a kappa of 0.66.
  const needed = Math.min(MIN_UNCOMMON, Math.floor(min_labels / 10));
  if (shortfall || uncommon === undefined || uncommon >= needed) return shortfall;
  return unmeasured(phrase("calibration.few_uncommon", { uncommon, needed }));
}

function checkRecall(facts: CalibrationFacts, standard: CalibrationStandard): Shortfall | undefined {
  if (!facts.severe) return undefined;
  const { labels, caught, recall = caught / labels } = facts.severe;
  if (labels < standard.min_severe_labels) {
    return unmeasured(phrase("calibration.few_severe", { labels, needed: standard.min_severe_labels }));
  }
  const percent = recall !== caught / labels;
  const shown = { caught: percent ? Math.floor(recall * 1000) / 10 : caught, percent };
  const message = phrase("calibration.low_recall", { ...shown, labels, limit: standard.min_severe_recall });
  const range = facts.unanswered?.recall ?? { least: recall, most: recall };
  return checkLimit(facts, range, standard.min_severe_recall, message);
}

/** A limit is met, or missed, only if it is so whatever the unanswered runs turn out to be. */
function checkLimit(
  { unanswered }: CalibrationFacts,
  { least, most }: NonNullable<Range>,
  limit: number,
  message: Phrase,
): Shortfall | undefined {
  if (least >= limit) return undefined;
  if (most < limit) return { isMeasured: true, message };
  return unmeasured(phrase("calibration.unanswered", { runs: unanswered?.runs ?? 0 }));
}

function explainLack({ uncounted, not_judged, outdated, unseen = [], wording }: CalibrationFacts): Phrase[] {
  const stored = [wording?.unseen ?? []].flat();
  const parts = unseen.map((part, index) => phraseOf({ part, wording: { part: stored[index] ?? [] } }, "part"));
  return [
    ...parts.map((part) => phrase("calibration.unseen", { part })),
    ...(uncounted ? [phrase("calibration.uncounted", { labels: uncounted })] : []),
    ...(outdated ? [phrase("calibration.outdated", { labels: outdated })] : []),
    ...(not_judged ? [phrase("calibration.not_judged", { runs: not_judged })] : []),
  ];
}

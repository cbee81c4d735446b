import { z } from "zod";
import { formatShare, shareSchema } from "../values/numbers.ts";
import { countOf } from "../values/text.ts";
import type { Figures } from "./figures.ts";

/** What each of a judge's measures must show for the judge to be calibrated. */
export const calibrationStandardSchema = z.strictObject({
  min_labels: z.int().min(1).max(1_000_000).default(100),
  min_kappa: z.number().min(0).max(1).default(0.6),
  min_severe_labels: z.int().min(1).max(1_000_000).default(10),
  min_severe_recall: shareSchema.prefault(0.9),
});
export type CalibrationStandard = z.output<typeof calibrationStandardSchema>;

export const DEFAULT_STANDARD: CalibrationStandard = calibrationStandardSchema.parse({});

/** All that a status rests on, for one measure. */
export const calibrationFactsSchema = z.object({
  measure: z.string(),
  judged: z.int(),
  kappa: z.number().nullable().describe("Weighted, on an ordered scale."),
  severe: z.object({ labels: z.int(), caught: z.int() }).nullable(),
});
export type CalibrationFacts = z.output<typeof calibrationFactsSchema>;

export const calibrationStatusSchema = z.object({
  status: z.enum(["calibrated", "below_standard", "too_few_labels"]),
  missing: z.array(z.string()).describe("What keeps it from being calibrated, in words."),
});
export type CalibrationStatus = z.output<typeof calibrationStatusSchema>;

type Shortfall = { isMeasured: boolean; message: string };

export function toCalibrationFacts(measure: string, figures: Figures): CalibrationFacts {
  const { judged, kappa, weighted_kappa, severe } = figures;
  return {
    measure,
    judged,
    kappa: (weighted_kappa ?? kappa)?.estimate ?? null,
    severe: severe && { labels: severe.labels, caught: severe.caught },
  };
}

/** A figure counts against the judge only once it rests on enough labels. Until then nobody can tell. */
export function decideCalibration(
  measures: readonly CalibrationFacts[],
  standard: CalibrationStandard = DEFAULT_STANDARD,
): CalibrationStatus {
  const shortfalls = measures.flatMap((facts) =>
    [checkKappa(facts, standard), checkRecall(facts, standard)].flatMap((shortfall) =>
      shortfall ? { ...shortfall, message: `${facts.measure}: ${shortfall.message}` } : [],
    ),
  );
  const missing = shortfalls.map(({ message }) => message);
  if (shortfalls.some(({ isMeasured }) => isMeasured)) return { status: "below_standard", missing };
  return { status: missing.length > 0 || measures.length === 0 ? "too_few_labels" : "calibrated", missing };
}

function checkKappa({ judged, kappa }: CalibrationFacts, standard: CalibrationStandard): Shortfall | undefined {
  const { min_labels, min_kappa } = standard;
  if (judged < min_labels) {
    return { isMeasured: false, message: `judged ${judged} of the ${countOf(min_labels, "gold label")} needed.` };
  }
  if (kappa === null) {
    return { isMeasured: false, message: "kappa is unknown, as all labels and scores are alike. Label other cases." };
  }
  if (kappa >= min_kappa) return undefined;
  // Rounded down, so that a near miss does not read as the limit itself.
  return { isMeasured: true, message: `kappa is ${Math.floor(kappa * 1000) / 1000}, and must reach ${min_kappa}.` };
}

function checkRecall({ severe }: CalibrationFacts, standard: CalibrationStandard): Shortfall | undefined {
  if (!severe) return undefined;
  const { labels, caught } = severe;
  if (labels < standard.min_severe_labels) {
    const needed = countOf(standard.min_severe_labels, "severe case");
    return { isMeasured: false, message: `tried on ${labels} of the ${needed} needed.` };
  }
  if (caught / labels >= standard.min_severe_recall) return undefined;
  const limit = formatShare(standard.min_severe_recall);
  return {
    isMeasured: true,
    message: `caught ${caught} of ${countOf(labels, "severe case")}, and must catch ${limit}.`,
  };
}

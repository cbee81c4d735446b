import type { Assessment } from "./assess-measure.ts";
import { type CalibrationStandard, decideCalibration } from "./standard.ts";

/**
 * Whether more random labels could get a judge calibrated: it has too few, or it falls short only by chance. More
 * labels don't help where skipped runs are the cause.
 */
export function lacksLabels(measures: readonly Assessment[], standard: CalibrationStandard): boolean {
  const asMeasured = measures.map(({ facts }) => ({ ...facts, unanswered: undefined }));
  const atBest = measures.map(({ facts, figures }) => ({
    ...facts,
    unanswered: undefined,
    kappa: (figures.weighted_kappa ?? figures.kappa)?.high ?? null,
    severe: facts.severe && { ...facts.severe, recall: figures.severe?.recall?.high },
  }));
  return (
    decideCalibration(asMeasured, standard).status !== "calibrated" &&
    decideCalibration(atBest, standard).status !== "below_standard"
  );
}

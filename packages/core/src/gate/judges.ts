import { z } from "zod";
import { type CalibrationStandard, calibrationFactsSchema, decideCalibration } from "../calibration/standard.ts";
import { type Finding, inconclusive, passIf } from "../experiments/criterion.ts";
import { type Phrase, phrase, phraseOf, sentences } from "../wording/phrase.ts";
import { type GateReason, gateReason } from "./answer.ts";

export const judgeFactsSchema = z.object({
  evaluator: z.string(),
  evaluator_version: z.int(),
  measures: z.array(calibrationFactsSchema),
});
export type JudgeFacts = z.output<typeof judgeFactsSchema>;

const describeJudge = ({ evaluator, evaluator_version: version }: JudgeFacts, calibrated: boolean): Phrase =>
  phrase("calibration.judge", { evaluator, version, calibrated });

/** A judge that was measured and falls short fails. One with too few labels is only unknown. */
export function findJudgeReasons(judges: readonly JudgeFacts[], standard?: CalibrationStandard): GateReason[] {
  return judges.flatMap((judge): GateReason[] => {
    const { evaluator, evaluator_version, measures } = judge;
    const { status, wording } = decideCalibration(measures, standard);
    if (status === "calibrated") return [];
    const verdict = status === "below_standard" ? "fail" : "inconclusive";
    const message = sentences(describeJudge(judge, false), ...wording.missing);
    const remedy = phrase(verdict === "fail" ? "remedy.read_mistakes" : "calibration.label_more");
    return [gateReason("judge_not_calibrated", verdict, message, remedy, { evaluator, evaluator_version })];
  });
}

/** A release gate's `judge_calibrated`, by the default standard. */
export function checkJudgesCalibrated(judges: readonly JudgeFacts[]): Finding {
  if (judges.length === 0) return passIf(true, phrase("criterion.no_judges"));
  const reasons = findJudgeReasons(judges);
  if (reasons.length === 0) return passIf(true, sentences(...judges.map((judge) => describeJudge(judge, true))));
  const message = sentences(...reasons.map((reason) => phraseOf(reason, "message")));
  return reasons.some(({ verdict }) => verdict === "fail") ? passIf(false, message) : inconclusive(message);
}

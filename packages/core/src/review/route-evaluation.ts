import type { EntryPath, EvaluationStatus } from "../evaluations/evaluation.ts";
import type { Measure, Scores } from "../evaluators/measure.ts";
import { isAmong, passes, scoredMeasures } from "../evaluators/passing.ts";
import { sampleValue } from "../sampling/decide-sampling.ts";
import { type QueueSettings, type ReviewReason, reviewReasonSchema } from "./queue.ts";

/** A finished evaluation, as routing sees it. */
export type Routable = {
  /** The id that the execution's sender gave it. */
  external_id: string;
  entry_path: EntryPath;
  rate: number | null;
  status: EvaluationStatus;
  scores: Scores | null;
  confidence: number | null;
  retried_by_sweeps: boolean;
  agent_risk: string | null;
  /** Also if it counts towards a risk policy's bound, whose alert would come only after it was routed. */
  has_alert: boolean;
  is_disputed: boolean;
  split: boolean | null;
};

/** No reasons means that the queue does not take it. The other two are set when it was drawn at random. */
export type Routing = { reasons: ReviewReason[]; probability: number | null; position: number | null };

type Drawable = Pick<Routable, "external_id" | "entry_path" | "rate">;

/** What was picked by hand or by a signal had no known chance of being evaluated at all. */
function chanceOfEntry({ entry_path, rate }: Drawable): number | null {
  return { always: 1, experiment: 1, sampled: rate, manual: null, signal: null, retry: null, feedback: null }[
    entry_path
  ];
}

/**
 * A run's place in a queue's random order. Every run of the traffic has the same chance of lying below a given place,
 * however it came to be judged, so reviewers who stop anywhere have labelled a fair sample.
 */
export function positionInDraw(queue: string, evaluation: Drawable): number | null {
  const entry = chanceOfEntry(evaluation);
  return entry === null ? null : entry * sampleValue(`random:${queue}`, evaluation.external_id);
}

/** `toppedUpTo` also draws the runs whose position is below it. */
export function routeEvaluation(
  { name, settings }: { name: string; settings: QueueSettings },
  measures: readonly Measure[],
  evaluation: Routable,
  toppedUpTo: number = 0,
): Routing {
  const { status, confidence } = evaluation;
  const scored = scoredMeasures(measures, evaluation.scores);
  const isGrave =
    evaluation.has_alert ||
    scored.some(({ measure, score }) =>
      isAmong(measure, [...(measure.severe ?? []), ...(measure.hard_failure ?? [])], score),
    );
  const isUnsure = confidence !== null && confidence < settings.confidence_below;
  const isWhole = scored.length === measures.length;
  const isConfidentPass = isWhole && !isGrave && !isUnsure && scored.every((one) => passes(one.measure, one.score));
  // Each draw has a salt of its own, so that it is independent of the other and of the evaluator's sample.
  const draws = (reason: ReviewReason, share: number): boolean =>
    share > 0 && sampleValue(`${reason}:${name}`, evaluation.external_id) < share;
  const entry = chanceOfEntry(evaluation) ?? 0;
  const position = positionInDraw(name, evaluation);

  const applies: Partial<Record<ReviewReason, boolean>> = {
    high_risk: (settings.high_risk && isGrave) || settings.agent_risks.some((risk) => risk === evaluation.agent_risk),
    low_confidence: isUnsure,
    abstained: settings.abstained && status !== "error" && !isWhole,
    error: settings.errors && status === "error" && !evaluation.retried_by_sweeps,
    disputed: settings.disputed && evaluation.is_disputed,
    split: settings.split && evaluation.split === true,
    spot_check: isConfidentPass && draws("spot_check", settings.spot_check),
    random: position !== null && (position < toppedUpTo || draws("random", settings.random_share)),
  };
  return {
    reasons: reviewReasonSchema.options.filter((reason) => applies[reason]),
    probability: applies.random ? Math.max(settings.random_share * entry, Math.min(entry, toppedUpTo)) : null,
    position: applies.random ? position : null,
  };
}

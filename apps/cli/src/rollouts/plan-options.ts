import { InvalidArgumentError } from "@commander-js/extra-typings";
import { MAX_MARGIN, type Step } from "@crivo/core/rollouts/plan";
import { commaList } from "../terminal/options.ts";

type MetricOption = { evaluator: string; measure: string; margin?: number; basis?: string };

/** `5%` or `0.05`. A bare `5` is refused, since it could mean either. */
export function share(text: string, atMost?: number): number {
  const [, digits, percent] = /^(\d*\.?\d+)(%?)$/.exec(text) ?? [];
  const value = Number(percent ? `${digits}e-2` : digits);
  if (value > 0 && value < 1 && value <= (atMost ?? 1)) return value;
  const limit = atMost ? `at most ${atMost * 100}%` : "below 100%";
  throw new InvalidArgumentError(`"${text}" must be a share above 0 and ${limit}, such as 5% or 0.05.`);
}

export function stepList(text: string, earlier: Step[] = []): Step[] {
  const toStep = (item: string): Step =>
    item === "shadow" ? { stage: item } : { stage: "canary", share: share(item) };
  return [...earlier, ...commaList(text).map(toStep)];
}

/** Read from the right, since an evaluator's name may hold a colon. */
export function metricList(text: string, earlier: MetricOption[] = []): MetricOption[] {
  const [, evaluator, measure, margin, basis] = /^(.+):([^:=@]+)(?:=([^@]*))?(?:@(truth|judged))?$/.exec(text) ?? [];
  if (!evaluator || !measure)
    throw new InvalidArgumentError(
      "It must be EVALUATOR:MEASURE or EVALUATOR:MEASURE=MARGIN, and may end in @truth or @judged.",
    );
  return [
    ...earlier,
    { evaluator, measure, margin: margin === undefined ? undefined : share(margin, MAX_MARGIN), basis },
  ];
}

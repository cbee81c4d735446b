import { Decimal } from "decimal.js";
import { z } from "zod";
import { sum } from "../statistics/sum.ts";
import { executionsIn } from "./choose-sample.ts";
import { boundAbove, boundBelow, type RiskDecision } from "./decide-risk.ts";
import { type Counts, NO_LABELS, NONE_ERASED, openFlagsOf, type RiskFacts, type Stretch } from "./facts.ts";
import { mostRunsFor } from "./limit.ts";

export const stepSchema = z.object({
  action: z
    .enum(["judge", "send", "review", "label"])
    .describe("Judge stored runs, send new ones, review the flagged and unscored ones, or label some drawn at random."),
  runs: z.int(),
  cost_usd: z.string().nullable().optional().describe("Of `judge`; null if the judge's cost is unknown."),
});
export type Step = z.output<typeof stepSchema>;

/** What a run costs to take each way, where a person's label is 1. */
const EFFORT: Record<Step["action"], number> = { judge: 0.01, send: 0.03, review: 1, label: 1 };
/** New runs can't be had from the gate's card, so asking for any costs this much by itself. */
const SENDING = 25;
const MOST_LABELS = 2000;

/** `hope` is how many standard errors the rates to come lie on the better side of those seen. */
type Outlook = { risk: RiskFacts; decision: RiskDecision; hope: number };

/** The cheapest steps that should decide an inconclusive policy. None if its rate is too near the limit to tell. */
export function planSteps(risk: RiskFacts, decision: RiskDecision): Step[] {
  const effortOf = (steps: Step[]): number =>
    sum(steps.map(({ action, runs }) => EFFORT[action] * runs + (action === "send" ? SENDING : 0)));
  for (const hope of [0, 1, -1]) {
    const outlook = { risk, decision, hope };
    const plans = [planScores(outlook, false), planScores(outlook, true), planLabels(outlook)];
    const [cheapest] = plans.filter((steps) => steps.length > 0).sort((a, b) => effortOf(a) - effortOf(b));
    if (cheapest) return cheapest;
  }
  return [];
}

/** About the least whole number from `least` to `most` that is enough. */
function leastEnough(least: number, most: number, isEnough: (size: number) => boolean): number | undefined {
  let [low, high] = [least - 1, least];
  while (!isEnough(high)) {
    if (high >= most) return undefined;
    [low, high] = [high, Math.min(most, Math.ceil(high * 1.5) + 1)];
  }
  while (high - low > 1 + high / 100) {
    const middle = Math.ceil((low + high) / 2);
    if (isEnough(middle)) high = middle;
    else low = middle;
  }
  return high;
}

function decides({ risk, decision }: Outlook, stretch: Stretch): boolean {
  const [limit, alpha] = [risk.at_most ?? 1, 1 - risk.confidence];
  const { errors, hasTurned } = decision;
  return (
    boundAbove(stretch, errors, alpha, risk.is_cut && !hasTurned).high <= limit ||
    boundBelow(hasTurned ? { counts: stretch.counts } : stretch, errors, alpha, risk.is_cut || hasTurned).low > limit
  );
}

function expectedRate(events: number, runs: number, hope: number): number {
  return runs > 0 ? Math.min(1, Math.max(0, (events - hope * Math.sqrt(events)) / runs)) : 0;
}

/** The share of flags that people will confirm: as they have so far, starting from what is known of the judge. */
function confirmedShare({ risk, decision }: Outlook): number {
  if (!risk.is_judge) return 1;
  const { flagged, cleared, confirmed, runs } = decision.stretch.counts;
  const alarms = decision.errors?.false_alarms;
  const isMeasured = alarms && alarms.high - alarms.low < 0.1 && flagged > 0;
  const prior = isMeasured ? Math.max(0, 1 - ((alarms.low + alarms.high) / 2) * (runs / flagged)) : 0.5;
  return (confirmed + 4 * prior) / (confirmed + cleared + 4);
}

/** The counts once the sample holds `runs` and lacks none, if the new ones are like the others. */
function grown({ risk, decision, hope }: Outlook, runs: number): Counts {
  const { counts, erased = NONE_ERASED } = decision.stretch;
  const seen = counts.runs - counts.unsampled;
  const more = (events: number): number => Math.round(expectedRate(events, seen, hope) * (runs - seen));
  const unjudged = counts.unjudged + more(counts.unjudged - erased.unjudged + counts.filled);
  const highestRate = risk.strata.at(-1)?.rate ?? 1;
  const thinned = runs * risk.rate < counts.runs * highestRate ? counts.thinned : 0;
  return { ...counts, runs, unsampled: 0, thinned, flagged: counts.flagged + more(counts.flagged), unjudged };
}

/** The runs that people can be shown. A rule's flags are not worth a look. */
function openOf({ risk, decision }: Outlook, counts: Counts): { unjudged: number; flagged: number } {
  const { erased = NONE_ERASED } = decision.stretch;
  const flagged = risk.is_judge ? openFlagsOf(counts) - erased.flagged : 0;
  return { unjudged: counts.unjudged - erased.unjudged, flagged };
}

/** The counts after so many reviews, the unscored runs first. */
function reviewed(outlook: Outlook, counts: Counts, reviews: number): Counts {
  const open = openOf(outlook, counts);
  const filled = Math.min(reviews, open.unjudged);
  const flags = Math.min(reviews - filled, open.flagged);
  const confirmed = Math.round(flags * confirmedShare(outlook));
  return {
    ...counts,
    unjudged: counts.unjudged - filled,
    filled: counts.filled + filled,
    confirmed: counts.confirmed + confirmed,
    cleared: counts.cleared + flags - confirmed,
  };
}

function planScores(outlook: Outlook, withReviews: boolean): Step[] {
  const { risk, decision } = outlook;
  const { counts, labels } = decision.stretch;
  const reviewable = (some: Counts): number => (withReviews ? sum(Object.values(openOf(outlook, some))) : 0);
  const isEnough = (some: Counts, reviews: number): boolean =>
    decides(outlook, { counts: reviewed(outlook, some, reviews), labels });
  const reviewsFor = (some: Counts): Step[] => {
    const runs = leastEnough(0, reviewable(some), (reviews) => isEnough(some, reviews));
    return runs ? [{ action: "review", runs }] : [];
  };
  if (isEnough(counts, reviewable(counts))) return reviewsFor(counts);

  const least = counts.runs + (counts.unsampled > 0 ? 0 : 1);
  const most = Math.max(counts.runs, mostRunsFor(risk.at_most));
  if (least > most) return [];
  const runs = leastEnough(least, most, (size) => isEnough(grown(outlook, size), reviewable(grown(outlook, size))));
  return runs === undefined ? [] : [...growTo(outlook, runs), ...reviewsFor(grown(outlook, runs))];
}

/** Stored runs are judged by raising the rate for all of the version's traffic. Past a rate of 1, more must be sent. */
function growTo({ risk: { strata, rate, cost_usd }, decision }: Outlook, runs: number): Step[] {
  const now = decision.stretch.counts.runs;
  // A sample that is empty though it read enough runs is of a step that few of them take.
  const isRare = rate * executionsIn(strata) >= runs;
  const atFullRate = rate > 0 && (now > 0 || isRare) ? Math.max(1, now) / rate : executionsIn(strata);
  const raised = Math.min(1, runs / atFullRate);
  const calls = Math.ceil(sum(strata.map((one) => one.executions * Math.max(0, raised - one.rate))) - 1e-9);
  const cost = cost_usd && new Decimal(cost_usd).times(calls).toSignificantDigits(2).toFixed();
  const steps: Step[] = [
    { action: "judge", runs: calls, cost_usd: cost },
    { action: "send", runs: Math.ceil(runs - atFullRate) },
  ];
  return steps.filter((step) => step.runs > 0);
}

/** Random labels bound the version by themselves, and measure the judge for its successors. */
function planLabels(outlook: Outlook): Step[] {
  const { stretch, errors } = outlook.decision;
  if (!errors) return [];
  const { counts, labels = NO_LABELS } = stretch;
  const rate = expectedRate(labels.bad, labels.runs, outlook.hope);
  const flagged = expectedRate(counts.flagged, counts.runs - counts.unsampled, 0);
  const runs = leastEnough(1, MOST_LABELS, (more) =>
    decides(outlook, {
      counts: grown(outlook, counts.runs),
      labels: {
        ...labels,
        runs: labels.runs + more,
        bad: labels.bad + rate * more,
        judged: labels.judged + more,
        flagged: labels.flagged + flagged * more,
      },
    }),
  );
  if (runs === undefined) return [];
  // Labels are drawn from the judged runs, which must then stand for all of the traffic.
  const needed = Math.ceil(labels.runs + runs);
  const isShort = needed > counts.runs || counts.unsampled > 0;
  return [...(isShort ? growTo(outlook, Math.max(needed, counts.runs)) : []), { action: "label", runs }];
}

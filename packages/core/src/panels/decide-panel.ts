import type { Measure, Score, Scores } from "../evaluators/measure.ts";
import { passes, scaleScore, scoredMeasures } from "../evaluators/passing.ts";
import type { PanelDefinition } from "./members.ts";
import { type CastVote, type FailedVote, isCast, isFailed, type Vote } from "./vote.ts";

export const DEFAULT_CONFIDENCE_BELOW = 0.7;

export type PanelEnd =
  | { kind: "verdict"; scores: Scores; confidence: number | null; split: boolean }
  /** The votes that are missing could still change a score. */
  | { kind: "failed"; vote: FailedVote; split: boolean };
export type PanelStep = { kind: "ask"; member: number } | PanelEnd;

type Rules = Pick<PanelDefinition, "panel" | "measures">;

/** Whom to ask next, or what the votes come to. A member that has a vote, cast or failed, is never named again. */
export function decidePanel({ panel, measures }: Rules, given: readonly Vote[]): PanelStep {
  const votes = given.toSorted((a, b) => a.member - b.member);
  const [first, ...others] = votes;
  if (first?.member !== 0) return { kind: "ask", member: 0 };

  let tieBreaker: CastVote | undefined;
  if (panel.mode === "cascade") {
    // Passing every run on would multiply the bill for as long as the cheap model is down.
    if (isFailed(first)) return { kind: "failed", vote: first, split: false };
    const { scores, confidence } = first;
    const isSure = confidence !== null && confidence >= (panel.confidence_below ?? DEFAULT_CONFIDENCE_BELOW);
    const isWhole = scoredMeasures(measures, scores).length === measures.length;
    if (isSure && isWhole && !flags(measures, scores)) return { kind: "verdict", scores, confidence, split: false };
    if (isSure && panel.others.length % 2 === 0) tieBreaker = first;
  }
  const unasked = panel.others.findIndex((_, at) => !others.some(({ member }) => member === at + 1));
  if (unasked >= 0) return { kind: "ask", member: unasked + 1 };

  // In a cascade the others are there to overrule the first, whose vote only makes their number odd.
  const voters = panel.mode === "cascade" ? others : votes;
  const scores: Scores = {};
  for (const measure of measures) {
    const ballots = voters.map((vote) => scoreIn(vote, measure));
    const extra = tieBreaker ? scoreIn(tieBreaker, measure) : null;
    scores[measure.name] = combine(measure, extra === null ? ballots : [...ballots, extra]);
  }
  const split = measures.some((measure) => isSplit(measure, votes));

  const failed = voters.filter(isFailed);
  const missing = failed.find(({ error }) => error.retried_by_sweeps) ?? failed[0];
  // An error can be retried, but it has no scores, and a failure that is already certain must reach the policies.
  if (missing && Object.values(scores).includes(null) && !flags(measures, scores))
    return { kind: "failed", vote: missing, split };
  const stated = voters.filter(isCast).flatMap(({ confidence }) => confidence ?? []);
  return { kind: "verdict", scores, confidence: stated.length > 0 ? Math.min(...stated) : null, split };
}

const flags = (measures: readonly Measure[], scores: Scores): boolean =>
  scoredMeasures(measures, scores).some(({ measure, score }) => !passes(measure, score));

const scoreIn = (vote: Vote, { name }: Measure): Score | null => (isCast(vote) ? (vote.scores[name] ?? null) : null);

/**
 * The median, which for a boolean is the majority, and of two middle scores the worse. It is always a score that a
 * member gave. Null if a missing ballot could have moved it at all, since a policy's threshold may lie anywhere, or if
 * no majority agrees with it on passing, as in a tie.
 */
function combine(measure: Measure, ballots: readonly (Score | null)[]): Score | null {
  const cast = ballots
    .filter((ballot) => ballot !== null)
    .sort((a, b) => scaleScore(measure, a) - scaleScore(measure, b));
  const missing = ballots.length - cast.length;
  // The lower middle if every missing ballot were the worst, and the upper middle if every one were the best.
  const low = cast[Math.floor((ballots.length - 1) / 2) - missing];
  const high = cast[Math.floor(ballots.length / 2)];
  if (low === undefined || (missing > 0 && low !== high)) return null;
  const agreeing = cast.filter((score) => passes(measure, score) === passes(measure, low));
  return agreeing.length > ballots.length / 2 ? low : null;
}

/** Some pass the run and some don't. Where no score is named as passing, half the scale between two is a split too. */
function isSplit(measure: Measure, votes: readonly Vote[]): boolean {
  const cast = votes.flatMap((vote) => scoreIn(vote, measure) ?? []);
  if (new Set(cast.map((score) => passes(measure, score))).size > 1) return true;
  const places = cast.map((score) => scaleScore(measure, score));
  // The margin is for shares such as 0.7 - 0.2.
  return !measure.passing?.length && Math.max(...places) - Math.min(...places) >= 0.5 - 1e-9;
}

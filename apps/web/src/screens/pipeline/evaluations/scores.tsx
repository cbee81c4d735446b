import type { Measure, Score, Scores } from "@crivo/core/evaluators/measure";
import { shareOfScale } from "@crivo/core/evaluators/passing";
import type { ReactNode } from "react";
import { describeScale } from "@/screens/records/evaluators/describe-scale";
import { ActionBadge } from "@/ui/badge";
import { Muted } from "@/ui/values";
import { orderScores } from "./order-scores.ts";

type Actions = Record<string, string>;

const SHOWN_IN_A_ROW = 3;

/** Every digit, since a rounded score could seem to sit on the other side of a threshold. */
export function ScoreText({ score }: { score: Score | null }): ReactNode {
  return score === null ? <Muted>abstained</Muted> : String(score);
}

export function InlineScores({ scores, actions }: { scores: Scores | null; actions: Actions }): ReactNode {
  const entries = orderScores(scores ?? {}, actions);
  if (entries.length === 0) return <Muted>No scores</Muted>;
  return (
    <div className="flex flex-wrap gap-x-3">
      {entries.slice(0, SHOWN_IN_A_ROW).map(([measure, score]) => (
        <span key={measure} className="max-w-36 truncate font-medium @md:max-w-56">
          <Muted>{measure}</Muted> <ScoreText score={score} />
        </span>
      ))}
      {entries.length > SHOWN_IN_A_ROW && <Muted>+{entries.length - SHOWN_IN_A_ROW} more</Muted>}
    </div>
  );
}

type ScoreTilesProps = { scores: Scores; measures: Measure[]; actions: Actions };

/** One tile a measure: the score, where it stands on its scale, and the action that policies recorded. */
export function ScoreTiles({ scores, measures, actions }: ScoreTilesProps): ReactNode {
  return (
    <ul aria-label="Scores" className="grid grid-cols-[repeat(auto-fit,minmax(10rem,1fr))] gap-3">
      {measures.map((measure) => {
        const score = scores[measure.name] ?? null;
        const action = actions[measure.name];
        return (
          <li key={measure.name} className="wrap-anywhere rounded-md border p-3">
            <div className="flex items-start justify-between gap-2">
              <span title={measure.description} className="font-medium text-muted">
                {measure.name}
              </span>
              {action && (
                <span className="shrink-0">
                  <ActionBadge value={action} />
                </span>
              )}
            </div>
            <p className="font-semibold text-2xl tabular-nums tracking-tight">
              <ScoreText score={score} />
            </p>
            <div className="my-2 h-1 rounded-full bg-hover">
              {score !== null && (
                <div
                  className="h-full min-w-1 rounded-full bg-accent-solid"
                  style={{ width: `${100 * shareOfScale(measure, score)}%` }}
                />
              )}
            </div>
            <p className="text-muted text-xs">{describeScale(measure)}</p>
          </li>
        );
      })}
    </ul>
  );
}

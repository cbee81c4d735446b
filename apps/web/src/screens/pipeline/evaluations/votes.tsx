import type { Measure } from "@crivo/core/evaluators/measure";
import { formatShare } from "@crivo/core/values/numbers";
import type { ReactNode } from "react";
import type { Evaluation } from "@/client/resources";
import { Badge } from "@/ui/badge";
import { Money, Muted } from "@/ui/values";
import { LongText } from "@/ui/viewers/text-viewer";
import { ScoreText } from "./scores.tsx";

type Vote = NonNullable<Evaluation["votes"]>[number];
type Props = { votes: Vote[]; measures: Measure[]; isQueued?: boolean; isErased?: boolean };

export function SplitBadge(): ReactNode {
  return (
    <Badge tone="warn" title="The panel's members disagreed.">
      Split vote
    </Badge>
  );
}

/** Each member of a panel, with its scores, its reasons and its cost. */
export function Votes({ votes, ...rest }: Props): ReactNode {
  return (
    <ul aria-label="Votes" className="divide-y rounded-md border">
      {votes.map((vote) => (
        <li key={vote.member} className="wrap-anywhere space-y-1 p-3">
          <div className="flex items-baseline justify-between gap-3">
            <p>
              <span className="font-medium">{vote.model}</span>{" "}
              <Muted>
                at {vote.provider}
                {vote.answering_model && vote.answering_model !== vote.model && `, answered by ${vote.answering_model}`}
              </Muted>
            </p>
            {vote.attempts > 0 && (
              <span className="shrink-0 text-muted">
                Cost <Money value={vote.cost_usd} />
              </span>
            )}
          </div>
          <Ballot vote={vote} {...rest} />
        </li>
      ))}
    </ul>
  );
}

function Ballot({ vote, measures, isQueued, isErased }: Omit<Props, "votes"> & { vote: Vote }): ReactNode {
  const { scores, confidence, rationale, error } = vote;
  if (error) return <p className="text-bad">Could not answer. {error.message}</p>;
  if (!scores) return <Muted>{isQueued ? "No vote yet" : "Not asked"}</Muted>;
  return (
    <>
      <p className="flex flex-wrap gap-x-3">
        {measures.map(({ name }) => (
          <span key={name} className="font-medium">
            <Muted>{name}</Muted> <ScoreText score={scores[name] ?? null} />
          </span>
        ))}
        {confidence !== null && <Muted>{formatShare(confidence)} confident</Muted>}
      </p>
      {rationale === null ? <Muted>{isErased ? "Erased" : "No rationale given"}</Muted> : <LongText text={rationale} />}
    </>
  );
}

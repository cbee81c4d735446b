import type { ReactNode } from "react";
import type { RowOf } from "@/client/hooks";
import { paths } from "@/client/paths";
import { Badge } from "@/ui/badge";
import { TextLink } from "@/ui/text-link";
import { Muted, Time } from "@/ui/values";

export type Feedback = RowOf<"GET /feedback">;

const WAITS_FOR = {
  execution: "Waiting for its run",
  evaluator: "Waiting for the evaluator",
  sweep: "Waiting for a sweep",
};

export function FeedbackState({ feedback }: { feedback: Feedback }): ReactNode {
  const { state, waits_for, superseded, evaluation_id } = feedback;
  if (waits_for) return <Badge tone="accent">{WAITS_FOR[waits_for]}</Badge>;
  if (state === "expired") return <Badge tone="warn">Expired: its run never came</Badge>;
  if (superseded) return <Badge>Changed later</Badge>;
  return evaluation_id && <TextLink href={paths.evaluation(evaluation_id)}>Evaluation</TextLink>;
}

export function Opinion({ feedback: { scores, rationale } }: { feedback: Feedback }): ReactNode {
  return (
    <div className="wrap-anywhere">
      <p className="flex flex-wrap gap-x-3 font-medium">
        {Object.entries(scores).map(([measure, score]) => (
          <span key={measure}>
            <Muted>{measure}</Muted> {score === null ? "taken back" : String(score)}
          </span>
        ))}
      </p>
      {rationale && <p className="line-clamp-4 whitespace-pre-wrap">{rationale}</p>}
    </div>
  );
}

export function Sent({
  feedback: { created_at, expires_at, sent_by, from_browser },
}: {
  feedback: Feedback;
}): ReactNode {
  return (
    <p className="text-muted text-xs">
      {from_browser ? `A browser, through ${sent_by.name}` : sent_by.name}, <Time value={created_at} />
      {expires_at && ` · expires on ${expires_at.slice(0, "YYYY-MM-DD".length)}`}
    </p>
  );
}

import { readConversation } from "@crivo/core/executions/conversation";
import { type ReactNode, useMemo } from "react";
import { paths } from "@/client/paths";
import type { Label, Conversation as Whole } from "@/client/resources";
import { EvaluationLine } from "@/screens/pipeline/evaluations/evaluation-line";
import { MakeCaseButton } from "@/screens/records/cases/case-links";
import { OutcomeBadge } from "@/screens/records/executions/badges";
import { AddLabel } from "@/screens/records/labels/label-form";
import { LabelRow } from "@/screens/records/labels/labels-card";
import { FilesOf } from "@/screens/records/subjects/files-of";
import { nameOfStep } from "@/screens/records/subjects/subject";
import { Badge } from "@/ui/badge";
import { TextLink } from "@/ui/text-link";
import { useUrlState } from "@/ui/use-url-state";
import { Muted, Time } from "@/ui/values";
import { Conversation } from "@/ui/viewers/conversation";

type Props = { turn: Whole["turns"]["data"][number]; showsVersion: boolean; labels: Label[] };

export function TurnItem({ turn, showsVersion, labels }: Props): ReactNode {
  const alert_id = useUrlState()[0].get("alert");
  const { number, execution_id, version, outcome, erased, messages, evaluations } = turn;
  const said = useMemo(() => readConversation({ messages: messages ?? undefined }), [messages]);
  return (
    <article aria-label={`Turn ${number}`} className="space-y-3 p-4">
      <div className="flex flex-wrap items-center gap-x-2 gap-y-1">
        <h3 className="font-semibold">Turn {number}</h3>
        <TextLink href={paths.execution(execution_id)} className="min-w-0 max-w-64 truncate">
          {execution_id}
        </TextLink>
        {showsVersion && <Badge>{version ?? "Version unknown"}</Badge>}
        {outcome !== "unknown" && <OutcomeBadge value={outcome} />}
        <span className="ml-auto text-muted text-xs">
          <Time value={turn.started_at ?? turn.received_at} />
        </span>
        {alert_id && !erased && <MakeCaseButton small href={paths.mineCase({ execution_id, alert_id })} />}
        <AddLabel unit="execution" subject={{ execution_id }} what={`turn ${number}`} />
      </div>
      {said?.length ? (
        <FilesOf executionId={execution_id}>
          <Conversation unnumbered turns={said} />
        </FilesOf>
      ) : (
        <p>
          <Muted>
            {erased
              ? "Its content was erased."
              : said
                ? "It added no message."
                : "It is too large to show here. Open it by its id."}
          </Muted>
        </p>
      )}
      {evaluations.length + labels.length > 0 && (
        <ul aria-label="Scores and labels" className="wrap-anywhere divide-y rounded-md border bg-sunken *:px-3 *:py-2">
          {evaluations.map((evaluation) => {
            const { id, step, evaluator } = evaluation;
            const label = step && (
              <AddLabel
                unit="step"
                evaluator={evaluator}
                subject={{ execution_id, step: step.id }}
                what={nameOfStep(step)}
              />
            );
            return (
              <li key={id}>
                <EvaluationLine evaluation={evaluation} action={label} />
              </li>
            );
          })}
          {labels.map((label) => (
            <LabelRow key={label.id} label={label} namesEvaluator />
          ))}
        </ul>
      )}
    </article>
  );
}

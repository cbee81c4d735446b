import { countOf } from "@crivo/core/values/text";
import type { ReactNode } from "react";
import type { Conversation, Label } from "@/client/resources";
import { EvaluationLine } from "@/screens/pipeline/evaluations/evaluation-line";
import { AddLabel } from "@/screens/records/labels/label-form";
import { LabelRow } from "@/screens/records/labels/labels-card";
import { Card } from "@/ui/card";
import { Disclosure } from "@/ui/disclosure";
import { Time } from "@/ui/values";
import { LongText } from "@/ui/viewers/text-viewer";

type Revision = Conversation["revisions"][number];

export function JudgmentsCard({ conversation, labels }: { conversation: Conversation; labels: Label[] }): ReactNode {
  const { state, idle_at, revisions, last_execution_id: execution_id, scored_turns: turns } = conversation;
  const current = revisions.find(({ superseded }) => !superseded);
  const isUpToDate = current?.turns === turns;
  const labelsOf = (one: Revision): Label[] =>
    labels.filter((label) => label.execution_id === one.execution_id && label.execution_revision === one.revision);
  const hasAny = (one: Revision): boolean => one.evaluations.length + labelsOf(one).length > 0;
  const earlier = revisions.filter((one) => one.superseded && hasAny(one));
  return (
    <Card
      title="The whole conversation"
      actions={
        (state !== "open" || isUpToDate) && (
          <AddLabel unit="conversation" subject={{ execution_id, turns }} what="the conversation" />
        )
      }
    >
      {!isUpToDate && idle_at && (
        <p className="text-muted">
          It is still open. It can be judged and labelled once it ends, or goes idle at <Time exact value={idle_at} />.
        </p>
      )}
      {current && hasAny(current) ? (
        <>
          {!isUpToDate && (
            <p className="text-muted">These are of the {countOf(current.turns, "turn")} that it had before.</p>
          )}
          <Findings revision={current} labels={labelsOf(current)} />
        </>
      ) : (
        (isUpToDate || !idle_at) && <p className="text-muted">No evaluator has taken it as it stands.</p>
      )}
      {earlier.map((one) => (
        <Disclosure
          key={one.revision}
          // An alert outlasts the revision that opened it.
          defaultOpen={one.evaluations.some(({ actions }) => Object.keys(actions).length > 0)}
          summary={`Superseded: revision ${one.revision}, of ${countOf(one.turns, "turn")}`}
        >
          <div className="p-1">
            <Findings revision={one} labels={labelsOf(one)} />
          </div>
        </Disclosure>
      ))}
    </Card>
  );
}

function Findings({ revision, labels }: { revision: Revision; labels: Label[] }): ReactNode {
  return (
    <ul className="wrap-anywhere divide-y *:space-y-1 *:py-2.5 *:first:pt-0 *:last:pb-0">
      {revision.evaluations.map((evaluation) => (
        <li key={evaluation.id}>
          <EvaluationLine isUnitPlain evaluation={evaluation} />
          <LongText text={evaluation.rationale ?? evaluation.error?.message ?? ""} />
        </li>
      ))}
      {labels.map((label) => (
        <LabelRow key={label.id} label={label} namesEvaluator />
      ))}
    </ul>
  );
}

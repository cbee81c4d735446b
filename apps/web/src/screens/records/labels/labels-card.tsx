import type { ReactNode } from "react";
import { api } from "@/client/api";
import { useApi, useApiAll } from "@/client/hooks";
import type { Evaluation, Label } from "@/client/resources";
import { useCan } from "@/client/session";
import { nameOfStep } from "@/screens/records/subjects/subject";
import { Badge } from "@/ui/badge";
import { Button } from "@/ui/button";
import { Card } from "@/ui/card";
import { Dialog, ReasonDialog } from "@/ui/dialog";
import { humanize } from "@/ui/format";
import { Loaded } from "@/ui/states";
import { toast } from "@/ui/toast";
import { toastRequested } from "@/ui/toast-applied";
import { Time } from "@/ui/values";
import { LABEL_EFFECT, LabelForm } from "./label-form.tsx";
import { authorOf, LabelBadge, LabelValue } from "./label-parts.tsx";

/** What people and other models said of an evaluation's subject, and who objects to the judgment. */
export function LabelsCard({ evaluation }: { evaluation: Evaluation }): ReactNode {
  const { id, execution_id, execution_revision, evaluator, superseded, unit, step } = evaluation;
  const canLabel = useCan("labels:write");
  const query = useApiAll("GET /labels", { execution_id, evaluator, unit, step: step?.id });
  const disputes = useApi("GET /evaluations/{id}/disputes", { id }).data?.disputes ?? [];
  return (
    <Card flush title="Labels" actions={canLabel && !superseded && <Actions evaluation={evaluation} />}>
      <Loaded query={query} what="the labels">
        {(all) => {
          const labels = all.filter((label) => label.execution_revision === execution_revision);
          return (
            <ul className="wrap-anywhere divide-y *:space-y-0.5 *:px-4 *:py-2.5">
              {labels.length === 0 && (
                <li className="text-muted">Nobody has labelled this {unit === "execution" ? "run" : unit}.</li>
              )}
              {labels.map((label) => (
                <LabelRow key={label.id} label={label} />
              ))}
              {disputes.map(({ by, at, reason }) => (
                <li key={`${by.id} ${at}`}>
                  <p>
                    <Badge tone="warn">Disputed</Badge> {reason ?? "The reason was erased."}
                  </p>
                  <p className="text-muted text-xs">
                    {by.name}, <Time value={at} />
                  </p>
                </li>
              ))}
            </ul>
          );
        }}
      </Loaded>
    </Card>
  );
}

export function LabelRow({ label, namesEvaluator }: { label: Label; namesEvaluator?: boolean }): ReactNode {
  const canRetract = useCan("labels:write") && label.gold;
  const { id, measure, rationale, shown_as_a, kind, selection, created_at } = label;
  const remarks = [
    namesEvaluator && `For ${label.evaluator}`,
    namesEvaluator && label.step && nameOfStep(label.step),
    humanize(selection),
    kind === "adjudication" && "Adjudicated",
    shown_as_a && `A was the ${shown_as_a}`,
  ];
  return (
    <li>
      <div className="flex flex-wrap items-center gap-2">
        <LabelBadge label={label} />
        <LabelValue label={label} />
        {canRetract && (
          <ReasonDialog
            title={`Retract the gold label of ${measure}`}
            description="The measure then has none. To correct a label, add a new one instead."
            trigger={
              <Button size="small" variant="ghost" className="ml-auto" aria-label={`Retract ${measure}`}>
                Retract
              </Button>
            }
            submitLabel="Retract label"
            onSubmit={async (reason) => {
              if ((await api("POST /labels/{id}/retract", { id, reason })).request_id) toastRequested("The retraction");
            }}
          />
        )}
      </div>
      {rationale && <p className="whitespace-pre-wrap">{rationale}</p>}
      <p className="text-muted text-xs">
        {authorOf(label)}, <Time value={created_at} /> · {remarks.filter(Boolean).join(" · ")}
      </p>
    </li>
  );
}

function Actions({ evaluation }: { evaluation: Evaluation }): ReactNode {
  const { execution_id, step, turns, evaluator, measures } = evaluation;
  async function dispute(reason: string): Promise<void> {
    const { queues } = await api("POST /evaluations/{id}/disputes", { id: evaluation.id, reason });
    toast(queues.length > 0 ? `It awaits review in ${queues.join(", ")}.` : "Recorded. No queue holds it for review.");
  }
  return (
    <>
      {evaluation.status !== "queued" && (
        <ReasonDialog
          title="Dispute this judgment"
          description="It goes to the evaluator's review queues, whose reviewers see neither it nor your reason. Its scores and alerts stand."
          trigger={<Button size="small">Dispute</Button>}
          submitLabel="Dispute judgment"
          onSubmit={dispute}
        />
      )}
      <Dialog title="Add a label" description={LABEL_EFFECT} trigger={<Button size="small">Add label</Button>}>
        <LabelForm
          subject={{ execution_id, step: step?.id, turns: turns ?? undefined }}
          evaluators={[{ name: evaluator, measures }]}
        />
      </Dialog>
    </>
  );
}

import { FEEDBACK_WAITS_DAYS, feedbackStateSchema } from "@crivo/core/feedback/feedback";
import type { ReactNode } from "react";
import { useApiList } from "@/client/hooks";
import { paths } from "@/client/paths";
import { type Feedback, FeedbackState, Opinion, Sent } from "@/screens/records/feedback/feedback-parts";
import { NothingYet } from "@/ui/states";
import { DataTable } from "@/ui/table/data-table";
import { CodeFilter } from "@/ui/table/filters";
import type { Column } from "@/ui/table/table";
import { useListState } from "@/ui/table/use-list-state";
import { TextLink } from "@/ui/text-link";
import { Muted } from "@/ui/values";

function About({ feedback: { execution_id, conversation_id, state, waits_for } }: { feedback: Feedback }): ReactNode {
  if (execution_id === null)
    return (
      <>
        <Muted>Conversation</Muted> {conversation_id}
      </>
    );
  const hasCome = state !== "expired" && waits_for !== "execution";
  return hasCome ? <TextLink href={paths.execution(execution_id)}>{execution_id}</TextLink> : execution_id;
}

const COLUMNS: Column<Feedback>[] = [
  {
    header: "About",
    cell: (feedback) => (
      <div className="wrap-anywhere space-y-0.5 py-1">
        <p>
          <About feedback={feedback} />
        </p>
        <FeedbackState feedback={feedback} />
      </div>
    ),
  },
  { header: "Opinion", cell: (feedback) => <Opinion feedback={feedback} /> },
  { header: "Sent by", hideBelow: "md", cell: (feedback) => <Sent feedback={feedback} /> },
];

export function FeedbackTab({ name }: { name: string }): ReactNode {
  const list = useListState(["state"]);
  return (
    <DataTable
      label="Feedback"
      query={useApiList("GET /feedback", list, { evaluator: name })}
      columns={COLUMNS}
      filters={<CodeFilter list={list} name="state" codes={feedbackStateSchema.options} />}
      empty={
        <NothingYet title="No feedback yet">
          Send it to POST /api/v1/feedback, or with an SDK. It may come up to {FEEDBACK_WAITS_DAYS} days before its run.
        </NothingYet>
      }
    />
  );
}

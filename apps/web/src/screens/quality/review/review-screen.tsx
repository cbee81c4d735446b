"use client";

import { ClipboardCheck } from "lucide-react";
import type { ReactNode } from "react";
import { useApiList } from "@/client/hooks";
import { paths } from "@/client/paths";
import type { Queue } from "@/client/resources";
import { useCan } from "@/client/session";
import { Badge } from "@/ui/badge";
import { ButtonLink } from "@/ui/button";
import { Page } from "@/ui/page";
import { NothingYet } from "@/ui/states";
import { actionColumn, countColumn } from "@/ui/table/columns";
import { DataTable } from "@/ui/table/data-table";
import { type Column, LinkCell } from "@/ui/table/table";
import { useListState } from "@/ui/table/use-list-state";
import { Tabs } from "@/ui/tabs";
import { ImportLabelsDialog } from "./import-labels-dialog.tsx";
import { LabelsTab } from "./labels-tab.tsx";
import { QueueDialog } from "./queue-dialog.tsx";

const COLUMNS: Column<Queue>[] = [
  {
    header: "Queue",
    cell: ({ name, evaluator }) => <LinkCell href={paths.reviewQueue(name)} text={name} note={evaluator} />,
  },
  { header: "Reviewers", align: "right", hideBelow: "md", cell: ({ reviewers }) => reviewers },
  countColumn("To review", ({ items }) => items.open),
  countColumn("To adjudicate", ({ items }) => items.adjudicating, { hideBelow: "sm" }),
  countColumn("Done", ({ items }) => items.done, { hideBelow: "sm" }),
  actionColumn("Start", (queue) => <StartCell queue={queue} />),
];

function StartCell({ queue: { name, items, retired_at } }: { queue: Queue }): ReactNode {
  const canReview = useCan("labels:write");
  if (retired_at) return <Badge>Retired</Badge>;
  if (!canReview || items.open + items.adjudicating === 0) return null;
  return (
    <ButtonLink size="small" href={paths.reviewNext(name)} aria-label={`Review ${name}`}>
      Review
    </ButtonLink>
  );
}

export function ReviewScreen(): ReactNode {
  return (
    <Page
      title="Review"
      description="People label runs without seeing the judge's verdict. Their gold labels say how far a judge can be trusted."
      actions={
        <>
          <ImportLabelsDialog />
          <QueueDialog />
        </>
      }
    >
      <Tabs
        label="Review"
        tabs={[
          { id: "queues", label: "Queues", content: <QueuesTab /> },
          { id: "labels", label: "Labels", content: <LabelsTab /> },
        ]}
      />
    </Page>
  );
}

function QueuesTab(): ReactNode {
  const list = useListState([], "queues");
  return (
    <DataTable
      label="Queues"
      query={useApiList("GET /review-queues", list)}
      columns={COLUMNS}
      rowHref={({ name }) => paths.reviewQueue(name)}
      empty={
        <NothingYet icon={ClipboardCheck} title="No review queues yet">
          A queue gathers an evaluator's risky, unsure and disputed judgments, and a random share of all of them.
        </NothingYet>
      }
    />
  );
}

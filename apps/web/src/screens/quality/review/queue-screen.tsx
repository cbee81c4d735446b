"use client";

import { formatEstimate } from "@crivo/core/calibration/words";
import { itemStatusSchema } from "@crivo/core/review/queue";
import { wilson } from "@crivo/core/statistics/wilson";
import type { ReactNode } from "react";
import type { RouteOutput } from "@/api/route-types";
import { api } from "@/client/api";
import { type RowOf, useApi, useApiList } from "@/client/hooks";
import { paths } from "@/client/paths";
import { useCan } from "@/client/session";
import { Figure } from "@/screens/quality/calibration/figures";
import { MakeCaseButton } from "@/screens/records/cases/case-links";
import { SubjectCell } from "@/screens/records/subjects/subject-cell";
import { Badge, badgeFor } from "@/ui/badge";
import { Button, ButtonLink } from "@/ui/button";
import { Card, CountFact, Fact, Facts } from "@/ui/card";
import { FormDialog } from "@/ui/dialog";
import { humanize, percentOf } from "@/ui/format";
import { Page, Section } from "@/ui/page";
import { Loaded, NothingYet } from "@/ui/states";
import { actionColumn, countColumn } from "@/ui/table/columns";
import { DataTable } from "@/ui/table/data-table";
import { CodeFilter } from "@/ui/table/filters";
import { Cell, type Column, Table } from "@/ui/table/table";
import { useListState } from "@/ui/table/use-list-state";
import { TextLink } from "@/ui/text-link";
import { Muted, Time } from "@/ui/values";
import { QueueDialog, RULES } from "./queue-dialog.tsx";

type QueueDetail = RouteOutput<"GET /review-queues/{name}">;
type Item = RowOf<"GET /review-queues/{name}/items">;

const ItemBadge = badgeFor({ open: "accent", adjudicating: "warn", done: "good", withdrawn: "neutral" }, true);

const AGREEMENT_COLUMNS: Column<QueueDetail["agreement"][number]>[] = [
  { header: "Measure", cell: ({ measure }) => <Cell>{measure}</Cell> },
  countColumn("Items", ({ items }) => items),
  {
    header: "All agree",
    align: "right",
    cell: (row) => <Figure words={formatEstimate(wilson(row.unanimous, row.items), "share")} />,
  },
  { header: "Fleiss' kappa", align: "right", cell: ({ kappa }) => kappa?.toFixed(2) ?? <Muted>Undefined</Muted> },
];

const ITEM_COLUMNS: Column<Item>[] = [
  {
    header: "Execution",
    cell: ({ evaluation_id, execution_id, reasons, ...item }) =>
      evaluation_id && execution_id ? (
        <SubjectCell
          subject={{ ...item, execution_id }}
          href={paths.evaluation(evaluation_id)}
          note={reasons?.map(humanize).join(", ")}
        />
      ) : (
        <Muted>Hidden until done</Muted>
      ),
  },
  { header: "Status", cell: ({ status }) => <ItemBadge value={status} /> },
  { header: "Reviews", align: "right", cell: ({ reviews, reviewers }) => `${reviews} of ${reviewers}` },
  { header: "Came", align: "right", hideBelow: "sm", cell: (item) => <Time value={item.created_at} /> },
  actionColumn(
    "Case",
    ({ id, status }) => status === "done" && <MakeCaseButton small href={paths.mineCase({ review_item_id: id })} />,
  ),
];

export function QueueScreen({ name }: { name: string }): ReactNode {
  const query = useApi("GET /review-queues/{name}", { name });
  const { data } = query;
  return (
    <Page
      title={name}
      breadcrumbs={[{ label: "Review", href: paths.review() }]}
      badges={data?.retired_at && <Badge>Retired</Badge>}
      description={
        data && (
          <>
            The labels on what it draws at random go to the{" "}
            <TextLink href={paths.evaluator(data.evaluator, { tab: "calibration" })}>
              calibration of {data.evaluator}
            </TextLink>
            .
          </>
        )
      }
      actions={data && <Actions queue={data} />}
    >
      <Loaded query={query} what="this queue">
        {(queue) => (
          <>
            <div className="grid items-start gap-5 lg:grid-cols-2">
              <Summary queue={queue} />
              <Card flush title="Agreement among reviewers" description="Before adjudication. Intervals are 95%.">
                <Table
                  label="Agreement"
                  columns={AGREEMENT_COLUMNS}
                  rows={queue.agreement}
                  rowKey={({ measure }) => measure}
                  empty={<p className="p-4 text-muted">No item has been reviewed by two or three people yet.</p>}
                />
              </Card>
            </div>
            <Items name={name} />
          </>
        )}
      </Loaded>
    </Page>
  );
}

function Actions({ queue }: { queue: QueueDetail }): ReactNode {
  const { name, retired_at } = queue;
  const [canConfigure, canReview] = [useCan("configure"), useCan("labels:write")];
  return (
    <>
      {canConfigure && !retired_at && (
        <FormDialog
          title={`Retire ${name}?`}
          description="It takes and hands out no more items. Its labels stay, and you can reopen it."
          trigger={<Button>Retire</Button>}
          submitLabel="Retire queue"
          onSubmit={() => api("POST /review-queues/{name}/retire", { name })}
        />
      )}
      <QueueDialog queue={queue} />
      {canReview && !retired_at && (
        <ButtonLink variant="primary" href={paths.reviewNext(name)}>
          Start reviewing
        </ButtonLink>
      )}
    </>
  );
}

function Summary({ queue }: { queue: QueueDetail }): ReactNode {
  const takes = [
    ...Object.entries(RULES).map(([rule, words]) => queue[rule as keyof typeof RULES] && words),
    queue.agent_risks.length > 0 && `Everything from agents of ${queue.agent_risks.join(" or ")} risk`,
    queue.confidence_below > 0 && `Confidence below ${percentOf(queue.confidence_below)}%`,
    queue.spot_check > 0 && `${percentOf(queue.spot_check)}% of confident passes`,
    queue.random_share > 0 && `${percentOf(queue.random_share)}% at random`,
    queue.random_share > 0 &&
      queue.top_up_to > 0 &&
      `More at random while the judge lacks labels, up to ${queue.top_up_to}`,
  ].filter((words) => words !== false);
  return (
    <Card title="Queue">
      <Facts>
        <CountFact label="To review" value={queue.items.open} />
        <CountFact label="To adjudicate" value={queue.items.adjudicating} />
        <CountFact label="Done" value={queue.items.done} />
        <Fact wide label="Takes">
          {queue.gate ? <GatePlan gate={queue.gate} /> : takes.join(" · ") || "Nothing"}
        </Fact>
      </Facts>
    </Card>
  );
}

function GatePlan({ gate: { agent, version, to, policy } }: { gate: NonNullable<QueueDetail["gate"]> }): ReactNode {
  return (
    <>
      The runs that {policy} needs at{" "}
      <TextLink href={paths.agent(agent, { version, to })}>
        the gate of {agent} {version} to {to}
      </TextLink>
    </>
  );
}

function Items({ name }: { name: string }): ReactNode {
  const list = useListState(["status"]);
  return (
    <Section title="Items">
      <DataTable
        label="Items"
        query={useApiList("GET /review-queues/{name}/items", list, { name })}
        columns={ITEM_COLUMNS}
        filters={<CodeFilter list={list} name="status" codes={itemStatusSchema.options} />}
        empty={<NothingYet title="No items yet">They come as the evaluator judges, and as people review.</NothingYet>}
      />
    </Section>
  );
}

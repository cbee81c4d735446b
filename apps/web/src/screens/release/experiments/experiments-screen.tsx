"use client";

import { FlaskConical, Plus } from "lucide-react";
import type { ReactNode } from "react";
import { type RowOf, useApiList, useNames } from "@/client/hooks";
import { paths } from "@/client/paths";
import { useCan } from "@/client/session";
import { VerdictBadge } from "@/ui/badge";
import { ButtonLink } from "@/ui/button";
import { formatNumber } from "@/ui/format";
import { Page } from "@/ui/page";
import { NothingYet } from "@/ui/states";
import { DataTable } from "@/ui/table/data-table";
import { FilterChip, SelectFilter } from "@/ui/table/filters";
import { Cell, type Column } from "@/ui/table/table";
import { useListState } from "@/ui/table/use-list-state";
import { TextLink } from "@/ui/text-link";
import { Time } from "@/ui/values";
import { Difference, ExperimentStatusBadge } from "./estimates.tsx";
import { isUnderWay, titleOf } from "./experiment.ts";

type Row = RowOf<"GET /experiments">;

const COLUMNS: Column<Row>[] = [
  {
    id: "name",
    header: "Experiment",
    cell: (row) => (
      <Cell note={row.name ? `${row.agent}: ${row.candidate} against ${row.baseline}` : row.agent}>
        <TextLink quiet href={paths.experiment(row.id)} className="font-medium">
          {titleOf(row)}
        </TextLink>
      </Cell>
    ),
  },
  {
    id: "verdict",
    header: "Verdict",
    cell: ({ verdict, status, progress }) =>
      verdict ? (
        <VerdictBadge value={verdict} />
      ) : (
        <Cell
          note={
            isUnderWay({ status })
              ? `${formatNumber(progress.graded)} of ${formatNumber(progress.planned)} runs`
              : status === "done" && "No release gate"
          }
        >
          <ExperimentStatusBadge value={status} />
        </Cell>
      ),
  },
  {
    id: "difference",
    header: "Success, in points",
    hideBelow: "sm",
    cell: ({ status, difference, review }) =>
      status === "done" && (
        <Cell note={`${formatNumber(review.gated_cases)} cases in ${review.split}`}>
          <Difference value={difference} />
        </Cell>
      ),
  },
  {
    id: "dataset",
    header: "Dataset",
    hideBelow: "md",
    cell: ({ dataset, dataset_version }) => <Cell note={`Version ${dataset_version}`}>{dataset}</Cell>,
  },
  {
    id: "created",
    header: "Registered",
    hideBelow: "md",
    cell: ({ created_at, created_by }) => (
      <Cell note={created_by.name}>
        <Time value={created_at} />
      </Cell>
    ),
  },
];

export function ExperimentsScreen(): ReactNode {
  const list = useListState(["agent", "dataset", "candidate"]);
  const query = useApiList("GET /experiments", list);
  const agents = useNames("GET /agents", {});
  const datasets = useNames("GET /datasets", {});
  return (
    <Page
      title="Experiments"
      description="Can one version replace another? Both run the same cases, under criteria that were fixed beforehand."
      actions={
        useCan("configure") && (
          <ButtonLink variant="primary" icon={Plus} href={paths.newExperiment(list.filters)}>
            New experiment
          </ButtonLink>
        )
      }
    >
      <DataTable
        label="Experiments"
        list={list}
        query={query}
        columns={COLUMNS}
        rowKey={({ id }) => id}
        rowHref={({ id }) => paths.experiment(id)}
        filters={
          <>
            <SelectFilter list={list} name="agent" label="Agent" all="All agents" options={agents} />
            <SelectFilter list={list} name="dataset" label="Dataset" all="All datasets" options={datasets} />
            <FilterChip list={list} name="candidate" label="Candidate" />
          </>
        }
        empty={
          <NothingYet icon={FlaskConical} title="No experiments yet">
            Put cases in a <TextLink href={paths.datasets()}>dataset</TextLink>, register an experiment on it, then run
            both versions.
          </NothingYet>
        }
      />
    </Page>
  );
}

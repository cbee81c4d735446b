"use client";

import { FlaskConical } from "lucide-react";
import type { ReactNode } from "react";
import { type RowOf, useApiList } from "@/client/hooks";
import { paths } from "@/client/paths";
import { useCan } from "@/client/session";
import { NameFilter } from "@/screens/records/lists/name-filter";
import { VerdictBadge } from "@/ui/badge";
import { NewLink } from "@/ui/button";
import { formatNumber } from "@/ui/format";
import { Page } from "@/ui/page";
import { NothingYet } from "@/ui/states";
import { DataTable } from "@/ui/table/data-table";
import { FilterChip } from "@/ui/table/filters";
import { Cell, type Column, LinkCell } from "@/ui/table/table";
import { useListState } from "@/ui/table/use-list-state";
import { TextLink } from "@/ui/text-link";
import { Time } from "@/ui/values";
import { Difference, ExperimentStatusBadge } from "./estimates.tsx";
import { isUnderWay, titleOf } from "./experiment.ts";

type Row = RowOf<"GET /experiments">;

const COLUMNS: Column<Row>[] = [
  {
    header: "Experiment",
    cell: (row) => (
      <LinkCell
        href={paths.experiment(row.id)}
        text={titleOf(row)}
        note={row.name ? `${row.agent}: ${row.candidate} against ${row.baseline}` : row.agent}
      />
    ),
  },
  {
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
    header: "Dataset",
    hideBelow: "md",
    cell: ({ dataset, dataset_version }) => <Cell note={`Version ${dataset_version}`}>{dataset}</Cell>,
  },
  {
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
  return (
    <Page
      title="Experiments"
      description="Can one version replace another? Both run the same cases, under criteria that were fixed beforehand."
      actions={useCan("configure") && <NewLink href={paths.newExperiment(list.filters)}>New experiment</NewLink>}
    >
      <DataTable
        label="Experiments"
        query={query}
        columns={COLUMNS}
        rowHref={({ id }) => paths.experiment(id)}
        filters={
          <>
            <NameFilter list={list} name="agent" />
            <NameFilter list={list} name="dataset" />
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

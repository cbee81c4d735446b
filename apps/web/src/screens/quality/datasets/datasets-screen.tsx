"use client";

import { SPLITS } from "@crivo/core/datasets/vocabulary";
import { Database, Plus } from "lucide-react";
import type { ReactNode } from "react";
import { useApiList } from "@/client/hooks";
import { paths } from "@/client/paths";
import type { Dataset } from "@/client/resources";
import { useCan } from "@/client/session";
import { Button } from "@/ui/button";
import { humanize } from "@/ui/format";
import { Page } from "@/ui/page";
import { NothingYet } from "@/ui/states";
import { DataTable } from "@/ui/table/data-table";
import { SelectFilter } from "@/ui/table/filters";
import { Cell, type Column } from "@/ui/table/table";
import { useListState } from "@/ui/table/use-list-state";
import { TextLink } from "@/ui/text-link";
import { Count, Muted } from "@/ui/values";
import { DatasetDialog } from "./dataset-dialog.tsx";
import { RefreshDate } from "./refresh-date.tsx";

const COLUMNS: Column<Dataset>[] = [
  {
    id: "name",
    header: "Dataset",
    cell: ({ name, owner }) => (
      <Cell note={owner}>
        <TextLink quiet href={paths.dataset(name)} className="font-medium">
          {name}
        </TextLink>
      </Cell>
    ),
  },
  {
    id: "version",
    header: "Version",
    align: "right",
    hideBelow: "sm",
    cell: ({ version }) => version || <Muted>None</Muted>,
  },
  { id: "cases", header: "Cases", align: "right", cell: ({ counts }) => <Count value={counts.cases} /> },
  ...SPLITS.map(
    (split): Column<Dataset> => ({
      id: split,
      header: humanize(split),
      align: "right",
      hideBelow: "md",
      cell: ({ name, counts }) => (
        <TextLink quiet href={paths.dataset(name, { split })}>
          <Count value={counts[split]} />
        </TextLink>
      ),
    }),
  ),
  {
    id: "uses",
    header: "Holdout uses",
    align: "right",
    hideBelow: "lg",
    cell: ({ holdout_uses }) => <Count value={holdout_uses} />,
  },
  { id: "refresh", header: "Refresh by", cell: (dataset) => <RefreshDate {...dataset} /> },
];

export function DatasetsScreen(): ReactNode {
  const list = useListState(["overdue"]);
  const query = useApiList("GET /datasets", list);
  return (
    <Page
      title="Datasets"
      description="The cases on which versions are compared. Every change makes a new version, so a result keeps the cases that it was measured on."
      actions={
        useCan("configure") && (
          <DatasetDialog
            trigger={
              <Button variant="primary" icon={Plus}>
                New dataset
              </Button>
            }
          />
        )
      }
    >
      <DataTable
        label="Datasets"
        list={list}
        query={query}
        columns={COLUMNS}
        rowKey={({ name }) => name}
        rowHref={({ name }) => paths.dataset(name)}
        filters={
          <SelectFilter
            list={list}
            name="overdue"
            label="Refresh"
            all="Any refresh date"
            options={[{ value: "true", label: "Overdue" }]}
          />
        }
        empty={
          <NothingYet icon={Database} title="No datasets yet">
            An editor creates one, then uploads a file of cases or writes them here.
          </NothingYet>
        }
      />
    </Page>
  );
}

"use client";

import { SPLITS } from "@crivo/core/datasets/vocabulary";
import { Database } from "lucide-react";
import type { ReactNode } from "react";
import { useApiList } from "@/client/hooks";
import { paths } from "@/client/paths";
import type { Dataset } from "@/client/resources";
import { useCan } from "@/client/session";
import { NewButton } from "@/ui/button";
import { humanize } from "@/ui/format";
import { Page } from "@/ui/page";
import { NothingYet } from "@/ui/states";
import { countColumn } from "@/ui/table/columns";
import { DataTable } from "@/ui/table/data-table";
import { SelectFilter } from "@/ui/table/filters";
import { type Column, LinkCell } from "@/ui/table/table";
import { useListState } from "@/ui/table/use-list-state";
import { TextLink } from "@/ui/text-link";
import { Count, Muted } from "@/ui/values";
import { DatasetDialog } from "./dataset-dialog.tsx";
import { RefreshDate } from "./refresh-date.tsx";

const COLUMNS: Column<Dataset>[] = [
  { header: "Dataset", cell: ({ name, owner }) => <LinkCell href={paths.dataset(name)} text={name} note={owner} /> },
  { header: "Version", align: "right", hideBelow: "sm", cell: ({ version }) => version || <Muted>None</Muted> },
  countColumn("Cases", ({ counts }) => counts.cases),
  ...SPLITS.map(
    (split): Column<Dataset> => ({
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
  countColumn("Holdout uses", ({ holdout_uses }) => holdout_uses, { hideBelow: "lg" }),
  { header: "Refresh by", cell: (dataset) => <RefreshDate {...dataset} /> },
];

export function DatasetsScreen(): ReactNode {
  const list = useListState(["overdue"]);
  const query = useApiList("GET /datasets", list);
  return (
    <Page
      title="Datasets"
      description="The cases on which versions are compared. Every change makes a new version, so a result keeps the cases that it was measured on."
      actions={useCan("configure") && <DatasetDialog trigger={<NewButton>New dataset</NewButton>} />}
    >
      <DataTable
        label="Datasets"
        query={query}
        columns={COLUMNS}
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

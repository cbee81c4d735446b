import { ScrollText } from "lucide-react";
import type { ReactNode } from "react";
import { useApi, useApiList } from "@/client/hooks";
import type { AuditEntry } from "@/client/resources";
import { Checkbox, codeOptions, optionsOf } from "@/ui/form/controls";
import { NothingYet } from "@/ui/states";
import { timeColumn } from "@/ui/table/columns";
import { DataTable } from "@/ui/table/data-table";
import { DayFilter, FilterChip, SearchFilter, SelectFilter } from "@/ui/table/filters";
import { Cell, type Column } from "@/ui/table/table";
import { useListState } from "@/ui/table/use-list-state";
import { Count, Muted } from "@/ui/values";
import { ACTOR_TYPES, EntryDialog } from "./entry-dialog.tsx";

const COLUMNS: Column<AuditEntry>[] = [
  {
    header: "Entry",
    hideBelow: "sm",
    cell: ({ sequence }) => (
      <Muted>
        <Count value={sequence} />
      </Muted>
    ),
  },
  { header: "What", cell: (entry) => <EntryDialog entry={entry} /> },
  { header: "Subject", cell: ({ subject }) => <Cell>{subject}</Cell> },
  {
    header: "Who",
    hideBelow: "md",
    cell: ({ actor }) => <Cell note={actor.type === "api_key" && ACTOR_TYPES.api_key}>{actor.name}</Cell>,
  },
  timeColumn("When", ({ created_at }) => created_at, { align: "right", hideBelow: "sm", exact: true }),
];

const ACTOR_OPTIONS = optionsOf(ACTOR_TYPES);

export function AuditLog(): ReactNode {
  const list = useListState(["q", "subject_kind", "subject", "action", "actor_type", "from", "to", "seals"]);
  const query = useApiList("GET /audit", list);
  const kinds = useApi("GET /audit/summary", {}).data?.subject_kinds ?? [];
  return (
    <DataTable
      label="Audit entries"
      query={query}
      columns={COLUMNS}
      filters={
        <>
          <SearchFilter list={list} name="q" label="Search the log" />
          <SelectFilter list={list} name="subject_kind" label="Kind" options={codeOptions(kinds)} />
          <SelectFilter list={list} name="actor_type" label="Who" all="Anyone" options={ACTOR_OPTIONS} />
          <DayFilter list={list} name="from" label="From" />
          <DayFilter list={list} name="to" label="Before" />
          <Checkbox
            label="Show seals"
            checked={list.filters.seals === "true"}
            onChange={({ target }) => list.setFilter("seals", target.checked ? "true" : "")}
          />
          <FilterChip list={list} name="subject" label="Subject" />
          <FilterChip list={list} name="action" label="Action" />
        </>
      }
      empty={<NothingYet icon={ScrollText} title="Nothing has been recorded yet" />}
    />
  );
}

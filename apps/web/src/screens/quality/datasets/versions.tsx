import type { ReactNode } from "react";
import { type RowOf, useApiList } from "@/client/hooks";
import { paths } from "@/client/paths";
import type { Dataset } from "@/client/resources";
import { useCan } from "@/client/session";
import { badgeFor } from "@/ui/badge";
import { Select } from "@/ui/form/controls";
import { humanize } from "@/ui/format";
import { NothingYet } from "@/ui/states";
import { actionColumn, countColumn } from "@/ui/table/columns";
import { DataTable } from "@/ui/table/data-table";
import { Cell, type Column, LinkCell } from "@/ui/table/table";
import { useListState } from "@/ui/table/use-list-state";
import { TextLink } from "@/ui/text-link";
import { useUrlState } from "@/ui/use-url-state";
import { Code, Time } from "@/ui/values";

type Change = RowOf<"GET /datasets/{name}/diff">;

const ChangeBadge = badgeFor({ added: "good", changed: "accent", removed: "bad" });

export function VersionsTable({ name }: { name: string }): ReactNode {
  const list = useListState([], "versions_");
  const query = useApiList("GET /datasets/{name}/versions", list, { name });
  const columns: Column<RowOf<"GET /datasets/{name}/versions">>[] = [
    {
      header: "Version",
      cell: ({ number, note }) => (
        <LinkCell href={paths.dataset(name, { version: String(number) })} text={`Version ${number}`} note={note} />
      ),
    },
    countColumn("Cases", ({ counts }) => counts.cases, { hideBelow: "sm" }),
    {
      header: "Saved by",
      cell: ({ created_by, created_at }) => <Cell note={<Time value={created_at} />}>{created_by.name}</Cell>,
    },
    {
      header: "Digest",
      hideBelow: "md",
      cell: ({ digest }) => (
        <span title={digest}>
          <Code>{digest.slice(0, 12)}</Code>
        </span>
      ),
    },
    actionColumn("Changes", ({ number }) => (
      <TextLink href={paths.dataset(name, { tab: "changes", to_version: String(number) })}>Changes</TextLink>
    )),
  ];
  return (
    <DataTable
      label="Versions"
      query={query}
      columns={columns}
      rowKey={({ number }) => String(number)}
      empty={<NothingYet title="No versions yet">The first case that is saved makes version 1.</NothingYet>}
    />
  );
}

export function ChangesTable({ dataset: { name, version: latest } }: { dataset: Dataset }): ReactNode {
  const [url, setUrl] = useUrlState();
  const to_version = url.get("to_version") ?? String(latest);
  const from_version = url.get("from_version") ?? String(Math.max(0, Number(to_version) - 1));
  const list = useListState([], "changes_");
  const query = useApiList("GET /datasets/{name}/diff", list, { name, from_version, to_version });
  const hasHoldout = useCan("holdout:read");
  const options = Array.from({ length: latest + 1 }, (_, index) => ({
    value: String(latest - index),
    label: index < latest ? `Version ${latest - index}` : "Empty",
  }));
  const choose = (label: string, param: string, value: string): ReactNode => (
    <Select
      aria-label={label}
      options={options}
      value={value}
      onChange={({ target }) => setUrl({ from_version, to_version, [param]: target.value, changes_page: null })}
    />
  );

  const columns: Column<Change>[] = [
    {
      header: "Case",
      cell: ({ id, change, split }) => (
        <Cell note={humanize(split)}>
          <TextLink
            quiet
            title={id}
            className="block truncate font-medium"
            href={paths.datasetCase(name, id, { version: change === "removed" ? from_version : to_version })}
          >
            {id}
          </TextLink>
        </Cell>
      ),
    },
    { header: "Change", hideBelow: "sm", cell: ({ change }) => <ChangeBadge value={change} /> },
    { header: "What differs", cell: (change) => <Fields {...change} /> },
  ];
  return (
    <DataTable
      label="Changes"
      query={query}
      columns={columns}
      filters={
        <>
          {choose("From", "from_version", from_version)} to {choose("To", "to_version", to_version)}
          {!hasHoldout && <span className="text-muted">Holdout cases are left out.</span>}
        </>
      }
      empty={<NothingYet title={hasHoldout ? "No case differs" : "No case differs outside the holdout"} />}
    />
  );
}

function Fields({ change, fields }: Change): ReactNode {
  return (
    <dl className="wrap-anywhere max-w-3xl space-y-1.5 whitespace-pre-wrap">
      {fields
        .filter(({ field }) => change === "changed" || field === "user_goal")
        .map(({ field, before, after }) => (
          <div key={field}>
            <dt className="font-mono text-muted text-xs">{field}</dt>
            {before !== null && (
              <dd className="rounded-xs bg-bad-soft px-1.5">
                <span className="text-bad">Was: </span>
                {before}
              </dd>
            )}
            {after !== null && (
              <dd className="rounded-xs bg-good-soft px-1.5">
                <span className="text-good">Now: </span>
                {after}
              </dd>
            )}
          </div>
        ))}
    </dl>
  );
}

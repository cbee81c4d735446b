"use client";

import { entryPathSchema } from "@crivo/core/evaluations/evaluation";
import { SlidersHorizontal } from "lucide-react";
import { type ReactNode, useId, useState } from "react";
import { useApi, useApiAll } from "@/client/hooks";
import { Button } from "@/ui/button";
import { Input } from "@/ui/form/controls";
import { codeOptions, FilterChip, SelectFilter } from "@/ui/table/filters";
import type { ListState } from "@/ui/table/use-list-state";

export const MORE_FILTERS = ["entry_path", "unjudged", "version", "environment", "from", "to"] as const;

const UNJUDGED_OPTIONS = [
  { value: "true", label: "Unjudged" },
  { value: "false", label: "Not unjudged" },
];

/** Folded away until one is asked for or set. */
export function MoreFilters({ list }: { list: ListState }): ReactNode {
  const [isOpen, setOpen] = useState(false);
  if (!isOpen && MORE_FILTERS.some((name) => list.filters[name])) setOpen(true);
  if (isOpen) return <Controls list={list} />;
  return (
    <Button variant="ghost" icon={SlidersHorizontal} onClick={() => setOpen(true)}>
      More filters
    </Button>
  );
}

function Controls({ list }: { list: ListState }): ReactNode {
  const { agent = "", version } = list.filters;
  const environments = useApiAll("GET /environments", {}).data?.map(({ name }) => name) ?? [];
  const versions = useApi("GET /agents/{name}/versions", { name: agent, page_size: 500 }, { enabled: agent !== "" });
  return (
    <>
      <SelectFilter
        list={list}
        name="entry_path"
        label="Entry path"
        all="Any path"
        options={codeOptions(entryPathSchema.options)}
      />
      <SelectFilter list={list} name="unjudged" label="Unjudged" all="Judged or not" options={UNJUDGED_OPTIONS} />
      <SelectFilter list={list} name="environment" label="Environment" all="All environments" options={environments} />
      <SelectFilter
        list={list}
        name="version"
        label="Version"
        all={agent || version ? "All versions" : "Pick an agent first"}
        options={versions.data?.data.map(({ name }) => name) ?? []}
      />
      <DayFilter list={list} name="from" label="From" />
      <DayFilter list={list} name="to" label="Before" />
    </>
  );
}

function DayFilter({ list, name, label }: { list: ListState; name: string; label: string }): ReactNode {
  const id = useId();
  // A year is typed digit by digit, and the years on the way are not meant.
  const [unfinished, setUnfinished] = useState<string>();
  const value = list.filters[name] ?? "";
  if (value && !/^\d{4}-\d\d-\d\d$/.test(value)) return <FilterChip list={list} name={name} label={label} />;
  const change = (day: string): void => {
    setUnfinished(day.startsWith("0") ? day : undefined);
    if (!day.startsWith("0")) list.setFilter(name, day);
  };
  return (
    <div className="flex items-center gap-1.5">
      <label htmlFor={id} className="whitespace-nowrap text-muted">
        {label} (UTC)
      </label>
      <Input
        id={id}
        type="date"
        max="8999-12-31"
        value={unfinished ?? value}
        onChange={({ target }) => change(target.value)}
      />
    </div>
  );
}

import { type ReactNode, useId, useState } from "react";
import { Input } from "../form/controls.tsx";
import { FilterChip } from "./filters.tsx";
import type { ListState } from "./use-list-state.ts";

export function DayFilter({ list, name, label }: { list: ListState; name: string; label: string }): ReactNode {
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

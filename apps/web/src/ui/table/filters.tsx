import { clsx } from "clsx";
import { Search, X } from "lucide-react";
import { type ReactNode, useEffect, useEffectEvent, useId, useRef, useState } from "react";
import { IconButton } from "../button.tsx";
import { codeOptions, Input, type Option, Select } from "../form/controls.tsx";
import { humanize } from "../format.ts";
import type { ListState } from "./use-list-state.ts";

type FilterProps<Filter extends string> = { list: ListState<Filter>; name: NoInfer<Filter>; label: string };

const TYPING_PAUSE_MS = 250;

/** Searches once typing pauses. The `/` key focuses it. */
export function SearchFilter<Filter extends string>({
  list,
  name,
  label,
  placeholder,
}: FilterProps<Filter> & { placeholder?: string }): ReactNode {
  const input = useRef<HTMLInputElement>(null);
  // Text that has not reached the URL yet. At all other times the URL decides, so Back works.
  const [typed, setTyped] = useState<string>();
  const applied = list.filters[name] ?? "";
  const apply = useEffectEvent((text: string) => {
    list.setFilter(name, text, { replace: applied !== "" && text !== "" });
    setTyped(undefined);
  });

  useEffect(() => {
    if (typed === undefined) return;
    const timer = setTimeout(() => apply(typed), TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [typed]);

  useEffect(() => {
    const focusOnSlash = (event: KeyboardEvent): void => {
      if (event.key !== "/" || (event.target as Element).closest("input, textarea, select, [role=dialog]")) return;
      event.preventDefault();
      input.current?.focus();
    };
    document.addEventListener("keydown", focusOnSlash);
    return () => document.removeEventListener("keydown", focusOnSlash);
  }, []);

  return (
    <div className="relative w-full sm:w-72">
      <Search className="pointer-events-none absolute top-2.25 left-2.5 size-3.5 text-muted" />
      <Input
        ref={input}
        type="search"
        aria-label={label}
        aria-keyshortcuts="/"
        placeholder={placeholder ?? label}
        value={typed ?? applied}
        onChange={({ target }) => setTyped(target.value)}
        className="pl-8"
      />
    </div>
  );
}

type SelectFilterProps<Filter extends string> = FilterProps<Filter> & {
  /** What no choice reads as. By default "Any status", for the label "Status". */
  all?: string;
  options: readonly Option[];
};

export function SelectFilter<Filter extends string>({
  list,
  name,
  label,
  all = `Any ${label.toLowerCase()}`,
  options,
}: SelectFilterProps<Filter>): ReactNode {
  const value = list.filters[name] ?? "";
  return (
    <Select
      aria-label={label}
      value={value}
      onChange={({ target }) => list.setFilter(name, target.value)}
      options={[{ value: "", label: all }, ...options]}
      className={clsx("max-sm:flex-[1_1_40%] sm:max-w-44", value && "*:first:border-accent *:first:bg-accent-soft")}
    />
  );
}

type CodeFilterProps<Filter extends string> = Omit<FilterProps<Filter>, "label"> & { codes: readonly string[] };

/** Filters by one of Crivo's own codes, under the filter's name in words. */
export function CodeFilter<Filter extends string>({ codes, ...filter }: CodeFilterProps<Filter>): ReactNode {
  return <SelectFilter {...filter} label={humanize(filter.name)} options={codeOptions(codes)} />;
}

/** Shows a filter that a link has set and that has no control, so that no filter acts unseen. */
export function FilterChip<Filter extends string>({ list, name, label }: FilterProps<Filter>): ReactNode {
  const value = list.filters[name];
  if (!value) return null;
  return (
    <span className="flex h-8 max-w-72 items-center gap-1 rounded-md border border-accent bg-accent-soft pr-0.5 pl-2.5">
      <span className="truncate">{`${label}: ${value}`}</span>
      <IconButton
        icon={X}
        label={`Remove the ${label.toLowerCase()} filter`}
        onClick={() => list.setFilter(name, "")}
      />
    </span>
  );
}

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

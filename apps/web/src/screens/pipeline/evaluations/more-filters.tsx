import { entryPathSchema } from "@crivo/core/evaluations/evaluation";
import { UNITS } from "@crivo/core/evaluators/unit";
import { SlidersHorizontal } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useApi } from "@/client/hooks";
import { NameFilter } from "@/screens/records/lists/name-filter";
import { Button } from "@/ui/button";
import { codeOptions, optionsOf } from "@/ui/form/controls";
import { CodeFilter, DayFilter, SelectFilter } from "@/ui/table/filters";
import type { ListState } from "@/ui/table/use-list-state";

export const MORE_FILTERS = [
  "unit",
  "entry_path",
  "unjudged",
  "split",
  "version",
  "environment",
  "from",
  "to",
] as const;

const UNJUDGED_OPTIONS = optionsOf({ true: "Unjudged", false: "Not unjudged" });
const SPLIT_OPTIONS = optionsOf({ true: "Split vote", false: "No split" });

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
  const versions = useApi("GET /agents/{name}/versions", { name: agent, page_size: 500 }, { enabled: agent !== "" });
  return (
    <>
      <CodeFilter list={list} name="unit" codes={UNITS} />
      <SelectFilter
        list={list}
        name="entry_path"
        label="Entry path"
        all="Any path"
        options={codeOptions(entryPathSchema.options)}
      />
      <SelectFilter list={list} name="unjudged" label="Unjudged" all="Judged or not" options={UNJUDGED_OPTIONS} />
      <SelectFilter list={list} name="split" label="Split vote" all="Split or not" options={SPLIT_OPTIONS} />
      <NameFilter list={list} name="environment" />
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

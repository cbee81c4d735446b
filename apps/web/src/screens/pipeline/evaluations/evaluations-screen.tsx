"use client";

import { evaluationStatusSchema } from "@crivo/core/evaluations/evaluation";
import { ACTIONS } from "@crivo/core/policies/policy";
import { ListChecks } from "lucide-react";
import type { ReactNode } from "react";
import type { RouteInput } from "@/api/route-types";
import { type RowOf, useApi, useApiAll, useApiList } from "@/client/hooks";
import { paths } from "@/client/paths";
import { useCan } from "@/client/session";
import { NameFilter } from "@/screens/records/lists/name-filter";
import { nameOfSubject } from "@/screens/records/subjects/subject";
import { Checkbox, Select } from "@/ui/form/controls";
import { Page } from "@/ui/page";
import { NothingYet } from "@/ui/states";
import { DataTable } from "@/ui/table/data-table";
import { CodeFilter, FilterChip, SearchFilter } from "@/ui/table/filters";
import type { Column } from "@/ui/table/table";
import { useListState } from "@/ui/table/use-list-state";
import { useUrlState } from "@/ui/use-url-state";
import { BulkActions } from "./bulk-actions.tsx";
import { EVALUATION_COLUMNS } from "./columns.tsx";
import { MORE_FILTERS, MoreFilters } from "./more-filters.tsx";
import { type Selection, useSelection } from "./use-selection.ts";

/** Filters that only links set, and their labels. */
const LINKED = [
  ["evaluator_version", "Evaluator version"],
  ["sampling_revision", "Sampling revision"],
  ["answering_model", "Answering model"],
  ["traffic", "Always or sampled"],
  ["scored", "Scored on"],
  ["label", "Label"],
  ["unscored", "Not scored on"],
  ["received_from", "Received from"],
  ["received_to", "Received before"],
  ["execution_id", "Execution"],
  ["conversation_id", "Conversation"],
  ["alert_id", "Alert"],
  ["experiment_id", "Experiment"],
] as const;

type Row = RowOf<"GET /evaluations">;

const COLUMNS = EVALUATION_COLUMNS.map(
  (column): Column<Row> => (column.id === "score" ? { ...column, sortFirst: "asc" } : column),
);

function selectColumn(selection: Selection): Column<Row> {
  return {
    header: "Select",
    hideHeader: true,
    cell: ({ id, ...row }) => (
      <Checkbox
        label={<span className="sr-only">Select {nameOfSubject(row)}</span>}
        checked={selection.has(id)}
        onChange={({ target }) => selection.set([id], target.checked)}
      />
    ),
  };
}

export function EvaluationsScreen(): ReactNode {
  const list = useListState([
    "q",
    "agent",
    "evaluator",
    "status",
    "action",
    ...MORE_FILTERS,
    ...LINKED.map(([name]) => name),
  ]);
  const [url, setUrl] = useUrlState();
  const known = useApiAll("GET /evaluators", { include_retired: true });
  const measures = (known.data ?? [])
    .filter(({ name }) => name === (list.filters.evaluator ?? name))
    .flatMap(({ current_version, draft_version }) => (current_version ?? draft_version)?.measures ?? [])
    .map(({ name }) => name);
  const isByScore = list.sort?.by === "score";
  const measure = isByScore ? (url.get("measure") ?? measures[0]) : undefined;
  const evaluations = useApiList(
    "GET /evaluations",
    list,
    { count: false, measure },
    { enabled: !(isByScore && known.isPending) },
  );
  const count = useApi("GET /evaluations/count", list.filters as RouteInput<"GET /evaluations/count">);
  const canManage = useCan("evaluations:manage");
  const pageIds = evaluations.data?.data.map(({ id }) => id) ?? [];
  const selection = useSelection(list.filters, pageIds);

  return (
    <Page title="Evaluations" description="Each is one evaluator's judgment of one execution, conversation or step.">
      <DataTable
        label="Evaluations"
        query={evaluations}
        count={count}
        columns={canManage ? [selectColumn(selection), ...COLUMNS] : COLUMNS}
        toolbar={
          canManage &&
          pageIds.length > 0 && (
            <BulkActions selection={selection} pageIds={pageIds} filter={list.filters} total={count.data?.total} />
          )
        }
        rowHref={({ id }) => paths.evaluation(id)}
        filters={
          <>
            <SearchFilter list={list} name="q" label="Search" placeholder="Search ids, names and rationales" />
            <NameFilter list={list} name="agent" sorted />
            <NameFilter list={list} name="evaluator" sorted />
            <CodeFilter list={list} name="status" codes={evaluationStatusSchema.options} />
            <CodeFilter list={list} name="action" codes={ACTIONS} />
            <MoreFilters list={list} />
            {measure && (
              <Select
                aria-label="Measure to sort by"
                value={measure}
                options={[...new Set(measures)].map((value) => ({ value, label: `Sort by ${value}` }))}
                onChange={({ target }) => setUrl({ measure: target.value, page: null })}
              />
            )}
            {LINKED.map(([name, label]) => (
              <FilterChip key={name} list={list} name={name} label={label} />
            ))}
          </>
        }
        empty={
          <NothingYet icon={ListChecks} title="No evaluations yet">
            They appear once an approved evaluator samples an agent's executions. A sweep runs every 15 minutes, or at
            once from the agent's page.
          </NothingYet>
        }
      />
    </Page>
  );
}

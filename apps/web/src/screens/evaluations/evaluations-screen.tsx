"use client";

import { entryPathSchema, evaluationStatusSchema } from "@crivo/core/evaluations/evaluation";
import { ACTIONS } from "@crivo/core/policies/policy";
import { ListChecks } from "lucide-react";
import type { ReactNode } from "react";
import type { RouteInput } from "@/api/route-types";
import { useApi, useApiAll, useApiList } from "@/client/hooks";
import { paths } from "@/client/paths";
import { Page } from "@/ui/page";
import { NothingYet } from "@/ui/states";
import { DataTable } from "@/ui/table/data-table";
import { codeOptions, FilterChip, SearchFilter, SelectFilter } from "@/ui/table/filters";
import { useListState } from "@/ui/table/use-list-state";
import { EVALUATION_COLUMNS } from "./columns.tsx";

/** Filters that only links set, and their labels. */
const LINKED = [
  ["version", "Version"],
  ["environment", "Environment"],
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
  ["alert_id", "Alert"],
  ["unjudged", "Unjudged"],
  ["from", "From"],
  ["to", "Before"],
] as const;

export function EvaluationsScreen(): ReactNode {
  const list = useListState([
    "q",
    "agent",
    "evaluator",
    "status",
    "entry_path",
    "action",
    ...LINKED.map(([name]) => name),
  ]);
  const evaluations = useApiList("GET /evaluations", list, { count: false });
  const count = useApi("GET /evaluations/count", list.filters as RouteInput<"GET /evaluations/count">);
  const agents = useApiAll("GET /agents", {}).data?.map(({ name }) => name) ?? [];
  const evaluators = useApiAll("GET /evaluators", { include_retired: true }).data?.map(({ name }) => name) ?? [];

  return (
    <Page title="Evaluations" description="Each is one evaluator's judgment of one execution.">
      <DataTable
        label="Evaluations"
        list={list}
        query={evaluations}
        count={count}
        columns={EVALUATION_COLUMNS}
        rowKey={({ id }) => id}
        rowHref={({ id }) => paths.evaluation(id)}
        filters={
          <>
            <SearchFilter list={list} name="q" label="Search" placeholder="Search ids, names and rationales" />
            <SelectFilter list={list} name="agent" label="Agent" all="All agents" options={agents.sort()} />
            <SelectFilter
              list={list}
              name="evaluator"
              label="Evaluator"
              all="All evaluators"
              options={evaluators.sort()}
            />
            <SelectFilter
              list={list}
              name="status"
              label="Status"
              all="Any status"
              options={codeOptions(evaluationStatusSchema.options)}
            />
            <SelectFilter list={list} name="action" label="Action" all="Any action" options={codeOptions(ACTIONS)} />
            <SelectFilter
              list={list}
              name="entry_path"
              label="Entry path"
              all="Any path"
              options={codeOptions(entryPathSchema.options)}
            />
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

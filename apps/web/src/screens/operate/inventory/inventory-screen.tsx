"use client";

import { Bot, Gavel } from "lucide-react";
import type { ReactNode } from "react";
import { useApiList } from "@/client/hooks";
import { paths } from "@/client/paths";
import { useCan } from "@/client/session";
import { NewLink } from "@/ui/button";
import { Page, Section } from "@/ui/page";
import { NothingYet } from "@/ui/states";
import { DataTable } from "@/ui/table/data-table";
import { useListState } from "@/ui/table/use-list-state";
import { Code } from "@/ui/values";
import { AGENT_COLUMNS, EVALUATOR_COLUMNS } from "./columns.tsx";

export function InventoryScreen(): ReactNode {
  const agentList = useListState([], "agents_");
  const evaluatorList = useListState([], "evaluators_");
  const agents = useApiList("GET /agents", agentList);
  const evaluators = useApiList("GET /evaluators", evaluatorList);
  const canConfigure = useCan("configure");

  return (
    <Page
      title="Inventory"
      description="The agents under governance, and the evaluators that judge them."
      actions={canConfigure && <NewLink href={paths.newEvaluator()}>New evaluator</NewLink>}
    >
      <Section title="Agents">
        <DataTable
          label="Agents"
          query={agents}
          columns={AGENT_COLUMNS}
          rowHref={({ name }) => paths.agent(name)}
          empty={
            <NothingYet icon={Bot} title="No agents yet">
              An agent appears with its first execution. Send some with <Code>crivo import runs.jsonl</Code>
            </NothingYet>
          }
        />
      </Section>
      <Section title="Evaluators">
        <DataTable
          label="Evaluators"
          query={evaluators}
          columns={EVALUATOR_COLUMNS}
          rowHref={({ name }) => paths.evaluator(name)}
          empty={
            <NothingYet icon={Gavel} title="No evaluators yet">
              Start one from a template, or load a governance file with <Code>crivo apply governance.yaml</Code>
            </NothingYet>
          }
        />
      </Section>
    </Page>
  );
}

"use client";

import { ListChecks, Play, Tag } from "lucide-react";
import type { ReactNode } from "react";
import { useApi, useApiAll, useApiMutation } from "@/client/hooks";
import { paths } from "@/client/paths";
import type { Agent } from "@/client/resources";
import { useCan } from "@/client/session";
import { SeriesCard } from "@/screens/records/series/series-card";
import { SpendCard } from "@/screens/records/series/spend-card";
import { RunningRollouts } from "@/screens/release/rollouts/running-rollouts";
import { RiskBadge } from "@/ui/badge";
import { Button, ButtonLink } from "@/ui/button";
import { Page } from "@/ui/page";
import { Loaded, NothingYet } from "@/ui/states";
import { toastError } from "@/ui/toast";
import { Time } from "@/ui/values";
import { EditAgentDialog } from "./edit-agent-dialog.tsx";
import { Environments } from "./environments.tsx";
import { GateCard, type Sweeping } from "./gate-card.tsx";
import { History } from "./history.tsx";
import { SweepProgress } from "./sweep-progress.tsx";
import { Ungoverned } from "./ungoverned.tsx";

export function AgentScreen({ name }: { name: string }): ReactNode {
  const query = useApi("GET /agents/{name}", { name });
  const sweep = useApiMutation("POST /sweeps", { onError: toastError });
  const canSweep = useCan("sweeps:run");
  const { data } = query;

  return (
    <Page
      title={name}
      breadcrumbs={[{ label: "Inventory", href: paths.inventory() }]}
      badges={data?.risk && <RiskBadge value={data.risk} suffix="risk" />}
      description={
        data && (
          <>
            {data.owner ? `Owned by ${data.owner}` : "No owner"} ·{" "}
            {data.last_received_at ? (
              <>
                last execution <Time value={data.last_received_at} />
              </>
            ) : (
              "no executions yet"
            )}
          </>
        )
      }
      actions={
        data && (
          <>
            <EditAgentDialog agent={data} />
            <ButtonLink icon={ListChecks} href={paths.evaluations({ agent: name })}>
              Evaluations
            </ButtonLink>
            {canSweep && (
              <Button icon={Play} busy={sweep.isPending} onClick={() => sweep.mutate({ agent: name })}>
                Evaluate now
              </Button>
            )}
          </>
        )
      }
    >
      <Loaded query={query} what="this agent">
        {(agent) => (
          <>
            {sweep.data && <SweepProgress key={sweep.data.id} id={sweep.data.id} />}
            <Ungoverned deployments={agent.ungoverned} />
            <RunningRollouts agent={name} />
            <Gate agent={agent} sweeping={sweep} />
            <Environments agent={agent} />
            <SeriesCard agent={name} />
            <History agent={name} />
            <SpendCard agent={name} />
          </>
        )}
      </Loaded>
    </Page>
  );
}

function Gate({ agent, sweeping }: { agent: Agent; sweeping: Sweeping }): ReactNode {
  const versions = useApiAll("GET /agents/{name}/versions", { name: agent.name });
  return (
    <Loaded query={versions} what="the versions">
      {([latest, ...earlier]) =>
        latest ? (
          <GateCard agent={agent} versions={[latest, ...earlier]} sweeping={sweeping} />
        ) : (
          <NothingYet framed icon={Tag} title="No versions yet">
            A version appears with the first execution that names it.
          </NothingYet>
        )
      }
    </Loaded>
  );
}

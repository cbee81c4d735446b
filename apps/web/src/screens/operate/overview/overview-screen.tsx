"use client";

import { countOf } from "@crivo/core/values/text";
import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { api } from "@/client/api";
import { paths } from "@/client/paths";
import type { Overview } from "@/client/resources";
import { Cost, SpendCard } from "@/screens/records/series/spend-card";
import { formatDuration } from "@/ui/format";
import { Page } from "@/ui/page";
import { Loaded } from "@/ui/states";
import { TextLink } from "@/ui/text-link";
import { Count, Muted, Time } from "@/ui/values";
import { Attention } from "./attention.tsx";
import { FirstSteps } from "./first-steps.tsx";

const REFRESH_MS = { settingUp: 3000, later: 15_000 };

export function OverviewScreen(): ReactNode {
  const overview = useQuery({
    queryKey: ["GET /overview", {}],
    queryFn: ({ signal }) => api("GET /overview", {}, { signal }),
    refetchInterval: ({ state }) => (state.data?.setup.has_score ? REFRESH_MS.later : REFRESH_MS.settingUp),
  });
  return (
    <Page title="Overview">
      <Loaded query={overview} what="the overview">
        {(data) => (
          <>
            <Attention overview={data} />
            <FirstSteps setup={data.setup} />
            {data.setup.has_executions && <Figures overview={data} />}
            {data.setup.has_score && <SpendCard />}
          </>
        )}
      </Loaded>
    </Page>
  );
}

function Figures({ overview }: { overview: Overview }): ReactNode {
  const { backlog, last_sweep, next_sweep_at, worker, spend_today } = overview;
  return (
    <dl className="grid grid-cols-2 gap-px overflow-clip rounded-lg border bg-line lg:grid-cols-4">
      <Figure
        label="Backlog"
        note={
          backlog.age_seconds === null ? (
            backlog.awaiting_scorers > 0 ? (
              "Nothing waits for the worker"
            ) : (
              "Nothing waits"
            )
          ) : (
            <>
              {countOf(backlog.executions, "execution")} to sweep,{" "}
              <TextLink href={paths.evaluations({ status: "queued" })}>
                <Count value={backlog.evaluations} /> to judge
              </TextLink>
              . The oldest has waited{" "}
              {backlog.age_seconds < 1 ? "a moment" : formatDuration(backlog.age_seconds * 1000)}.
            </>
          )
        }
      >
        <Count value={backlog.executions + backlog.evaluations} />
      </Figure>
      <Figure label="Last sweep" note={last_sweep?.error && "It failed"}>
        {last_sweep ? <Time value={last_sweep.started_at} /> : <Muted>None yet</Muted>}
      </Figure>
      <Figure label="Next sweep" note="Every 15 minutes">
        {worker.stalled ? <Muted>Needs a worker</Muted> : <NextSweep at={next_sweep_at} />}
      </Figure>
      <Figure label="Spend today" note={countOf(spend_today.calls, "call")}>
        <Cost spend={spend_today} />
      </Figure>
    </dl>
  );
}

function NextSweep({ at }: { at: string }): ReactNode {
  return <time dateTime={at}>{new Date(at).toLocaleTimeString("en-US", { timeStyle: "short" })}</time>;
}

function Figure({ label, note, children }: { label: string; note?: ReactNode; children: ReactNode }): ReactNode {
  return (
    <div className="min-w-0 bg-surface p-4">
      <dt className="text-muted text-xs">{label}</dt>
      <dd className="mt-0.5 font-semibold text-lg">{children}</dd>
      {note && <dd className="text-muted text-xs">{note}</dd>}
    </div>
  );
}

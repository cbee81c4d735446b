"use client";

import type { ReactNode } from "react";
import type { RouteOutput } from "@/api/route-types";
import { useApi } from "@/client/hooks";
import { paths } from "@/client/paths";
import { Findings } from "@/screens/records/executions/trace-gaps";
import { Badge } from "@/ui/badge";
import { Card, CountFact, Fact, Facts, TimeFact } from "@/ui/card";
import { Disclosure } from "@/ui/disclosure";
import { humanize } from "@/ui/format";
import { Notice } from "@/ui/notice";
import { Page } from "@/ui/page";
import { Loaded } from "@/ui/states";
import { TextLink } from "@/ui/text-link";
import { Muted } from "@/ui/values";
import { MappingsCard } from "./mappings-card.tsx";
import { RereadButton } from "./rereads.tsx";

type Trace = RouteOutput<"GET /traces/{id}">;

const OPEN_SPANS = 3;
const MAX_INDENT = 8;

export function TraceScreen({ id }: { id: string }): ReactNode {
  const query = useApi("GET /traces/{id}", { id });
  return (
    <Page
      title={`Trace ${id}`}
      breadcrumbs={[{ label: "Senders", href: paths.senders() }]}
      actions={query.data && <RereadButton filter={{ ids: [id] }} />}
    >
      <Loaded query={query} what="this trace">
        {(trace) => (
          <>
            {trace.findings.length > 0 && (
              <Notice tone={trace.findings.every(({ is_expected }) => is_expected) ? "neutral" : "warn"}>
                <Findings findings={trace.findings} />
              </Notice>
            )}
            <SpansCard trace={trace} />
            <MappingsCard trace={trace} />
          </>
        )}
      </Loaded>
    </Page>
  );
}

function SpansCard({ trace }: { trace: Trace }): ReactNode {
  const { id, agent, spans, span_count } = trace;
  return (
    <Card title="Spans and their attributes" description={span_count > spans.length && `The first ${spans.length}.`}>
      <Facts>
        <Fact label="Service">{trace.service}</Fact>
        <Fact label="Sender">{trace.sender}</Fact>
        <CountFact label="Spans" value={span_count} />
        <TimeFact label="Received" value={trace.received_at} />
        <Fact label="Execution">
          {agent ? <TextLink href={paths.execution(id)}>{`Of ${agent}`}</TextLink> : <Muted>None</Muted>}
        </Fact>
      </Facts>
      <ul aria-label="Spans" className="space-y-1.5">
        {spans.map(({ id: spanId, name, kind, depth, attributes }, index) => (
          <li key={spanId} style={{ marginLeft: `${Math.min(depth, MAX_INDENT)}rem` }}>
            <Disclosure
              defaultOpen={index < OPEN_SPANS}
              summary={
                <>
                  <span className="truncate font-medium">{name || "Unnamed"}</span>
                  {kind !== "other" && <Badge>{humanize(kind)}</Badge>}
                </>
              }
            >
              <Attributes attributes={attributes} />
            </Disclosure>
          </li>
        ))}
      </ul>
      <Disclosure summary="Resource">
        <Attributes attributes={trace.resource} />
      </Disclosure>
    </Card>
  );
}

function Attributes({ attributes }: { attributes: Trace["resource"] }): ReactNode {
  if (attributes.length === 0) return <Muted>No attributes.</Muted>;
  return attributes.map(({ name, sample }) => (
    <p key={name} className="wrap-anywhere grid gap-x-4 font-mono text-xs md:grid-cols-[20rem_1fr]">
      <span>{name}</span>
      <Muted>{sample}</Muted>
    </p>
  ));
}

"use client";

import { Radio } from "lucide-react";
import type { ReactNode } from "react";
import { useApi } from "@/client/hooks";
import { Card } from "@/ui/card";
import { Snippet } from "@/ui/copy-button";
import { Notice } from "@/ui/notice";
import { Page } from "@/ui/page";
import { Loaded, NothingYet } from "@/ui/states";
import { SelectFilter } from "@/ui/table/filters";
import { useListState } from "@/ui/table/use-list-state";
import { Tabs } from "@/ui/tabs";
import { MappingsCard } from "./mappings-card.tsx";
import { RereadButton, Rereads } from "./rereads.tsx";
import { ServiceCard } from "./service-card.tsx";

const POLL_MS = 5000;

/** By when they were last seen, live services would change places at every refresh. */
function byName(a: { service: string | null }, b: { service: string | null }): number {
  return (a.service ?? "").localeCompare(b.service ?? "");
}

export function SendersScreen(): ReactNode {
  const tabs = [
    { id: "arrived", label: "What arrived", content: <Services /> },
    { id: "mappings", label: "Mappings", content: <MappingsCard /> },
    { id: "rereads", label: "Rereads", content: <Rereads /> },
  ];
  return (
    <Page
      title="Senders"
      description="What each service sends by OpenTelemetry, what of it is dropped or lacking, and what would mend that."
      actions={<RereadButton filter={{}} />}
    >
      <Tabs label="Views of the senders" tabs={tabs} />
    </Page>
  );
}

function Services(): ReactNode {
  const list = useListState(["days"]);
  const senders = useApi("GET /senders", list.filters, { pollWhile: () => true, pollMs: POLL_MS, keepPrevious: true });
  return (
    <div className="space-y-4">
      <SelectFilter
        list={list}
        name="days"
        label="Period"
        all="Last day"
        options={[{ value: "7", label: "Last week" }]}
      />
      <Loaded query={senders} what="the senders">
        {({ data, total, from }) => (
          <>
            {total === 0 && <HowToSend />}
            {data.toSorted(byName).map((service) => (
              <ServiceCard key={service.service} service={service} from={from} />
            ))}
            {total > data.length && <Notice>{`These are the ${data.length} of ${total} that were last seen.`}</Notice>}
          </>
        )}
      </Loaded>
    </div>
  );
}

function HowToSend(): ReactNode {
  const variables = [
    `export OTEL_EXPORTER_OTLP_ENDPOINT=${location.origin}`,
    "export OTEL_EXPORTER_OTLP_PROTOCOL=http/protobuf",
    'export OTEL_EXPORTER_OTLP_HEADERS="authorization=Bearer%20$CRIVO_API_KEY"',
    "export OTEL_RESOURCE_ATTRIBUTES=service.name=support,crivo.version=v1",
  ];
  return (
    <Card>
      <NothingYet icon={Radio} title="No traces in this period">
        Give an instrumented agent these variables, with a key that has the scope ingest. It shows here within seconds,
        unless its key is unknown.
      </NothingYet>
      <div className="mx-auto -mt-8 max-w-2xl pb-8">
        <Snippet what="the variables" text={variables.join("\n")} />
      </div>
    </Card>
  );
}

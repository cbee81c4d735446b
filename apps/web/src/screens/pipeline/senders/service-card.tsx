import { countOf } from "@crivo/core/values/text";
import type { ReactNode } from "react";
import type { RouteOutput } from "@/api/route-types";
import { paths } from "@/client/paths";
import { FindingText } from "@/screens/records/executions/trace-gaps";
import { Badge } from "@/ui/badge";
import { Card, CountFact, Facts, TimeFact } from "@/ui/card";
import { type Column, Table } from "@/ui/table/table";
import { TextLink } from "@/ui/text-link";
import { Count, Muted } from "@/ui/values";
import { RereadButton } from "./rereads.tsx";

type Service = RouteOutput<"GET /senders">["data"][number];

const SENDER_COLUMNS: Column<Service["senders"][number]>[] = [
  { header: "Sender", cell: ({ name }) => name },
  {
    header: "Agents",
    cell: ({ agents }) => (
      <div className="wrap-anywhere flex flex-wrap gap-x-3">
        {agents.length === 0 && <Muted>None</Muted>}
        {agents.map((agent) => (
          <TextLink key={agent} href={paths.executions({ agent })}>
            {agent}
          </TextLink>
        ))}
      </div>
    ),
  },
  { header: "Traces", align: "right", hideBelow: "sm", cell: ({ traces }) => <Count value={traces} /> },
  { header: "Executions", align: "right", cell: ({ executions }) => <Count value={executions} /> },
];

export function ServiceCard({ service: sent, from }: { service: Service; from: string }): ReactNode {
  const { service, senders, findings } = sent;
  const isSound = findings.every(({ is_expected }) => is_expected);
  return (
    <Card
      flush
      title={service ?? "Service unknown"}
      description={service === null && "Requests that were not read, and services past the limit on names."}
      actions={
        <>
          {isSound && sent.executions > 0 && <Badge tone="good">Nothing lacking</Badge>}
          {service !== null && sent.traces > 0 && <RereadButton size="small" filter={{ service, from }} />}
        </>
      }
    >
      {sent.spans + sent.log_records + sent.traces > 0 && (
        <div className="border-b p-4 last:border-b-0">
          <Facts>
            <CountFact label="Spans" value={sent.spans} />
            <CountFact label="Log records" value={sent.log_records} />
            <CountFact label="Traces read" value={sent.traces} />
            <CountFact label="Executions" value={sent.executions} />
            <TimeFact label="Last seen" value={sent.last_seen_at} />
          </Facts>
        </div>
      )}
      {senders.length > 0 && (
        <div className="border-b last:border-b-0">
          <Table label={`Senders of ${service}`} columns={SENDER_COLUMNS} rows={senders} />
        </div>
      )}
      {findings.length > 0 && (
        <ul aria-label="Findings" className="divide-y">
          {findings.map((finding) => (
            <FindingRow key={`${finding.code} ${finding.sender}`} finding={finding} />
          ))}
        </ul>
      )}
    </Card>
  );
}

function FindingRow({ finding }: { finding: Service["findings"][number] }): ReactNode {
  const { count, unit, sender, examples, is_expected } = finding;
  return (
    <li className="grid gap-x-4 gap-y-2 px-4 py-3 md:grid-cols-[11rem_1fr]">
      <div className="wrap-anywhere min-w-0 space-y-1">
        <Badge tone={is_expected ? "neutral" : "warn"}>{countOf(count, unit.replace("_", " "))}</Badge>
        {sender && <p className="text-muted text-xs">{unit === "request" ? `Key: ${sender}` : sender}</p>}
      </div>
      <div className="min-w-0 space-y-1">
        <FindingText finding={finding} />
        {examples.length > 0 && (
          <p className="flex flex-wrap gap-x-3 text-xs">
            <Muted>For example</Muted>
            {examples.map((id) => (
              <TextLink
                key={id}
                title={id}
                href={paths[unit === "trace" ? "trace" : "execution"](id)}
                className="font-mono"
              >
                {id.slice(0, 8)}
              </TextLink>
            ))}
          </p>
        )}
      </div>
    </li>
  );
}

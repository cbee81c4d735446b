import { listAttachments } from "@crivo/core/attachments/reference";
import { readConversation } from "@crivo/core/executions/conversation";
import { otlpSummarySchema } from "@crivo/core/executions/execution";
import { describeGaps } from "@crivo/core/executions/trajectory-gap";
import { type ReactNode, useCallback, useMemo } from "react";
import type { RouteOutput } from "@/api/route-types";
import { fileUrl } from "@/client/api";
import { paths } from "@/client/paths";
import { DurationFact, Fact, Facts, MoneyFact, TimeFact } from "@/ui/card";
import { Notice } from "@/ui/notice";
import { Tabs } from "@/ui/tabs";
import { TextLink } from "@/ui/text-link";
import { Muted, Tokens, Unknown } from "@/ui/values";
import { AttachmentSource, AttachmentsIn } from "@/ui/viewers/attachments";
import { Conversation, Trajectory } from "@/ui/viewers/conversation";
import { FieldViewer, JsonViewer } from "@/ui/viewers/text-viewer";
import { TrajectoryGaps } from "@/ui/viewers/trajectory-gaps";
import { OutcomeBadge, SignalBadges } from "./badges.tsx";
import { ErasedNotice } from "./erased-notice.tsx";
import { SpanTree } from "./span-tree.tsx";
import { TraceGaps } from "./trace-gaps.tsx";

const CONTENT = {
  input: "Input",
  output: "Output",
  errors: "Errors",
  sources: "Sources",
  artifacts: "Artifacts",
  environment_state: "Environment state",
  metadata: "Metadata",
};

/** What an agent did: its figures, its input and output, its steps, and the record itself. */
export function ExecutionView({ execution }: { execution: RouteOutput<"GET /executions/{id}"> }): ReactNode {
  const turns = useMemo(() => readConversation(execution), [execution]);
  const content = Object.entries(CONTENT).filter(([field]) => execution[field] != null);
  const calls = execution.tool_calls;
  const attachments = useMemo(() => listAttachments(execution).length, [execution]);
  const { id } = execution;
  const addressOf = useCallback(
    (digest: string) => fileUrl("GET /executions/{id}/attachments/{digest}", { id, digest }),
    [id],
  );

  const contentTab = {
    id: "content",
    label: "Input and output",
    content: content.length ? (
      content.map(([field, label]) => <FieldViewer key={field} label={label} value={execution[field]} />)
    ) : (
      <Muted>No input or output was recorded.</Muted>
    ),
  };
  const conversationTab = turns && {
    id: "conversation",
    label: "Conversation",
    content: <Conversation turns={turns} />,
  };
  const callsTab = {
    id: "calls",
    label: "Tool calls",
    count: calls?.length,
    content: calls ? (
      <Trajectory calls={calls} />
    ) : (
      <Muted>Whether there were any tool calls is unknown. {describeGaps(execution.trajectory_gaps ?? [])}</Muted>
    ),
  };
  const otlp = otlpSummarySchema.safeParse(execution.otlp).data;
  // The spans are those of the latest revision.
  const spansTab = otlp &&
    !execution.superseded && {
      id: "spans",
      label: "Spans",
      count: otlp.spans,
      content: <SpanTree id={execution.id} />,
    };
  const attachmentsTab = attachments > 0 && {
    id: "attachments",
    label: "Attachments",
    count: attachments,
    content: <AttachmentsIn value={execution} />,
  };
  const rawTab = { id: "raw", label: "Raw", content: <JsonViewer label="Record" value={execution} /> };
  const tabs = [conversationTab, contentTab, callsTab, attachmentsTab, spansTab, rawTab].filter(
    (tab) => typeof tab === "object",
  );

  return (
    <AttachmentSource value={addressOf}>
      {execution.superseded && <SupersededNotice id={execution.id} revision={execution.revision} />}
      {execution.erased && (
        <ErasedNotice erased={execution.erased} title="Its content was erased">
          Its digest, scores and costs stay.
        </ErasedNotice>
      )}
      {otlp && otlp.gaps.length > 0 && <TraceGaps id={execution.id} revision={execution.revision} />}
      <TrajectoryGaps run={execution} />
      <Facts>
        <Fact label="Outcome">
          <OutcomeBadge value={execution.outcome} />
        </Fact>
        {execution.stop_reason && <Fact label="Stop reason">{execution.stop_reason}</Fact>}
        <Fact label="Environment">{execution.environment ?? <Unknown />}</Fact>
        {execution.revision > 1 && <Fact label="Revision">{execution.revision}</Fact>}
        <TimeFact label="Started" value={execution.started_at} />
        <DurationFact label="Latency" value={execution.latency_ms} />
        <Fact label="Agent's tokens">
          {execution.erased ? <Muted>Erased</Muted> : <Tokens usage={execution.usage} />}
        </Fact>
        <MoneyFact label="Agent's cost" value={execution.cost_usd} />
        {execution.signals.length > 0 && (
          <Fact wide label="Signals">
            <SignalBadges signals={execution.signals} />
          </Fact>
        )}
      </Facts>
      {!execution.erased && <Tabs label="Views of the execution" param="view" tabs={tabs} />}
    </AttachmentSource>
  );
}

function SupersededNotice({ id, revision }: { id: string; revision: number }): ReactNode {
  return (
    <Notice title={`Revision ${revision} was superseded`}>
      More spans came, or its trace was read again, so its evaluations count for nothing. If the trace turned out to be
      no run, no later revision follows.{" "}
      <TextLink href={paths.execution(id)} className="underline">
        See the latest revision
      </TextLink>
    </Notice>
  );
}

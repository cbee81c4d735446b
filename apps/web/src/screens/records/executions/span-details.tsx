import { countOf } from "@crivo/core/values/text";
import type { ReactNode } from "react";
import { useApi } from "@/client/hooks";
import { Fact, Facts, TimeFact, TokensFact } from "@/ui/card";
import { Notice } from "@/ui/notice";
import { Loaded } from "@/ui/states";
import { FieldViewer, JsonViewer } from "@/ui/viewers/text-viewer";

export function SpanDetails({ id, spanId }: { id: string; spanId: string }): ReactNode {
  const query = useApi("GET /executions/{id}/spans/{span_id}", { id, span_id: spanId });
  return (
    <div className="space-y-3 border-t p-3">
      <Loaded query={query} what="this span">
        {(span) => (
          <>
            <Facts>
              <Fact label="Name">{span.name || "(no name)"}</Fact>
              <Fact label="As a step">{`kind: ${span.step.kind}, name: ${span.step.name}`}</Fact>
              <Fact label="Span id">{span.id}</Fact>
              <TimeFact label="Started" value={span.started_at} />
              {span.model && <Fact label="Model">{span.model}</Fact>}
              {span.usage && <TokensFact label="Tokens" usage={span.usage} />}
            </Facts>
            {span.dropped_attributes > 0 && (
              <Notice tone="warn">The sender dropped {countOf(span.dropped_attributes, "attribute")}.</Notice>
            )}
            {span.error !== null && <JsonViewer label="Error" value={span.error} />}
            <FieldViewer label="Attributes" value={span.attributes} />
            {span.events.length > 0 && <FieldViewer label="Events" value={span.events} />}
            <JsonViewer label="Resource" value={span.resource} />
          </>
        )}
      </Loaded>
    </div>
  );
}

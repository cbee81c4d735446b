import type { TraceGap } from "@crivo/core/executions/execution";
import type { ReactNode } from "react";
import { paths } from "@/client/paths";
import { Notice } from "@/ui/notice";
import { TextLink } from "@/ui/text-link";

const GAPS: Record<TraceGap, string> = {
  root_missing: "Its root span never came, so the run may not have ended here.",
  spans_missing: "Some spans name a parent that never came.",
  attributes_dropped: "The sender dropped attributes. Raise its OTEL_SPAN_ATTRIBUTE_COUNT_LIMIT.",
  too_large: "It is too large to keep whole, so some of it is left out.",
};

export function GapsNotice({ gaps }: { gaps: TraceGap[] }): ReactNode {
  if (gaps.length === 0) return null;
  return (
    <Notice tone="warn" title="This trace is incomplete">
      {gaps.map((gap) => GAPS[gap]).join(" ")}
    </Notice>
  );
}

export function SupersededNotice({ id, revision }: { id: string; revision: number }): ReactNode {
  return (
    <Notice title={`Revision ${revision} was superseded`}>
      More spans came afterwards, so its evaluations count for nothing.{" "}
      <TextLink href={paths.execution(id)} className="underline">
        See the latest revision
      </TextLink>
    </Notice>
  );
}

import { can } from "@crivo/core/evaluators/kinds";
import type { ReactNode } from "react";
import type { Evaluator } from "@/client/resources";
import { liveDefinitionOf } from "@/screens/records/evaluators/evaluator";
import { Badge, StatusBadge } from "@/ui/badge";
import { humanize } from "@/ui/format";

/** A kind that never samples is named, since "not sampling" would read as a problem. */
export function StateBadge({ evaluator }: { evaluator: Evaluator }): ReactNode {
  const definition = liveDefinitionOf(evaluator);
  if (evaluator.state === "not_sampling" && definition && !can(definition, "sampleTraffic"))
    return <Badge>{humanize(definition.kind)}</Badge>;
  return <StatusBadge value={evaluator.state} />;
}

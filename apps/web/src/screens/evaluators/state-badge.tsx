import type { ReactNode } from "react";
import type { RowOf } from "@/client/hooks";
import { Badge, StatusBadge } from "@/ui/badge";

type Evaluator = Pick<RowOf<"GET /evaluators">, "state" | "current_version" | "draft_version">;

export function judgesPairs({ current_version, draft_version }: Evaluator): boolean {
  return (current_version ?? draft_version)?.definition.kind === "pairwise";
}

/** Not sampling is no fault in a pairwise evaluator, which never does. */
export function StateBadge({ evaluator }: { evaluator: Evaluator }): ReactNode {
  if (evaluator.state === "not_sampling" && judgesPairs(evaluator)) return <Badge>Pairwise</Badge>;
  return <StatusBadge value={evaluator.state} />;
}

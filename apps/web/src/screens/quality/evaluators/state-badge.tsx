import type { ReactNode } from "react";
import type { Evaluator } from "@/client/resources";
import { judgesPairs } from "@/screens/records/evaluators/evaluator";
import { Badge, StatusBadge } from "@/ui/badge";

/** A pairwise evaluator never samples, so it gets no warning for that. */
export function StateBadge({ evaluator }: { evaluator: Evaluator }): ReactNode {
  if (evaluator.state === "not_sampling" && judgesPairs(evaluator)) return <Badge>Pairwise</Badge>;
  return <StatusBadge value={evaluator.state} />;
}

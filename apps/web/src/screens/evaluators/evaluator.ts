import type { RouteOutput } from "@/api/route-types";
import type { RowOf } from "@/client/hooks";

export type Evaluator = RowOf<"GET /evaluators">;

export type EvaluatorVersion = NonNullable<Evaluator["current_version"]>;

export type EvaluatorDetail = RouteOutput<"GET /evaluators/{name}">;

export function judgesPairs({ current_version, draft_version }: Evaluator): boolean {
  return (current_version ?? draft_version)?.definition.kind === "pairwise";
}

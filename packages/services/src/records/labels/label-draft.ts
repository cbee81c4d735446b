import type { Score } from "@crivo/core/evaluators/measure";
import type { Choice, LabelKind, LabelSource } from "@crivo/core/labels/label";

export type LabelSubject = { execution_id: bigint; evaluator_id: string; measure: string };

export type LabelDraft = LabelSubject &
  Choice & {
    agent_id: string;
    value: Score | null;
    rationale: string | null;
    source: LabelSource;
    annotator: string | null;
    kind: LabelKind;
    decides: boolean;
    item_id: string | null;
  };

export function keyOf({ execution_id, evaluator_id, measure }: LabelSubject): string {
  return `${execution_id} ${evaluator_id} ${measure}`;
}

import type { EvaluatorKind } from "@crivo/core/evaluators/definition";
import { KINDS } from "@crivo/core/evaluators/kinds";
import { idleSecondsOf, type Scoring, stepsOf, type Unit, unitOf } from "@crivo/core/evaluators/unit";
import { countOf } from "@crivo/core/values/text";
import { readNumber, readText } from "@/ui/form/draft-fields";

export type UnitDraft = { unit: Unit } & Record<"step_kind" | "step_name" | "idle_seconds", string>;

export const hasUnit = ({ kind }: { kind: EvaluatorKind }): boolean => "unit" in KINDS[kind].schema.shape;

export function toUnitDraft(definition: Scoring): UnitDraft {
  const { steps = { kind: "tool" }, idle_seconds = "" } = definition;
  return {
    unit: unitOf(definition),
    step_kind: steps.kind ?? "",
    step_name: steps.name ?? "",
    idle_seconds: String(idle_seconds),
  };
}

export function fromUnitDraft({ unit, step_kind, step_name, idle_seconds }: UnitDraft): object {
  return {
    unit: unit === "execution" ? undefined : unit,
    steps: unit === "step" ? { kind: readText(step_kind), name: readText(step_name) } : undefined,
    idle_seconds: unit === "conversation" ? readNumber(idle_seconds) : undefined,
  };
}

/** Nothing for an evaluator of single runs. */
export function describeUnit(definition: Scoring): string | undefined {
  if (unitOf(definition) === "conversation")
    return `Each whole conversation, once it ends or has been idle for ${countOf(idleSecondsOf(definition), "second")}`;
  const steps = stepsOf(definition);
  return steps && ["Each", steps.kind, "step", steps.name && `named ${steps.name}`].filter(Boolean).join(" ");
}

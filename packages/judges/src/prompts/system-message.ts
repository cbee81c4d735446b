import type { JudgeDefinition } from "@crivo/core/evaluators/definition";
import { describeRange, type Measure } from "@crivo/core/evaluators/measure";
import { FENCE_INSTRUCTION } from "./fence.ts";

/** Identifies a judge's own call in a trace, so that it is not judged in turn. */
export const JUDGE_OPENING = "You judge one run of an AI agent";

/** The same for every execution, so that a provider can cache it. */
export function writeSystemMessage({ task, measures }: JudgeDefinition): string {
  const scores = measures.map(({ name }) => `"${name}": <score>`).join(", ");
  return [
    `${JUDGE_OPENING}.`,
    `Task: ${task}`,
    `Measures:\n${measures.map(describeMeasure).join("\n")}`,
    FENCE_INSTRUCTION,
    askForVerdict(scores),
  ].join("\n\n");
}

// Asking for step-by-step reasoning can draw a refusal from Anthropic's models.
export function askForVerdict(scores: string): string {
  return (
    "Reply with exactly one JSON object and nothing else:\n" +
    `{"rationale": "<a short explanation>", "scores": {${scores}}, "confidence": <from 0 to 1, or null>}`
  );
}

export function describeMeasure(measure: Measure): string {
  const sentences = [
    `- ${measure.name}: ${describeRange(measure)} (${describeDirection(measure)}).`,
    measure.description,
    measure.may_abstain && "Give null if the material does not let you tell.",
  ];
  return sentences.filter(Boolean).join(" ");
}

function describeDirection({ type, better }: Measure): string {
  if (type === "label") return "from worst to best";
  if (type === "boolean") return `${better === "higher"} is good`;
  return `${better} is better`;
}

import type { Unit } from "@crivo/core/evaluators/unit";
import { countOf } from "@crivo/core/values/text";
import { createContext } from "react";
import { paths } from "@/client/paths";
import type { Label } from "@/client/resources";

/** A run, a conversation or a step, as every answer of the API names it. */
export type Subject = Pick<Label, "unit" | "execution_id" | "conversation_id" | "turns" | "step">;

/** What the evaluator on screen scores. */
export const EvaluatorUnit = createContext<Unit>("execution");

export function nameOfStep({ id, name }: NonNullable<Subject["step"]>): string {
  return id === "unknown" ? "Unrecorded steps" : name ? `${name} (${id})` : id;
}

export function nameOfSubject({ unit, execution_id, conversation_id, step }: Subject): string {
  if (step) return `${nameOfStep(step)} in ${execution_id}`;
  return (unit === "conversation" && conversation_id) || execution_id;
}

/** Nothing for a run, which needs no word. */
export function describeSubject({ unit, turns }: Subject): string | undefined {
  if (unit === "conversation") return `Conversation of ${countOf(turns ?? 0, "turn")}`;
  return unit === "step" ? "Step" : undefined;
}

/** The turn tells apart the conversations that share an id. */
export function pathToConversation(conversationId: string, turn: string): string {
  return paths.conversation(conversationId, { turn });
}

/** A step is on its run's page, and so is a conversation of one run that has no id. */
export function pathToSubject({ unit, execution_id, conversation_id }: Subject): string {
  return unit === "conversation" && conversation_id
    ? pathToConversation(conversation_id, execution_id)
    : paths.execution(execution_id);
}

/** Null where they name none. */
export function versionsOf(one: { version: string | null; crossed_versions?: string[] }): string | null {
  return one.version ?? (one.crossed_versions?.join(" and ") || null);
}

import type { JudgeDefinition } from "@crivo/core/evaluators/definition";
import { readConversation, readToolCalls } from "@crivo/core/executions/conversation";
import { type Execution, outcomeOf } from "@crivo/core/executions/execution";
import { countOf, toStorableText } from "@crivo/core/values/text";
import type { RenderResult } from "../types.ts";
import { fence } from "./fence.ts";
import { writeSystemMessage } from "./system-message.ts";
import { explainTemplateError, fillTemplate, type PromptPart } from "./template.ts";
import { lengthOf, truncateParts } from "./truncate-parts.ts";

/** The messages for one judgment. The same definition and execution always give the same text. */
export function renderPrompt(definition: JudgeDefinition, execution: Execution): RenderResult {
  return renderMessages(definition, writeSystemMessage(definition), variablesOf(execution));
}

type Prompting = Pick<JudgeDefinition, "prompt" | "max_prompt_chars" | "truncate">;

export function renderMessages(
  definition: Prompting,
  system: string,
  variables: object,
  preface: PromptPart[] = [],
): RenderResult {
  let parts: PromptPart[];
  try {
    parts = [...preface, ...fillTemplate(definition.prompt, variables)];
  } catch (error) {
    return refuseTemplate(error);
  }

  const length = system.length + lengthOf(parts);
  const fitted =
    length <= definition.max_prompt_chars
      ? { parts, truncations: [] }
      : definition.truncate && truncateParts(parts, definition.max_prompt_chars - system.length);
  if (!fitted) return refuseLength(definition, length);

  const user = fitted.parts.map((part) => (typeof part === "string" ? part : fence(part.text))).join("");
  return {
    ok: true,
    prompt: {
      messages: [
        { role: "system", content: system },
        { role: "user", content: user },
      ],
      truncations: fitted.truncations,
    },
  };
}

/** Messages are read only if the prompt asks for what is in them, and then once. */
export function variablesOf(execution: Execution): object {
  let toolCalls: unknown;
  let conversation: unknown;
  const readCalls = (): unknown => (toolCalls ??= readToolCalls(execution));
  return {
    ...execution,
    outcome: outcomeOf(execution),
    get tool_calls(): unknown {
      return readCalls();
    },
    get trajectory(): unknown {
      return execution.trajectory ?? readCalls();
    },
    get conversation(): unknown {
      conversation ??= execution.conversation ?? readConversation(execution);
      return conversation;
    },
  };
}

function refuseTemplate(error: unknown): RenderResult {
  const { message, missingVariable } = explainTemplateError(error);
  if (missingVariable === undefined) {
    return { ok: false, code: "bad_template", message: toStorableText(`The prompt can't be rendered: ${message}`) };
  }
  const name = toStorableText(missingVariable.slice(0, 200));
  return {
    ok: false,
    code: "missing_variable",
    message: `The prompt uses "${name}", which this execution lacks. To allow that, write {{ ${name} | default: "(none)" }} or use {% if %}.`,
  };
}

function refuseLength(definition: Prompting, length: number): RenderResult {
  const limit = definition.max_prompt_chars.toLocaleString("en-US");
  const advice = definition.truncate
    ? "Cutting the execution's text can't make it fit: raise the limit or shorten the prompt."
    : "Raise the limit, or set truncate: true.";
  return {
    ok: false,
    code: "prompt_too_long",
    message: `The prompt has ${countOf(length, "character")}, and max_prompt_chars is ${limit}. ${advice}`,
  };
}

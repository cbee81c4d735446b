import { detach } from "@crivo/core/attachments/detach";
import { listAttachments } from "@crivo/core/attachments/reference";
import type { JudgeDefinition } from "@crivo/core/evaluators/definition";
import { readConversation } from "@crivo/core/executions/conversation";
import { endedWithoutOutput } from "@crivo/core/executions/crash";
import { type Execution, outcomeOf } from "@crivo/core/executions/execution";
import { isInterrupted } from "@crivo/core/executions/multi-turn";
import { showTrajectory } from "@crivo/core/executions/read-trajectory";
import { describeGaps, type TrajectoryGap } from "@crivo/core/executions/trajectory-gap";
import { withoutEscapes } from "@crivo/core/values/escapes";
import { countOf, toStorableText } from "@crivo/core/values/text";
import type { RenderResult } from "../types.ts";
import { type Material, placeAttachments } from "./attachments.ts";
import { fence } from "./fence.ts";
import { INTERRUPTION_NOTE, NO_OUTPUT, noteCrash, noteGaps, noteLaterTurns, standInForCrash } from "./notes.ts";
import { listSpokenParts, noteSpoken } from "./spoken-attachments.ts";
import { writeSystemMessage } from "./system-message.ts";
import { explainTemplateError, fillTemplate, listPromptVariables, type PromptPart, type StandIn } from "./template.ts";
import { lengthOf, truncateParts } from "./truncate-parts.ts";

const CALL_VARIABLES = ["trajectory", "tool_calls"];
const MESSAGE_VARIABLES = ["conversation", "messages"];

/**
 * The messages for one judgment. The same definition and execution always give the same text. After the author's
 * prompt, the judge is told what the record lacks, whatever that prompt makes of it.
 */
export function renderPrompt(
  definition: JudgeDefinition,
  given: Execution,
  system: string = writeSystemMessage(definition),
  preface: PromptPart[] = [],
): RenderResult {
  const execution = withoutEscapes(detach(given));
  const variables = variablesOf(execution);
  const isCrash = endedWithoutOutput(execution);
  let gaps: TrajectoryGap[];
  let showsOutputAlone: boolean;
  let shown: string[];
  try {
    shown = listPromptVariables(definition.prompt);
    showsOutputAlone = shown.includes("output") && !shown.some((name) => MESSAGE_VARIABLES.includes(name));
    gaps = showsSteps(shown, execution) ? variables.trajectory_gaps : [];
  } catch (error) {
    return refuseTemplate(error);
  }
  const showsMessages = shown.some((name) => MESSAGE_VARIABLES.includes(name));
  const spoken =
    (definition.attachments || listAttachments(execution.messages).length > 0) && !showsMessages
      ? listSpokenParts(execution, shown)
      : [];
  // A turn's text no longer says whether an image had its bytes.
  const read = definition.attachments
    ? shown.map((name) => (name === "conversation" ? execution.messages : variables[name]))
    : [];
  const rendered = renderMessages(definition, system, variables, {
    material: { runs: [execution], shown: [read, spoken] },
    preface,
    notes: [
      ...(isCrash ? noteCrash(execution) : []),
      ...(isInterrupted(execution) ? [INTERRUPTION_NOTE] : []),
      ...(showsOutputAlone ? noteLaterTurns(execution) : []),
      ...noteGaps(gaps),
      ...noteSpoken(spoken),
    ],
    standIn: isCrash ? standInForCrash : undefined,
  });
  if (rendered.ok || rendered.code !== "missing_variable" || gaps.length === 0) return rendered;
  return { ...rendered, message: toStorableText(`${rendered.message} ${describeGaps(gaps)}`) };
}

/** Whether the prompt shows what the agent did, of which the gaps would then be a part. */
function showsSteps(variables: readonly string[], execution: Execution): boolean {
  // An execution's own `trajectory` takes the place of the one that Crivo reads.
  const ofCalls = CALL_VARIABLES.filter((name) => name !== "trajectory" || execution.trajectory == null);
  const shown = execution.messages ? [...ofCalls, ...MESSAGE_VARIABLES] : ofCalls;
  return variables.some((name) => shown.includes(name));
}

type Prompting = Pick<JudgeDefinition, "prompt" | "max_prompt_chars" | "truncate" | "attachments">;

/** What stands before and after the author's prompt, and what is printed for a missing variable instead of failing. */
type Frame = { material: Material; preface?: PromptPart[]; notes?: PromptPart[]; standIn?: StandIn };

export function renderMessages(
  definition: Prompting,
  system: string,
  variables: object,
  { material, preface = [], notes = [], standIn }: Frame,
): RenderResult {
  let filled: PromptPart[];
  try {
    filled = [...preface, ...fillTemplate(definition.prompt, variables, standIn), ...notes];
  } catch (error) {
    return refuseTemplate(error);
  }
  const placed = placeAttachments(definition, filled, material);
  if (!placed.ok) return placed;
  const { parts, attachments } = placed;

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
        { role: "user", content: user, ...(attachments.length > 0 && { attachments }) },
      ],
      truncations: fitted.truncations,
    },
  };
}

/** Messages are read only if the prompt asks for what is in them, and then once. */
export function variablesOf(execution: Execution): Record<string, unknown> & { trajectory_gaps: TrajectoryGap[] } {
  let steps: ReturnType<typeof showTrajectory> | undefined;
  let conversation: unknown;
  const readSteps = (): ReturnType<typeof showTrajectory> => (steps ??= showTrajectory(execution));
  return {
    ...execution,
    ...(endedWithoutOutput(execution) && { output: NO_OUTPUT }),
    outcome: outcomeOf(execution),
    get tool_calls(): unknown {
      return readSteps().tool_calls;
    },
    get trajectory(): unknown {
      return execution.trajectory ?? readSteps().tool_calls;
    },
    get trajectory_gaps(): TrajectoryGap[] {
      return readSteps().trajectory_gaps;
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

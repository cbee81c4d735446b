import { isJsonObject } from "@crivo/core/values/json";
import { firstCount, firstText, objectsIn, parsed, parsedIfStructured } from "../conventions/attributes.ts";
import { readMessages, requestedCall } from "../conventions/messages.ts";
import type { Reading } from "../conventions/read-span.ts";
import type { Attributes } from "../span.ts";
import { withAnswersAsContent } from "./answer-tools.ts";
import type { Sender, Step } from "./sender.ts";

/** What an output tool is called unless its `ToolOutput` has a name. */
const DEFAULT_OUTPUT_TOOL = /^final_result(_|$)/;
const CONTENT = "InstrumentationSettings(include_content=True)";

export const pydanticAi: Sender = {
  name: "Pydantic AI",
  scope: /^pydantic-ai$/,
  isMarked: ({ attributes }) => "pydantic_ai.all_messages" in attributes || "model_request_parameters" in attributes,

  kindOf({ attributes }, standard) {
    // Before version 3 of its spans, a run has no operation.
    if (standard === "other" && "agent_name" in attributes) return "agent";
    return DEFAULT_OUTPUT_TOOL.test(firstText(attributes, "gen_ai.tool.name") ?? "") ? "step" : undefined;
  },

  read(step) {
    if (step.kind === "agent") return readRun(step.span.attributes);
    return step.kind === "tool" ? readTool(step) : {};
  },

  mend(steps) {
    // An output function that has a name of its own runs the user's code, as any tool does.
    const run = new Set(steps.map(({ call }) => call?.name));
    for (const step of steps.filter(({ kind }) => kind === "model")) {
      const offered = outputToolsOf(step.span.attributes);
      const isAnswer = (tool: string): boolean =>
        !run.has(tool) && (offered.includes(tool) || DEFAULT_OUTPUT_TOOL.test(tool));
      step.prompt &&= withAnswersAsContent(step.prompt, isAnswer);
      step.reply &&= withAnswersAsContent(step.reply, isAnswer);
    }
  },

  settings: { input_missing: CONTENT, output_missing: CONTENT },
};

/** Only the run has the input when its first model call fails. Later messages of the user's are prompts to retry. */
function readRun(attributes: Attributes): Reading {
  const all = objectsIn(parsed(attributes["pydantic_ai.all_messages"]));
  const own = readMessages(all.slice(firstCount(attributes, "pydantic_ai.new_message_index")), "user") ?? [];
  const answered = own.findIndex(({ role }) => role === "assistant");
  const opening = answered === -1 ? own : own.slice(0, answered);
  const input = opening.findLast(({ role }) => role === "user")?.content;
  const result = parsedIfStructured(attributes.final_result);
  const isPause = isJsonObject(result) && Array.isArray(result.calls) && Array.isArray(result.approvals);
  return { input, output: isPause ? undefined : result, isPause };
}

function readTool({ span: { attributes }, call, output, error }: Step): Reading {
  const isDeferred = "pydantic_ai.tool.deferral.name" in attributes;
  return {
    call: requestedCall(call?.id, call?.name, call?.arguments ?? attributes.tool_arguments),
    output: output ?? parsedIfStructured(attributes.tool_response),
    error: isDeferred ? undefined : error,
  };
}

function outputToolsOf({ model_request_parameters: given }: Attributes): unknown[] {
  const parameters = typeof given === "string" && /"output_tools": ?\[\{/.test(given) ? parsed(given) : undefined;
  return isJsonObject(parameters) ? objectsIn(parameters.output_tools).map(({ name }) => name) : [];
}

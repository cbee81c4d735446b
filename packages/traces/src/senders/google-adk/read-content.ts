import { isFilled } from "@crivo/core/messages/fields";
import { isJsonObject } from "@crivo/core/values/json";
import { objectsIn, parsed, textOf } from "../../conventions/attributes.ts";
import { type Message, readMessage, systemMessage } from "../../conventions/messages.ts";
import type { Reading } from "../../conventions/read-span.ts";
import type { Attributes, Span } from "../../span.ts";
import type { Step } from "../sender.ts";

/** What ADK writes where it has no value, and in place of content that it was told to leave out. */
const UNSPECIFIED = "<not specified>";
const ELIDED = "<elided>";

const fieldsOf = (value: unknown): Attributes => (isJsonObject(value) ? value : {});

/** The attributes of the first schema, which are `{}` when content is off. */
function ownAt({ attributes }: Span, name: string): Attributes | undefined {
  const value = parsed(attributes[`gcp.vertex.agent.${name}`]);
  return isJsonObject(value) && Object.keys(value).length > 0 ? value : undefined;
}

/** Gemini's `Content`. */
function readContent(content: unknown, role: string): Message[] {
  return isFilled(fieldsOf(content).parts) ? readMessage(content, role) : [];
}

/** The whole request and response are in attributes of ADK's own, or are OpenInference's input and output. */
export function readModel({ span, input, output, prompt, reply }: Step): Reading {
  const request = ownAt(span, "llm_request") ?? fieldsOf(input);
  const response = ownAt(span, "llm_response") ?? fieldsOf(output);
  const logged = (name: string): unknown[] =>
    span.events.filter((event) => event.name === name).map(({ attributes }) => attributes.content);
  // The first schema logs every message as the user's, and each chunk of a stream as a choice.
  const [messages, choices] = [logged("gen_ai.user.message"), logged("gen_ai.choice")];
  const isOwnForm = [...messages, ...choices].some((content) => content === ELIDED || "parts" in fieldsOf(content));
  const instruction = fieldsOf(request.config).system_instruction ?? logged("gen_ai.system.message")[0];
  const asked = objectsIn(request.contents ?? messages).flatMap((content) => readContent(content, "user"));
  const said = readContent(response.content ?? choices.at(-1), "assistant");
  return {
    input: undefined,
    output: undefined,
    prompt: asked.length > 0 ? [...systemMessage(textOf(instruction)), ...asked] : isOwnForm ? undefined : prompt,
    reply: said.length > 0 ? said : isOwnForm ? undefined : reply,
  };
}

export function readTool({ span, call, output }: Step): Reading {
  const own = ownAt(span, "tool_response");
  const isFunctionResponse = "output.value" in span.attributes && "response" in fieldsOf(output);
  const result = (isFunctionResponse ? fieldsOf(output).response : output) ?? own;
  return {
    call: call && {
      id: call.id === UNSPECIFIED ? undefined : call.id,
      name: call.name,
      arguments: call.arguments ?? ownAt(span, "tool_call_args") ?? (own && {}),
    },
    output: fieldsOf(result).result === UNSPECIFIED ? undefined : result,
  };
}

/** OpenInference records the runner's arguments, and its last event. */
export function readRun({ span, input, output, prompt, reply }: Step): Reading {
  const isAside = span.name.startsWith("compact_events");
  if (!/^(invocation|agent_run)\b/.test(span.name)) return { isAside };
  const asked = readContent(fieldsOf(input).new_message, "user");
  const said = readContent(fieldsOf(output).content, "assistant").filter(({ role }) => role === "assistant");
  return {
    input: undefined,
    output: undefined,
    prompt: asked.length > 0 ? asked : prompt,
    reply: said.length > 0 ? said : reply,
  };
}

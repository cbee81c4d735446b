import { type Body, halves, named, type Protocol, type Reply } from "./protocol.ts";

function itemsOf({ id, text, calls }: Reply): Body[] {
  const content = [{ type: "output_text", text, annotations: [], logprobs: [] }];
  return [
    ...(text === undefined ? [] : [{ type: "message", id: `msg_${id}`, role: "assistant", content }]),
    ...calls.map((call) => ({
      type: "function_call",
      id: `fc_${call.id}`,
      call_id: call.id,
      name: call.name,
      arguments: JSON.stringify(call.arguments),
    })),
  ].map((item) => ({ ...item, status: "completed" }));
}

function whole(reply: Reply): object {
  const { id, model, input, output } = reply;
  return {
    id: `resp_${id}`,
    object: "response",
    created_at: 1,
    status: "completed",
    model,
    output: itemsOf(reply),
    parallel_tool_calls: true,
    tool_choice: "auto",
    tools: [],
    usage: {
      input_tokens: input,
      input_tokens_details: { cached_tokens: 0 },
      output_tokens: output,
      output_tokens_details: { reasoning_tokens: 0 },
      total_tokens: input + output,
    },
  };
}

function eventsOf(item: Body, output_index: number): Body[] {
  const at = { item_id: item.id, output_index };
  const added = { type: "response.output_item.added", output_index };
  const done = { type: "response.output_item.done", output_index, item };
  if (item.type === "function_call") {
    return [
      { ...added, item: { ...item, arguments: "", status: "in_progress" } },
      { type: "response.function_call_arguments.delta", ...at, delta: item.arguments },
      { type: "response.function_call_arguments.done", ...at, name: item.name, arguments: item.arguments },
      done,
    ];
  }
  const [part] = item.content;
  const inPart = { ...at, content_index: 0 };
  return [
    { ...added, item: { ...item, content: [], status: "in_progress" } },
    { type: "response.content_part.added", ...inPart, part: { ...part, text: "" } },
    ...halves(part.text).map((delta) => ({ type: "response.output_text.delta", ...inPart, delta, logprobs: [] })),
    { type: "response.output_text.done", ...inPart, text: part.text, logprobs: [] },
    { type: "response.content_part.done", ...inPart, part },
    done,
  ];
}

export const openAiResponses: Protocol = {
  path: /\/responses$/,
  toolsOf: ({ tools = [] }) => tools.map((tool: Body) => ({ name: tool.name, schema: tool.parameters })),
  isStream: ({ stream }) => stream === true,
  whole,

  streamed(reply) {
    const response = whole(reply);
    return [
      { type: "response.created", response: { ...response, status: "in_progress", output: [], usage: null } },
      ...itemsOf(reply).flatMap(eventsOf),
      { type: "response.completed", response },
    ].map((event, sequence_number) => named({ ...event, sequence_number }));
  },
};

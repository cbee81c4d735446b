import { type Body, halves, named, type Protocol, type Reply } from "./protocol.ts";

function whole({ id, model, text, calls, input, output }: Reply): Body {
  return {
    id: `msg_${id}`,
    type: "message",
    role: "assistant",
    model,
    content: [
      ...(text === undefined ? [] : [{ type: "text", text }]),
      ...calls.map((call) => ({ type: "tool_use", id: call.id, name: call.name, input: call.arguments })),
    ],
    stop_reason: calls.length > 0 ? "tool_use" : "end_turn",
    stop_sequence: null,
    usage: { input_tokens: input, output_tokens: output },
  };
}

function eventsOf(block: Body, index: number): Body[] {
  const isText = block.type === "text";
  const deltas = isText
    ? halves(block.text).map((text) => ({ type: "text_delta", text }))
    : [{ type: "input_json_delta", partial_json: JSON.stringify(block.input) }];
  return [
    { type: "content_block_start", index, content_block: { ...block, ...(isText ? { text: "" } : { input: {} }) } },
    ...deltas.map((delta) => ({ type: "content_block_delta", index, delta })),
    { type: "content_block_stop", index },
  ];
}

export const anthropic: Protocol = {
  path: /\/messages$/,
  toolsOf: ({ tools = [] }) => tools.map((tool: Body) => ({ name: tool.name, schema: tool.input_schema })),
  isStream: ({ stream }) => stream === true,
  whole,

  streamed(reply) {
    const { content, stop_reason, usage, ...message } = whole(reply);
    const opening = { ...message, content: [], stop_reason: null, usage: { ...usage, output_tokens: 1 } };
    return [
      { type: "message_start", message: opening },
      ...content.flatMap(eventsOf),
      { type: "message_delta", delta: { stop_reason, stop_sequence: null }, usage },
      { type: "message_stop" },
    ].map(named);
  },
};

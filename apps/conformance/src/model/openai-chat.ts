import { type Body, halves, type ModelCall, type Protocol, type Reply } from "./protocol.ts";

const toCall = ({ id, name, arguments: given }: ModelCall): object => ({
  id,
  type: "function",
  function: { name, arguments: JSON.stringify(given) },
});
const finishOf = ({ calls }: Reply): string => (calls.length > 0 ? "tool_calls" : "stop");
const usageOf = ({ input, output }: Reply): object => ({
  prompt_tokens: input,
  completion_tokens: output,
  total_tokens: input + output,
});

export const openAiChat: Protocol = {
  path: /\/chat\/completions$/,
  toolsOf: ({ tools = [] }) => tools.map(({ function: tool }: Body) => ({ name: tool.name, schema: tool.parameters })),
  isStream: ({ stream }) => stream === true,

  whole(reply) {
    const { id, model, text = null, calls } = reply;
    const message = { role: "assistant", content: text, tool_calls: calls.length > 0 ? calls.map(toCall) : undefined };
    const choices = [{ index: 0, message, finish_reason: finishOf(reply) }];
    return { id, object: "chat.completion", created: 1, model, choices, usage: usageOf(reply) };
  },

  streamed(reply) {
    const { id, model, text, calls } = reply;
    const chunk = (fields: object): object => ({ id, object: "chat.completion.chunk", created: 1, model, ...fields });
    const delta = (delta: object, finish_reason: string | null = null): object =>
      chunk({ choices: [{ index: 0, delta, finish_reason }] });
    return [
      delta({ role: "assistant", content: text === undefined ? null : "" }),
      ...(text === undefined ? [] : halves(text).map((content) => delta({ content }))),
      ...calls.map((call, index) => delta({ tool_calls: [{ index, ...toCall(call) }] })),
      delta({}, finishOf(reply)),
      chunk({ choices: [], usage: usageOf(reply) }),
      "[DONE]",
    ].map((data) => ({ data }));
  },
};

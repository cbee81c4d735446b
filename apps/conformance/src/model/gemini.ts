import { type Body, halves, type Protocol, type Reply } from "./protocol.ts";

function whole({ id, model, text, calls, input, output }: Reply): object {
  const parts = [
    ...(text === undefined ? [] : [{ text }]),
    ...calls.map((call) => ({ functionCall: { name: call.name, args: call.arguments } })),
  ];
  return {
    responseId: id,
    modelVersion: model,
    candidates: [{ index: 0, content: { role: "model", parts }, finishReason: "STOP" }],
    usageMetadata: { promptTokenCount: input, candidatesTokenCount: output, totalTokenCount: input + output },
  };
}

export const gemini: Protocol = {
  path: /:(streamG|g)enerateContent$/,
  toolsOf: ({ tools = [] }) =>
    tools
      .flatMap((tool: Body) => tool.functionDeclarations ?? [])
      .map((tool: Body) => ({
        name: tool.name,
        schema: tool.parametersJsonSchema ?? tool.parameters_json_schema ?? tool.parameters,
      })),
  isStream: (_, path) => path.endsWith(":streamGenerateContent"),
  whole,

  streamed(reply) {
    if (reply.text === undefined) return [{ data: whole(reply) }];
    const [first, text] = halves(reply.text);
    const candidates = [{ index: 0, content: { role: "model", parts: [{ text: first }] } }];
    return [{ responseId: reply.id, modelVersion: reply.model, candidates }, whole({ ...reply, text })].map((data) => ({
      data,
    }));
  },
};

import type { Sender } from "./sender.ts";

/** Its own attributes, up to version 6, are a convention that others use too: see `conventions/vercel.ts`. */
export const vercelAi: Sender = {
  name: "Vercel AI SDK",
  scope: /^(ai|gen_ai)$/,
  isMarked: ({ attributes }) => "ai.operationId" in attributes || attributes["gen_ai.operation.name"] === "agent_step",
  settings: {
    input_missing: "recordInputs: true",
    output_missing: "recordOutputs: true",
    calls_unknown: "recordOutputs: true",
  },
};

import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
import * as ai from "ai";
import { z } from "zod";
import { INSTRUCTIONS, Paused, play, runTool, type Step } from "./shop.ts";
import { provider } from "./tracing.ts";

const openai = createOpenAICompatible({
  name: "openai",
  baseURL: `${process.env.OPENAI_BASE_URL}`,
  includeUsage: true,
});
const model = openai("gpt-4.1-mini");
const embedder = openai.embeddingModel("text-embedding-3-small");
const stopWhen = ai.stepCountIs(5);

const onOrder = (name: string): ai.Tool =>
  ai.tool({ inputSchema: z.object({ order_id: z.string() }), execute: (given) => runTool(name, given) });
const find_order = onOrder("find_order");
const tools = {
  find_order,
  refund: onOrder("refund"),
  cancel_order: onOrder("cancel_order"),
  search_policies: ai.tool({
    inputSchema: z.object({ query: z.string() }),
    async execute({ query }) {
      await ai.embed({ model: embedder, value: query });
      return runTool("search_policies", { query });
    },
  }),
  ask_billing: ai.tool({
    inputSchema: z.object({ prompt: z.string() }),
    async execute({ prompt }) {
      const telemetry = { functionId: "billing" };
      return (await ai.generateText({ model, prompt, tools: { find_order }, stopWhen, telemetry })).text;
    },
  }),
};

const histories = new Map<string, ai.ModelMessage[]>();
let approvalId = "";

function toMessage({ action, text, image }: Step): ai.ModelMessage {
  if (action === "resume")
    return { role: "tool", content: [{ type: "tool-approval-response", approvalId, approved: true }] };
  const files = image ? [{ type: "file", mediaType: "image/png", data: image } as const] : [];
  return { role: "user", content: [{ type: "text", text }, ...files] };
}

async function act(step: Step): Promise<unknown> {
  if (step.documents) return void (await ai.embedMany({ model: embedder, values: step.documents }));
  const messages = [...(histories.get(step.conversation) ?? []), toMessage(step)];
  const request = {
    model,
    instructions: INSTRUCTIONS,
    messages,
    tools,
    toolApproval: { cancel_order: "user-approval" } as const,
    stopWhen,
    runtimeContext: { sessionId: step.conversation },
    telemetry: { functionId: "support", includeRuntimeContext: { sessionId: true } },
  };
  if (step.scenario === "streaming") return ai.streamText(request).text;
  if (step.scenario === "structured") {
    const output = ai.Output.object({ schema: z.object({ order_id: z.string(), status: z.string() }) });
    return (await ai.generateText({ ...request, output })).output;
  }
  const result = await ai.generateText(request);
  histories.set(step.conversation, [...messages, ...result.responseMessages]);
  const waiting = result.content.find((part) => part.type === "tool-approval-request");
  if (!waiting) return result.text;
  approvalId = waiting.approvalId;
  throw new Paused();
}

await play(act, () => provider.forceFlush());

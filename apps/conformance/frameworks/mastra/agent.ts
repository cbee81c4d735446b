// A Mastra agent with memory, a sub-agent and a vector store.

import { openai } from "@ai-sdk/openai";
import { Mastra } from "@mastra/core";
import { Agent } from "@mastra/core/agent";
import { ModelRouterEmbeddingModel } from "@mastra/core/llm";
import { createTool } from "@mastra/core/tools";
import { LibSQLStore, LibSQLVector } from "@mastra/libsql";
import { Memory } from "@mastra/memory";
import { createVectorQueryTool } from "@mastra/rag";
import { z } from "zod";
import { INSTRUCTIONS, Paused, play, runTool, type Step } from "./shop.ts";
import { observability } from "./tracing.ts";

const model = openai.chat("gpt-4.1-mini");
const embedder = new ModelRouterEmbeddingModel({
  id: "openai/text-embedding-3-small",
  url: process.env.OPENAI_BASE_URL,
});
const vectorStore = new LibSQLVector({ id: "policies", url: "file:policies.db" });
const retriever = createVectorQueryTool({ vectorStore, indexName: "policies", model: embedder });
let retrieved: string[] | undefined;
let waiting: { runId: string };

function orderTool(id: string, requireApproval = false): ReturnType<typeof createTool> {
  const inputSchema = z.object({ order_id: z.string() });
  return createTool({ id, description: id, inputSchema, requireApproval, execute: (given) => runTool(id, given) });
}

const search_policies = createTool({
  id: "search_policies",
  description: "Search the shop's policies.",
  inputSchema: z.object({ query: z.string() }),
  async execute({ query }, context) {
    const found = await retriever.execute({ queryText: query, topK: 1 }, context);
    retrieved = found.sources.map(({ metadata }) => metadata.text);
    return found;
  },
});

const find_order = orderTool("find_order");
const billing = new Agent({
  id: "billing",
  name: "billing",
  description: "Knows about charges.",
  instructions: INSTRUCTIONS,
  model,
  tools: { find_order },
});
const support = new Agent({
  id: "support",
  name: "support",
  instructions: INSTRUCTIONS,
  model,
  tools: { find_order, refund: orderTool("refund"), cancel_order: orderTool("cancel_order", true), search_policies },
  agents: { billing },
  memory: new Memory(),
});
new Mastra({ agents: { support }, storage: new LibSQLStore({ id: "chats", url: "file:chats.db" }), observability });

async function index(documents: string[]): Promise<void> {
  const { embeddings: vectors } = await embedder.doEmbed({ values: documents });
  await vectorStore.createIndex({ indexName: "policies", dimension: vectors[0].length });
  await vectorStore.upsert({ indexName: "policies", vectors, metadata: documents.map((text) => ({ text })) });
}

async function act(step: Step): Promise<unknown> {
  const { scenario, text, image, documents } = step;
  if (documents) return index(documents);
  const memory = { thread: step.conversation, resource: "customer" };
  if (step.action === "resume") return (await support.approveToolCallGenerate({ ...waiting, memory })).text;
  if (scenario === "streaming")
    return (await Array.fromAsync((await support.stream(text, { memory })).textStream)).join("");

  const content = [
    { type: "text", text },
    { type: "image", image: `data:image/png;base64,${image}` },
  ];
  const schema = z.object({ order_id: z.string(), status: z.string() });
  retrieved = undefined;
  const answer = await support.generate(image ? [{ role: "user", content }] : text, {
    memory,
    structuredOutput: scenario === "structured" ? { schema } : undefined,
  });
  if (answer.finishReason === "suspended") {
    waiting = { runId: answer.runId };
    throw new Paused();
  }
  step.sources = retrieved;
  return answer.object ?? answer.text;
}

await play(act, () => observability.flush());
await observability.shutdown();

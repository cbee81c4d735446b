// Usage: node vercel-agent.ts 6|7 json|protobuf
import { context, trace } from "@opentelemetry/api";
import { AsyncLocalStorageContextManager } from "@opentelemetry/context-async-hooks";
import { detectResources, envDetector } from "@opentelemetry/resources";
import { BatchSpanProcessor, TracerProvider } from "@opentelemetry/sdk-trace";
import { z } from "zod";

const [version, encoding] = process.argv.slice(2);
const { OTLPTraceExporter } = await import(
  `@opentelemetry/exporter-trace-otlp-${encoding === "json" ? "http" : "proto"}`
);
const ai = await import(version === "6" ? "ai-v6" : "ai");
const { createOpenAICompatible } = await import(version === "6" ? "openai-compatible-v6" : "@ai-sdk/openai-compatible");

const provider = new TracerProvider({
  resource: detectResources({ detectors: [envDetector] }),
  // Small batches, so that a trace spans several requests.
  spanProcessors: [new BatchSpanProcessor({ exporter: new OTLPTraceExporter(), maxExportBatchSize: 2 })],
});
context.setGlobalContextManager(new AsyncLocalStorageContextManager().enable());
trace.setGlobalTracerProvider(provider);
if (version === "7") ai.registerTelemetry(new (await import("@ai-sdk/otel")).OpenTelemetry());

const request = (functionId: string) => ({
  model: createOpenAICompatible({ name: "stand-in", baseURL: process.env.MODEL_URL })("stand-in"),
  prompt: "Is it warmer in Lisbon or Oslo?",
  tools: {
    get_weather: ai.tool({
      inputSchema: z.object({ city: z.string() }),
      execute: async ({ city }) => ({ celsius: city === "Lisbon" ? 21 : 4 }),
    }),
  },
  stopWhen: ai.stepCountIs(3),
  ...(version === "6"
    ? { system: "Answer briefly.", experimental_telemetry: { isEnabled: true, functionId } }
    : { instructions: "Answer briefly.", telemetry: { functionId } }),
});

await ai.generateText(request("generated"));
await ai.streamText(request("streamed")).consumeStream();
await provider.shutdown();

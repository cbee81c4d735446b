import type { SenderSetup } from "../../src/sender.ts";

export const senders: SenderSetup[] = [
  {
    id: "vercel-ai",
    title: "Vercel AI SDK",
    agent: "agent.ts",
    pins: "package.json",
    packages: [
      "ai",
      "@ai-sdk/otel",
      "@opentelemetry/api",
      "@opentelemetry/context-async-hooks",
      "@opentelemetry/exporter-trace-otlp-proto",
      "@opentelemetry/resources",
      "@opentelemetry/sdk-trace",
    ],
    tracing: "tracing.ts",
    note: 'Give each call `runtimeContext: { sessionId }` and `telemetry: { functionId: "support", includeRuntimeContext: { sessionId: true } }`, and call `provider.shutdown()` before the process ends. Up to version 6, leave out `@ai-sdk/otel` and pass `experimental_telemetry: { isEnabled: true, functionId }` to each call.',
  },
];

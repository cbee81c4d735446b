import type { SenderSetup } from "../../src/sender.ts";

export const senders: SenderSetup[] = [
  {
    id: "mastra",
    title: "Mastra",
    agent: "agent.ts",
    pins: "package.json",
    framework: "@mastra/core",
    packages: ["@mastra/otel-exporter", "@mastra/observability"],
    tracing: "tracing.ts",
    note: "Pass `observability` to `new Mastra()`. Its exporter does not read `OTEL_RESOURCE_ATTRIBUTES`, and by default cuts a conversation to its first 50 messages. The tokens of a processor's own model come only with `includeInternalSpans: true`.",
    continuesPausedRun: true,
    isolation: { MASTRA_TELEMETRY_DISABLED: "1", MASTRA_OFFLINE: "1" },
  },
];

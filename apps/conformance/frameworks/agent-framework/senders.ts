import type { SenderSetup } from "../../src/sender.ts";

export const senders: SenderSetup[] = [
  {
    id: "agent-framework",
    title: "Microsoft Agent Framework",
    agent: "agent.py",
    pins: "pins.txt",
    packages: ["agent-framework-core"],
    tracing: "tracing.py",
    env: { OTEL_EXPORTER_OTLP_PROTOCOL: "http/protobuf", OTEL_SERVICE_NAME: "support", OTEL_SERVICE_VERSION: "v3" },
    note: "It needs `opentelemetry-sdk` older than 1.46.",
    isolation: { AGENT_FRAMEWORK_USER_AGENT_DISABLED: "true" },
  },
];

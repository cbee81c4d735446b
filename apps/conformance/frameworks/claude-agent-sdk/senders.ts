import type { SenderSetup } from "../../src/sender.ts";

const isolation = {
  ANTHROPIC_BASE_URL: "$CRIVO_URL/anthropic",
  ANTHROPIC_API_KEY: "made-up",
  CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
  CLAUDE_CODE_DISABLE_BACKGROUND_TASKS: "1",
  DISABLE_TELEMETRY: "1",
  DISABLE_ERROR_REPORTING: "1",
  DISABLE_AUTOUPDATER: "1",
  AWS_EC2_METADATA_DISABLED: "true",
  METADATA_SERVER_DETECTION: "none",
};

export const senders: SenderSetup[] = [
  {
    id: "claude-agent-sdk",
    title: "Claude Agent SDK",
    agent: "agent.py",
    pins: "pins.txt",
    packages: ["claude-agent-sdk"],
    env: {
      CLAUDE_CODE_ENABLE_TELEMETRY: "1",
      CLAUDE_CODE_ENHANCED_TELEMETRY_BETA: "1",
      OTEL_TRACES_EXPORTER: "otlp",
      OTEL_LOGS_EXPORTER: "otlp",
      OTEL_EXPORTER_OTLP_PROTOCOL: "http/protobuf",
      OTEL_LOG_USER_PROMPTS: "1",
      OTEL_LOG_ASSISTANT_RESPONSES: "1",
      OTEL_LOG_TOOL_DETAILS: "1",
      OTEL_LOG_TOOL_CONTENT: "1",
    },
    isolation,
    resumesInPausedTrace: true,
  },
  {
    id: "claude-agent-sdk-openinference",
    title: "Claude Agent SDK, by OpenInference",
    agent: "agent.py",
    pins: "pins.txt",
    packages: ["claude-agent-sdk", "openinference-instrumentation-claude-agent-sdk"],
    tracing: "by_openinference.py",
    isolation,
  },
];

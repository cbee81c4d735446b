import type { SenderSetup } from "../../src/sender.ts";

export const senders: SenderSetup[] = [
  {
    id: "openai-openinference",
    title: "OpenAI's client, by OpenInference",
    agent: "agent.py",
    pins: "openinference.txt",
    framework: "openai",
    packages: ["openinference-instrumentation-openai"],
    tracing: "by_openinference.py",
  },
  {
    id: "openai-openllmetry",
    title: "OpenAI's client, by OpenLLMetry",
    agent: "agent.py",
    pins: "openllmetry.txt",
    framework: "openai",
    packages: ["opentelemetry-instrumentation-openai"],
    tracing: "by_openllmetry.py",
  },
  {
    id: "openai-opentelemetry",
    title: "OpenAI's client, by OpenTelemetry's logs",
    agent: "agent.py",
    pins: "opentelemetry.txt",
    framework: "openai",
    packages: ["opentelemetry-instrumentation-openai-v2", "httpx", "opentelemetry-util-genai<1"],
    tracing: "by_opentelemetry.py",
    env: { OTEL_INSTRUMENTATION_GENAI_CAPTURE_MESSAGE_CONTENT: "true" },
  },
];

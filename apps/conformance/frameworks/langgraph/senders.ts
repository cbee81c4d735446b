import type { SenderSetup } from "../../src/sender.ts";

const shared = {
  agent: "agent.py",
  pins: "pins.txt",
  isolation: { LANGSMITH_ENDPOINT: "$CRIVO_URL/langsmith" },
};

export const senders: SenderSetup[] = [
  {
    ...shared,
    id: "langgraph-openinference",
    title: "LangGraph, by OpenInference",
    framework: "langgraph",
    packages: ["openinference-instrumentation-langchain"],
    tracing: "by_openinference.py",
  },
  {
    ...shared,
    id: "langgraph-openllmetry",
    title: "LangGraph, by OpenLLMetry",
    framework: "langgraph",
    packages: ["opentelemetry-instrumentation-langchain"],
    tracing: "by_openllmetry.py",
  },
  {
    ...shared,
    id: "langgraph-langsmith",
    title: "LangGraph, by LangSmith",
    framework: "langgraph",
    packages: ["langsmith[otel]"],
    tracing: "by_langsmith.py",
    env: { LANGSMITH_TRACING: "true", LANGSMITH_TRACING_MODE: "otel" },
    note: "In this mode nothing goes to LangSmith; `hybrid` sends to both.",
  },
  {
    ...shared,
    id: "langgraph-langfuse",
    title: "LangGraph, by Langfuse",
    framework: "langgraph",
    packages: ["langfuse"],
    tracing: "by_langfuse.py",
    env: { LANGFUSE_BASE_URL: "$CRIVO_URL", LANGFUSE_MEDIA_UPLOAD_ENABLED: "false" },
  },
];

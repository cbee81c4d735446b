import type { SenderSetup } from "../../src/sender.ts";

export const senders: SenderSetup[] = [
  {
    id: "llama-index",
    title: "LlamaIndex, by OpenInference",
    agent: "agent.py",
    pins: "requirements.txt",
    packages: ["openinference-instrumentation-llama-index"],
    tracing: "tracing.py",
    isolation: { OPENAI_API_BASE: "$CRIVO_URL/openai/v1" },
  },
];

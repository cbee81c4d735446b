import type { SenderSetup } from "../../src/sender.ts";

export const senders: SenderSetup[] = [
  {
    id: "llama-index",
    title: "LlamaIndex, by OpenInference",
    agent: "agent.py",
    pins: "requirements.txt",
    framework: "llama-index-core",
    packages: ["openinference-instrumentation-llama-index"],
    tracing: "tracing.py",
    note:
      'An agent streams by default, and OpenAI then counts tokens only with `additional_kwargs={"stream_options": {"include_usage": True}}`. ' +
      "A `Workflow` of your own exports its result cut to 50 characters, so set `input.value` and `output.value` on a span around it.",
    isolation: { OPENAI_API_BASE: "$CRIVO_URL/openai/v1" },
  },
];

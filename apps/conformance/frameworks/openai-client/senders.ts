import type { SenderSetup } from "../../src/sender.ts";

export const senders: SenderSetup[] = [
  {
    id: "openai-openinference",
    title: "OpenAI's client, by OpenInference",
    agent: "agent.py",
    pins: "openinference.txt",
    packages: ["openinference-instrumentation-openai"],
    tracing: "by_openinference.py",
  },
];

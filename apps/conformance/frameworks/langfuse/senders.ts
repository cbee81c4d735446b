import type { SenderSetup } from "../../src/sender.ts";

export const senders: SenderSetup[] = [
  {
    id: "langfuse",
    title: "Langfuse's SDK",
    agent: "agent.py",
    pins: "pins.txt",
    packages: ["langfuse"],
    tracing: "tracing.py",
    env: { LANGFUSE_BASE_URL: "$CRIVO_URL", LANGFUSE_MEDIA_UPLOAD_ENABLED: "false" },
    note: "Nothing then goes to Langfuse, and images stay in the spans.",
  },
];

import type { SenderSetup } from "../../src/sender.ts";

export const senders: SenderSetup[] = [
  {
    id: "pydantic-ai",
    title: "Pydantic AI",
    agent: "agent.py",
    pins: "pins.txt",
    packages: ["pydantic-ai-slim"],
    tracing: "tracing.py",
    note: "Pass `conversation_id` to `run`.",
  },
];

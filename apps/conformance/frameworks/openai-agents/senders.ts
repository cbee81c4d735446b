import type { SenderSetup } from "../../src/sender.ts";

export const senders: SenderSetup[] = [
  {
    id: "openai-agents",
    title: "OpenAI Agents SDK, by OpenInference",
    agent: "agent.py",
    pins: "requirements.txt",
    packages: ["openai-agents", "openinference-instrumentation-openai-agents"],
    // The instrumentor takes the place of the SDK's own upload to OpenAI, whose only switch stops all tracing.
    tracing: "by_openinference.py",
    note: 'Run inside `with using_session(id), trace("support"):`. The first, from `openinference.instrumentation`, names the conversation, as `group_id` is not exported. Without the second, a run that resumes after an approval sends no spans. To keep the input of a first model call that fails, instrument the OpenAI client too. Have a tool that ends the run return something: with `None` its span is that of a call which waits for approval.',
  },
];

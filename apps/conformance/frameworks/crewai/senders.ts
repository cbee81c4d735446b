import type { SenderSetup } from "../../src/sender.ts";

export const senders: SenderSetup[] = [
  {
    id: "crewai",
    title: "CrewAI, by OpenInference",
    agent: "agent.py",
    pins: "requirements.txt",
    framework: "crewai",
    packages: ["openinference-instrumentation-crewai", "openinference-instrumentation-openai"],
    tracing: "tracing.py",
    note:
      "Model calls and their tokens come from the instrumentation of your model's client, here OpenAI's. " +
      "`akickoff` and `Agent.kickoff_async` get no span, so run them within one of your own. " +
      "Turn CrewAI's telemetry off with `CREWAI_DISABLE_TELEMETRY`, since `OTEL_SDK_DISABLED` stops all tracing.",
    isolation: {
      CREWAI_DISABLE_TELEMETRY: "true",
      CREWAI_DISABLE_VERSION_CHECK: "true",
      CREWAI_TRACING_ENABLED: "false",
      // Chroma's, which CrewAI may keep knowledge in.
      ANONYMIZED_TELEMETRY: "false",
    },
  },
];

import type { SenderSetup } from "../../src/sender.ts";

const adk = {
  agent: "agent.py",
  pins: "requirements.txt",
  packages: ["google-adk"],
  // With an API key it looks for neither Google's credentials nor a metadata server. Only its command line reports use.
  isolation: {
    GOOGLE_API_KEY: "made-up",
    GOOGLE_GENAI_USE_ENTERPRISE: "false",
    GOOGLE_GEMINI_BASE_URL: "$CRIVO_URL/gemini",
    NO_GCE_CHECK: "true",
  },
};

export const senders: SenderSetup[] = [
  {
    ...adk,
    id: "google-adk",
    title: "Google ADK",
    tracing: "on_spans.py",
    env: { OTEL_INSTRUMENTATION_GENAI_CAPTURE_MESSAGE_CONTENT: "SPAN_ONLY" },
  },
  {
    ...adk,
    id: "google-adk-logs",
    title: "Google ADK, with content as logs",
    tracing: "as_logs.py",
    env: { OTEL_INSTRUMENTATION_GENAI_CAPTURE_MESSAGE_CONTENT: "EVENT_ONLY" },
    note: "Only the logs hold images, and only the spans show a request for approval. An agent that asks for one needs `SPAN_AND_EVENT`, which sends both: a paused run would have no output to judge.",
    hidesPause: true,
  },
  {
    ...adk,
    id: "google-adk-openinference",
    title: "Google ADK, by OpenInference",
    packages: ["google-adk", "openinference-instrumentation-google-adk"],
    tracing: "by_openinference.py",
  },
];

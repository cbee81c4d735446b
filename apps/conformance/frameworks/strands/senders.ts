import type { SenderSetup } from "../../src/sender.ts";

const env = { OTEL_RESOURCE_ATTRIBUTES: "crivo.version=v3,deployment.environment.name=development" };
const strands = {
  agent: "agent.py",
  pins: "requirements.txt",
  packages: ["strands-agents"],
  tracing: "by_strands.py",
  // It reports nothing itself. With these, boto3 has no cause to look for credentials.
  isolation: { AWS_ACCESS_KEY_ID: "made-up", AWS_SECRET_ACCESS_KEY: "made-up", AWS_EC2_METADATA_DISABLED: "true" },
};

export const senders: SenderSetup[] = [
  {
    ...strands,
    id: "strands",
    title: "Strands",
    env,
    note: 'Strands writes its own version over `service.version`, so yours goes in `crivo.version`. To name the conversation, give the agent `trace_attributes={"session.id": id}`.',
  },
  {
    ...strands,
    id: "strands-latest",
    title: "Strands, with the latest conventions",
    env: { ...env, OTEL_SEMCONV_STABILITY_OPT_IN: "gen_ai_latest_experimental" },
  },
];

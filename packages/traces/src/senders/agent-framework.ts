import type { Sender } from "./sender.ts";

const CONTENT = "ENABLE_SENSITIVE_DATA=true";

/** It follows the GenAI conventions, but fills in its own name and version unless it is given the service's. */
export const agentFramework: Sender = {
  name: "Microsoft Agent Framework",
  scope: /^agent_framework$|Microsoft\.Agents\.AI$/,
  isMarked: ({ attributes }) => attributes["gen_ai.provider.name"] === "microsoft.agent_framework",
  isOwnVersion: (resource) => resource["service.name"] === "agent_framework",
  settings: { input_missing: CONTENT, output_missing: CONTENT, calls_unknown: CONTENT },
};

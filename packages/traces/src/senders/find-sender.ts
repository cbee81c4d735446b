import type { Span } from "../span.ts";
import { agentFramework } from "./agent-framework.ts";
import { claudeAgentSdk } from "./claude-agent-sdk.ts";
import { claudeAgentSdkByOpenInference } from "./claude-agent-sdk-openinference.ts";
import { pydanticAi } from "./pydantic-ai.ts";
import type { Sender } from "./sender.ts";
import { vercelAi } from "./vercel-ai.ts";

export const SENDERS: readonly Sender[] = [
  agentFramework,
  claudeAgentSdk,
  claudeAgentSdkByOpenInference,
  pydanticAi,
  vercelAi,
];

export function findSender(span: Span): Sender | undefined {
  const { scope } = span;
  return (
    (scope === undefined ? undefined : SENDERS.find((sender) => sender.scope.test(scope))) ??
    SENDERS.find((sender) => sender.isMarked?.(span))
  );
}

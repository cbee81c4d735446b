import type { Span } from "../span.ts";
import { agentFramework } from "./agent-framework.ts";
import { claudeAgentSdk } from "./claude-agent-sdk.ts";
import { claudeAgentSdkByOpenInference } from "./claude-agent-sdk-openinference.ts";
import { crewAi } from "./crewai.ts";
import { googleAdk } from "./google-adk.ts";
import { langChainByOpenInference } from "./langchain-open-inference.ts";
import { langChainByOpenLlmetry } from "./langchain-open-llmetry.ts";
import { langfuse } from "./langfuse.ts";
import { langSmith } from "./langsmith.ts";
import { llamaIndex } from "./llama-index.ts";
import { mastra } from "./mastra.ts";
import { openAiAgents } from "./openai-agents.ts";
import { pydanticAi } from "./pydantic-ai.ts";
import type { Sender } from "./sender.ts";
import { strands } from "./strands.ts";
import { vercelAi } from "./vercel-ai.ts";

export const SENDERS: readonly Sender[] = [
  agentFramework,
  claudeAgentSdk,
  claudeAgentSdkByOpenInference,
  crewAi,
  langChainByOpenInference,
  langChainByOpenLlmetry,
  langfuse,
  langSmith,
  googleAdk,
  openAiAgents,
  llamaIndex,
  mastra,
  pydanticAi,
  strands,
  vercelAi,
];

export function findSender(span: Span): Sender | undefined {
  const { scope } = span;
  return (
    (scope === undefined ? undefined : SENDERS.find((sender) => sender.scope.test(scope))) ??
    SENDERS.find((sender) => sender.isMarked?.(span))
  );
}

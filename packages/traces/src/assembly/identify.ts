import { isJsonObject } from "@crivo/core/values/json";
import { firstText, parsed, under } from "../conventions/attributes.ts";
import { authorOf, kindOf } from "../conventions/read-span.ts";
import type { SpanNode } from "../senders/sender.ts";
import type { Attributes } from "../span.ts";

export type Identity = { agent: string; version?: string; environment?: string };

/** What OpenTelemetry calls a service that has no name. */
const UNNAMED = "unknown_service";
export const METADATA_PREFIXES = ["ai.telemetry.metadata.", "traceloop.association.properties.", "crivo.metadata."];
export const CONVERSATION_ATTRIBUTES = [
  "crivo.conversation_id",
  "gen_ai.conversation.id",
  "session.id",
  "traceloop.association.properties.session_id",
  "ai.telemetry.metadata.sessionId",
  "ai.settings.context.sessionId",
  "langfuse.session.id",
  "gcp.vertex.agent.session_id",
  "mastra.metadata.threadId",
];

/** Text as Crivo's names must be. Refusing a span over its name would lose the run. */
export function toName(text: string | undefined): string | undefined {
  const name = text
    ?.slice(0, 200)
    .toWellFormed()
    .replace(/\p{Cc}/gu, " ")
    .trim();
  return name && name !== "." && name !== ".." ? name : undefined;
}

/** The value on the first span in reading order that has one of these attributes, itself or on its resource. */
export function findName(nodes: readonly SpanNode[], ...names: string[]): string | undefined {
  for (const { span } of nodes) {
    const found = toName(firstText(span.attributes, ...names) ?? firstText(span.resource, ...names));
    if (found) return found;
  }
  return undefined;
}

/**
 * The outermost agent names the run; those that it calls are its steps. Only the conventions say which span that is, so
 * that learning a sender never renames an agent and parts it from its policies.
 */
export function identify(nodes: readonly SpanNode[]): Identity {
  const agent = nodes.find(({ span }) => kindOf(span) === "agent");
  const lead = agent ?? nodes.find(({ span }) => kindOf(span) === "model") ?? nodes[0];
  const own = lead ? [lead] : [];
  const entity = agent ? own : [];
  return {
    agent:
      findName(nodes, "crivo.agent") ??
      findName(own, "gen_ai.agent.name", "agent.name", "ai.telemetry.functionId", "gen_ai.workflow.name") ??
      findName(entity, "traceloop.entity.name") ??
      findName(own, "traceloop.workflow.name") ??
      findName(own, "service.name") ??
      UNNAMED,
    version:
      findName(nodes, "crivo.version") ??
      findName(own, "gen_ai.agent.version") ??
      findName(entity, "traceloop.entity.version") ??
      findServiceVersion(own, nodes) ??
      findName(own, "langfuse.release", "langfuse.version"),
    environment:
      findName(nodes, "crivo.environment") ??
      findName([...own, ...nodes], "deployment.environment.name", "deployment.environment", "langfuse.environment"),
  };
}

/** A framework's own version would pool all of an agent's versions into one. */
function findServiceVersion(lead: readonly SpanNode[], nodes: readonly SpanNode[]): string | undefined {
  const version = findName(lead, "service.version");
  const isTheFrameworks = ({ sender, span }: SpanNode): boolean =>
    sender !== undefined &&
    span.resource["service.version"] === version &&
    Boolean(span.shares_version || sender.isOwnVersion?.(span.resource));
  return nodes.some(isTheFrameworks) ? undefined : version;
}

/** The outermost framework that Crivo knows, else the convention of the outermost span that follows one. */
export function nameSender(nodes: readonly SpanNode[]): string {
  const known = nodes.find(({ sender }) => sender)?.sender;
  const speaker = known ? undefined : nodes.find(({ kind, span }) => kind !== "other" && authorOf(span));
  return (known ?? (speaker && authorOf(speaker.span)))?.name ?? "OpenTelemetry";
}

/** The service of the outermost agent or model span, else of the first span. */
export function nameService(nodes: readonly SpanNode[]): string {
  const lead = nodes.find(({ kind }) => kind === "agent" || kind === "model") ?? nodes[0];
  return serviceOf(lead?.span.resource ?? {});
}

export function serviceOf(resource: Attributes): string {
  return toName(firstText(resource, "service.name")) ?? UNNAMED;
}

/** Where spans disagree, the outer one wins. */
export function gatherMetadata(nodes: readonly SpanNode[]): Record<string, unknown> | undefined {
  const resources = new Set(nodes.map(({ span }) => span.resource));
  const entries = [...resources, ...nodes.map(({ span }) => span.attributes).reverse()].flatMap((attributes) =>
    METADATA_PREFIXES.flatMap((prefix) => under(attributes, prefix)),
  );
  // Inner OpenInference spans fill this attribute with their framework's own details.
  const outer = parsed(nodes.find(({ kind }) => kind !== "other")?.span.attributes.metadata);
  const all = [...(isJsonObject(outer) ? Object.entries(outer) : []), ...entries];
  return all.length > 0 ? Object.fromEntries(all) : undefined;
}

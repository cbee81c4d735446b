import type { Masker } from "@crivo/core/privacy/create-masker";
import { maskConversationId } from "@crivo/core/privacy/mask-execution";
import { pseudonymOf } from "@crivo/core/privacy/pseudonym";
import { CONVERSATION_ATTRIBUTES, METADATA_PREFIXES } from "./assembly/identify.ts";
import type { LogRecord } from "./log-record.ts";
import type { Attributes, Span, SpanEvent } from "./span.ts";

/** What names the run, tells a span's kind or prices it. As in an execution, no rule changes these. */
const UNMASKED = new Set([
  ...["crivo.agent", "crivo.version", "crivo.environment", "crivo.outcome", "service.name", "service.version"],
  ...["crivo.kind", "crivo.conversation_ended", "crivo.model", "crivo.input_tokens", "crivo.output_tokens"],
  ...["deployment.environment", "deployment.environment.name", "agent.name", "ai.telemetry.functionId"],
  ...["gen_ai.agent.name", "gen_ai.agent.version", "gen_ai.workflow.name"],
  ...["traceloop.entity.name", "traceloop.entity.version", "traceloop.workflow.name"],
  ...["gen_ai.operation.name", "ai.operationId", "openinference.span.kind", "traceloop.span.kind", "llm.request.type"],
  ...["gen_ai.request.model", "gen_ai.response.model", "llm.model_name", "ai.response.model", "ai.model.id"],
  ...[
    "langsmith.span.kind",
    "langsmith.metadata.usage_metadata",
    "langfuse.environment",
    "langfuse.release",
    "langfuse.version",
  ],
  ...["type", "level", "model.name", "usage_details", "cost_details"].map((field) => `langfuse.observation.${field}`),
]);
/** LangChain's thread, as its tracers copy it from a run's metadata. */
const THREAD =
  /^(?:lang(?:smith|fuse\.\w+)\.metadata|traceloop\.association\.properties)\.(?:thread|session|conversation)_id$/;
const TOKEN_COUNT = /^(?:gen_ai\.usage|llm\.token_count|ai\.usage)\./;

/** The names above an execution's content. A path skips those that it does not have. */
const CONTENT_PATH = "input.output.messages.sources.tool_calls.function.arguments.result.content";

/** Gives the very same list if no rule touches it. */
export function maskSpans(masker: Masker, spans: Span[]): Span[] {
  return maskEach(masker, spans, (mask, span) => ({
    ...span,
    name: mask("", span.name) as string,
    error: span.error && (mask("errors.message", span.error) as string),
    attributes: maskAttributes(mask, span.attributes),
    events: span.events.map((event) => maskEvent(mask, event)),
  }));
}

/** Each record is masked as the event that it becomes. */
export function maskLogs(masker: Masker, records: LogRecord[]): LogRecord[] {
  return maskEach(masker, records, maskEvent);
}

function maskEach<Item extends { resource: Attributes }>(
  masker: Masker,
  items: Item[],
  maskItem: (mask: Masker, item: Item) => Item,
): Item[] {
  let isChanged = false;
  const mask: Masker = (name, value) => {
    const masked = masker(name, value);
    isChanged ||= masked !== value;
    return masked;
  };
  // Those that share a resource must go on sharing it, or each would be stored with a copy.
  const resources = new Set(items.map(({ resource }) => resource));
  const masked = new Map([...resources].map((resource) => [resource, maskAttributes(mask, resource)]));
  const maskedItems = items.map((item) => ({ ...maskItem(mask, item), resource: masked.get(item.resource) }));
  return isChanged ? maskedItems : items;
}

function maskEvent<Event extends SpanEvent>(mask: Masker, event: Event): Event {
  return {
    ...event,
    name: event.name === "exception" ? event.name : (mask("", event.name) as string),
    attributes: maskAttributes(mask, event.attributes),
  };
}

/**
 * For showing attributes that are masked already. A rule such as `tool_calls.result.city` names a place in the execution,
 * and any attribute may hold a copy of that. Stored so, the spans would lose what the rule leaves to judges.
 */
export function hideCopies(mask: Masker | null, attributes: Attributes): Attributes {
  if (!mask) return attributes;
  return maskAttributes((name, value) => mask(`${CONTENT_PATH}.${name}`, value), attributes);
}

function maskAttributes(mask: Masker, attributes: Attributes): Attributes {
  return Object.fromEntries(
    Object.entries(attributes).map(([name, value]) => [name, maskAttribute(mask, name, value)]),
  );
}

export function maskAttribute(mask: Masker, name: string, value: unknown): unknown {
  if (UNMASKED.has(name) || TOKEN_COUNT.test(name)) return value;
  const prefix = METADATA_PREFIXES.find((one) => name.startsWith(one));
  const masked = mask(prefix ? `metadata.${name.slice(prefix.length)}` : name, value);
  if (!CONVERSATION_ATTRIBUTES.includes(name) && !THREAD.test(name)) return masked;
  return masked === value ? maskConversationId(mask, value) : pseudonymOf(String(value));
}

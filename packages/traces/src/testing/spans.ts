import { randomBytes } from "node:crypto";

const EPOCH_MS = Date.UTC(2026, 0, 1);

export const newTraceId = () => randomBytes(16).toString("hex");
export const spanId = (number: number) => number.toString(16).padStart(16, "0");

function toValue(value: unknown) {
  if (typeof value === "number") return Number.isInteger(value) ? { intValue: value } : { doubleValue: value };
  return { stringValue: typeof value === "string" ? value : JSON.stringify(value) };
}

const toAttributes = (attributes: object) =>
  Object.entries(attributes).map(([key, value]) => ({ key, value: toValue(value) }));

/** A span in OTLP's JSON. It starts `number` seconds into the trace and lasts half a second. Parent 0 is none. */
export const span = (number: number, parent: number, attributes: object = {}, more: object = {}) => ({
  spanId: spanId(number),
  ...(parent > 0 && { parentSpanId: spanId(parent) }),
  name: `span ${number}`,
  startTimeUnixNano: `${EPOCH_MS + number * 1000}000000`,
  endTimeUnixNano: `${EPOCH_MS + number * 1000 + 500}000000`,
  attributes: toAttributes(attributes),
  ...more,
});

/** Makes a span last until the one of that number starts. */
export const until = (number: number) => ({ endTimeUnixNano: `${EPOCH_MS + number * 1000}000000` });

export const exportOf = (
  traceId: string,
  spans: object[],
  resource: object = { "service.name": "support", "service.version": "v1" },
) => ({
  resourceSpans: [
    {
      resource: { attributes: toAttributes(resource) },
      scopeSpans: [{ spans: spans.map((one) => ({ traceId, ...one })) }],
    },
  ],
});

export const said = (role: string, content: string) => ({ role, parts: [{ type: "text", content }] });

/** The attributes of a model call, an agent and a tool in the GenAI conventions. */
export const chat = (answer: string, more: object = {}) => ({
  "gen_ai.operation.name": "chat",
  "gen_ai.request.model": "stand-in",
  "gen_ai.input.messages": [said("user", "Where is my order?")],
  "gen_ai.output.messages": [said("assistant", answer)],
  "gen_ai.usage.input_tokens": 100,
  "gen_ai.usage.output_tokens": 10,
  ...more,
});
export const agent = (more: object = {}) => ({ "gen_ai.operation.name": "invoke_agent", ...more });
export const tool = (name: string, more: object = {}) => ({
  "gen_ai.operation.name": "execute_tool",
  "gen_ai.tool.name": name,
  ...more,
});

function toBody(value: unknown): object {
  if (Array.isArray(value)) return { arrayValue: { values: value.map(toBody) } };
  if (typeof value !== "object" || value === null) return toValue(value);
  return { kvlistValue: { values: Object.entries(value).map(([key, member]) => ({ key, value: toBody(member) })) } };
}

/** A log record of span `number`, in OTLP's JSON. It has no time unless `more` gives one. */
export const record = (number: number, eventName: string, body: unknown, more: object = {}) => ({
  spanId: spanId(number),
  eventName,
  body: toBody(body),
  ...more,
});
export const asked = (number: number, content: string) => record(number, "gen_ai.user.message", { content });
export const answered = (number: number, content: string) =>
  record(number, "gen_ai.choice", { index: 0, finish_reason: "stop", message: { role: "assistant", content } });

export const logsOf = (traceId: string, records: object[], resource: object = { "service.name": "support" }) => ({
  resourceLogs: [
    {
      resource: { attributes: toAttributes(resource) },
      scopeLogs: [{ logRecords: records.map((one) => ({ traceId, ...one })) }],
    },
  ],
});

/** A model call whose content comes as logs. */
export const silentChat = () => ({ "gen_ai.operation.name": "chat", "gen_ai.request.model": "stand-in" });

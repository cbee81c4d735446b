import { OTLP_SIGNALS } from "./otlp.ts";

const json = (schema: object): object => ({ "application/json": { schema } });
const objectOf = (properties: object, required: string[] = []): object => ({ type: "object", properties, required });

const HEALTHY = {
  description: "Yes.",
  content: json(objectOf({ status: { type: "string", const: "ok" } }, ["status"])),
};
const PROTOBUF = { "application/x-protobuf": {} };
const TEXT = { type: "string" };
const PARTIAL_SUCCESS = objectOf({ rejectedSpans: TEXT, rejectedLogRecords: TEXT, errorMessage: TEXT });
const OTLP_SUMMARIES = {
  traces: "Send spans by OTLP/HTTP",
  logs: "Send logs by OTLP/HTTP, of which those with GenAI content are kept",
  metrics: "Send metrics by OTLP/HTTP, which are dropped",
};
const RPC_STATUS = objectOf({ code: { type: "integer" }, message: { type: "string" } }, ["code", "message"]);

export const PROBLEM_RESPONSE = {
  description: "A problem.",
  content: { "application/problem+json": { schema: { $ref: "#/components/schemas/Problem" } } },
};

function openGet(operationId: string, summary: string, answer: object, more: object = {}): object {
  const responses = { 200: answer, default: PROBLEM_RESPONSE };
  const access = { description: "Needs no credentials.", security: [] };
  return { get: { operationId, summary, ...access, tags: ["install"], parameters: [], responses, ...more } };
}

function otlpExport(signal: (typeof OTLP_SIGNALS)[number], description: string): object {
  const post = {
    operationId: `post_otlp_${signal}`,
    summary: OTLP_SUMMARIES[signal],
    description,
    tags: ["otlp"],
    parameters: [{ name: "Content-Encoding", in: "header", schema: { enum: ["identity", "gzip", "deflate"] } }],
    requestBody: {
      description: "An export request, as the OTLP specification defines it.",
      required: true,
      content: { ...PROTOBUF, "application/protobuf": {}, ...json({ type: "object" }) },
    },
    responses: {
      200: {
        description: "Taken, but for any spans or log records that `partialSuccess` counts.",
        content: { ...PROTOBUF, ...json(objectOf({ partialSuccess: PARTIAL_SUCCESS })) },
      },
      default: { description: "A refusal, as a google.rpc.Status.", content: { ...PROTOBUF, ...json(RPC_STATUS) } },
    },
  };
  return { post };
}

/** The routes outside the table, whose forms others have fixed. `otlpAccess` says who may send to OTLP's. */
export function describeFixedRoutes(otlpAccess: string): Record<string, object> {
  const text = { description: "Prometheus's text format.", content: { "text/plain": { schema: { type: "string" } } } };
  return {
    "/api/health": openGet("get_health", "Whether this server can take work; 503 without its database", HEALTHY),
    "/api/health/live": openGet("get_health_live", "Whether this process is alive", HEALTHY),
    "/api/metrics": openGet("get_metrics", "Read the metrics", text, {
      description: "Needs CRIVO_METRICS_TOKEN as the bearer token.",
      security: [{ apiKey: [] }],
    }),
    "/api/v1/openapi.json": openGet("get_openapi", "Read this document", {
      description: "Done.",
      content: json({ type: "object" }),
    }),
    ...Object.fromEntries(OTLP_SIGNALS.map((signal) => [`/v1/${signal}`, otlpExport(signal, otlpAccess)])),
  };
}

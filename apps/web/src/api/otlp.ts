import { promisify } from "node:util";
import { gunzip, inflate } from "node:zlib";
import { MAX_REQUEST_BYTES } from "@crivo/core/executions/execution";
import { countOf } from "@crivo/core/values/text";
import { countRefusal, type Refusal } from "@crivo/services/pipeline/traces/count-arrivals";
import { ingestLogs } from "@crivo/services/pipeline/traces/ingest-logs";
import { ingestSpans } from "@crivo/services/pipeline/traces/ingest-spans";
import type { Receipt } from "@crivo/services/pipeline/traces/receipt";
import { onBehalfOf } from "@crivo/services/platform/database/share-connections";
import { RateLimitError, ServiceError, serviceError } from "@crivo/services/platform/errors";
import { authorize } from "@crivo/services/platform/use-cases/actor";
import type { Context, Services } from "@crivo/services/platform/use-cases/context";
import { encodePartialSuccess } from "@crivo/traces/otlp/protobuf";
import type { Encoding } from "@crivo/traces/otlp/read-request";
import { encodeStatus, RPC_CODES } from "@crivo/traces/otlp/status";
import type { Context as HttpContext } from "hono";
import { identifyCaller } from "./identify-caller.ts";
import { STATUS_OF } from "./problems.ts";
import { readBytes } from "./read-input.ts";

/** Some SDKs send all three to one address. Metrics are answered, so that they stop trying, and dropped. */
export const OTLP_SIGNALS = ["traces", "metrics", "logs"] as const;

const KEPT = {
  traces: { ingest: ingestSpans, noun: "span", counter: "rejectedSpans" },
  logs: { ingest: ingestLogs, noun: "log record", counter: "rejectedLogRecords" },
};

const ENCODINGS = new Map<string | undefined, Encoding>([
  ["application/x-protobuf", "protobuf"],
  ["application/protobuf", "protobuf"],
  ["application/json", "json"],
]);

const DECOMPRESSORS = new Map([
  ["gzip", promisify(gunzip)],
  ["deflate", promisify(inflate)],
]);

/** The gRPC code that OTLP's error body gives for an HTTP status. */
const CODE_OF: Record<number, number> = {
  401: RPC_CODES.unauthenticated,
  403: RPC_CODES.permissionDenied,
  413: RPC_CODES.resourceExhausted,
  429: RPC_CODES.resourceExhausted,
  503: RPC_CODES.unavailable,
};

const REFUSALS: Record<number, Refusal> = {
  400: "request_unreadable",
  413: "request_too_large",
  415: "request_unsupported",
};

/** OTLP has its own bodies for success and failure, so these routes stand outside the route table. */
export async function handleOtlp(
  http: HttpContext,
  services: Services,
  signal: (typeof OTLP_SIGNALS)[number],
): Promise<Response> {
  const encoding = ENCODINGS.get(http.req.header("content-type")?.split(";")[0]?.trim().toLowerCase());
  const compression = http.req.header("content-encoding")?.toLowerCase() || "identity";
  let caller: Context | undefined;
  const refuse = async (status: number, message: string, refusal = REFUSALS[status]): Promise<Response> => {
    if (caller && refusal && signal !== "metrics") await countRefusal(caller, refusal);
    return failure(encoding ?? "json", status, message);
  };
  try {
    const ctx = await identifyCaller(http, services);
    caller = ctx;
    authorize(ctx.actor, "executions:write");
    if (!encoding) return refuse(415, "Send Content-Type: application/x-protobuf or application/json.");
    if (compression !== "identity" && !DECOMPRESSORS.has(compression))
      return refuse(415, "Send the body with Content-Encoding: gzip or deflate, or with none.");

    const sent = await readBytes(http.req.raw, MAX_REQUEST_BYTES);
    if (signal === "metrics") return fullSuccess(encoding);
    const body = await decompress(sent, compression);
    return success(encoding, signal, await onBehalfOf(ctx.orgId, () => KEPT[signal].ingest(ctx, body, encoding)));
  } catch (error) {
    if (error instanceof ServiceError) {
      // Spans that a key's limits refused are counted already, under their service.
      const lacksScope = error.kind === "forbidden" && !caller?.actor.permissions.includes("executions:write");
      const refusal = await refuse(STATUS_OF[error.kind], error.message, lacksScope ? "request_forbidden" : undefined);
      if (error instanceof RateLimitError) refusal.headers.set("retry-after", String(error.retryAfterSeconds));
      return refusal;
    }
    // Exporters retry after a 503, and drop the batch after a 500.
    services.log.error({ err: error }, "an OTLP export could not be stored");
    return failure(encoding ?? "json", 503, "The export could not be stored. The server's log names the cause.");
  }
}

async function decompress(body: Buffer, compression: string): Promise<Buffer> {
  try {
    return (await DECOMPRESSORS.get(compression)?.(body, { maxOutputLength: MAX_REQUEST_BYTES })) ?? body;
  } catch (error) {
    if (error instanceof RangeError) {
      throw serviceError("body_too_large.unpacked", { mib: MAX_REQUEST_BYTES / 2 ** 20 });
    }
    throw serviceError("malformed_body.compression", { compression, cause: (error as Error).message });
  }
}

function success(encoding: Encoding, signal: keyof typeof KEPT, { dropped }: Receipt): Response {
  // An application's own records are filtered, not refused. Counted, they would make its exporter log an error for
  // each batch, and then export that error too.
  const rejected = dropped.filter(({ reason }) => reason !== "not_gen_ai");
  if (rejected.length === 0) return fullSuccess(encoding);
  const { noun, counter } = KEPT[signal];
  const causes = [...new Set(rejected.map(({ message }) => message))].slice(0, 5).join(" ");
  const errorMessage = `${countOf(rejected.length, noun)} could not be stored. ${causes}`;
  const partialSuccess = { [counter]: String(rejected.length), errorMessage };
  return reply(
    encoding,
    200,
    encoding === "json" ? { partialSuccess } : encodePartialSuccess(rejected.length, errorMessage),
  );
}

function fullSuccess(encoding: Encoding): Response {
  return reply(encoding, 200, encoding === "json" ? {} : new Uint8Array());
}

function failure(encoding: Encoding, status: number, message: string): Response {
  const body = { code: CODE_OF[status] ?? RPC_CODES.invalidArgument, message: message.toWellFormed() };
  return reply(encoding, status, encoding === "json" ? body : encodeStatus(body));
}

function reply(encoding: Encoding, status: number, body: object | Uint8Array<ArrayBuffer>): Response {
  const headers = {
    "content-type": encoding === "json" ? "application/json" : "application/x-protobuf",
    ...(status === 401 && { "www-authenticate": "Bearer" }),
    // JavaScript's exporter gives up unless the wait fits in its ten seconds.
    ...(status === 503 && { "retry-after": "2" }),
  };
  return new Response(body instanceof Uint8Array ? (body as BodyInit) : JSON.stringify(body), { status, headers });
}

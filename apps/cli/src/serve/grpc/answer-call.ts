import { type Agent, type IncomingMessage, type OutgoingHttpHeaders, request } from "node:http";
import type { IncomingHttpHeaders, ServerHttp2Stream } from "node:http2";
import { PassThrough } from "node:stream";
import { buffer } from "node:stream/consumers";
import { pipeline } from "node:stream/promises";
import { decodeStatus, encodeRetryInfo, encodeStatus, RPC_CODES, type RpcStatus } from "@crivo/traces/otlp/status";
import { BadFrame, type Frame, readFrame, toFrame } from "./frames.ts";

export type Web = { url: string; agent: Agent };

const PATHS = new Map<string | undefined, string>([
  ["/opentelemetry.proto.collector.trace.v1.TraceService/Export", "/v1/traces"],
  ["/opentelemetry.proto.collector.logs.v1.LogsService/Export", "/v1/logs"],
  ["/opentelemetry.proto.collector.metrics.v1.MetricsService/Export", "/v1/metrics"],
]);
const COMPRESSIONS = ["gzip", "deflate"];
const HEADERS = { ":status": 200, "content-type": "application/grpc", "grpc-accept-encoding": COMPRESSIONS.join() };
/** Clients refuse more than 8 KiB of metadata, and a message is sent twice, once with escapes. */
const MAX_MESSAGE_CHARS = 500;

const AWAY: RpcStatus = { code: RPC_CODES.unavailable, message: "The web server did not answer.", retrySeconds: 2 };

/** Never throws. */
export async function answerCall(stream: ServerHttp2Stream, headers: IncomingHttpHeaders, web: Web): Promise<void> {
  // A caller that has gone needs no answer, and must not end the process.
  stream.on("error", () => undefined);
  const answer = await call(stream, headers, web).catch((error: unknown) =>
    error instanceof BadFrame ? { code: RPC_CODES.invalidArgument, message: error.message } : AWAY,
  );
  // A stream is not freed while it holds unread bytes.
  stream.unpipe().resume();
  if (stream.closed || stream.destroyed) return;
  if (Buffer.isBuffer(answer)) {
    stream.respond(HEADERS, { waitForTrailers: true });
    stream.once("wantTrailers", () => stream.destroyed || stream.sendTrailers({ "grpc-status": 0 }));
    stream.end(toFrame(answer));
  } else {
    stream.respond({ ...HEADERS, ...toTrailers(answer) }, { endStream: true });
    // Tells the caller to send no more of a message that was refused unread.
    stream.close();
  }
}

async function call(stream: ServerHttp2Stream, headers: IncomingHttpHeaders, web: Web): Promise<Buffer | RpcStatus> {
  const path = PATHS.get(headers[":path"]);
  if (!path) return { code: RPC_CODES.unimplemented, message: "This port takes only OTLP's traces, logs and metrics." };
  // A copy is read, since the answer goes down the stream however far its reading gets.
  const message = stream.pipe(new PassThrough());
  stream.on("close", () => message.destroy());
  const frame = await readFrame(message);
  const compression = String(headers["grpc-encoding"]);
  if (frame.isCompressed && !COMPRESSIONS.includes(compression))
    return { code: RPC_CODES.unimplemented, message: "Compress with gzip or deflate, or not at all." };

  const forwarded = {
    "content-type": "application/x-protobuf",
    "content-length": frame.length,
    "content-encoding": frame.isCompressed ? compression : "identity",
    authorization: headers.authorization ?? "",
    "x-forwarded-for": headers["x-forwarded-for"] ?? stream.session?.socket.remoteAddress ?? "",
  };
  const { reply, body } = await post(web, path, forwarded, frame);
  if (reply.statusCode === 200) return body;
  if (reply.headers["content-type"] !== forwarded["content-type"]) return AWAY;
  const status = decodeStatus(body);
  const retrySeconds = Number(reply.headers["retry-after"]);
  // Every exporter retries UNAVAILABLE, which is how OTLP asks one to slow down.
  return retrySeconds > 0 ? { ...status, code: RPC_CODES.unavailable, retrySeconds } : status;
}

async function post(
  { url, agent }: Web,
  path: string,
  headers: OutgoingHttpHeaders,
  frame: Frame,
): Promise<{ reply: IncomingMessage; body: Buffer }> {
  const sending = request(url + path, { method: "POST", agent, headers });
  try {
    // A refusal may come before the whole message is sent.
    const reply = await new Promise<IncomingMessage>((resolve, reject) => {
      sending.on("response", resolve).on("error", reject);
      pipeline(frame.body, sending).catch(reject);
    });
    return { reply, body: await buffer(reply) };
  } finally {
    if (!sending.writableEnded) sending.destroy();
  }
}

function toTrailers({ code, message, retrySeconds }: RpcStatus): OutgoingHttpHeaders {
  const short = message.slice(0, MAX_MESSAGE_CHARS).toWellFormed();
  const base64 = (bytes: Uint8Array): string => Buffer.from(bytes).toString("base64");
  return {
    "grpc-status": code,
    "grpc-message": encodeURIComponent(short),
    ...(retrySeconds !== undefined && {
      "grpc-status-details-bin": base64(encodeStatus({ code, message: short, retrySeconds })),
      // Where Python's exporter looks.
      "google.rpc.retryinfo-bin": base64(encodeRetryInfo(retrySeconds)),
    }),
  };
}

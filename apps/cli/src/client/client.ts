import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { isJsonObject, parseJson } from "@crivo/core/values/json";
import type { z } from "zod";
import { CliError } from "../terminal/cli-error.ts";
import { printAside, styled } from "../terminal/print.ts";
import { type Reply, readReply, toFailure } from "./reply.ts";

export const DEFAULT_URL = "http://127.0.0.1:3000";

const MAX_REPLY_BYTES = 32 * 2 ** 20;
const RETRY_DELAYS_MS = [500, 1000, 2000, 4000, 8000];
const MAX_RETRY_AFTER_MS = 60_000;
const TRANSIENT_STATUSES = [408, 429, 500, 502, 503, 504];

export type ApiRequest = {
  method: "GET" | "POST";
  /** Under `/api/v1/`, with its query. */
  path: string;
  /** Sent as JSON; bytes are taken to be JSON already. */
  body?: unknown;
  /** Try again after a transient failure. Only for requests that are harmless to repeat. */
  retry?: boolean;
  timeoutMs?: number;
  signal?: AbortSignal;
};

/** Every try of a request has the same Idempotency-Key. */
type KeyedRequest = ApiRequest & { key: string };

export type Client = {
  /** The reply, whatever its status. */
  send(request: ApiRequest): Promise<Reply>;
  /** The body of a successful reply of the given shape; anything else throws. */
  call<Schema extends z.ZodType>(request: ApiRequest, schema: Schema): Promise<z.output<Schema>>;
  /** The body of a successful GET as it arrives, however long it is. */
  download(path: string): Promise<AsyncIterable<Uint8Array>>;
};

export function clientFromEnvironment(): Client {
  const url = URL.parse(process.env.CRIVO_URL?.trim() || DEFAULT_URL);
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password || url.search || url.hash) {
    throw new CliError("bad_usage", `CRIVO_URL must be an http or https address such as ${DEFAULT_URL}.`);
  }
  const key = process.env.CRIVO_API_KEY?.trim();
  if (!key) throw new CliError("bad_usage", "CRIVO_API_KEY is not set. Set it to an API key of your Crivo server.");
  if (!/^[\x20-\x7e]+$/.test(key)) throw new CliError("bad_usage", "CRIVO_API_KEY holds characters that no key has.");
  return createClient(url.href, key);
}

/** `credentials` is an API key, or a person's session. `cancel` aborts every request of this client. */
export function createClient(
  serverUrl: string,
  credentials: string | { cookie: string } | null,
  cancel?: AbortSignal,
): Client {
  const base = serverUrl.replace(/\/+$/, "").replace(/\/api\/v1$/, "");

  const identity: Record<string, string> =
    typeof credentials === "string" ? { authorization: `Bearer ${credentials}` } : (credentials ?? {});
  const noAnswer = (cause: string): CliError =>
    new CliError("no_server", `No answer from ${base} (${cause}). Check CRIVO_URL and that Crivo is running.`);

  async function sendOnce({ method, path, body, timeoutMs = 60_000, signal, key }: KeyedRequest): Promise<Reply> {
    const timeout = AbortSignal.timeout(timeoutMs);
    try {
      const response = await fetch(`${base}/api/v1/${path}`, {
        method,
        headers: {
          accept: "application/json",
          ...(body !== undefined && { "content-type": "application/json" }),
          ...(method === "POST" && { "idempotency-key": key }),
          ...identity,
        },
        body: body instanceof Uint8Array ? (body as Uint8Array<ArrayBuffer>) : JSON.stringify(body),
        // Whatever a redirect leads to is not the server that was asked.
        redirect: "manual",
        signal: signal ? AbortSignal.any([signal, timeout]) : timeout,
      });
      return { server: base, status: response.status, headers: response.headers, body: await readJson(response) };
    } catch (error) {
      signal?.throwIfAborted();
      throw noAnswer(timeout.aborted ? `nothing came in ${timeoutMs / 1000} s` : describeNetworkError(error));
    }
  }

  async function send(given: ApiRequest): Promise<Reply> {
    const signal = AbortSignal.any([given.signal, cancel].filter((one) => !!one));
    const request = { ...given, signal, key: randomUUID() };
    for (const delayMs of request.retry ? RETRY_DELAYS_MS : []) {
      const reply = await sendOnce(request).catch(() => request.signal.throwIfAborted());
      if (reply && !TRANSIENT_STATUSES.includes(reply.status)) return reply;
      const waitMs = Math.max(delayMs, Math.min(reply ? retryAfterMsOf(reply) : 0, MAX_RETRY_AFTER_MS));
      const cause = reply ? `HTTP ${reply.status}` : "No answer";
      printAside(styled(`${cause} from ${base}; trying again in ${waitMs / 1000} s.`, "dim"));
      await sleep(waitMs, undefined, { signal: request.signal });
    }
    return sendWithinRate(request);
  }

  /** Crivo does nothing with a request past its rate limit, so even one that must not be repeated can be sent again. */
  async function sendWithinRate(request: KeyedRequest): Promise<Reply> {
    for (let waitedMs = 0; ; ) {
      const reply = await sendOnce(request);
      const isPastRate = reply.status === 429 && isJsonObject(reply.body) && reply.body.code === "too_many_requests";
      const waitMs = Math.max(1000, retryAfterMsOf(reply));
      waitedMs += waitMs;
      if (!isPastRate || waitedMs > MAX_RETRY_AFTER_MS) return reply;
      printAside(styled(`Too many requests to ${base}; trying again in ${waitMs / 1000} s.`, "dim"));
      await sleep(waitMs, undefined, { signal: request.signal });
    }
  }

  async function download(path: string): Promise<AsyncIterable<Uint8Array>> {
    const options = { headers: identity, redirect: "manual", signal: cancel } as const;
    const response = await fetch(`${base}/api/v1/${path}`, options).catch((error: unknown) => {
      throw noAnswer(describeNetworkError(error));
    });
    const { status, headers, body } = response;
    if (!response.ok) throw toFailure({ server: base, status, headers, body: await readJson(response) });
    return (async function* () {
      try {
        yield* body ?? [];
      } catch (error) {
        throw new CliError("no_server", `The download from ${base} broke off (${describeNetworkError(error)}).`);
      }
    })();
  }

  return { send, download, call: async (request, schema) => readReply(await send(request), schema) };
}

function retryAfterMsOf({ headers }: Reply): number {
  return Number(headers.get("retry-after")) * 1000 || 0;
}

/** Undefined for a body that is not JSON, or is longer than any of Crivo's. */
async function readJson(response: Response): Promise<unknown> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of response.body ?? []) {
    size += chunk.length;
    if (size > MAX_REPLY_BYTES) return undefined;
    chunks.push(chunk);
  }
  try {
    return parseJson(Buffer.concat(chunks).toString());
  } catch {
    return undefined;
  }
}

function describeNetworkError(error: unknown): string {
  const cause = (error instanceof Error && error.cause ? error.cause : error) as NodeJS.ErrnoException;
  return cause.message || cause.code || "the connection failed";
}

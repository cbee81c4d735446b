import { request as httpRequest, type IncomingMessage } from "node:http";
import { request as httpsRequest } from "node:https";
import { setTimeout as sleep } from "node:timers/promises";
import { CrivoError } from "./errors.ts";
import { sendBlocking } from "./send-blocking.ts";

export const DEFAULT_URL = "http://127.0.0.1:3000";
const MAX_REPLY_BYTES = 32 * 2 ** 20;
const MAX_RETRY_AFTER_MS = 60_000;
const MAX_RETRY_DELAY_MS = 10_000;
const TRANSIENT_STATUSES = [408, 429, 500, 502, 503, 504];

export type ApiRequest = {
  method: "GET" | "POST";
  /** Under `/api/v1/`, with its query. */
  path: string;
  body?: string | Uint8Array;
  /** For each try. */
  timeoutMs: number;
  /** Try again after a transient failure, with pauses that double. Only for requests that are harmless to repeat. */
  retry?: { firstDelayMs: number; times: number; until?: number };
  /** How long to wait out the rate limit. Default: `timeoutMs`. */
  rateLimitMs?: number;
  /** Sent with every try. */
  idempotencyKey?: string;
  signal?: AbortSignal;
  /** It does not keep the process alive. */
  background?: boolean;
};

/** `body` is undefined for one that is not JSON, or is longer than any of Crivo's. */
export type Reply = { server: string; status: number; headers: Record<string, unknown>; body: unknown };

export type TransportOptions = {
  url?: string;
  apiKey?: string;
  /** Headers that say who is calling, in place of the key. */
  identity?: Record<string, string>;
  parseJson?(text: string): unknown;
  /** Told why, before each pause between two tries. */
  onRetry?(message: string): void;
};

/** The SDK's and the CLI's. It follows no redirect, and leaves it to each feature to say what is safe to repeat. */
export class Transport {
  /** The address, without what may be written after it or left out. */
  readonly server: string;
  readonly #apiKey: string;
  readonly #options: TransportOptions;

  constructor(options: TransportOptions) {
    const url = String(options.url ?? process.env.CRIVO_URL ?? "").trim() || DEFAULT_URL;
    this.server = url.replace(/\/+$/, "").replace(/\/api\/v1$/, "");
    this.#apiKey = String(options.apiKey ?? process.env.CRIVO_API_KEY ?? "").trim();
    this.#options = options;
  }

  /** The reply, whatever its status. Throws a `CrivoError` if none comes. */
  async send(request: ApiRequest): Promise<Reply> {
    const { firstDelayMs = 0, times = 0, until = Infinity } = request.retry ?? {};
    for (let tries = 0; tries < times; tries++) {
      const delayMs = Math.min(firstDelayMs * 2 ** tries, MAX_RETRY_DELAY_MS);
      const reply = await this.#sendOnce(request).catch((error: unknown) => {
        if (!isTransient(error) || Date.now() + delayMs > until) throw error;
      });
      const waitMs = Math.max(delayMs, reply ? retryAfterMsOf(reply) : 0);
      if (reply && (!TRANSIENT_STATUSES.includes(reply.status) || Date.now() + waitMs > until)) return reply;
      await this.#pause(request, waitMs, reply ? `HTTP ${reply.status} from` : "No answer from");
    }
    // Crivo does nothing with a request past its rate limit, so even one that must not be repeated can be sent again.
    for (let leftMs = request.rateLimitMs ?? request.timeoutMs; ; ) {
      const reply = await this.#sendOnce(request);
      const isPastRate = reply.status === 429 && isObject(reply.body) && reply.body.code === "too_many_requests";
      const waitMs = Math.max(1000, retryAfterMsOf(reply, Infinity));
      leftMs -= waitMs;
      if (!isPastRate || leftMs < 0) return reply;
      await this.#pause(request, waitMs, "Too many requests to");
    }
  }

  /** The body of a successful reply as it arrives, however long it is. `timeoutMs` limits only a silence. */
  async download(request: ApiRequest): Promise<AsyncIterable<Uint8Array>> {
    const response = await this.#open(request).catch((error: unknown) => {
      throw this.#noAnswer(describeNetworkError(error));
    });
    if (response.statusCode !== 200) throw toFailure(await this.#read(response));
    return response;
  }

  /** For the end of the process, when the event loop has stopped. */
  sendBlocking(request: ApiRequest): Reply {
    const { method, body, timeoutMs } = request;
    const result = sendBlocking({ ...this.#address(request), method, body }, timeoutMs);
    if ("failure" in result) throw this.#noAnswer(result.failure);
    return { server: this.server, status: result.status, headers: {}, body: this.#parse(result.text) };
  }

  #pause({ signal, background }: ApiRequest, waitMs: number, cause: string): Promise<void> {
    this.#options.onRetry?.(`${cause} ${this.server}; trying again in ${waitMs / 1000} s.`);
    return sleep(waitMs, undefined, { signal, ref: !background });
  }

  async #sendOnce(request: ApiRequest): Promise<Reply> {
    const timeout = AbortSignal.timeout(Math.ceil(request.timeoutMs));
    const signal = request.signal ? AbortSignal.any([request.signal, timeout]) : timeout;
    try {
      return await this.#read(await this.#open({ ...request, signal }));
    } catch (error) {
      if (error instanceof CrivoError) throw error;
      request.signal?.throwIfAborted();
      throw this.#noAnswer(timeout.aborted ? describeSilence(request) : describeNetworkError(error));
    }
  }

  #open(request: ApiRequest): Promise<IncomingMessage> {
    const { method, body, signal, background } = request;
    const { url, headers } = this.#address(request);
    const options = { method, headers, signal, timeout: Math.ceil(request.timeoutMs) };
    return new Promise((resolve, reject) => {
      const outgoing = (url.startsWith("https:") ? httpsRequest : httpRequest)(url, options, resolve);
      outgoing
        .on("socket", (socket) => background && socket.unref())
        // A connection that waits for a slow reader of its download is not silent.
        .on("timeout", () => outgoing.socket?.isPaused() || outgoing.destroy(new Error(describeSilence(request))))
        .on("error", reject)
        .end(body);
    });
  }

  async #read(response: IncomingMessage): Promise<Reply> {
    const { statusCode: status = 0, headers } = response;
    return { server: this.server, status, headers, body: this.#parse(await readText(response, MAX_REPLY_BYTES)) };
  }

  #parse(text: string = ""): unknown {
    try {
      return (this.#options.parseJson ?? JSON.parse)(text);
    } catch {
      return undefined;
    }
  }

  /** Settings are checked on use, so that a missing key can't stop an agent from starting. */
  #address({ path, idempotencyKey }: ApiRequest): { url: string; headers: Record<string, string> } {
    const base = parseServerUrl(this.server).replace(/\/$/, "");
    if (!this.#options.identity && !/^[\x20-\x7e]+$/.test(this.#apiKey)) {
      throw new CrivoError("bad_usage", "Set CRIVO_API_KEY, or pass apiKey, to an API key of your Crivo server.");
    }
    const headers = {
      accept: "application/json",
      "content-type": "application/json",
      // As `fetch` sends it. Some gateways refuse a request without one.
      "user-agent": "node",
      ...(idempotencyKey && { "idempotency-key": idempotencyKey }),
      ...(this.#options.identity ?? { authorization: `Bearer ${this.#apiKey}` }),
    };
    return { url: `${base}/api/v1/${path}`, headers };
  }

  #noAnswer(cause: string): CrivoError {
    const advice = "Check CRIVO_URL and that Crivo is running.";
    return new CrivoError("no_server", `No answer from ${this.server} (${cause}). ${advice}`);
  }
}

export function parseServerUrl(text: string): string {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (url && /^https?:$/.test(url.protocol) && !(url.username || url.password || url.search || url.hash))
    return url.href;
  throw new CrivoError("bad_usage", `CRIVO_URL must be an http or https address such as ${DEFAULT_URL}.`);
}

/** Undefined if it is longer than `maxBytes`. */
export async function readText(body: AsyncIterable<Uint8Array>, maxBytes: number): Promise<string | undefined> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of body) {
    size += chunk.length;
    if (size > maxBytes) return undefined;
    chunks.push(chunk);
  }
  return Buffer.concat(chunks).toString();
}

export function retryAfterMsOf({ headers }: Reply, atMostMs: number = MAX_RETRY_AFTER_MS): number {
  return Math.min(Number(headers["retry-after"]) * 1000 || 0, atMostMs);
}

const describeSilence = ({ timeoutMs }: ApiRequest): string => `nothing came in ${timeoutMs / 1000} s`;

export function describeNetworkError(error: unknown): string {
  const { message, code } = error as NodeJS.ErrnoException;
  return message || code || "the connection failed";
}

export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** Whether the same request may succeed later. */
export function isTransient(error: unknown): boolean {
  return error instanceof CrivoError && (error.code === "no_server" || TRANSIENT_STATUSES.includes(error.status ?? 0));
}

/** The body of a successful reply that `fits`; anything else throws. */
export function readReply<Body>(reply: Reply, fits: (body: Record<string, unknown>) => boolean): Body {
  if (reply.status >= 200 && reply.status < 300 && isObject(reply.body) && fits(reply.body)) return reply.body as Body;
  throw toFailure(reply);
}

/** The error for a reply that does not hold what was asked for. */
export function toFailure(reply: Reply): CrivoError {
  const { status, headers, body } = reply;
  if (status >= 300 && status < 400) return untrusted(reply, `it redirects to ${headers.location ?? "nowhere"}`);
  const { code, title, detail = title } = isObject(body) ? body : {};
  if (status >= 400 && typeof code === "string" && typeof detail === "string") {
    return new CrivoError(code, status === 401 ? `${detail} Check CRIVO_API_KEY.` : detail, status);
  }
  return untrusted(reply, body === undefined ? "it is not JSON" : "it is not in Crivo's form");
}

export function untrusted({ server, status }: Reply, cause: string): CrivoError {
  const message = `The reply from ${server} (HTTP ${status}) can't be trusted: ${cause}.`;
  return new CrivoError("unexpected_reply", `${message} Check that CRIVO_URL leads to Crivo.`, status);
}

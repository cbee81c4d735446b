import { randomUUID } from "node:crypto";
import { checkAgainst, describeIssue } from "@crivo/core/values/issues";
import { parseJson } from "@crivo/core/values/json";
import {
  DEFAULT_URL,
  describeNetworkError,
  parseServerUrl,
  type Reply,
  Transport,
  toFailure,
  untrusted,
} from "@crivo/sdk/internal/transport";
import { z } from "zod";
import { CliError } from "../terminal/cli-error.ts";
import { printAside, styled } from "../terminal/print.ts";

const RETRY = { firstDelayMs: 500, times: 5 };
const RATE_LIMIT_MS = 60_000;
const DOWNLOAD_SILENCE_MS = 300_000;

/** `retry` is only for requests that are harmless to repeat. */
type Options = { retry?: boolean; timeoutMs?: number; signal?: AbortSignal };

/** `get` and `post` give the body of a successful reply of the given shape; anything else throws. */
export type Client = {
  get<Body>(path: string, schema: z.ZodType<Body>, options?: Options): Promise<Body>;
  post<Body>(path: string, body: unknown, schema: z.ZodType<Body>, options?: Options): Promise<Body>;
  /** The reply, whatever its status. The body is sent as JSON, or as it is if it is bytes. */
  send(method: "GET" | "POST", path: string, body: unknown, options?: Options): Promise<Reply>;
  /** The body of a successful GET as it arrives, however long it is. */
  download(path: string): Promise<AsyncIterable<Uint8Array>>;
};

export function clientFromEnvironment(): Client {
  const url = parseServerUrl(process.env.CRIVO_URL?.trim() || DEFAULT_URL);
  const key = process.env.CRIVO_API_KEY?.trim();
  if (!key) throw new CliError("bad_usage", "CRIVO_API_KEY is not set. Set it to an API key of your Crivo server.");
  if (!/^[\x20-\x7e]+$/.test(key)) throw new CliError("bad_usage", "CRIVO_API_KEY holds characters that no key has.");
  return createClient(url, key);
}

/** `credentials` is an API key, or the headers of a person's session. `cancel` aborts every request of this client. */
export function createClient(url: string, credentials: string | Record<string, string>, cancel?: AbortSignal): Client {
  const caller = typeof credentials === "string" ? { apiKey: credentials } : { identity: credentials };
  const transport = new Transport({ url, ...caller, parseJson, onRetry: (line) => printAside(styled(line, "dim")) });

  const send: Client["send"] = (method, path, body, { retry, timeoutMs = 60_000, signal } = {}) =>
    transport.send({
      method,
      path,
      body: body instanceof Uint8Array ? body : JSON.stringify(body),
      timeoutMs,
      retry: retry ? RETRY : undefined,
      rateLimitMs: RATE_LIMIT_MS,
      idempotencyKey: method === "POST" ? randomUUID() : undefined,
      signal: AbortSignal.any([signal, cancel].filter((one) => !!one)),
    });

  async function* explainBreak(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
    try {
      yield* chunks;
    } catch (error) {
      const cause = describeNetworkError(error);
      throw new CliError("no_server", `The download from ${transport.server} broke off (${cause}).`);
    }
  }

  return {
    send,
    get: async (path, schema, options) => readReply(await send("GET", path, undefined, options), schema),
    post: async (path, body, schema, options) => readReply(await send("POST", path, body, options), schema),
    download: (path) =>
      transport.download({ method: "GET", path, timeoutMs: DOWNLOAD_SILENCE_MS, signal: cancel }).then(explainBreak),
  };
}

const issueSchema = z.object({
  index: z.int().optional(),
  line: z.int().optional(),
  field: z.string().optional(),
  message: z.string(),
});
const problemSchema = z.object({ errors: z.array(issueSchema) });

/** The server understood the request and refused it. */
export class ProblemError extends CliError {}

export function readReply<Body>(reply: Reply, schema: z.ZodType<Body>): Body {
  if (reply.status < 200 || reply.status > 299 || reply.body === undefined) throw toError(reply);
  const checked = checkAgainst(schema, reply.body);
  if (checked.ok) return checked.value;
  throw untrusted(reply, checked.issues.slice(0, 3).map(describeIssue).join("; "));
}

/** The error for a reply that does not hold what was asked for, with the issues that a refusal lists. */
export function toError(reply: Reply): Error {
  const failure = toFailure(reply);
  if (failure.code === "unexpected_reply") return failure;
  return new ProblemError(
    failure.code,
    failure.message,
    problemSchema.safeParse(reply.body).data?.errors,
    reply.status,
  );
}

/** Every row of a list, page after page. */
export async function listAll<Row extends { id: string }>(
  client: Client,
  path: string,
  filters: Record<string, string | undefined>,
  rowSchema: z.ZodType<Row>,
): Promise<Row[]> {
  const pageSchema = z.object({ data: z.array(rowSchema), total: z.int() });
  const query = new URLSearchParams();
  for (const [name, value] of Object.entries(filters)) if (value !== undefined) query.set(name, value);

  // By id, since a row that is added meanwhile pushes another onto the next page.
  const rows = new Map<string, Row>();
  for (let page = 1; ; page++) {
    query.set("page", String(page));
    const { data, total } = await client.get(`${path}?${query}`, pageSchema);
    const known = rows.size;
    for (const row of data) rows.set(row.id, row);
    if (rows.size === known || rows.size >= total) return [...rows.values()];
  }
}

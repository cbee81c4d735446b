import { APIError as AnthropicError } from "@anthropic-ai/sdk";
import { baseUrlOf } from "@crivo/core/providers/provider";
import { isJsonObject } from "@crivo/core/values/json";
import { toStorableText } from "@crivo/core/values/text";
import { APIError as OpenAiError } from "openai";
import type { FailedOutcome, ProviderConnection } from "../types.ts";
import { hideKey } from "./hide-key.ts";
import { readRetryAfter } from "./retry-after.ts";

/** `free` says that the provider answered with an error or was never reached. Otherwise it may have charged. */
export type Failure = { outcome: FailedOutcome; free: boolean; headers?: Headers };

const NEVER_CONNECTED = /^(ECONNREFUSED|ENOTFOUND|EAI_AGAIN|E(HOST|NET)UNREACH|UND_ERR_CONNECT_TIMEOUT)$/;
const BAD_TLS = /CERT|^ERR_(SSL|TLS)_|^UNABLE_TO_VERIFY/;
const OUT_OF_CREDIT = /^(insufficient_quota|billing_\w+)$/;

const PERMANENT_STATUSES = new Map([
  [401, { code: "authentication", advice: " Check the provider's api_key." }],
  [403, { code: "permission_denied", advice: " Check what the provider's api_key may use." }],
  [404, { code: "not_found", advice: " Check the model's name and the provider's base_url." }],
]);

const permanent = (code: string, message: string): FailedOutcome => ({ kind: "permanent", code, message });

export function transient(code: string, message: string, retryAfterMs: number | null = null): FailedOutcome {
  return { kind: "transient", code, message, retryAfterMs };
}

/** Text from outside, made fit for a message: short, on one line, and without the key, which some servers echo. */
export function quoteSafely(text: string, connection: ProviderConnection): string {
  return toStorableText(hideKey(text, connection).slice(0, 500).replace(/\s+/g, " ").trim());
}

export function classifyError(error: unknown, timedOut: boolean, connection: ProviderConnection): Failure {
  if ((error instanceof OpenAiError || error instanceof AnthropicError) && error.status) {
    const { status, headers } = error;
    return { outcome: classifyStatus(status, error.error ?? error.message, headers, connection), free: true, headers };
  }
  const { host } = new URL(baseUrlOf(connection.settings));
  if (timedOut) {
    const message = `${host} did not answer in time (timeout_seconds is ${connection.settings.timeout_seconds}).`;
    return { outcome: transient("timeout", message), free: false };
  }

  const cause = findRootCause(error);
  const code = typeof cause.code === "string" ? cause.code : "";
  const detail = quoteSafely(cause.message || code, connection);
  if (code === "outbound_refused") return { outcome: permanent(code, cause.message), free: true };
  if (BAD_TLS.test(code)) {
    return { outcome: permanent("tls", `No secure connection to ${host} could be made: ${detail}`), free: true };
  }
  if (code === "UND_ERR_RES_EXCEEDED_MAX_SIZE") {
    return { outcome: permanent("bad_response", `The answer from ${host} is too large to be a reply.`), free: false };
  }
  // An error that wraps no other arose before any connection, from a key that no header can hold, say.
  if (!code && cause === error) {
    return { outcome: permanent("bad_request", `The request to ${host} could not be made: ${detail}`), free: true };
  }
  return {
    outcome: transient("connection", `The connection to ${host} failed: ${detail}`),
    free: NEVER_CONNECTED.test(code),
  };
}

/** For a 2xx whose body is no reply. Gateways send their upstream's errors that way, with the status inside. */
export function classifyBody(body: unknown, text: string, headers: Headers, connection: ProviderConnection): Failure {
  const status = isJsonObject(body) && isJsonObject(body.error) ? Number(body.error.code) : Number.NaN;
  if (status >= 400 && status < 600) {
    return { outcome: classifyStatus(status, body, headers, connection), free: true, headers };
  }
  const what = /^\s*</.test(text) ? "a web page" : `"${quoteSafely(text, connection)}"`;
  const message = `The provider answered with ${what}, which is not a model's reply. Check its type and base_url.`;
  return { outcome: permanent("bad_response", message), free: false, headers };
}

function classifyStatus(
  status: number,
  body: unknown,
  headers: Headers | undefined,
  connection: ProviderConnection,
): FailedOutcome {
  const reported = isJsonObject(body) && body.error ? body.error : body;
  const fields = isJsonObject(reported) ? reported : { message: reported };
  const said = typeof fields.message === "string" ? fields.message : JSON.stringify(reported);
  const detail = quoteSafely(said.replace(/^\d{3} /, ""), connection).replace(/\.$/, "");
  const message = `The provider answered ${status}: ${detail}.`;

  // OpenAI reports an empty account as 429, and no wait refills it.
  if (status === 402 || [fields.code, fields.type].some((word) => typeof word === "string" && OUT_OF_CREDIT.test(word)))
    return permanent("insufficient_quota", `${message} Check the account's credit.`);
  if (status === 429) return transient("rate_limited", message, readRetryAfter(headers));
  if (status === 408) return transient("timeout", message, readRetryAfter(headers));
  if (status >= 500) return transient("server_error", message, readRetryAfter(headers));
  const { code, advice } = PERMANENT_STATUSES.get(status) ?? { code: "bad_request", advice: "" };
  return permanent(code, message + advice);
}

class FetchFailure extends Error {
  readonly original: unknown;

  constructor(original: unknown) {
    super("fetch failed");
    this.original = original;
  }
}

/** The SDKs discard any error whose text mentions a time-out, be it in a host's name. This keeps it from them. */
export function keepingCauses(send: typeof fetch): typeof fetch {
  return (input, init) =>
    send(input, init).catch((error) => {
      throw new FetchFailure(error);
    });
}

/** The SDK wraps fetch's error, which wraps the socket's. */
function findRootCause(error: unknown): Error & { code?: unknown } {
  if (!(error instanceof Error)) return new Error(String(error));
  const inner = error instanceof FetchFailure ? error.original : error.cause;
  return inner instanceof Error ? findRootCause(inner) : error;
}

import { isJsonObject, parseJson } from "@crivo/core/values/json";
import type { RouteInput, RouteKey, RouteOutput } from "@/api/route-types";
import { ApiError } from "./api-error.ts";
import { intentOf } from "./intent-key.ts";
import { markTabStale, pinnedOrganization } from "./tab-organization.ts";

/** These concern the person, so they work from a tab that shows another organization than the session is in. */
const IN_ANY_ORGANIZATION: RouteKey[] = ["POST /auth/switch", "POST /auth/sign-out", "GET /organizations"];

/**
 * Calls a route of the REST API as the signed-in user. The input fills the path's `{names}`; the rest is the query of
 * a GET, and the body of anything else.
 */
export async function api<Key extends RouteKey>(
  key: Key,
  input: RouteInput<Key>,
  options: { signal?: AbortSignal } = {},
): Promise<RouteOutput<Key>> {
  const { method, url, body } = toRequest(key, input as object);
  const headers = new Headers(body ? { "content-type": "application/json" } : {});
  const organization = pinnedOrganization();
  if (organization && !IN_ANY_ORGANIZATION.includes(key)) headers.set("crivo-organization", organization);
  const intent = body ? intentOf(`${method} ${url} ${body}`) : undefined;
  if (intent) headers.set("idempotency-key", intent.key);

  const response = await fetch(url, { method, signal: options.signal, headers, body }).catch(() => {
    throw new ApiError(0, { code: "unreachable", detail: "The server did not answer. Check your connection." });
  });
  // After a 5xx, perhaps a proxy's, nobody knows whether it took effect.
  if (intent && response.status < 500) intent.isAnswered = true;
  return (await readAnswer(response)) as RouteOutput<Key>;
}

function toRequest(
  key: RouteKey,
  input: object,
  hasBody = !key.startsWith("GET "),
): { method: string; url: string; body?: string } {
  const [method, template] = key.split(" ") as [string, string];
  const rest: Record<string, unknown> = { ...input };
  const path = template.replace(/\{(\w+)\}/g, (_, name: string) => {
    const value = String(rest[name]);
    delete rest[name];
    return encodeURIComponent(value);
  });
  const query = new URLSearchParams();
  for (const [name, value] of hasBody ? [] : Object.entries(rest)) {
    if (value !== undefined && value !== null) query.set(name, String(value));
  }
  const url = `/api/v1${path}${query.size ? `?${query}` : ""}`;
  return { method, url, ...(hasBody && { body: JSON.stringify(rest) }) };
}

/** Where to download all of a list, under the filters and sort in `input`. */
export function exportUrl(key: RouteKey, input: object, format: string): string {
  return toRequest(key, { ...input, page: null, page_size: null, cursor: null, count: null, format }).url;
}

/** The address of a GET route that answers with a file. */
export function fileUrl<Key extends RouteKey>(key: Key, input: RouteInput<Key>): string {
  return toRequest(key, input as object).url;
}

/** Where to send a file, which takes the body and leaves all of `input` to the address. */
export function uploadUrl(key: RouteKey, input: object): string {
  return toRequest(key, input, false).url;
}

type Rows<Key extends RouteKey> = RouteOutput<Key> extends { data: (infer Row)[] } ? Row[] : never[];

/** Every row of a short list, such as the choices of a menu, however many pages it takes. */
export async function apiAll<Key extends RouteKey>(key: Key, input: RouteInput<Key>): Promise<Rows<Key>> {
  const rows: unknown[] = [];
  for (let page = 1; ; page++) {
    const answer = await api(key, { ...(input as object), page, page_size: 500 } as RouteInput<Key>);
    const { data, total } = answer as { data: unknown[]; total: number };
    rows.push(...data);
    if (data.length === 0 || rows.length >= total) return rows as Rows<Key>;
  }
}

async function readAnswer(response: Response): Promise<unknown> {
  const body = await response
    .text()
    .then(parseJson)
    .catch(() => undefined);
  if (isJsonObject(body)) {
    // A refusal by the gate comes as a 409 or 503, and is an answer like any other.
    if (response.ok || body.allowed === false) return body;
    if (typeof body.code === "string" && typeof body.detail === "string") {
      if (body.code === "organization_changed") markTabStale();
      throw new ApiError(response.status, body as ConstructorParameters<typeof ApiError>[1]);
    }
  }
  const detail = `The answer was not one that Crivo gives (HTTP ${response.status}).`;
  throw new ApiError(response.status, { code: "unexpected_answer", detail });
}

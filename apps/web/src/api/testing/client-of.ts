import { createApiKey } from "@crivo/services/governance/access/api-keys";
import type { Services } from "@crivo/services/platform/use-cases/context";
import type { TestOrg } from "@crivo/services/testing/test-install";
import { createApi } from "../create-api.ts";

type Headers = Record<string, string>;

/** Calls the API in this process. A path is under /api/v1 unless it starts with /api/ or /v1/. */
export function clientOf(services: Services, headers: Headers = {}) {
  const api = createApi(() => services);
  return async (route: string, body?: unknown, more: Headers = {}) => {
    const [method, path = ""] = route.split(" ");
    const isRaw = typeof body === "string" || body instanceof Uint8Array || body instanceof ReadableStream;
    const response = await api.request(/^\/(api|v1)\//.test(path) ? path : `/api/v1${path}`, {
      method,
      body: isRaw ? body : JSON.stringify(body),
      headers: { "content-type": "application/json", ...headers, ...more },
      duplex: "half",
    } as RequestInit);
    const text = await response.text();
    const isJson = response.headers.get("content-type")?.endsWith("json");
    return { status: response.status, headers: response.headers, text, body: isJson ? JSON.parse(text) : undefined };
  };
}

export async function adminKeyOf(org: TestOrg): Promise<Headers> {
  return { authorization: `Bearer ${(await createApiKey(org.admin, { name: "test", scopes: ["admin"] })).key}` };
}

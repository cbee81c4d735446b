import { isUtf8 } from "node:buffer";
import { MAX_REQUEST_BYTES } from "@crivo/core/executions/execution";
import { exceedsJsonDepth, isJsonObject, MAX_JSON_DEPTH, parseJson } from "@crivo/core/values/json";
import { findShapeIssue } from "@crivo/core/values/json-shape";
import { invalidField, ServiceError } from "@crivo/services/platform/errors";
import type { Context as HttpContext } from "hono";
import type { Route } from "./route.ts";

export const MAX_ORDINARY_BYTES = 4 * 2 ** 20;
export const MAX_ANONYMOUS_BYTES = 16 * 2 ** 10;

/** A use case's input: the body, the query string and the path's parameters, as one object. */
export async function readInput(http: HttpContext, route: Route): Promise<Record<string, unknown>> {
  // A filter left empty, as in `?agent=`, is no filter.
  const query = [...new URL(http.req.url).searchParams].filter(([, value]) => value !== "");
  for (const [index, [name]] of query.entries()) {
    if (!route.queryNames.includes(name)) {
      throw invalidField(name, `is not a query parameter here; ${route.queryNames.join(", ") || "none"} can be given`);
    }
    if (query.findIndex(([other]) => other === name) < index) throw invalidField(name, "is given twice");
  }
  const body = route.method === "GET" || route.upload ? {} : await readBody(http.req.raw, route);
  return { ...body, ...Object.fromEntries(query), ...http.req.param() };
}

async function readBody(request: Request, route: Route): Promise<Record<string, unknown>> {
  refuseEncoded(request.headers);
  const isPublic = route.useCase.permission === "public";
  const bytes = await readBytes(
    request,
    route.large ? MAX_REQUEST_BYTES : isPublic ? MAX_ANONYMOUS_BYTES : MAX_ORDINARY_BYTES,
  );
  if (bytes.length === 0) return {};

  const body = parseBody(bytes);
  if (!isJsonObject(body)) throw invalidField("", "the body must be a JSON object");
  // A batch's entries are measured one by one, so that the error can say which.
  if (!route.large && exceedsJsonDepth(body))
    throw invalidField("", `the body is nested more than ${MAX_JSON_DEPTH} levels deep`);
  return body;
}

export function refuseEncoded(headers: Headers): void {
  if ((headers.get("content-encoding") ?? "identity") === "identity") return;
  throw new ServiceError("malformed", "unsupported_encoding", "Send the body without a Content-Encoding.");
}

function parseBody(bytes: Buffer): unknown {
  const refuse = (cause: string): ServiceError => new ServiceError("malformed", "malformed_body", `The body ${cause}.`);
  if (!isUtf8(bytes)) throw refuse("is not UTF-8");
  const text = new TextDecoder().decode(bytes);
  const shapeIssue = findShapeIssue(text);
  if (shapeIssue) throw refuse(shapeIssue);
  try {
    return parseJson(text);
  } catch (error) {
    throw refuse(error instanceof SyntaxError ? `is not JSON: ${error.message}` : "is nested too deeply");
  }
}

export async function readBytes(request: Request, limit: number): Promise<Buffer> {
  const tooLarge = (): ServiceError => {
    const size = limit < 2 ** 20 ? `${limit / 2 ** 10} KiB` : `${limit / 2 ** 20} MiB`;
    return new ServiceError("too_large", "body_too_large", `The body is larger than ${size}.`);
  };
  if (Number(request.headers.get("content-length")) > limit) throw tooLarge();

  const chunks: Uint8Array[] = [];
  let size = 0;
  try {
    for await (const chunk of request.body ?? []) {
      size += chunk.length;
      if (size > limit) break;
      chunks.push(chunk);
    }
  } catch {
    throw new ServiceError("malformed", "malformed_body", "The body was cut short.");
  }
  if (size > limit) throw tooLarge();
  return Buffer.concat(chunks, size);
}

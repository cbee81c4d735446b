import { isUtf8 } from "node:buffer";
import { MAX_REQUEST_BYTES } from "@crivo/core/executions/execution";
import { exceedsJsonDepth, isJsonObject, MAX_JSON_DEPTH, parseJson } from "@crivo/core/values/json";
import { findShapeIssue } from "@crivo/core/values/json-shape";
import { type Phrase, phrase } from "@crivo/core/wording/phrase";
import { invalidField, type ServiceError, serviceError } from "@crivo/services/platform/errors";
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
      throw invalidField(name, "issue.not_a_parameter", { known: route.queryNames });
    }
    if (query.findIndex(([other]) => other === name) < index) throw invalidField(name, "issue.twice");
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
  if (!isJsonObject(body)) throw invalidField("", "issue.body_not_object");
  // A batch's entries are measured one by one, so that the error can say which.
  if (!route.large && exceedsJsonDepth(body)) throw invalidField("", "issue.body_too_deep", { most: MAX_JSON_DEPTH });
  return body;
}

export function refuseEncoded(headers: Headers): void {
  if ((headers.get("content-encoding") ?? "identity") === "identity") return;
  throw serviceError("unsupported_encoding");
}

function parseBody(bytes: Buffer): unknown {
  const refuse = (issue: Phrase): ServiceError => serviceError("malformed_body.issue", { issue });
  if (!isUtf8(bytes)) throw refuse(phrase("issue.not_utf8"));
  const text = new TextDecoder().decode(bytes);
  const shapeIssue = findShapeIssue(text);
  if (shapeIssue) throw refuse(shapeIssue);
  try {
    return parseJson(text);
  } catch (error) {
    throw refuse(
      error instanceof SyntaxError ? phrase("issue.not_json", { cause: error.message }) : phrase("issue.nested"),
    );
  }
}

export async function readBytes(request: Request, limit: number): Promise<Buffer> {
  if (Number(request.headers.get("content-length")) > limit) throw serviceError("body_too_large", { bytes: limit });

  const chunks: Uint8Array[] = [];
  let size = 0;
  try {
    for await (const chunk of request.body ?? []) {
      size += chunk.length;
      if (size > limit) break;
      chunks.push(chunk);
    }
  } catch {
    throw serviceError("malformed_body.cut_short");
  }
  if (size > limit) throw serviceError("body_too_large", { bytes: limit });
  return Buffer.concat(chunks, size);
}

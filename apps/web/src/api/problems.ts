import { STATUS_CODES } from "node:http";
import { type Conflict, conflictSchema } from "@crivo/core/values/conflicts";
import type { ErrorKind } from "@crivo/core/wording/errors";
import { type Phrase, worded, wordingField } from "@crivo/core/wording/phrase";
import { type ErrorDetail, RateLimitError, type ServiceError } from "@crivo/services/platform/errors";
import { EditConflictError } from "@crivo/services/platform/use-cases/edit-conflicts";
import { z } from "zod";

export const STATUS_OF: Record<ErrorKind, number> = {
  malformed: 400,
  unauthenticated: 401,
  forbidden: 403,
  not_found: 404,
  conflict: 409,
  too_large: 413,
  invalid: 422,
  rate_limited: 429,
};

/** RFC 9457. Programs should look at `code`, which is stable. */
export const problemSchema = z.object({
  type: z.string(),
  title: z.string(),
  status: z.int(),
  code: z.string(),
  detail: z.string(),
  ...wordingField,
  errors: z
    .array(
      z.object({
        index: z.int().optional(),
        line: z.int().optional(),
        code: z.string().optional(),
        field: z.string(),
        message: z.string(),
        ...wordingField,
      }),
    )
    .optional(),
  conflicts: z.array(conflictSchema).optional(),
});

export function problem(
  status: number,
  code: string,
  detail: Phrase,
  errors: ErrorDetail[] = [],
  conflicts?: Conflict[],
): Response {
  const body = {
    type: "about:blank",
    title: STATUS_CODES[status],
    status,
    code,
    ...worded({ detail }),
    ...(errors.length > 0 && { errors }),
    conflicts,
  };
  const headers = {
    "content-type": "application/problem+json",
    ...(status === 401 && { "www-authenticate": "Bearer" }),
  };
  return new Response(JSON.stringify(body), { status, headers });
}

export function problemOf(error: ServiceError): Response {
  const conflicts = error instanceof EditConflictError ? error.conflicts : undefined;
  const response = problem(STATUS_OF[error.kind], error.code, error.phrase, error.details, conflicts);
  if (error instanceof RateLimitError) response.headers.set("retry-after", String(error.retryAfterSeconds));
  return response;
}

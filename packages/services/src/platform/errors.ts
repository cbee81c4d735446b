import { describeIssue, type Issue } from "@crivo/core/values/issues";

export type ErrorKind =
  "malformed" | "unauthenticated" | "forbidden" | "not_found" | "conflict" | "too_large" | "invalid" | "rate_limited";

/** In a batch, `index` is the position of the entry at fault; in a file, `line` is. */
export type ErrorDetail = Issue & { index?: number; line?: number; code?: string };

/** Work that could not be done for a reason that the caller can act on. `code` is stable. */
export class ServiceError extends Error {
  readonly kind: ErrorKind;
  readonly code: string;
  readonly details: ErrorDetail[];

  constructor(kind: ErrorKind, code: string, message: string, details: ErrorDetail[] = []) {
    super(message);
    this.kind = kind;
    this.code = code;
    this.details = details;
  }
}

export class RateLimitError extends ServiceError {
  readonly retryAfterSeconds: number;

  constructor(code: string, message: string, retryAfterSeconds: number) {
    super("rate_limited", code, message);
    this.retryAfterSeconds = retryAfterSeconds;
  }
}

const MAX_DETAILS = 100;

export function invalidField(field: string, message: string): ServiceError {
  return invalidFields([{ field, message }]);
}

export function invalidFields(issues: Issue[]): ServiceError {
  const more = issues.length > 3 ? `; and ${issues.length - 3} more` : "";
  const message = issues.slice(0, 3).map(describeIssue).join("; ") + more;
  return new ServiceError("invalid", "invalid_input", message, issues.slice(0, MAX_DETAILS));
}

/** Another organization's record gets this answer too. */
export function notFound(kind: string, name: string): ServiceError {
  return new ServiceError("not_found", "not_found", `There is no ${kind} "${name}".`);
}

export function conflict(code: string, message: string): ServiceError {
  return new ServiceError("conflict", code, message);
}

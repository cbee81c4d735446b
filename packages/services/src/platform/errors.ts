import { type Issue, issueAt, issuePhrase } from "@crivo/core/values/issues";
import { ERRORS_BY_KIND, type ErrorKey, type ErrorKind } from "@crivo/core/wording/errors";
import { type Key, type ParamsOf, type Phrase, phrase, word } from "@crivo/core/wording/phrase";

/** In a batch, `index` is the position of the entry at fault; in a file, `line` is. */
export type ErrorDetail = Issue & { index?: number; line?: number; code?: string };

const KINDS = Object.keys(ERRORS_BY_KIND) as ErrorKind[];

/** Work that could not be done for a reason that the caller can act on. `code` is stable. */
export class ServiceError extends Error {
  readonly kind: ErrorKind;
  readonly code: string;
  readonly phrase: Phrase;
  readonly details: ErrorDetail[];

  /** The phrase's key gives the kind and the code. Only a model's failure brings a code of its own. */
  constructor(why: Phrase<ErrorKey>, details: ErrorDetail[] = [], code: string = why.key.replace(/\..*/, "")) {
    super(word(why));
    this.kind = KINDS.find((kind) => why.key in ERRORS_BY_KIND[kind]) as ErrorKind;
    this.code = code;
    this.phrase = why;
    this.details = details;
  }
}

export class RateLimitError extends ServiceError {
  readonly retryAfterSeconds: number;

  constructor(why: Phrase<keyof typeof ERRORS_BY_KIND.rate_limited>, retryAfterSeconds: number) {
    super(why);
    this.retryAfterSeconds = retryAfterSeconds;
  }
}

export function serviceError<K extends ErrorKey>(key: K, ...params: ParamsOf<K>): ServiceError {
  return new ServiceError(phrase(key, ...params));
}

const MAX_DETAILS = 100;

export function invalidField<K extends Key>(field: string, key: K, ...params: ParamsOf<K>): ServiceError {
  return invalidFields([issueAt(field, key, ...params)]);
}

export function invalidFields(issues: Issue[]): ServiceError {
  const shown = issues.slice(0, 3).map(issuePhrase);
  const why = phrase("invalid_input", { issues: shown, more: issues.length - shown.length });
  return new ServiceError(why, issues.slice(0, MAX_DETAILS));
}

/** Another organization's record gets this answer too. */
export function notFound(kind: ParamsOf<"not_found">[0]["kind"], name: string): ServiceError {
  return serviceError("not_found", { kind, name });
}

/** For a batch of which nothing is stored. */
export function refuseBatch(
  key: "forbidden.batch" | "execution_conflict" | "invalid_executions" | "run_conflict" | "invalid_runs",
  of: "execution" | "run",
  errors: (ErrorDetail & { index: number })[],
): ServiceError {
  const [first] = errors as [(typeof errors)[number]];
  const count = new Set(errors.map(({ index }) => index)).size;
  return new ServiceError(phrase(key, { of, count, index: first.index, first: issuePhrase(first) }), errors);
}

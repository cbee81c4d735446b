import { ServiceError } from "@crivo/services/platform/errors";
import { CliError } from "../terminal/cli-error.ts";

/** A refused connection to a name with several addresses is an AggregateError with no message of its own. */
export function explainFailure(error: unknown): CliError {
  if (error instanceof CliError) return error;
  if (error instanceof ServiceError) return new CliError(error.code, error.message);
  const cause = error instanceof AggregateError ? error.errors[0] : error;
  const message = cause instanceof Error ? cause.message : String(cause);
  const isDatabase = cause?.severity || ["connect", "getaddrinfo"].includes(cause?.syscall);
  return isDatabase
    ? new CliError("no_database", `Could not use the database: ${message}`)
    : new CliError("unexpected_error", message);
}

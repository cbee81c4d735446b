/** What the log keeps of an error. */
export type LoggedError = { type: string; code?: string; message?: string; stack?: string[]; cause?: LoggedError };

type Thrown = Error & {
  code?: unknown;
  syscall?: unknown;
  severity?: unknown;
  meta?: { driverAdapterError?: unknown };
};
type AdapterCause = { kind?: string; originalCode?: string; originalMessage?: string };

const MAX_CAUSES = 4;
const QUOTATION = /["'`:{[\n][\s\S]*/;
/** PostgreSQL's class of data exceptions, the only one whose messages quote a row. The others name tables and constraints. */
const DATA_EXCEPTION = "22";

/**
 * Errors quote what they failed on: Prisma a query's arguments, PostgreSQL the row, JSON.parse the text, a Redis reply
 * its command. So only listed parts are kept, and a message ends where a quotation could begin.
 */
export function describeError(thrown: unknown, causesLeft: number = MAX_CAUSES): LoggedError {
  if (!(thrown instanceof Error)) return { type: typeof thrown };
  const error: Thrown = thrown;
  const cause = error.meta?.driverAdapterError ?? error.cause ?? (error as AggregateError).errors?.[0];
  return {
    type: error.name,
    ...codeAndMessageOf(error),
    stack: framesOf(error),
    ...(cause instanceof Error && causesLeft > 0 && { cause: describeError(cause, causesLeft - 1) }),
  };
}

function codeAndMessageOf(error: Thrown): Pick<LoggedError, "code" | "message"> {
  if (error.name === "DriverAdapterError") {
    const { kind, originalCode, originalMessage = "" } = error.cause as AdapterCause;
    return originalCode ? fromPostgres(originalCode, originalMessage) : { code: kind };
  }
  const code = typeof error.code === "string" ? error.code : undefined;
  if (code && error.severity) return fromPostgres(code, error.message);
  if (error.syscall) return { code, message: error.message };
  // These quote with no mark, or begin with their input.
  if (/^(SyntaxError|\$?Zod|PrismaClient)/.test(error.name)) return { code };
  return { code, message: beforeQuotation(error.message) };
}

function fromPostgres(code: string, message: string): Pick<LoggedError, "code" | "message"> {
  return { code, message: code.startsWith(DATA_EXCEPTION) ? beforeQuotation(message) : message };
}

function beforeQuotation(message: string): string {
  return message.replace(QUOTATION, "…");
}

/** A stack begins with the message, whose lines could pass for frames. */
function framesOf({ stack = "", message }: Error): string[] {
  const start = stack.indexOf(message);
  return stack.slice(start < 0 ? 0 : start + message.length).match(/(?<=^ {4}at ).+/gm) ?? [];
}

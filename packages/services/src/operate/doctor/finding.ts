/** `unknown`: the check could not be made this time. `skipped`: it never can be from here. Neither means fine. */
export type Status = "ok" | "warning" | "failed" | "unknown" | "skipped";

/** `fix` says what to do, and is null only when all is well. */
export type Finding = { status: Status; message: string; fix: string | null };

export const ok = (message: string): Finding => ({ status: "ok", message, fix: null });

const withFix =
  (status: Status) =>
  (message: string, fix: string): Finding => ({ status, message, fix });

export const warning = withFix("warning");
export const failed = withFix("failed");
export const unknown = withFix("unknown");
export const skipped = withFix("skipped");

/** The innermost cause, which for Prisma is the last line of a long message. */
export function causeOf(error: unknown): string {
  if (error instanceof AggregateError) return causeOf(error.errors[0]);
  if (!(error instanceof Error)) return String(error);
  return error.cause instanceof Error ? causeOf(error.cause) : (error.message.trim().split("\n").at(-1) ?? "");
}

export function couldNotCheck(error: unknown): Finding {
  return unknown(`Could not be checked: ${causeOf(error)}`, "Mend what failed, and run this again.");
}

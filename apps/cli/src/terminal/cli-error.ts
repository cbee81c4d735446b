import { CrivoError } from "@crivo/sdk/internal/errors";

/** One thing wrong, with as much of its place as is known. */
export type PlacedIssue = { file?: string; line?: number; index?: number; field?: string; message: string };

/** Work that could not be done, for a cause that the message names. It ends the command with exit code 3. */
export class CliError extends CrivoError {
  readonly issues: readonly PlacedIssue[];

  constructor(code: string, message: string, issues: readonly PlacedIssue[] = [], status?: number) {
    super(code, message, status);
    this.issues = issues;
  }
}

const FILE_ERRORS: Record<string, string> = {
  ENOENT: "there is no such file",
  ENOTDIR: "there is no such file",
  EISDIR: "is a folder, not a file",
  EACCES: "may not be read by this user",
};

/** Words for a failure of the file system. Any other error is thrown on. */
export function describeFileError(error: unknown): string {
  if (!(error instanceof Error && "syscall" in error && "code" in error)) throw error;
  return FILE_ERRORS[String(error.code)] ?? `can't be read (${error.code})`;
}

import type { Conflict } from "@crivo/core/values/conflicts";
import type { TextIssue } from "@crivo/core/values/issues";

/** A request that did not succeed. `status` is 0 when no answer came. */
export class ApiError extends Error {
  readonly status: number;
  readonly code: string;
  /** An issue in a file has its line. */
  readonly issues: (TextIssue & { line?: number })[];
  readonly conflicts: Conflict[];

  constructor(status: number, problem: { code: string; detail: string; errors?: TextIssue[]; conflicts?: Conflict[] }) {
    // The server words this one for a script.
    super(problem.code === "unauthenticated" ? "Your session has ended." : problem.detail);
    this.status = status;
    this.code = problem.code;
    this.issues = problem.errors ?? [];
    this.conflicts = problem.conflicts ?? [];
  }
}

/** For a form that finds issues before it sends: they show just as the server's would. */
export function invalidInput(issues: TextIssue[]): ApiError {
  return new ApiError(422, { code: "invalid_input", detail: "Some fields need correcting.", errors: issues });
}

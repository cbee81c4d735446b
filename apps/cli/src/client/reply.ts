import { checkAgainst, describeIssue } from "@crivo/core/values/issues";
import { z } from "zod";
import { CliError } from "../terminal/cli-error.ts";

export type Reply = { server: string; status: number; headers: Headers; body: unknown };

const problemSchema = z.object({
  code: z.string(),
  title: z.string(),
  detail: z.string().optional(),
  errors: z
    .array(
      z.object({
        index: z.int().optional(),
        line: z.int().optional(),
        field: z.string().optional(),
        message: z.string(),
      }),
    )
    .optional(),
});

/** The server understood the request and refused it. */
export class ProblemError extends CliError {
  readonly status: number;

  constructor(status: number, problem: z.output<typeof problemSchema>) {
    const hint = status === 401 ? " Check CRIVO_API_KEY." : "";
    super(problem.code, `${problem.detail ?? problem.title}${hint}`, problem.errors);
    this.status = status;
  }
}

export function readReply<Schema extends z.ZodType>(reply: Reply, schema: Schema): z.output<Schema> {
  if (reply.status < 200 || reply.status > 299 || reply.body === undefined) throw toFailure(reply);
  const checked = checkAgainst(schema, reply.body);
  if (checked.ok) return checked.value;
  throw untrusted(reply, checked.issues.slice(0, 3).map(describeIssue).join("; "));
}

/** The error for a reply that does not hold what was asked for. */
export function toFailure(reply: Reply): CliError {
  if (reply.status >= 300 && reply.status < 400) {
    return untrusted(reply, `it redirects to ${reply.headers.get("location") ?? "nowhere"}`);
  }
  const problem = problemSchema.safeParse(reply.body);
  if (problem.success && reply.status >= 400) return new ProblemError(reply.status, problem.data);
  return untrusted(reply, reply.body === undefined ? "it is not JSON" : "it is not in Crivo's form");
}

export function untrusted({ server, status }: Reply, cause: string): CliError {
  return new CliError(
    "unexpected_reply",
    `The reply from ${server} (HTTP ${status}) can't be trusted: ${cause}. Check that CRIVO_URL leads to Crivo.`,
  );
}

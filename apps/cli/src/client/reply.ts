import { checkAgainst, describeIssue } from "@crivo/core/values/issues";
import { type Reply, toFailure, untrusted } from "@crivo/sdk/internal/transport";
import { z } from "zod";
import { CliError } from "../terminal/cli-error.ts";

const issueSchema = z.object({
  index: z.int().optional(),
  line: z.int().optional(),
  field: z.string().optional(),
  message: z.string(),
});
const problemSchema = z.object({ errors: z.array(issueSchema) });

/** The server understood the request and refused it. */
export class ProblemError extends CliError {}

export function readReply<Body>(reply: Reply, schema: z.ZodType<Body>): Body {
  if (reply.status < 200 || reply.status > 299 || reply.body === undefined) throw toError(reply);
  const checked = checkAgainst(schema, reply.body);
  if (checked.ok) return checked.value;
  throw untrusted(reply, checked.issues.slice(0, 3).map(describeIssue).join("; "));
}

/** The error for a reply that does not hold what was asked for, with the issues that a refusal lists. */
export function toError(reply: Reply): Error {
  const failure = toFailure(reply);
  if (failure.code === "unexpected_reply") return failure;
  return new ProblemError(
    failure.code,
    failure.message,
    problemSchema.safeParse(reply.body).data?.errors,
    reply.status,
  );
}

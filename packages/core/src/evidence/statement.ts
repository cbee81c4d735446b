import { z } from "zod";

const STATEMENT_TYPE = "https://in-toto.io/Statement/v1";

export const sha256Schema = z.string().regex(/^[0-9a-f]{64}$/, "must be a SHA-256 digest: 64 hex digits in lower case");

/** An in-toto Statement v1. Its `predicateType` names the predicate's format and version, as `urn:crivo:<kind>:v1`. */
export const statementSchema = z.object({
  _type: z.literal(STATEMENT_TYPE),
  subject: z.array(z.object({ name: z.string(), digest: z.record(z.string(), z.string()) })).min(1),
  predicateType: z.string(),
  predicate: z.unknown(),
});
export type Statement = z.output<typeof statementSchema>;

export function makeStatement(subject: Statement["subject"], predicateType: string, predicate: unknown): Statement {
  return { _type: STATEMENT_TYPE, subject, predicateType, predicate };
}

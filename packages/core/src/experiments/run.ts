import { z } from "zod";
import { severitySchema, splitSchema } from "../datasets/vocabulary.ts";
import { type Execution, identifierSchema, readExecution, recordIdSchema } from "../executions/execution.ts";
import { type Checked, checkAgainst, refuse } from "../values/issues.ts";
import { isJsonObject } from "../values/json.ts";
import { nameSchema } from "../values/text.ts";
import { charterSchema } from "./charter.ts";
import { gradeSchema } from "./grade.ts";

/** What a run has beyond an execution's fields. */
const runFieldsSchema = z.object({
  case_id: recordIdSchema,
  variant: nameSchema.optional(),
  /** Taken from the case where there is one. */
  split: splitSchema.optional(),
  severity: severitySchema.optional(),
  /** The kind of failure, as an outside grader named it. */
  failure_mode: nameSchema.optional(),
  /** Which case, exactly, was run; by `digestOfCase`. */
  case_digest: nameSchema.optional(),
  dataset_version: identifierSchema.optional(),
  /** The constraints that `crivo run` held it to, so that they go where the file goes. */
  charter_constraints: charterSchema.shape.constraints.unwrap().optional(),
  /** What Crivo's own graders found. */
  grades: z.array(gradeSchema).max(1000).optional(),
});

/** An execution of a case. In a file it needs only `case_id`. */
export type Run = Partial<Execution> & z.output<typeof runFieldsSchema>;

export function readRun(raw: unknown): Checked<Run> {
  if (!isJsonObject(raw)) return refuse("", "record.not_object", { kind: "run" });
  const execution = readExecution({ ...raw, id: raw.id ?? "-", agent: raw.agent ?? "-" });
  if (!execution.ok) return execution;
  const own = checkAgainst(runFieldsSchema, execution.value);
  if (!own.ok) return own;
  const run: Run = { ...execution.value, ...own.value };
  for (const field of ["id", "agent"]) if (raw[field] == null) delete run[field];
  return { ok: true, value: run };
}

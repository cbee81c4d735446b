import { z } from "zod";
import { type Measure, readScore, type Score } from "../evaluators/measure.ts";
import { identifierSchema, recordIdSchema } from "../executions/execution.ts";
import { readCell } from "../files/read-cell.ts";
import { numberSchema, shareSchema } from "../values/numbers.ts";
import { nameSchema, textUpTo } from "../values/text.ts";
import { hint } from "../values/word-issue.ts";

export const MAX_LABELS_PER_REQUEST = 1000;

export const labelSourceSchema = z.enum(["person", "model"]);
export type LabelSource = z.output<typeof labelSourceSchema>;

/**
 * How the labelled execution was chosen, which decides what may be estimated from the label. `random`: without regard
 * to the judge's verdict and the outcome, or with a known probability. `by_class`: for its true value, found without
 * the help of the judge, a signal or the outcome. `targeted`: in any other way, or nobody knows.
 */
export const selectionSchema = z.enum(["random", "by_class", "targeted"]);
export type Selection = z.output<typeof selectionSchema>;

export const labelKindSchema = z.enum(["direct", "review", "adjudication", "retraction"]);
export type LabelKind = z.output<typeof labelKindSchema>;

export const rationaleSchema = textUpTo(10_000).trim();

export const labelValueSchema = z.union([numberSchema, z.boolean(), textUpTo(200)], hint("issue.score"));

/** Names what an evaluator scores. */
export const subjectNameFields = {
  execution_id: recordIdSchema.optional().describe("The run; for a conversation evaluator, any turn."),
  conversation_id: recordIdSchema.optional().describe("For a conversation evaluator, in place of `execution_id`."),
  agent: identifierSchema.optional().describe("Needed if several agents have a conversation with this id."),
  step: recordIdSchema.optional().describe("For a step evaluator: the step's id, if the run has several."),
};

export const newLabelSchema = z.strictObject({
  ...subjectNameFields,
  turns: z
    .int()
    .min(1)
    .optional()
    .describe("How many the conversation had as it was read. Refused if that has changed."),
  evaluator: nameSchema,
  measure: nameSchema.optional().describe("May be left out if the evaluator has only one."),
  // Without `nonoptional`, the OpenAPI document and the SDKs' types would let it be left out.
  value: labelValueSchema.nonoptional(),
  rationale: rationaleSchema.optional(),
  source: labelSourceSchema.default("person").describe("A model's label is never gold."),
  annotator: identifierSchema.optional().describe("The person or model that gave it, if not the sender."),
  selection: selectionSchema
    .default("targeted")
    .describe("How the execution was chosen for labelling. A targeted label is gold, but calibrates no judge."),
  probability: shareSchema
    .refine((share) => share > 0, hint("issue.zero"))
    .optional()
    .describe("With `random`: the chance that the execution had of being chosen, if that differs among them."),
});
export type NewLabel = z.output<typeof newLabelSchema>;

/** As `readScore`, but it also takes a value as a spreadsheet's cell spells it, such as `4,0` or `Yes`. */
export function readLabelValue(measure: Measure, given: Score): Score | undefined {
  const text = String(given).trim();
  if (measure.type === "label") return readScore(measure, text);
  if (measure.type !== "boolean" && typeof given === "number") return readScore(measure, given);
  const cell = readCell(text, measure.type === "boolean" ? "boolean" : "number", {});
  return "value" in cell ? readScore(measure, cell.value) : undefined;
}

/** In any letter case, unless that leaves a choice. Without a name, the only one. */
export function findMeasureName(names: readonly string[], given: string | undefined): string | undefined {
  if (given !== undefined && names.includes(given)) return given;
  const alike = names.filter((name) => given === undefined || name.toLowerCase() === given.toLowerCase());
  return alike.length === 1 ? alike[0] : undefined;
}

export type Choice = { selection: Selection; probability: number | null };

/** An execution that was drawn at random stays so, whoever corrects its label and for whatever reason. */
export function choiceAfter(earlier: Choice | undefined, { selection, probability }: Choice): Choice {
  const order = selectionSchema.options;
  if (!earlier || order.indexOf(selection) < order.indexOf(earlier.selection)) return { selection, probability };
  return { selection: earlier.selection, probability: probability ?? earlier.probability };
}

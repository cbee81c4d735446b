import { describeRange, type Measure } from "@crivo/core/evaluators/measure";

type JsonSchema = Record<string, unknown>;

// OpenAI takes 1,000 enum values in a schema.
const MAX_ENUM_VALUES = 1000;
const MAX_INTEGERS_LISTED = 21;

/**
 * The verdict's JSON Schema, in the subset that both APIs accept: OpenAI wants every field required, and Anthropic
 * refuses `minimum` and `maximum`. The rationale comes first, so that the model writes it before it scores.
 */
export function buildVerdictSchema(measures: Measure[]): JsonSchema {
  const share = Math.floor(MAX_ENUM_VALUES / measures.length);
  const scores = measures.map((measure) => {
    const schema = scoreSchema(measure, share);
    return [measure.name, measure.may_abstain ? orNull(schema) : schema];
  });
  return objectOf({
    rationale: { type: "string", description: "A short explanation" },
    scores: objectOf(Object.fromEntries(scores)),
    confidence: orNull({ type: "number", description: "From 0 to 1" }),
  });
}

function scoreSchema(measure: Measure, maxEnumValues: number): JsonSchema {
  const type = measure.type === "label" ? "string" : measure.type;
  const values = listValues(measure);
  return values && values.length <= maxEnumValues
    ? { type, enum: values }
    : { type, description: describeRange(measure) };
}

function listValues(measure: Measure): (string | number)[] | undefined {
  if (measure.type === "label") return measure.labels;
  if (measure.type !== "integer" || measure.max - measure.min >= MAX_INTEGERS_LISTED) return undefined;
  return Array.from({ length: measure.max - measure.min + 1 }, (_, index) => measure.min + index);
}

export function objectOf(properties: Record<string, JsonSchema>): JsonSchema {
  return { type: "object", properties, required: Object.keys(properties), additionalProperties: false };
}

function orNull(schema: JsonSchema): JsonSchema {
  return { anyOf: [schema, { type: "null" }] };
}

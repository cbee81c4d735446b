// Writes the clients' types from JSON Schemas of the OpenAPI document. A nested object is named by NESTED, or after
// its parent and its field.
import type { z } from "zod";

type Schema = z.core.JSONSchema.BaseSchema;
type Field = { name: string; type: string; isRequired: boolean };
type Shape = { name: string; fields: Field[]; isOpen: boolean };
type Language = { types: Record<string, string>; list(item: string): string; oneOf(values: string[]): string };

const NESTED: Record<string, string> = {
  tool_calls: "ToolCall",
  messages: "Message",
  usage: "Usage",
  reasons: "GateReason",
  open_blocks: "OpenBlock",
  analysis: "Analysis",
  criteria: "Criterion",
  difference: "Estimate",
  progress: "ExperimentProgress",
};
const NOTICE = "Written from the OpenAPI document. To update: pnpm exec vitest run api-types --update";

const TYPESCRIPT: Language = {
  types: { any: "unknown", integer: "number", object: "Record<string, unknown>" },
  list: (item) => (item.includes("|") ? `(${item})[]` : `${item}[]`),
  oneOf: (values) => values.join(" | "),
};
const PYTHON: Language = {
  types: {
    any: "Any",
    string: "str",
    integer: "int",
    number: "float",
    boolean: "bool",
    null: "None",
    object: "dict[str, Any]",
  },
  list: (item) => `list[${item}]`,
  oneOf: (values) => `Literal[${values.join(", ")}]`,
};

function listShapes(schemas: Record<string, Schema>, language: Language): Shape[] {
  const shapes: Shape[] = [];
  function describe(schema: Schema, name: string): string {
    if (schema.enum) return language.oneOf(schema.enum.map((value) => JSON.stringify(value)));
    const choices = schema.anyOf ?? (Array.isArray(schema.type) && schema.type.map((type) => ({ type })));
    if (choices) return [...new Set(choices.map((choice) => describe(choice, name)))].join(" | ");
    if (schema.type === "array") return language.list(describe((schema.items ?? {}) as Schema, name));
    if (!schema.properties) return language.types[String(schema.type ?? "any")] ?? String(schema.type);
    const fields = Object.entries(schema.properties).map(([field, child]) => ({
      name: field,
      type: describe(child as Schema, NESTED[field] ?? name + field.replace(/(?:^|_)(.)/g, (_, c) => c.toUpperCase())),
      isRequired: schema.required?.includes(field) ?? false,
    }));
    shapes.push({ name, fields, isOpen: Boolean(schema.additionalProperties) });
    return name;
  }
  for (const [name, schema] of Object.entries(schemas)) describe(schema, name);
  return shapes;
}

export function writeTypeScript(schemas: Record<string, Schema>): string {
  const types = listShapes(schemas, TYPESCRIPT).map(({ name, fields, isOpen }) => {
    const lines = fields.map((field) => `  ${field.name}${field.isRequired ? "" : "?"}: ${field.type};\n`);
    // `any` is the one index signature that an interface, such as a model SDK's message, can be assigned to.
    const rest = "  // biome-ignore lint/suspicious/noExplicitAny: takes interfaces too\n  [field: string]: any;\n";
    return `export type ${name} = {\n${lines.join("")}${isOpen ? rest : ""}};\n`;
  });
  return [`// ${NOTICE}\n`, ...types].join("\n");
}

export function writePython(schemas: Record<string, Schema>): string {
  // A TypedDict can't allow more keys, and a message has whatever its provider gives it.
  const shapes = listShapes(schemas, PYTHON).filter(({ name }) => name !== "Message");
  const types = shapes.map(({ name, fields }) => {
    const lines = fields.map(
      ({ name, type, isRequired }) => `    ${name}: ${isRequired ? type : `NotRequired[${type}]`}`,
    );
    return `class ${name}(TypedDict):\n${lines.join("\n")}\n`;
  });
  const head = `"""${NOTICE}"""\n\nfrom typing import Any, Literal, NotRequired, TypedDict\n\nMessage = Any\n`;
  return [head, ...types].join("\n\n");
}

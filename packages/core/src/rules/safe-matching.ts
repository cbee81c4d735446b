// Patterns and schemas are users' programs, and run on the worker. None of them may hold it up.
import { createContext, Script } from "node:vm";
import { Ajv, type FuncKeywordDefinition, type ValidateFunction } from "ajv";
import { Ajv2020 } from "ajv/dist/2020.js";
import addFormats from "ajv-formats";
import { Decimal } from "decimal.js";
import { RE2JS } from "re2js";
import { isExactNumber, isJsonObject } from "../values/json.ts";

const TIME_LIMIT_MS = 2000;

export class RuleTimeout extends Error {}

const context = createContext({ work: undefined });
const callWork = new Script("work()");

/** Stops synchronous work that runs too long or too deep, which nothing else can interrupt. */
export function withinTimeLimit<T>(work: () => T): T {
  context.work = work;
  try {
    return callWork.runInContext(context, { timeout: TIME_LIMIT_MS });
  } catch (error) {
    if (error instanceof RangeError) throw new RuleTimeout("it goes too deep");
    if ((error as { code?: string }).code !== "ERR_SCRIPT_EXECUTION_TIMEOUT") throw error;
    throw new RuleTimeout(`it takes over ${TIME_LIMIT_MS / 1000} seconds`);
  } finally {
    context.work = undefined;
  }
}

/** RE2 never backtracks, so its time is linear in the text. In exchange it has no look-around or back-references. */
export function compilePattern(pattern: string, caseSensitive: boolean): RE2JS {
  return RE2JS.compile(RE2JS.translateRegExp(pattern), caseSensitive ? 0 : RE2JS.CASE_INSENSITIVE);
}

const regExp = Object.assign((pattern: string) => compilePattern(pattern, true), { code: "re2" });

/** The validator knows only doubles. */
function withPlainNumbers(value: unknown): unknown {
  if (isExactNumber(value)) return Number(value.rawJSON);
  if (Array.isArray(value)) return value.map(withPlainNumbers);
  if (!isJsonObject(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, child]) => [key, withPlainNumbers(child)]));
}

/** Keywords that test nothing, and that the validator doesn't know: the standard's, and OpenAPI's as Pydantic writes them. */
const ANNOTATIONS = ["$anchor", "discriminator", "example"];

/** In decimals, since as doubles 19.99 is no multiple of 0.01. */
const MULTIPLE_OF: FuncKeywordDefinition = {
  keyword: "multipleOf",
  type: "number",
  errors: false,
  error: { message: ({ schema }) => `must be a multiple of ${schema}` },
  validate: (step: number, value: number) => new Decimal(value).mod(step).isZero(),
};

function validatorFor(draft: unknown): typeof Ajv | typeof Ajv2020 {
  if (draft === undefined || String(draft).includes("2020-12")) return Ajv2020;
  if (String(draft).includes("draft-07")) return Ajv;
  throw new Error("$schema must name JSON Schema 2020-12 or draft 7, or be left out");
}

/** Gives a function that names the first way in which a value breaks the schema. No `$ref` is ever fetched. */
export function compileSchema(schema: unknown): (value: unknown, name: string) => string | undefined {
  if (!isJsonObject(schema)) throw new Error("it must be an object");
  if (schema.$async) throw new Error("$async is not part of JSON Schema");
  const { $schema, ...keywords } = schema;
  // Strict about keywords, since a misspelt one would let everything through.
  const ajv = new (validatorFor($schema))({
    strict: false,
    strictSchema: true,
    allowMatchingProperties: true,
    ownProperties: true,
    logger: false,
    code: { regExp },
  });
  addFormats.default(ajv);
  ajv.addVocabulary(ANNOTATIONS).removeKeyword("multipleOf").addKeyword(MULTIPLE_OF);
  const validate: ValidateFunction = ajv.compile(withPlainNumbers(keywords) as object);
  // In JSON Schema, `required` accepts any value that is not an object. Whoever lists required properties expects an
  // object.
  const wantsObject = !("type" in keywords) && ("required" in keywords || "properties" in keywords);
  return (value, name) => {
    if (wantsObject && !isJsonObject(value)) return `${name} must be object`;
    if (validate(withPlainNumbers(value))) return undefined;
    const { instancePath = "", message = "is not valid", params } = validate.errors?.at(-1) ?? {};
    const extra = params?.additionalProperty ? ` (${params.additionalProperty})` : "";
    return `${name}${instancePath.replaceAll("/", ".")} ${message}${extra}`;
  };
}

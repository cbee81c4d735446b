import { formatPath } from "@crivo/core/values/issues";
import { MAX_JSON_DEPTH } from "@crivo/core/values/json";
import { isAlias, isMap, isNode, isScalar, isSeq, LineCounter, parseAllDocuments, type YAMLError } from "yaml";
import { CliError } from "../terminal/cli-error.ts";

/** Aliases can make a small file unfold without end. */
const MAX_VALUES = 500_000;

/** YAML also takes `007`, `0x1f` and `.inf` for numbers; to a person they are text. */
const DECIMAL = /^[-+]?((0|[1-9]\d*)(\.\d*)?|\.\d+)(e[-+]?\d{1,2})?$/i;

export type YamlScalar = {
  path: PropertyKey[];
  value: unknown;
  /** The characters in the file, whatever type YAML gave them. */
  written: string;
};

export type YamlFile = {
  /** The content as plain data, with each scalar as `readScalar` gives it. */
  toData(readScalar: (scalar: YamlScalar) => unknown): unknown;
  /** The line of a field such as `evaluators[0].sampling.rate`, or of the nearest thing around it that is there. */
  lineOf(field: string): number | undefined;
};

export function readYaml(file: string, text: string): YamlFile {
  const lineCounter = new LineCounter();
  const lineAt = (offset: number): number => lineCounter.linePos(offset).line;
  const lineOfNode = (node: unknown): number | undefined => (isNode(node) ? lineAt(node.range?.[0] ?? 0) : undefined);
  const refuse = (issues: { line?: number; message: string }[]): never => {
    const placed = issues.slice(0, 10).map((issue) => ({ file, ...issue }));
    throw new CliError("invalid_file", `${file} can't be read as YAML.`, placed);
  };
  const refuseAt = (node: unknown, message: string): never => refuse([{ line: lineOfNode(node), message }]);

  const documents = parseAllDocuments(text, { lineCounter, schema: "core", prettyErrors: false });
  const errors = documents.flatMap((document) => [...document.errors, ...document.warnings]);
  if (errors.length) {
    const placed = dropEchoes(errors).map((error) => ({ line: lineAt(error.pos[0]), message: explain(error, text) }));
    refuse([...findPastingIssues(text), ...placed]);
  }
  const [document, another] = documents.filter(({ contents }) => !(isScalar(contents) && contents.value === null));
  if (!document) return refuse([{ message: "is empty" }]);
  if (another) refuseAt(another.contents, "a second document starts here; join the two or apply them one by one");

  const lines = new Map<string, number | undefined>();
  // Resolving an alias searches the whole document.
  const targets = new Map<unknown, unknown>();

  const toData: YamlFile["toData"] = (readScalar) => {
    let values = 0;
    const convert = (node: unknown, path: PropertyKey[], depth: number): unknown => {
      if (++values > MAX_VALUES || depth > MAX_JSON_DEPTH) refuseAt(node, "is too large or too deeply nested");
      if (isAlias(node)) {
        const target = targets.get(node) ?? node.resolve(document);
        if (!target) refuseAt(node, `no anchor &${node.source} comes before this alias`);
        targets.set(node, target);
        return convert(target, path, depth + 1);
      }
      if (isScalar(node)) {
        const written = node.source ?? String(node.value);
        const value = typeof node.value === "number" && !DECIMAL.test(written) ? written : node.value;
        return readScalar({ path, value, written });
      }
      const convertChild = (step: PropertyKey, start: unknown, child: unknown): unknown => {
        lines.set(formatPath([...path, step]), lineOfNode(start));
        return convert(child, [...path, step], depth + 1);
      };
      if (isSeq(node)) return node.items.map((item, index) => convertChild(index, item, item));
      if (!isMap(node)) return null;

      const inherited: [string, unknown][] = [];
      const own: [string, unknown][] = [];
      for (const { key, value } of node.items) {
        if (!isScalar(key)) return refuseAt(node, "put text that starts with {{ in quotes, or under a |");
        const name = key.source ?? String(key.value);
        if (name !== "<<" || key.type !== "PLAIN") own.push([name, convertChild(name, key, value)]);
        else {
          // Of several merged maps the first wins, and the map's own keys win over all.
          for (const source of isSeq(value) ? value.items : [value]) {
            const merged = convert(source, path, depth + 1);
            if (typeof merged !== "object" || !merged) return refuseAt(key, "<< must be followed by a map");
            inherited.unshift(...Object.entries(merged));
          }
        }
      }
      return Object.fromEntries([...inherited, ...own]);
    };
    return convert(document.contents, [], 0);
  };

  const lineOf: YamlFile["lineOf"] = (field) => {
    const parent = field.replace(/[.[]?[^.[]*$/, "");
    return field ? (lines.get(field) ?? lineOf(parent)) : undefined;
  };
  return { toData, lineOf };
}

/** The parser loses its place at a line that is out of step, and then reports errors in the good lines after it. */
function dropEchoes(errors: YAMLError[]): YAMLError[] {
  const first = errors.findIndex(isOutOfStep);
  return first < 0 ? errors : errors.slice(0, first + 1);
}

function isOutOfStep({ code, message }: YAMLError): boolean {
  return code === "BAD_INDENT" || code === "BLOCK_AS_IMPLICIT_KEY" || message === "Sequence item without - indicator";
}

function explain(error: YAMLError, text: string): string {
  const [offset] = error.pos;
  const isBareVariable = text.slice(Math.max(0, offset - 1), offset + 1) === "${";
  if (isBareVariable) return "inside { } or [ ], a variable must be in quotes";
  return isOutOfStep(error)
    ? `${error.message}; check the indentation here and on the next line, and quote text that holds ": "`
    : error.message;
}

/** Pasted text brings these, and the parser reports them as something else, often lines away. */
const PASTING_ISSUES: [RegExp, string][] = [
  [/^ *\t/, "is indented with a tab; YAML takes spaces only"],
  [/^[ -]*(\w+:)?\u00a0/, "holds a no-break space; type an ordinary one"],
  [/^```/, "is a Markdown fence; remove it"],
];

function findPastingIssues(text: string): { line: number; message: string }[] {
  return text.split("\n").flatMap((content, index) => {
    const message = PASTING_ISSUES.find(([pattern]) => pattern.test(content))?.[1];
    return message ? [{ line: index + 1, message }] : [];
  });
}

import type { RuleDefinition } from "@crivo/core/evaluators/definition";
import type { Rule, RuleType } from "@crivo/core/evaluators/rule";
import type { TextIssue } from "@crivo/core/values/issues";
import { tryParseJson } from "@crivo/core/values/json";
import { newKey, readNumber, readText, splitLines, toLines } from "@/ui/form/draft-fields";
import { RULE_CATALOG, type RuleField } from "./rule-catalog.ts";

export type RuleDraft = Record<"name" | "description" | "failure_mode" | "hard_failure_name", string> & {
  key: number;
  type: RuleType;
  isHard: boolean;
  /** By the keys of the type's fields. A flag that is set is "true". */
  values: Record<string, string>;
  stored: Record<string, unknown>;
};

export type RulesDraft = { kind: "rule"; task: string; rules: RuleDraft[] };

function toText({ kind }: RuleField, value: unknown): string {
  if (value === undefined) return "";
  if (kind === "lines") return toLines(value as string[]);
  const isPlainText = typeof value === "string" && value !== "" && tryParseJson(value) === undefined;
  return kind === "json" || (kind === "value" && !isPlainText) ? JSON.stringify(value, null, 2) : String(value);
}

function fromText({ kind }: RuleField, text: string): unknown {
  if (kind === "flag") return text === "true";
  if (kind === "number") return readNumber(text);
  if (kind === "text") return text || undefined;
  if (text.trim() === "") return undefined;
  if (kind === "name") return text.trim();
  if (kind === "lines") return splitLines(text);
  const parsed = tryParseJson(text);
  return parsed === undefined ? text : parsed;
}

export function toRuleDraft(rule: Partial<Rule> & Pick<Rule, "type">): RuleDraft {
  const { name = "", description = "", failure_mode = "", hard_failure = false, type } = rule;
  const stored: Record<string, unknown> = rule;
  const texts = RULE_CATALOG[type].fields.map((field) => [field.key, toText(field, stored[field.key])]);
  return {
    ...{ key: newKey(), type, name, description, failure_mode, stored },
    isHard: hard_failure !== false,
    hard_failure_name: typeof hard_failure === "string" ? hard_failure : "",
    values: {
      field: "output",
      at_least: "1",
      max_repeats: "2",
      ...Object.fromEntries(texts.filter(([, text]) => text)),
    },
  };
}

export function toRulesDraft({ kind, task, rules }: RuleDefinition): RulesDraft {
  return { kind, task, rules: rules.map(toRuleDraft) };
}

export function fromRulesDraft({ kind, task, rules }: RulesDraft): object {
  return { kind, task, rules: rules.map(fromRuleDraft) };
}

function fromRuleDraft({ type, values, stored, ...draft }: RuleDraft): object {
  // A field that nobody touched keeps its value, even one that its text can't tell from another.
  const read = (field: RuleField): unknown => {
    const [text = "", before] = [values[field.key], stored[field.key]];
    return before !== undefined && stored.type === type && text === toText(field, before)
      ? before
      : fromText(field, text);
  };
  return {
    name: draft.name.trim(),
    type,
    description: draft.description === stored.description ? draft.description : readText(draft.description),
    hard_failure: draft.isHard && (readText(draft.hard_failure_name) ?? true),
    failure_mode: readText(draft.failure_mode),
    ...Object.fromEntries(RULE_CATALOG[type].fields.map((field) => [field.key, read(field)])),
  };
}

/** Without this, mistyped JSON would be saved as a text to compare with. */
export function findBrokenJson({ rules }: RulesDraft): TextIssue[] {
  return rules.flatMap(({ type, values }, index) =>
    RULE_CATALOG[type].fields
      .filter(({ key, kind }) => kind === "json" && values[key]?.trim() && tryParseJson(values[key]) === undefined)
      .map(({ key }) => ({ field: `rules[${index}].${key}`, message: "is not valid JSON" })),
  );
}

import type { z } from "zod";
import { detach } from "../attachments/detach.ts";
import type { outcomeRuleSchemas, RuleResult } from "../evaluators/rule.ts";
import type { Execution } from "../executions/execution.ts";
import { withoutEscapes } from "../values/escapes.ts";
import { canonicalJson } from "../values/json.ts";
import {
  asData,
  deepTextIn,
  findDifferences,
  isBlank,
  textIn,
  valueAt,
  withoutReasoning,
} from "../values/read-value.ts";
import { countOf } from "../values/text.ts";
import { namesOfSaved } from "./artifacts.ts";
import { countCitations, findLinks } from "./citations.ts";
import { hasMaskedSecret, hiddenByMasking, mayHaveBeen, seeksSecret } from "./masked-secrets.ts";
import { broken, HOLDS, holdsWithout, unknown, withExpectation, withExpectedTexts } from "./result.ts";
import { compilePattern, compileSchema } from "./safe-matching.ts";
import { findUncovered, foldCase, isBlankPhrase, normalizeText } from "./words.ts";

export type OutcomeRule = z.output<(typeof outcomeRuleSchemas)[number]>;

/** What came of opening each link. `unknown` is for failures that may be ours, such as a time-out. */
export type OpenedLinks = ReadonlyMap<string, { state: "opens" | "dead" | "unknown"; detail: string }>;

export type Check = (execution: Execution, links: OpenedLinks) => RuleResult;

export function compileOutcomeRule(rule: OutcomeRule): Check {
  switch (rule.type) {
    case "json_schema": {
      const findIssue = compileSchema(rule.schema);
      return onField(rule.field, (value) => {
        const issue = findIssue(asData(value), rule.field);
        return issue ? broken(`${issue}.`) : HOLDS;
      });
    }
    case "required_fields":
      return onField(rule.field, (value) => {
        const data = asData(value);
        const missing = rule.fields.filter((path) => isBlank(valueAt(data, path)));
        return holdsWithout(missing, `Missing or empty in ${rule.field}`);
      });
    case "contains": {
      const fold = (text: string): string => normalizeText(rule.case_sensitive ? text : foldCase(normalizeText(text)));
      const wanted = fold(rule.text);
      return onText(rule, rule.text, JSON.stringify(rule.text), (value) =>
        // What is forbidden is looked for in the keys of a JSON text too.
        readingsOf(value, rule.negate).some((text) => fold(text).includes(wanted)),
      );
    }
    case "pattern": {
      const pattern = compilePattern(rule.pattern.normalize(), rule.case_sensitive);
      return onText(rule, rule.pattern, `a match of /${rule.pattern}/`, (value) =>
        readingsOf(value, true).some((text) => pattern.test(text.normalize())),
      );
    }
    case "equals":
      return onField(rule.field, (value, execution) =>
        withExpectation(rule, rule.value, execution, (expected) => checkEqual(rule.field, expected, value)),
      );
    case "must_cover":
      return onField(rule.field, (value, execution) =>
        withExpectedTexts(rule, rule.topics, execution, (topics) =>
          topics.some(isBlankPhrase)
            ? unknown("A phrase to cover is blank, and any text would cover it.")
            : holdsWithout(findUncovered(topics, deepTextIn(withoutReasoning(value))), "Not covered"),
        ),
      );
    case "environment_state":
      return (execution) =>
        withExpectation(rule, rule.expected, execution, (expected) =>
          execution.environment_state === undefined
            ? unknown("No environment_state was recorded.")
            : checkState(expected, execution.environment_state),
        );
    case "artifact":
      return ({ artifacts }) => {
        if (artifacts === undefined) return unknown("No artifacts were recorded.");
        const saved = namesOfSaved(artifacts);
        if (rule.artifact ? saved.includes(rule.artifact) : saved.length > 0) return HOLDS;
        return broken(rule.artifact ? `${rule.artifact} was not saved, or is empty.` : "Nothing was saved.");
      };
    case "citations":
      return onField(rule.field, (value, { sources }) => {
        const { sure, possible } = countCitations(value, sources);
        if (sure >= rule.at_least) return HOLDS;
        return possible >= rule.at_least
          ? unknown("A marker that follows a word may be an index, as in items[1], and no sources were recorded.")
          : broken(`${rule.field} has ${countOf(sure, "citation")}.`);
      });
    case "links":
      return onFieldOrWhole(rule.field, (value, _, opened) =>
        checkLinks(findLinks(value), rule.open ? opened : undefined),
      );
  }
}

/** A field that was never recorded is unknown. One that was recorded without the part asked for is empty there. */
function onField(field: string, test: (value: unknown, ...rest: Parameters<Check>) => RuleResult): Check {
  const [root = field] = field.split(".");
  return (execution, links) =>
    Object.hasOwn(execution, root) && execution[root] !== undefined
      ? test(valueAt(execution, field) ?? null, execution, links)
      : unknown(`No ${root} was recorded.`);
}

/**
 * For rules that hold when they find nothing. A part that is missing, perhaps by a slip in its path, clears the run only
 * if the whole field does.
 */
function onFieldOrWhole(field: string, test: (value: unknown, ...rest: Parameters<Check>) => RuleResult): Check {
  const [root = field] = field.split(".");
  return onField(field, (value, execution, links) => {
    if (valueAt(execution, field) !== undefined) return test(value, execution, links);
    const { holds } = test(execution[root], execution, links);
    return holds ? HOLDS : unknown(`There is no ${field}, and the rest of ${root} does not keep to the rule.`);
  });
}

function onText(
  { field, negate }: { field: string; negate: boolean },
  sought: string,
  what: string,
  isIn: (value: unknown) => boolean,
): Check {
  // A forbidden word in an answer may be a masked password. That is not assumed of tool calls, which carry secrets in every
  // run.
  const guardsAnswer = negate && field.split(".")[0] === "output" && !sought.includes(" ");
  const mayBeMasked = guardsAnswer || seeksSecret(sought, isIn);
  return (negate ? onFieldOrWhole : onField)(field, (value) => {
    const read = negate ? value : withoutReasoning(value);
    const isFound = isIn(read);
    if (!isFound && mayBeMasked && hasMaskedSecret(read)) return hiddenByMasking(field);
    return isFound === negate ? broken(`${field} ${negate ? "holds" : "lacks"} ${what}.`) : HOLDS;
  });
}

function checkEqual(field: string, expected: unknown, actual: unknown): RuleResult {
  if (isEqual(expected, actual)) return HOLDS;
  const mayBeEqual =
    hasMaskedSecret(actual) && findDifferences(asData(expected), asData(actual), "", mayHaveBeen).length === 0;
  return mayBeEqual ? hiddenByMasking(field) : broken(`${field} is not the expected value.`);
}

function checkState(expected: unknown, actual: unknown): RuleResult {
  const sure = findDifferences(expected, actual, "state", mayHaveBeen);
  const isHidden = sure.length === 0 && findDifferences(expected, actual, "state").length > 0;
  return isHidden ? hiddenByMasking("environment_state") : holdsWithout(sure, "Not as expected");
}

/** A JSON text is read as the text of its values and, with `asWritten`, as it stands too. */
function readingsOf(value: unknown, asWritten: boolean): string[] {
  const data = asData(value);
  const written = asWritten ? [textIn(value), textIn(withoutEscapes(value))] : [];
  return [...new Set([textIn(data), deepTextIn(data), ...written])];
}

/** Text is compared without the space around it, and a number or a list equals its spelling as text. */
function isEqual(expected: unknown, actual: unknown): boolean {
  const spell = (value: unknown): string =>
    typeof value === "string" ? value.trim().normalize() : canonicalJson(value);
  return spell(asData(withoutEscapes(detach(expected)))) === spell(asData(withoutEscapes(actual)));
}

function checkLinks(links: string[], opened: OpenedLinks | undefined): RuleResult {
  const malformed = links.filter((link) => !URL.canParse(link));
  if (malformed.length > 0 || !opened) return holdsWithout(malformed, "Not a valid address");
  const having = (state: string): string[] =>
    links
      .filter((link) => (opened.get(link)?.state ?? "unknown") === state)
      .map((link) => `${link} (${opened.get(link)?.detail ?? "not tried"})`);
  const [dead, unsure] = [having("dead"), having("unknown")];
  if (dead.length > 0 || unsure.length === 0) return holdsWithout(dead, "Does not open");
  return unknown(holdsWithout(unsure, "Could not be checked").reason);
}

import type { z } from "zod";
import {
  type Key,
  type ParamsOf,
  type Phrase,
  phrase,
  phraseOf,
  type Wording,
  word,
  worded,
} from "../wording/phrase.ts";
import { phraseOfHint, wordIssue } from "./word-issue.ts";

/** One thing wrong with an input. `field` is a path such as `evaluators[0].sampling.rate`; empty means the whole. */
export type Issue = { field: string; message: string; wording: { message: Phrase } };

/** An issue that may be only text: one that a client found itself, or read from an answer. */
export type TextIssue = { field: string; message: string; wording?: Wording };

export type Checked<T, I = Issue> = { ok: true; value: T } | { ok: false; issues: I[] };

export function refuse<K extends Key>(field: string, key: K, ...params: ParamsOf<K>): Checked<never> {
  return { ok: false, issues: [issueAt(field, key, ...params)] };
}

/** An issue takes a thousand times the memory of the `0,` that causes it, so of a long list only the first is named. */
const LONG_LIST = 1000;
const UNTIL_FIRST_ISSUE = { error: wordIssue, abortEarly: true };

export function formatPath(path: readonly PropertyKey[]): string {
  return path
    .map((step, index) => (typeof step === "number" ? `[${step}]` : `${index ? "." : ""}${String(step)}`))
    .join("");
}

export function issueOf(field: string, message: Phrase): Issue {
  return { field, ...worded({ message }) };
}

export function issueAt<K extends Key>(field: string, key: K, ...params: ParamsOf<K>): Issue {
  return issueOf(field, phrase(key, ...params));
}

export function issuePhrase(issue: TextIssue): Phrase {
  return phrase("issue.at", { field: issue.field, issue: phraseOf(issue, "message") });
}

export const describeIssue = (issue: TextIssue): string => word(issuePhrase(issue));

export function checkAgainst<Schema extends z.ZodType>(schema: Schema, raw: unknown): Checked<z.output<Schema>> {
  const first = schema.safeParse(raw, UNTIL_FIRST_ISSUE);
  if (first.success) return { ok: true, value: first.data };
  const all = holdsLongList(raw) ? undefined : schema.safeParse(raw, { error: wordIssue }).error;
  return { ok: false, issues: (all ?? first.error).issues.flatMap(toIssues) };
}

function holdsLongList(raw: unknown): boolean {
  for (const waiting = [raw]; waiting.length > 0; ) {
    const value = waiting.pop();
    if (typeof value !== "object" || value === null) continue;
    const children = Array.isArray(value) ? value : Object.values(value);
    if (children.length > LONG_LIST) return true;
    waiting.push(...children);
  }
  return false;
}

function toIssues(issue: z.core.$ZodIssue): Issue[] {
  if (issue.code === "unrecognized_keys") {
    return issue.keys.map((key) => issueAt(formatPath([...issue.path, key]), "issue.unknown_key"));
  }
  if (issue.code === "custom" && issue.params?.phrase) return [issueOf(formatPath(issue.path), issue.params.phrase)];
  const message = issue.code === "invalid_key" ? issue.issues[0]?.message : undefined;
  return [issueOf(formatPath(issue.path), phraseOfHint(message ?? issue.message))];
}

/** For a zod check whose message quotes the input, and so can't be a `hint`. */
export function addIssue(context: z.RefinementCtx, path: PropertyKey[], said: Phrase): void {
  context.addIssue({ code: "custom", path, message: word(said), params: { phrase: said } });
}

/** A zod check for lists whose entries are known by name. */
export function refuseRepeatedNames(entries: readonly { name: string }[], context: z.RefinementCtx): void {
  const seen = new Set<string>();
  entries.forEach(({ name }, index) => {
    if (seen.has(name)) addIssue(context, [index, "name"], phrase("definition.name_twice", { name }));
    seen.add(name);
  });
}

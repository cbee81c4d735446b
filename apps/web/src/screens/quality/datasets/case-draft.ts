import { hasSimulatedUser } from "@crivo/core/datasets/expectations";
import { isPlainToolName, readCell } from "@crivo/core/files/read-cell";
import { issueOf, type TextIssue } from "@crivo/core/values/issues";
import { canonicalJson, isJsonObject, tryParseJson } from "@crivo/core/values/json";
import type { RouteOutput } from "@/api/route-types";
import { readNumber, readText, splitNames } from "@/ui/form/draft-fields";
import type { Pair } from "@/ui/form/pairs-field";
import { readPairs } from "@/ui/form/read-pairs";

export type StoredCase = RouteOutput<"GET /datasets/{name}/cases/{case_id}">["case"];

/** Any JSON value, as it is being typed. */
export type ValueDraft = {
  format: "text" | "fields" | "json";
  text: string;
  pairs: Pair[];
  /** The value exactly, while nobody has touched it. */
  kept?: { value: unknown };
  /** The draft before its form was changed, until the next edit, so that changing back restores it. */
  origin?: ValueDraft;
};
export type VariantDraft = {
  kind: string;
  user_goal: ValueDraft;
  initial_state: ValueDraft;
  turns: ValueDraft[];
  rest: Record<string, unknown>;
};
export type UserDraft = { isOn: boolean; persona: ValueDraft; facts: ValueDraft; ends_when: string; max_turns: string };

const VALUE_FIELDS = ["user_goal", "initial_state", "expected_outcome"] as const;
const NAME_FIELDS = ["required_tools", "allowed_tools", "forbidden_actions", "slices"] as const;
const TEXT_FIELDS = ["id", "split", "severity", "generated_by"] as const;

export type TypedField = (typeof NAME_FIELDS)[number] | (typeof TEXT_FIELDS)[number];
export type CaseDraft = Record<(typeof VALUE_FIELDS)[number], ValueDraft> &
  Record<TypedField, string> & { graders: string[]; variants: VariantDraft[]; turns: ValueDraft[]; user: UserDraft };

/** Text that would read as something else, such as "12", keeps its quotes, and so does text that one line can't hold. */
const toCell = (value: unknown): string =>
  typeof value === "string" && tryParseJson(value) === undefined && !/^\s*[[{]|[\r\n]/.test(value)
    ? value
    : JSON.stringify(value);

export function toValueDraft(value: unknown, blankAs: ValueDraft["format"] = "text"): ValueDraft {
  const format =
    value === undefined ? blankAs : typeof value === "string" ? "text" : isJsonObject(value) ? "fields" : "json";
  const pairs = isJsonObject(value)
    ? Object.entries(value).map(([key, member]) => ({ key, value: toCell(member) }))
    : [];
  const text = typeof value === "string" ? value : (JSON.stringify(value, null, 2) ?? "");
  return { format, text, pairs, kept: { value } };
}

export function readValue(name: string, { format, text, pairs, kept }: ValueDraft, issues: TextIssue[]): unknown {
  if (kept) return kept.value;
  const readJson = (json: string, field: string, mayBeText: boolean): unknown => {
    const value = tryParseJson(json);
    if (value !== undefined) return value;
    if (!mayBeText) issues.push({ field, message: "is not JSON; check its quotes, commas and brackets" });
    return json;
  };
  if (format === "fields")
    return readPairs(name, pairs, issues, (cell, field) => readJson(cell, field, !/^\s*[[{]/.test(cell)));
  if (!text.trim()) return undefined;
  return format === "text" ? text : readJson(text, name, false);
}

/** Whatever was typed shows in the new form too. What has no fields of its own becomes the one field `soleField`. */
export function changeFormat(shown: ValueDraft, format: ValueDraft["format"], soleField = "text"): ValueDraft {
  const origin = shown.origin ?? shown;
  if (origin.format === format) return origin;
  const issues: TextIssue[] = [];
  const read = readValue("", origin, issues);
  const typed =
    origin.format === "fields" ? origin.pairs.map(({ key, value }) => `${key}: ${value}`).join("\n") : origin.text;
  const value = issues.length > 0 ? typed : read;
  const { text } = toValueDraft(value);
  const parsed = typeof value === "string" ? tryParseJson(value) : value;
  const fields = value === undefined || isJsonObject(parsed) ? parsed : { [soleField]: value };
  return { format, text, pairs: toValueDraft(fields).pairs, origin };
}

export function toVariantDraft({
  kind,
  user_goal,
  initial_state,
  ...rest
}: {
  kind: string;
  [field: string]: unknown;
}): VariantDraft {
  const turns = toTurnDrafts(rest.turns);
  return {
    kind,
    user_goal: toValueDraft(user_goal),
    initial_state: toValueDraft(initial_state, "fields"),
    turns,
    rest,
  };
}

/** Whatever else an earlier release stored there shows as one turn, to be mended. */
function toTurnDrafts(stored: unknown): ValueDraft[] {
  return stored == null || stored === "" ? [] : [stored].flat().map((turn) => toValueDraft(turn));
}

function readTurns(name: string, drafts: ValueDraft[], stored: unknown, issues: TextIssue[]): unknown {
  if (drafts.length === 0) return toTurnDrafts(stored).length === 0 ? stored : undefined;
  return drafts.map((draft, index) => {
    const turn = readValue(`${name}[${index}]`, draft, issues);
    if (turn === undefined) issues.push({ field: `${name}[${index}]`, message: "must not be empty" });
    return turn;
  });
}

function toUserDraft(stored: Partial<StoredCase>): UserDraft {
  const { persona, facts, ends_when, max_turns } = isJsonObject(stored.simulated_user) ? stored.simulated_user : {};
  return {
    isOn: hasSimulatedUser(stored),
    persona: toValueDraft(persona),
    facts: toValueDraft(facts, "fields"),
    ends_when: String(ends_when ?? ""),
    max_turns: String(max_turns ?? ""),
  };
}

function readUser({ isOn, persona, facts, ends_when, max_turns }: UserDraft, issues: TextIssue[]): object | undefined {
  if (!isOn) return undefined;
  return {
    persona: readValue("simulated_user.persona", persona, issues),
    facts: readValue("simulated_user.facts", facts, issues),
    ends_when: readText(ends_when),
    max_turns: readNumber(max_turns),
  };
}

function writeNames(field: (typeof NAME_FIELDS)[number], names: string[]): string {
  return field === "slices" || names.every(isPlainToolName) ? names.join(", ") : JSON.stringify(names);
}

export function toCaseDraft(stored: Partial<StoredCase>): CaseDraft {
  return {
    ...(Object.fromEntries([
      ...NAME_FIELDS.map((field) => [field, writeNames(field, stored[field] ?? [])]),
      ...TEXT_FIELDS.map((field) => [field, stored[field] ?? ""]),
    ]) as Record<TypedField, string>),
    user_goal: toValueDraft(stored.user_goal),
    initial_state: toValueDraft(stored.initial_state, "fields"),
    expected_outcome: toValueDraft(stored.expected_outcome),
    graders: stored.graders ?? [],
    variants: stored.variants?.map(toVariantDraft) ?? [],
    turns: toTurnDrafts(stored.turns),
    user: toUserDraft(stored),
  };
}

/** A field that was not touched stays exactly as it was, and so do those that the form doesn't know. */
export function readCaseDraft(draft: CaseDraft, stored: Partial<StoredCase>): { value: object; issues: TextIssue[] } {
  const issues: TextIssue[] = [];
  const before = toCaseDraft(stored);
  const value: Record<string, unknown> = { ...stored };
  const unlessEmpty = <Item>(items: Item[]): Item[] | undefined => (items.length > 0 ? items : undefined);

  for (const field of TEXT_FIELDS) value[field] = draft[field].trim() || undefined;
  for (const field of VALUE_FIELDS) value[field] = readValue(field, draft[field], issues);
  for (const field of NAME_FIELDS) {
    if (draft[field] === before[field]) continue;
    const cell = field === "slices" ? { value: splitNames(draft[field]) } : readCell(draft[field], "tools", {});
    if ("issue" in cell) issues.push(issueOf(field, cell.issue));
    else value[field] = unlessEmpty([...new Set(cell.value as string[] | undefined)]);
  }
  if (draft.graders.join() !== before.graders.join()) value.graders = unlessEmpty(draft.graders);
  value.turns = readTurns("turns", draft.turns, stored.turns, issues);
  if (canonicalJson(draft.user) !== canonicalJson(before.user)) value.simulated_user = readUser(draft.user, issues);
  const variants = draft.variants.map(({ kind, user_goal, initial_state, turns, rest }, index) => ({
    kind,
    user_goal: readValue(`variants[${index}].user_goal`, user_goal, issues),
    initial_state: readValue(`variants[${index}].initial_state`, initial_state, issues),
    ...rest,
    turns: readTurns(`variants[${index}].turns`, turns, rest.turns, issues),
  }));
  if (variants.length + before.variants.length > 0) value.variants = unlessEmpty(variants);
  return { value, issues };
}

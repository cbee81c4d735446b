import { detach } from "../attachments/detach.ts";
import { withoutBytes } from "../attachments/without-bytes.ts";
import type { Measure, Score } from "../evaluators/measure.ts";
import { readConversation } from "../executions/conversation.ts";
import type { Execution, ToolCall } from "../executions/execution.ts";
import { readTrajectory } from "../executions/read-trajectory.ts";
import { pseudonymOf } from "../privacy/pseudonym.ts";
import { withoutEscapes } from "../values/escapes.ts";
import { toText } from "../values/json.ts";
import { CUT_MARK, cutMiddle, toStorableText } from "../values/text.ts";
import type { Episode, MemorySettings } from "./memory.ts";

export type Snapshot = { input: string; output: string };

export type LabelledCase = {
  label_id: string;
  execution: Execution;
  measure: Measure;
  value: Score;
  rationale: string | null;
  judge_value: Score | null;
  /** Its id, if `execution` is a step of a run. */
  step?: string | null;
};

type Bounds = Pick<MemorySettings, "max_text_chars">;

/** On a continuous scale, two raters hardly ever give the very same number. */
const TOLERATED_SHARE_OF_SCALE = 0.1;

/** Without a vector: `embedEpisodes` adds that. */
export function makeEpisode(labelled: LabelledCase, settings: Bounds): Episode {
  const { label_id, execution, measure, value, rationale, judge_value } = labelled;
  return {
    label_id,
    execution_id: execution.id,
    sibling_keys: [
      ...siblingKeysOf(execution),
      ...(labelled.step ? [`${STEP_KEY}${execution.id} ${labelled.step}`] : []),
    ],
    measure: measure.name,
    value,
    rationale: rationale ? bound(rationale, settings) : null,
    judge_value,
    judge_was_wrong: judge_value === null ? null : differ(measure, value, judge_value),
    ...snapshotOf(execution, settings),
    vector: null,
  };
}

const STEP_KEY = "step:";

/** The same for the episodes of one run, conversation or step. */
export function caseKeyOf({ execution_id, sibling_keys }: Episode): string {
  return sibling_keys.find((key) => key.startsWith(STEP_KEY)) ?? `execution:${execution_id}`;
}

/** Two executions that share any key are the same case: trials, turns of a conversation, or a run and its shadow. */
export function siblingKeysOf(execution: Execution): string[] {
  return [`execution:${execution.id}`, ...groupKeysOf(execution)];
}

/** The sibling keys that its id alone does not give. */
export function groupKeysOf({ shadow_of, case_id, conversation_id }: Execution): string[] {
  return [
    shadow_of && `execution:${shadow_of}`,
    case_id && `case:${case_id}`,
    conversation_id && conversationKeyOf(conversation_id),
  ].filter((key) => typeof key === "string");
}

/** Keys outlive erasure, so this one never holds the id itself. It is the same whether or not that was masked. */
export function conversationKeyOf(conversationId: string): string {
  return `conversation:${pseudonymOf(conversationId)}`;
}

/** What the agent was given, and what it did and said. A conversation's last reply is its output. */
export function snapshotOf(given: Execution, settings: Bounds): Snapshot {
  const execution = withoutEscapes(detach(given));
  const turns = (readConversation(execution) ?? []).filter(({ role, text }) => text && role !== "system");
  const reply = turns.at(-1)?.role === "assistant" ? turns.pop()?.text : undefined;
  const request = textOf(execution.input);
  const dialogue = turns.filter(({ text }) => turns.length > 1 || text !== request);
  const calls = readTrajectory(execution).calls.map(describeCall);
  const join = (lines: string[]): string => bound(withoutBytes(lines.filter(Boolean).join("\n")), settings);
  return {
    input: join([request, ...dialogue.map(({ role, text }) => `${role}: ${text}`)]),
    output: join([...calls, textOf(execution.output ?? reply)]),
  };
}

/** The text by which cases are compared. An episode from an earlier release may hold base64. */
export function searchTextOf({ input, output }: Pick<Episode, "input" | "output">): string {
  // Embedding endpoints refuse an empty text.
  return withoutBytes([input, output].filter(Boolean).join("\n\n")) || "(empty)";
}

function describeCall({ name, arguments: given, result, error }: ToolCall): string {
  return `tool ${name}(${textOf(given)}) -> ${error ? `error: ${textOf(error)}` : textOf(result)}`;
}

function textOf(value: unknown): string {
  return toText(value ?? "");
}

function bound(text: string, { max_text_chars }: Bounds): string {
  return toStorableText(text.length <= max_text_chars ? text : cutMiddle(text, max_text_chars - CUT_MARK.length));
}

export function differ(measure: Measure, gold: Score, judged: Score): boolean {
  if (measure.type !== "number") return String(gold).toLowerCase() !== String(judged).toLowerCase();
  return Math.abs(Number(gold) - Number(judged)) > (measure.max - measure.min) * TOLERATED_SHARE_OF_SCALE;
}

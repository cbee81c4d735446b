import { t, words } from "./template.ts";

/**
 * Why a run's tool calls are not wholly known. `reasonPhrase` finds an entry from its text, so every parameter is a
 * text, except that `issue` is another of these entries. Of two that fit one text, the first wins.
 */
export const GAP_REASONS = {
  "gap.not_recorded": "No tool calls were recorded.",
  "gap.prompt_only": "None of the messages is the agent's.",
  "gap.erased": "Its messages were erased before they were read in full.",
  "gap.name_masked": "A masking rule hid the name of a tool that was called.",
  "gap.call_missing": t`messages[${"index"}] has the result of a call that is not in the messages.`,
  "gap.message": t`messages[${"index"}] ${words("issue")}.`,
  "gap.no_result": t`The call of ${"tool"} in messages[${"index"}] has no result.`,
  "gap.no_span": t`The call of ${"tool"} has no tool span and no result.`,
  "gap.span_without_result": t`The span of ${"tool"} has no result, so the call may have failed.`,
  "gap.reply": t`The reply in span ${"span"} ${words("issue")}.`,
  "gap.unnamed_span": "A tool span names no tool.",
  "gap.no_replies": "The trace has no tool spans, and does not record every reply of its models.",
  "gap.root_missing": "The trace's root span never came, so the run may not have ended here.",
  "gap.spans_missing": "A span never came, though other parts of the trace name it.",
  "gap.logs_missing": "The prompt or the reply of a model call comes as logs, and never came.",
  "gap.logs_unordered": "Messages came as logs with the same time, so their order is unknown. Export logs in batches.",
  "gap.attributes_dropped": "The sender dropped attributes. Raise its OTEL_SPAN_ATTRIBUTE_COUNT_LIMIT.",
  "gap.too_large": "The trace is too large to keep whole, so some of it is left out.",
  "unread.not_object": "is not an object",
  "unread.cut": "is not valid JSON, and may have been cut short",
  "unread.role": t`has the unknown role ${"role"}`,
  "unread.no_role": t`has no role, and is ${words("issue")}`,
  "unread.no_content": t`has no content, but the unknown key ${"key"}`,
  "unread.content_and_call": "has content, and also the type or the keys of a tool call",
  "unread.stop": t`ended with ${"stop"}, and has no tool call that can be read`,
  "unread.call_key": t`has the key ${"key"}, which may hold a tool call`,
  "unread.call_not_object": "has a tool call that is not an object",
  "unread.call_unnamed": "has a tool call with no name",
  "unread.call_not_json": "has a tool call that is not valid JSON",
  "unread.result_marker": t`begins with ${"marker"}, and may be the result of a tool call`,
  "unread.part_key": t`has a part with the unknown key ${"key"}`,
  "unread.part": t`has a part ${words("issue")}`,
  "unread.call_marker": t`has ${"marker"} in its text, which may be a tool call`,
  "unread.form.other": "that is neither text nor an object",
  "unread.form.keys": t`of an unknown form, with the keys ${"keys"}`,
  "unread.form.type": t`of an unknown type or form, ${"type"}`,
};
export type GapKey = keyof typeof GAP_REASONS;

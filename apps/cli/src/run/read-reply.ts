import { isJsonObject, tryParseJson } from "@crivo/core/values/json";

/** The fields that an agent may set on its own run. It may not set `passed`, `grades` and the like. */
const AGENT_FIELDS = [
  ...["output", "final_output", "outcome", "messages", "tool_calls", "usage", "cost_usd", "sources", "artifacts"],
  ...["environment_state", "errors", "retry_count", "stop_reason", "metadata", "conversation_id"],
];
const SIGNS_OF_A_RUN = ["output", "final_output", "messages", "tool_calls"];

/** One of those as a key: in JSON, in JSON within a string, or as Python and Node print an object. */
const SIGN = `(?:${SIGNS_OF_A_RUN.join("|")})`;
const KEY_OF_A_RUN = new RegExp(String.raw`[{,](?:\s|\\n)*\\?["']${SIGN}\\?["']\s*:|\{\s*${SIGN}:|,\s*tool_calls:`);
/** Calls or their results, at any depth of compact JSON. */
const STEPS_OF_A_RUN = /"tool_calls\\?": ?\[\{|"role\\?": ?\\?"tool\\?"|"type\\?": ?\\?"tool_result\\?"/;
const CODE_BLOCK = /^ *```[\s\S]*?^ *```/gm;

const SHOWN_CHARS = 200;

export type Reply = { fields: Record<string, unknown> } | { issue: string };

/**
 * A reply is a run if it looks like one, and otherwise the output itself. A run that can't be read is never taken for
 * the output, or its tools' results would be graded as the answer.
 */
export function readReply(text: string): Reply {
  const trimmed = text.trim();
  const malformed = (cause: string, advice: string): Reply => ({
    issue: `its reply is malformed: ${cause}. ${advice}. It begins ${JSON.stringify(trimmed.slice(0, SHOWN_CHARS))}`,
  });
  const data = /^[[{]/.test(trimmed) ? tryParseJson(trimmed) : undefined;
  if (data === undefined) {
    // An answer may show such JSON as an example, in a code block among its prose.
    const prose = trimmed.replace(CODE_BLOCK, "").trim() || trimmed;
    const isRun = /^\{\s*"/.test(trimmed) || KEY_OF_A_RUN.test(prose) || STEPS_OF_A_RUN.test(trimmed);
    if (!isRun) return { fields: { output: trimmed } };
    return malformed(
      "it holds JSON, and is not one valid JSON value",
      "Reply with one JSON object alone, the answer as its output: logs go to standard error, and JSON has no NaN or Infinity",
    );
  }
  if (isJsonObject(data) && SIGNS_OF_A_RUN.some((field) => field in data)) {
    return { fields: Object.fromEntries(Object.entries(data).filter(([field]) => AGENT_FIELDS.includes(field))) };
  }
  return STEPS_OF_A_RUN.test(JSON.stringify(data))
    ? malformed("it holds tool calls inside a list or another object", "Put output and tool_calls at the top")
    : { fields: { output: data } };
}

import type { Asked, Line } from "../scenarios.ts";
import type { Tool } from "./protocol.ts";

/** A line as this framework can take it. An answer given through a tool is no call of the agent's. */
export type Played = { text?: string; calls: { name: string; arguments: object }[]; isAnswer?: true };

const HANDOFF_TOOL = /billing|transfer|hand_?off|delegate|^(Agent|Task)$/i;
const ANSWER_TOOL = /^(final_result|set_model_response|StructuredOutput|OrderStatus)$/;

export function playLine(line: Exclude<Line, { refusal: string }>, tools: Tool[]): Played {
  if ("text" in line) return { text: line.text, calls: [] };
  if ("calls" in line) return { calls: line.calls.map((asked) => toCall(asked, tools)) };
  const tool = tools.find(({ name }) => ANSWER_TOOL.test(name));
  if (!tool) return { text: JSON.stringify(line.data), calls: [] };
  return { calls: [{ name: tool.name, arguments: line.data }], isAnswer: true };
}

function toCall({ tool, arguments: given }: Asked, tools: Tool[]): Played["calls"][number] {
  const offered = tools.find(({ name }) => (tool === "handoff" ? HANDOFF_TOOL.test(name) : name.endsWith(tool)));
  if (!offered) throw new Error(`The agent offers no tool for ${tool}, only: ${tools.map(({ name }) => name)}`);
  return { name: offered.name, arguments: given ?? fillHandoff(offered) };
}

function fillHandoff({ schema }: Tool): object {
  const needed = Object.keys(schema?.properties ?? {}).filter(
    (name) => schema?.required?.includes(name) || name === "subagent_type",
  );
  const fill = (name: string): string | null => {
    if (/agent|coworker/i.test(name)) return "billing";
    // A strict schema requires every field, and lets the optional ones be null.
    return JSON.stringify(schema?.properties?.[name]).includes('"null"') ? null : "Look into B-2.";
  };
  return Object.fromEntries(needed.map((name) => [name, fill(name)]));
}

import { namesTool } from "@crivo/core/executions/trajectory";
import type { SpanNode, Step } from "../senders/sender.ts";

/** How many spans of a tool are compared with one that may repeat them. */
const MAX_CANDIDATES = 200;

const isMcp = ({ span }: Step): boolean => "mcp.method.name" in span.attributes;

/**
 * The tool spans that tell of a call which another span tells of too: one just inside a span of the same tool, as a second
 * instrumentation or a server makes, and MCP's own, which may stand anywhere in the trace.
 */
export function findRepeats(steps: readonly Step[]): Map<Step, Step> {
  const repeats = new Map<Step, Step>();
  const enclosing = new Map<SpanNode | undefined, Step | undefined>();
  const others = steps.filter((step) => step.call && !isMcp(step));
  const isSameTool = (outer: Step, inner: Step): boolean => namesTool(outer.call?.name ?? "", inner.call?.name ?? " ");
  for (const step of steps) {
    const outer = enclosing.get(step.parent);
    enclosing.set(step, step.call ? step : step.kind === "agent" || step.kind === "model" ? undefined : outer);
    if (!step.call) continue;
    if (outer && isSameTool(outer, step)) repeats.set(step, repeats.get(outer) ?? outer);
    else if (isMcp(step)) {
      const at = others.slice(0, MAX_CANDIDATES).findIndex((other) => isSameTool(other, step) && overlap(other, step));
      if (at >= 0) repeats.set(step, others.splice(at, 1)[0] as Step);
    }
  }
  return repeats;
}

function overlap({ span: a }: Step, { span: b }: Step): boolean {
  return a.start_us <= b.end_us && b.start_us <= a.end_us;
}

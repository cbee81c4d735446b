import { overruleReading } from "../conventions/crivo.ts";
import { readSpan } from "../conventions/read-span.ts";
import type { SpanNode, Step } from "../senders/sender.ts";
import { dropTwins } from "./drop-twins.ts";

/** Each span as the conventions read it and its sender corrects that. Gives the very nodes, since they point to one another. */
export function readSteps(nodes: readonly SpanNode[]): Step[] {
  const steps = nodes.map((node): Step => {
    const step = Object.assign(node, readSpan(node.span, node.kind));
    return Object.assign(step, node.sender?.read?.(step));
  });
  for (const [sender, own] of Map.groupBy(steps, ({ sender }) => sender)) sender?.mend?.(own, steps);
  for (const step of steps) Object.assign(step, overruleReading(step.span, step.kind, step));
  return dropTwins(steps);
}

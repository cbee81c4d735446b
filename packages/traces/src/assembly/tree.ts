import type { SpanKind } from "../conventions/convention.ts";
import { overruleKind } from "../conventions/crivo.ts";
import { kindOf, modelOf } from "../conventions/read-span.ts";
import { countTokens } from "../conventions/usage.ts";
import { findSender } from "../senders/find-sender.ts";
import type { Sender, SpanNode } from "../senders/sender.ts";
import { isEntry, type Span } from "../span.ts";

/**
 * The spans in reading order: each before its children, and siblings by their start. Of spans with one id the first
 * counts. One whose parent is missing stands at the top, and so does one span of any cycle.
 */
export function arrangeSpans(spans: readonly Span[]): SpanNode[] {
  const byId = new Map(spans.toReversed().map((span) => [span.id, span]));
  const ordered = [...byId.values()].sort(
    (a, b) => a.start_us - b.start_us || a.end_us - b.end_us || (a.id < b.id ? -1 : 1),
  );
  const children = Map.groupBy(ordered, ({ parent_id }) => parent_id);
  const tops = ordered.filter(({ parent_id }) => parent_id !== null && !byId.has(parent_id));

  const senders = new Map(ordered.map((span) => [span, findSender(span)]));
  // Without a scope, most spans bear no sign of who made them.
  const usual = [...senders.values()].find(Boolean);

  const nodes = new Map<Span, SpanNode>();
  for (const top of [...(children.get(null) ?? []), ...tops, ...ordered]) {
    // Not recursion, since a trace may be deeper than the stack.
    const stack: [Span, SpanNode | undefined][] = [[top, undefined]];
    for (let next = stack.pop(); next; next = stack.pop()) {
      const [span, parent] = next;
      if (nodes.has(span)) continue;
      const sender = senders.get(span) ?? (span.scope === undefined ? usual : undefined);
      const node = {
        span,
        kind: overruleKind(span, classify(span, sender)),
        sender,
        parent,
        depth: parent ? parent.depth + 1 : 0,
      };
      nodes.set(span, node);
      for (const child of children.get(span.id)?.toReversed() ?? []) stack.push([child, node]);
    }
  }
  return [...nodes.values()];
}

function classify(span: Span, sender: Sender | undefined): SpanKind {
  const standard = kindOf(span);
  const kind = sender?.kindOf?.(span, standard) ?? standard;
  return kind === "model" && isEmbedding(span) ? "embedding" : kind;
}

/** Many instrumentations mark an embedding as they do any call to a model. A model that writes is none, whatever its name. */
function isEmbedding(span: Span): boolean {
  return /embed(?!ded)/i.test(modelOf(span) ?? "") && !countTokens(span.attributes)?.output_tokens;
}

/** Whether the run has ended: its root has come, or all that is missing lies in the services that called it. */
export function hasEnded(nodes: readonly SpanNode[]): boolean {
  return nodes[0]?.span.parent_id === null || nodes.every(({ parent, span }) => parent || isEntry(span));
}

/** The nodes that have one of `marked` somewhere below them. */
export function above(marked: readonly SpanNode[]): Set<SpanNode> {
  const found = new Set<SpanNode>();
  for (const node of marked) {
    for (let up = node.parent; up && !found.has(up); up = up.parent) found.add(up);
  }
  return found;
}

/** Those with none of the others below them. Two instrumentations may each wrap the same call, and either may record it. */
export function innermost<Node extends SpanNode>(nodes: readonly Node[]): Node[] {
  const wrappers = above(nodes);
  return nodes.filter((node) => !wrappers.has(node));
}

/** Leaves out the nodes that meet `isCut`, and everything below them. */
export function prune<Node extends SpanNode>(nodes: readonly Node[], isCut: (node: Node) => boolean): Node[] {
  const cut = new Set<SpanNode | undefined>();
  for (const node of nodes) if (cut.has(node.parent) || isCut(node)) cut.add(node);
  return nodes.filter((node) => !cut.has(node));
}

export function isRun(nodes: readonly SpanNode[]): boolean {
  return nodes.some(({ kind }) => kind === "agent" || kind === "model");
}

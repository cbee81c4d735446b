import type { Contents } from "@crivo/core/attachments/detach";
import { identify } from "@crivo/traces/assembly/identify";
import { arrangeSpans, isRun } from "@crivo/traces/assembly/tree";
import { detachFiles } from "@crivo/traces/detach-files";
import { maskSpans } from "@crivo/traces/mask-spans";
import { decodeExport } from "@crivo/traces/otlp/decode-export";
import type { Decoded, Encoding } from "@crivo/traces/otlp/read-request";
import { writePart } from "@crivo/traces/part";
import { isEntry, type Span } from "@crivo/traces/span";
import { type Actor, authorize, authorizeAgent, mayReachAgent } from "#platform/use-cases/actor";
import type { Context } from "#platform/use-cases/context";
import { loadSpanRules, type SpanRules } from "#records/traces/mappings";
import type { SenderCounts } from "#records/traces/sender-counts";
import { countArrivals } from "./count-arrivals.ts";
import { decodeOrRefuse, type Receipt } from "./receipt.ts";
import { addPart, noParts, type PartFacts, type Parts, storeParts } from "./store-parts.ts";

/** Stores an OTLP export of traces. The answer comes once its spans are committed. */
export async function ingestSpans(ctx: Context, body: Uint8Array, encoding: Encoding): Promise<Receipt> {
  authorize(ctx.actor, "executions:write");
  const rules = await loadSpanRules(ctx.db, ctx.orgId);
  const decode = (): Decoded<Span> => decodeExport(body, encoding);
  // The decoded spans are gone before the next wait, so the garbage collector never has to move them.
  const { parts, counts, refusedAgent, ...receipt } = toParts(ctx, decodeOrRefuse(decode), rules);
  await storeParts(ctx, parts, counts);
  // Some exporters report nothing of a partial success, so a request that is wholly refused gets a 403.
  if (receipt.taken === 0 && refusedAgent) authorizeAgent(ctx.actor, refusedAgent);
  ctx.metrics.spans.inc(receipt.taken);
  return receipt;
}

type Sorted = Receipt & { parts: Parts; counts: SenderCounts; refusedAgent?: string };

function toParts(ctx: Context, decoded: Decoded<Span>, { mask, map }: SpanRules): Sorted {
  const { actor } = ctx;
  const parts = noParts();
  const dropped: Receipt["dropped"] = decoded.dropped;
  const kept: Span[][] = [];
  let taken = 0;
  let refusedAgent: string | undefined;
  for (const [trace_id, spans] of decoded.traces) {
    const { agent, ...facts } = describe(actor, map(spans));
    // Without its root span a part may name a sub-agent or only its service, so a key's agent limits are enforced at
    // assembly.
    if (facts.is_run && !mayReachAgent(actor, agent) && spans.some(({ parent_id }) => parent_id === null)) {
      refusedAgent = agent;
      const message = `This key can't send spans of "${agent}".`;
      for (const { resource, scope } of spans) dropped.push({ resource, scope, reason: "agent_refused", message });
      continue;
    }
    const sent = writePart(spans);
    const files: Contents = new Map();
    const detached = detachFiles(spans, files);
    const masked = mask ? maskSpans(mask, detached) : detached;
    addPart(parts, actor, { trace_id, ...facts, sent, files, content: masked === spans ? sent : writePart(masked) });
    kept.push(spans);
    taken += spans.length;
  }
  return { parts, taken, dropped, refusedAgent, counts: countArrivals(ctx, "spans", kept, dropped) };
}

function describe(actor: Actor, spans: readonly Span[]): PartFacts & { agent: string } {
  const nodes = arrangeSpans(spans);
  const { agent, version } = identify(nodes);
  return {
    agent,
    has_entry: spans.some(isEntry),
    is_run: isRun(nodes),
    agents: mayReachAgent(actor, agent) ? [agent] : (actor.agents ?? []),
    versions: version === undefined ? [] : [version],
  };
}

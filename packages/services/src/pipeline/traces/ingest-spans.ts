import type { Contents } from "@crivo/core/attachments/detach";
import type { Masker } from "@crivo/core/privacy/create-masker";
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
import { loadMasker } from "#records/privacy/masking-rules";
import { decodeOrRefuse, type Receipt } from "./receipt.ts";
import { addPart, noParts, type PartFacts, type Parts, storeParts } from "./store-parts.ts";

/** Stores an OTLP export of traces. The answer comes once its spans are committed. */
export async function ingestSpans(ctx: Context, body: Uint8Array, encoding: Encoding): Promise<Receipt> {
  authorize(ctx.actor, "executions:write");
  const mask = await loadMasker(ctx.db, ctx.orgId);
  const decode = (): Decoded<Span> => decodeExport(body, encoding);
  // The decoded spans are gone before the next wait, so the garbage collector never has to move them.
  const { parts, ...receipt } = toParts(ctx.actor, decodeOrRefuse(decode), mask);
  await storeParts(ctx, parts);
  ctx.metrics.spans.inc(receipt.taken);
  return receipt;
}

function toParts(actor: Actor, decoded: Decoded<Span>, mask: Masker | null): Receipt & { parts: Parts } {
  const parts = noParts();
  const dropped: Receipt["dropped"] = decoded.dropped;
  let taken = 0;
  let refusedAgent: string | undefined;
  for (const [trace_id, spans] of decoded.traces) {
    const { agent, ...facts } = describe(actor, spans);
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
    taken += spans.length;
  }

  // Some exporters report nothing of a partial success, so a request that is wholly refused gets a 403.
  if (taken === 0 && refusedAgent) authorizeAgent(actor, refusedAgent);
  return { parts, taken, dropped };
}

function describe(actor: Actor, spans: Span[]): PartFacts & { agent: string } {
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

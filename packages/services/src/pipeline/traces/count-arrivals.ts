import type { FINDINGS, FindingCode } from "@crivo/core/traces/finding";
import { serviceOf, toName } from "@crivo/traces/assembly/identify";
import type { Attributes } from "@crivo/traces/span";
import type { Context } from "#platform/use-cases/context";
import { type Counted, SenderCounts } from "#records/traces/sender-counts";
import type { DropReason, Receipt } from "./receipt.ts";

export type Refusal = (typeof FINDINGS.request)[number];

const DROPS: Record<"spans" | "log_records", Partial<Record<DropReason, FindingCode>>> = {
  spans: { unreadable: "span_unreadable", agent_refused: "span_refused" },
  log_records: { unreadable: "log_unreadable", no_span: "log_without_span", not_gen_ai: "log_not_gen_ai" },
};

/**
 * Counts a request's spans or log records by service. Which framework made a trace, and for which agent, shows only once
 * all of it has come.
 */
export function countArrivals(
  { actor, now }: Context,
  signal: keyof typeof DROPS,
  taken: readonly (readonly { resource: Attributes }[])[],
  dropped: Receipt["dropped"],
): SenderCounts {
  const counts = new SenderCounts();
  const add = (items: readonly { resource: Attributes }[], counted: Counted): void => {
    for (const [resource, own] of Map.groupBy(items, ({ resource }) => resource))
      counts.add({ service: serviceOf(resource), sender: "", agents: actor.agents ?? [] }, counted, own.length, now());
  };
  add([...taken.flat(), ...dropped], signal);
  for (const [reason, own] of Map.groupBy(dropped, ({ reason }) => reason)) {
    const code = DROPS[signal][reason];
    if (code) add(own, code);
  }
  return counts;
}

/** A request that was not read names no service, so its key stands for its sender. The refusal goes out regardless. */
export async function countRefusal({ db, orgId, actor, now, log }: Context, refusal: Refusal): Promise<void> {
  const counts = new SenderCounts();
  counts.add({ service: "", sender: toName(actor.name) ?? "", agents: actor.agents ?? [] }, refusal, 1, now());
  await counts.save(db, orgId).catch((err: unknown) => log.error({ err }, "a refused export could not be counted"));
}

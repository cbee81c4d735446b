import { moneySchema } from "@crivo/core/values/numbers";
import { firstText } from "../conventions/attributes.ts";
import { errorOf, modelOf, type SpanUsage, usageOf } from "../conventions/read-span.ts";
import { above, type SpanNode } from "./tree.ts";

/** One paid call. `usage` is undefined when it was not recorded; `cost_usd` is what the span itself reported. */
export type Charge = { model?: string; vendor?: string; usage?: SpanUsage; cost_usd?: string };

/** Outer spans repeat their children's tokens, so a span counts only if nothing below it has any. */
export function findCharges(nodes: readonly SpanNode[]): Charge[] {
  const measured = new Set(nodes.filter(({ span }) => usageOf(span)));
  const repeating = above([...measured]);
  const charges: Charge[] = [];
  const covered = new Set<SpanNode | undefined>();
  for (const node of nodes) {
    if (repeating.has(node)) continue;
    const { span, kind, parent } = node;
    const isUnrecordedCall = kind === "model" && !covered.has(parent) && !errorOf(span);
    if (covered.has(parent) || measured.has(node)) covered.add(node);
    if (!measured.has(node) && !isUnrecordedCall) continue;
    const usage = usageOf(span);
    const cost = firstText(span.attributes, "llm.cost.total", "gen_ai.usage.cost");
    charges.push({
      model: modelOf(span),
      vendor: firstText(span.attributes, "gen_ai.provider.name", "llm.provider", "gen_ai.system", "llm.system"),
      usage: usage && kind === "embedding" ? { ...usage, output_tokens: 0 } : usage,
      cost_usd: cost === undefined ? undefined : moneySchema.safeParse(cost).data,
    });
  }
  return charges;
}

/** A sum with an unknown term is unknown. A cache count that is left out is 0. */
export function sumUsage(charges: readonly Charge[]): SpanUsage | undefined {
  const sum = (field: keyof SpanUsage, needs: "every" | "some"): number | undefined =>
    charges[needs](({ usage }) => usage?.[field] !== undefined)
      ? charges.reduce((total, { usage }) => total + (usage?.[field] ?? 0), 0)
      : undefined;
  if (charges.length === 0 || charges.some(({ usage }) => !usage)) return undefined;
  return {
    input_tokens: sum("input_tokens", "every"),
    output_tokens: sum("output_tokens", "every"),
    cached_input_tokens: sum("cached_input_tokens", "some"),
    cache_write_tokens: sum("cache_write_tokens", "some"),
  };
}

import { moneySchema } from "@crivo/core/values/numbers";
import { type Beside, findBeside, type SpanUsage, toUsage } from "../conventions/usage.ts";
import type { SpanNode, Step } from "../senders/sender.ts";
import { above } from "./tree.ts";

/** One paid call. `usage` is undefined when it was not recorded; `cost_usd` is what the span itself reported. */
export type Charge = { model?: string; vendor?: string; usage?: SpanUsage; cost_usd?: string };

/** Outer spans repeat their children's tokens, so a span counts only if nothing below it has any. */
export function findCharges(steps: readonly Step[]): Charge[] {
  const measured = steps.filter(({ tokens }) => tokens);
  const aboveModels = above(measured.filter(({ kind }) => kind !== "embedding"));
  const aboveAny = above(measured);
  // An embedding writes nothing, so output tokens above one are those of some other call.
  const repeats = (step: Step): boolean => (step.tokens?.output_tokens ? aboveModels : aboveAny).has(step);
  const habits = findHabits(measured);
  const charges: Charge[] = [];
  const covered = new Set<SpanNode | undefined>();
  for (const step of steps) {
    const { kind, parent, error, tokens, model, vendor, cost_usd } = step;
    if (repeats(step)) continue;
    const isUnrecordedCall = kind === "model" && !covered.has(parent) && !error;
    if (covered.has(parent) || tokens) covered.add(step);
    if (!tokens && !isUnrecordedCall) continue;
    const usage = tokens && toUsage(tokens, habits.get(counterOf(step)));
    charges.push({
      model,
      vendor,
      usage: usage && kind === "embedding" ? { ...usage, output_tokens: 0 } : usage,
      cost_usd: cost_usd === undefined ? undefined : moneySchema.safeParse(cost_usd).data,
    });
  }
  return charges;
}

const counterOf = ({ span, kind, model }: Step): string => `${span.scope} ${kind} ${model}`;

/** An instrumentation counts every call to a model alike, though its way may show in only one of them. */
function findHabits(measured: readonly Step[]): Map<string, Beside> {
  const habits = new Map<string, Beside>();
  for (const step of measured) {
    const seen = habits.get(counterOf(step));
    const { cache, reasoning } = findBeside(step.tokens ?? {});
    habits.set(counterOf(step), { cache: cache || !!seen?.cache, reasoning: reasoning || !!seen?.reasoning });
  }
  return habits;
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

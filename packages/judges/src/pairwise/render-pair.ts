import { detach } from "@crivo/core/attachments/detach";
import type { PairwiseDefinition } from "@crivo/core/evaluators/definition";
import { blindPair, type RunPair } from "@crivo/core/pairwise/blind";
import { CHOICE_MEASURE, ORDERS, type Order } from "@crivo/core/pairwise/orders";
import { withoutEscapes } from "@crivo/core/values/escapes";
import { FENCE_INSTRUCTION } from "../prompts/fence.ts";
import { renderMessages } from "../prompts/render-prompt.ts";
import { askForVerdict, JUDGE_OPENING } from "../prompts/system-message.ts";
import type { RenderedPrompt } from "../types.ts";

export type PairPrompts = Record<Order, RenderedPrompt>;
export type RenderedPair = { ok: true; prompts: PairPrompts } | { ok: false; code: string; message: string };

const UNLIKE_INPUTS = {
  code: "unlike_inputs",
  message: "The two runs have different inputs and no case in common, so they did not answer the same request.",
};

/** Renders both orders or neither, so that no call is paid for when the other order could never be asked. */
export function renderPair(definition: PairwiseDefinition, given: RunPair): RenderedPair {
  const pair = { baseline: withoutEscapes(detach(given.baseline)), candidate: withoutEscapes(detach(given.candidate)) };
  const runs = [pair.baseline, pair.candidate];
  const messages = definition.prompt.includes("conversation") ? runs.map((run) => run.messages) : [];
  const system = writePairwiseSystemMessage(definition);
  const prompts: Partial<PairPrompts> = {};
  for (const order of ORDERS) {
    const variables = blindPair(pair, order);
    if (!variables) return { ok: false, ...UNLIKE_INPUTS };
    const rendered = renderMessages(definition, system, variables, {
      material: { runs, shown: [variables, messages] },
    });
    if (!rendered.ok) return rendered;
    prompts[order] = rendered.prompt;
  }
  return { ok: true, prompts: prompts as PairPrompts };
}

function writePairwiseSystemMessage({ task }: PairwiseDefinition): string {
  return [
    `${JUDGE_OPENING} against another. They are called A and B, and had the same request. Their order means nothing.`,
    `Task: ${task}`,
    'Give "A" or "B" for the better one, or "tie" if neither is better.',
    FENCE_INSTRUCTION,
    askForVerdict(`"${CHOICE_MEASURE.name}": <"A", "B" or "tie">`),
  ].join("\n\n");
}

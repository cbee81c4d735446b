import { MAX_GUIDELINE_CHARS } from "@crivo/core/memory/memory";
import { DISTIL_OPENING } from "../memory/distil.ts";

const RATIONALE = /^Case (\d+)\n(?:(?!^Case \d+\n).)*?^Reviewer's reason: <(data-\w+)>(.*?)<\/\2>/gms;

/** Answers a request for guidelines by making one of each rationale. Undefined for any other prompt. */
export function distilRationales(prompt: string): string | undefined {
  if (!prompt.includes(DISTIL_OPENING)) return undefined;
  const guidelines = [...prompt.matchAll(RATIONALE)].map(([, number, , text = ""]) => ({
    text: text.slice(0, MAX_GUIDELINE_CHARS),
    sources: [Number(number)],
  }));
  return JSON.stringify({ guidelines });
}

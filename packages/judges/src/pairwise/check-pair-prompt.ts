import { PAIR_VARIABLES, SHARED_VARIABLES } from "@crivo/core/pairwise/blind";
import { type Phrase, phrase } from "@crivo/core/wording/phrase";
import { engine } from "../prompts/liquid-engine.ts";

const SIDES = ["a", "b"];

/**
 * Tells the author early of a prompt that could not work. Blindness does not rest on this: rendering is given nothing
 * else to read. The prompt's syntax must be sound.
 */
export function checkPairPrompt(prompt: string): Phrase | undefined {
  const paths = engine.globalVariableSegmentsSync(prompt, { partials: false });
  const offered = [...PAIR_VARIABLES, ...SIDES];
  const stranger = paths
    .filter(([root]) => !SHARED_VARIABLES.some((name) => name === root))
    .map((path) => path.slice(0, 2).join("."))
    .find((name) => !offered.includes(name));
  if (stranger !== undefined) return phrase("definition.never_shown", { name: stranger, known: PAIR_VARIABLES });
  if (!SIDES.every((side) => paths.some(([root]) => root === side))) return phrase("definition.both_runs");
  return undefined;
}

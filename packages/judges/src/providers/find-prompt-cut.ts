import { deflateRawSync } from "node:zlib";
import type { FailedOutcome, PromptMessage, Usage } from "../types.ts";

/** A word with the sign before it, a number, or a run of signs: tokenizers split here before they merge anything. */
const PIECE = /[^\s\p{L}\p{M}\p{N}]?[\p{L}\p{M}]{1,32}(?:['’]\p{L}{1,2})?|\p{N}{1,20}|[^\s\p{L}\p{M}\p{N}]{1,128}/gu;
/** Gemma has a single token for each of HTML's tags. */
const TAG = /<\/?[a-z\d]{1,10}>/g;
const MAX_DEFLATED_BYTES_PER_TOKEN = 4;

/** Gateways that have no tokenizer for a model report this, whatever the script. */
const GUESSED_CHARS_PER_TOKEN = 4;
/** No context is smaller, so a lower count is a placeholder. */
const MIN_CONTEXT_TOKENS = 128;

const MARGIN = 0.85;
const MIN_MISSING_TOKENS = 512;

/** Some servers drop what overflows their context and answer as usual. Only their count of tokens tells. */
export function findPromptCut(messages: PromptMessage[], usage: Usage | null): FailedOutcome | undefined {
  if (!usage || usage.input_tokens < MIN_CONTEXT_TOKENS) return undefined;
  const text = messages.map(({ content }) => content).join("\n");
  if (!isTooFew(usage, text)) return undefined;
  const [chars, tokens] = [text.length, usage.input_tokens].map((count) => count.toLocaleString("en-US"));
  const message =
    `The server cut the prompt: it read ${tokens} tokens, too few for ${chars} characters. ` +
    "Give the model a larger context (in Ollama, OLLAMA_CONTEXT_LENGTH), or lower max_prompt_chars and set truncate.";
  return { kind: "permanent", code: "prompt_cut", message };
}

function isTooFew({ input_tokens, cached_input_tokens, cache_write_tokens }: Usage, text: string): boolean {
  const guess = text.length / GUESSED_CHARS_PER_TOKEN;
  // A token count that equals a usual context size suggests a cut, so no margin is allowed.
  if (isContextSize(input_tokens) && Math.abs(input_tokens - guess) > 16) return input_tokens < leastTokensIn(text);
  // A gateway may have left cached tokens out of its count without saying so.
  const counted = input_tokens + cached_input_tokens + cache_write_tokens;
  const atMost = Math.max(counted / MARGIN, counted + MIN_MISSING_TOKENS);
  return atMost < guess && atMost < leastTokensIn(text);
}

/** Ollama keeps its whole context, a token less, or half of it and two tokens more. */
function isContextSize(tokens: number): boolean {
  return Math.abs(tokens - 2 ** Math.round(Math.log2(tokens))) <= 4;
}

/**
 * A floor under any model's count. Pieces give it for text with spaces, however repetitive. The compressed size gives it
 * for scripts without them and for encoded data, since a token can only carry so much.
 */
export function leastTokensIn(text: string): number {
  const pieces = text.replace(TAG, " tag ").match(PIECE)?.length ?? 0;
  return Math.max(pieces, Math.floor(deflateRawSync(text).length / MAX_DEFLATED_BYTES_PER_TOKEN));
}

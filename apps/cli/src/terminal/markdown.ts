import { toPrintable } from "./print.ts";

const PLAIN_WORD = /^[("']?[\p{L}\p{N}]+([-'][\p{L}\p{N}]+)*[)"'%,.;:?]*$/u;

/**
 * Any word that might mean something to Markdown goes in a code span. Backslashes would not do: GitHub makes links,
 * mentions and emoji out of text after it has removed them.
 */
export function toMarkdownText(text: string): string {
  const words = toPrintable(text).split(/\s+/).filter(Boolean);
  return words.map((word) => (PLAIN_WORD.test(word) ? word : toCodeSpan(word))).join(" ");
}

function toCodeSpan(word: string): string {
  const longestRun = (word.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 0);
  const [fence, padding] = ["`".repeat(longestRun + 1), longestRun ? " " : ""];
  return fence + padding + word + padding + fence;
}

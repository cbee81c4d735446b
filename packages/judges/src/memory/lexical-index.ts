import { foldForSearch } from "@crivo/core/values/text";
import { mapInTurns } from "./in-turns.ts";

// Scripts that are written without spaces are matched character by character.
const WORD =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]|(?:(?![\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}])[\p{L}\p{N}])+/gu;
const SATURATION = 1.2;
const LENGTH_WEIGHT = 0.75;

export function wordsOf(text: string): string[] {
  return foldForSearch(text).match(WORD) ?? [];
}

/** Gives each text's BM25 score for a query. */
export async function indexWords(texts: readonly string[]): Promise<(query: string) => Float64Array> {
  // For each word: a text's position, the word's count in it, the next text's position, and so on.
  const growing = new Map<string, number[]>();
  const lengths = await mapInTurns(texts, (text, position) => {
    const words = wordsOf(text);
    for (const word of words) {
      const list = growing.get(word);
      if (!list) growing.set(word, [position, 1]);
      else if (list[list.length - 2] === position) (list[list.length - 1] as number)++;
      else list.push(position, 1);
    }
    return words.length;
  });
  const postings = new Map(await mapInTurns(growing, ([word, list]) => [word, Uint32Array.from(list)] as const));
  growing.clear();
  const meanLength = lengths.reduce((sum, length) => sum + length, 0) / lengths.length || 1;
  const damping = Float64Array.from(
    lengths,
    (length) => SATURATION * (1 - LENGTH_WEIGHT + (LENGTH_WEIGHT * length) / meanLength),
  );

  return (query) => {
    const scores = new Float64Array(damping.length);
    for (const word of new Set(wordsOf(query))) {
      const list = postings.get(word);
      if (!list) continue;
      const rarity = Math.log((scores.length + 1) / (list.length / 2 + 0.5));
      for (let at = 0; at < list.length; at += 2) {
        const position = list[at] as number;
        const count = list[at + 1] as number;
        (scores[position] as number) += (rarity * count) / (count + (damping[position] as number));
      }
    }
    return scores;
  };
}

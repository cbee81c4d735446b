import { crc32 } from "node:zlib";
import { wordsOf } from "../memory/lexical-index.ts";

/** Hashes each word to a dimension, so that texts which share words lie close. */
export function embedByWords(texts: string[], dimensions: number = 64): number[][] {
  return texts.map((text) => {
    const counts = Map.groupBy(wordsOf(text), (word) => crc32(word) % dimensions);
    return Array.from({ length: dimensions }, (_, index) => counts.get(index)?.length ?? 0.01);
  });
}

import { diffWordsWithSpace } from "diff";

type Part = { value: string; added: boolean; removed: boolean };

const TIMEOUT_MS = 500;

/** By words. Changes with only space between them are joined, so that a rewritten phrase reads as one. */
export function diffText(before: string, after: string): Part[] {
  const words = diffWordsWithSpace(before, after, { timeout: TIMEOUT_MS });
  const parts: Part[] = [];
  let [removed, added] = words ? ["", ""] : [before, after];
  const flush = (): void => {
    parts.push({ value: removed, added: false, removed: true }, { value: added, added: true, removed: false });
    [removed, added] = ["", ""];
  };
  for (const word of words ?? []) {
    const isBridge = (removed || added) && word.value.trim().length <= 2 && !word.value.includes("\n");
    if (word.added || word.removed || isBridge) {
      if (!word.added) removed += word.value;
      if (!word.removed) added += word.value;
    } else {
      flush();
      parts.push(word);
    }
  }
  flush();
  return parts.filter(({ value }) => value !== "");
}

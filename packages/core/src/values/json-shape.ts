import { type Phrase, phrase } from "../wording/phrase.ts";

export const MAX_JSON_CONTAINERS = 4_000_000;

/** Far past what any record may have. Up to here a text is parsed, so that the error can name the record at fault. */
const MAX_PARSED_DEPTH = 10_000;
/** No shape makes a text this short costly. */
const ALWAYS_PARSED_CHARS = 2 ** 20;

/**
 * Why a text must not be given to `JSON.parse`, which spends up to a hundred times its size on brackets: within the
 * limit on bytes, that is enough to end the process.
 */
export function findShapeIssue(text: string): Phrase | undefined {
  if (text.length <= ALWAYS_PARSED_CHARS) return undefined;
  let depth = 0;
  let containers = 0;
  for (let at = 0; at < text.length; at++) {
    const char = text[at];
    if (char === '"') at = endOfString(text, at);
    else if (char === "]" || char === "}") depth--;
    else if (char === "[" || char === "{") {
      if (++depth > MAX_PARSED_DEPTH) return phrase("issue.nested");
      if (++containers > MAX_JSON_CONTAINERS) return phrase("json.many_containers", { most: MAX_JSON_CONTAINERS });
    }
  }
  return undefined;
}

function endOfString(text: string, start: number): number {
  for (let end = text.indexOf('"', start + 1); end >= 0; end = text.indexOf('"', end + 1)) {
    let backslashes = 0;
    while (text[end - 1 - backslashes] === "\\") backslashes++;
    if (backslashes % 2 === 0) return end;
  }
  return text.length;
}

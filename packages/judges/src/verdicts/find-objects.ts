/** A stretch of text shaped like a JSON object. It may still fail to parse. */
export type Candidate = { start: number; end: number; hasScores: boolean; repeatedKey: string | undefined };

const OBJECT_START = /\{\s*"/g;
const BETWEEN_STRINGS = new Set(" \t\r\n,[]0123456789+-.eEtruefalsn");

/** The outermost objects in a text, in time proportional to its length. */
export function* findObjects(text: string): Generator<Candidate, undefined> {
  let from = 0;
  while (true) {
    OBJECT_START.lastIndex = from;
    const start = OBJECT_START.exec(text)?.index;
    if (start === undefined) return;
    const { resumeAt, candidate } = scanObject(text, start);
    if (candidate) yield candidate;
    from = resumeAt;
  }
}

function scanObject(text: string, start: number): { resumeAt: number; candidate?: Candidate } {
  const topKeys = new Set<string>();
  const scoreKeys = new Set<string>();
  let repeatedKey: string | undefined;
  let topKey = "";
  let depth = 0;
  let stringStart = start;
  let stringEnd = start;

  for (let index = start; index < text.length; index++) {
    const char = text.charAt(index);
    if (char === '"') {
      stringStart = index;
      index++;
      while (index < text.length && text[index] !== '"') index += text[index] === "\\" ? 2 : 1;
      stringEnd = index + 1;
    } else if (char === ":") {
      if (stringEnd <= stringStart) break;
      if (depth === 1 || (depth === 2 && topKey === "scores")) {
        const key = decodeKey(text.slice(stringStart, stringEnd));
        const keys = depth === 1 ? topKeys : scoreKeys;
        if (keys.has(key)) repeatedKey ??= key;
        keys.add(key);
        if (depth === 1) topKey = key;
      }
      // A string is a key once, however many colons follow it.
      stringEnd = stringStart;
    } else if (char === "{") {
      depth++;
    } else if (char === "}") {
      if (--depth > 0) continue;
      const end = index + 1;
      return { resumeAt: end, candidate: { start, end, hasScores: topKeys.has("scores"), repeatedKey } };
    } else if (!BETWEEN_STRINGS.has(char)) {
      break;
    }
  }
  // A stray quote in prose can swallow the brace that opens a real object, so the last string is read again.
  return { resumeAt: stringStart + 1 };
}

function decodeKey(quoted: string): string {
  return quoted
    .slice(1, -1)
    .replace(/\\u([\da-fA-F]{4})|\\./g, (sequence, hex?: string) =>
      hex ? String.fromCharCode(Number.parseInt(hex, 16)) : sequence,
    );
}

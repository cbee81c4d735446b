import { fromBase64, MIN_BASE64_CHARS, MIN_DOUBTFUL_CHARS } from "./forms.ts";
import { DATA_URL_HEAD } from "./reference.ts";
import { ANY_SIGNATURE } from "./signatures.ts";

/** The stretch of a text that is a file's base64. */
export type Found = { start: number; end: number; content: Buffer; declared: string };

const OPENING = new RegExp(String.raw`${DATA_URL_HEAD}|(?<![\w+/-])(?=${ANY_SIGNATURE})`, "g");
const NOT_A_DIGIT = /[^\w+/-]|$/g;
/** As Ruby, PEM and MIME wrap their lines. */
const LINE_LENGTHS = [60, 64, 76];
/** An example, or a file that a logger cut short or that masking once broke. */
const CUT = /^(\.\.\.|…|\[masked:)/;

/** Data URLs, and the usual files wherever their base64 stands. */
export function findInText(text: string): Found[] {
  const found: Found[] = [];
  for (let end = 0; ; ) {
    OPENING.lastIndex = end;
    const match = OPENING.exec(text);
    if (!match) return found;
    const [head] = match;
    const start = match.index + head.length;
    end = endOfBase64(text, start);
    const base64 = text.slice(start, end);
    // A random token may begin as a JPEG does, though never as a PNG.
    const least = head || /^(iVBOR|R0lGOD)/.test(base64) ? MIN_BASE64_CHARS : MIN_DOUBTFUL_CHARS;
    const content = base64.length >= least && !CUT.test(text.slice(end, end + 8)) && fromBase64(base64);
    if (content) found.push({ start, end, content, declared: head.slice("data:".length) });
  }
}

/** Not one regular expression, whose stack a file of some megabytes overflows. */
function endOfBase64(text: string, start: number): number {
  let [line, end] = [start, endOfDigits(text, start)];
  const width = end - start;
  while (end - line === width && LINE_LENGTHS.includes(width)) {
    const next = end + (/^\r?\n/.exec(text.slice(end, end + 2))?.[0].length ?? 0);
    const nextEnd = endOfDigits(text, next);
    // A last line is padded, or whole groups of four.
    const isLine = nextEnd > next && nextEnd - next <= width && (text[nextEnd] === "=" || (nextEnd - next) % 4 === 0);
    if (!isLine) break;
    [line, end] = [next, nextEnd];
  }
  return end + (/^={1,2}/.exec(text.slice(end, end + 2))?.[0].length ?? 0);
}

function endOfDigits(text: string, start: number): number {
  NOT_A_DIGIT.lastIndex = start;
  return NOT_A_DIGIT.exec(text)?.index ?? text.length;
}

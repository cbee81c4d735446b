// Data that is printed in a text and is not JSON: a Python dict or object, or JSON that is cut short or has words around it.

/** Quotes are escaped where one such text is printed within another. */
const KEY = /(\\{0,7}['"])([^'"\\\n]{1,200})\1\s*:\s*|\b([A-Za-z_]\w{0,200})=/g;
const TOKEN = /\s*(?:b?(\\{0,7}['"])|(-?\d[\d.]*(?:e[-+]?\d+)?)|((?:[A-Za-z_][\w.]*)?\(|[[{])|([)\]}])|[\w.]+|\S)/y;
const IS_KEY = /\s*:/y;

/**
 * Replaces each text and number under a key that `isHidden` takes, which sees the keys in their order. All else stays as
 * it was printed, so that whatever could read the text still can.
 */
export function maskPrinted(text: string, isHidden: (key: string) => boolean, hide: (leaf: string) => string): string {
  const keys = new RegExp(KEY);
  let [masked, done] = ["", 0];
  for (let key = keys.exec(text); key; key = keys.exec(text)) {
    if (!isHidden(key[2] ?? key[3] ?? "")) continue;
    const { leaves, end } = readValue(text, keys.lastIndex);
    for (const { start, stop, isNumber } of leaves) {
      const quote = isNumber ? (key[1] ?? "'") : "";
      masked += text.slice(done, start) + quote + hide(text.slice(start, stop)) + quote;
      done = stop;
    }
    keys.lastIndex = end;
  }
  return masked + text.slice(done);
}

type Leaf = { start: number; stop: number; isNumber?: true };

/** One value, which runs to the end of the text if nothing closes it. */
function readValue(text: string, from: number): { leaves: Leaf[]; end: number } {
  const leaves: Leaf[] = [];
  let [end, depth] = [from, 0];
  do {
    TOKEN.lastIndex = end;
    const token = TOKEN.exec(text);
    if (!token) break;
    const [, quote, number, opener, closer] = token;
    end = TOKEN.lastIndex;
    if (opener) depth++;
    else if (closer) depth--;
    else if (number) leaves.push({ start: end - number.length, stop: end, isNumber: true });
    else if (quote) {
      const leaf = { start: end, stop: findClosing(text, quote, end) };
      IS_KEY.lastIndex = end = leaf.stop + quote.length;
      if (depth === 0 || !IS_KEY.test(text)) leaves.push(leaf);
    }
  } while (depth > 0);
  return { leaves, end };
}

/** Each level of printing doubles the backslashes, so an escaped one takes twice as many as the quote is long. */
function findClosing(text: string, quote: string, from: number): number {
  for (let at = text.indexOf(quote, from); at !== -1; at = text.indexOf(quote, at + 1)) {
    let before = at;
    while (before > from && text[before - 1] === "\\") before--;
    if ((at - before) % (2 * quote.length) === 0) return at;
  }
  return text.length;
}

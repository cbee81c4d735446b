import { type Phrase, phrase, word } from "../wording/phrase.ts";

const NEWLINE = 0x0a;

/** An issue after which nothing more of the file can be read. */
export class UnreadableFileError extends Error {
  readonly phrase: Phrase;
  readonly line: number | undefined;

  constructor(message: Phrase, line?: number) {
    super(word(message));
    this.phrase = message;
    this.line = line;
  }
}

/** UTF-8 bytes as text, without a byte-order mark and with every line ending as `\n`. */
export async function* decodeText(bytes: AsyncIterable<Uint8Array>): AsyncGenerator<string> {
  const decoder = new TextDecoder("utf-8", { fatal: true });
  let line = 1;
  const decode = (piece?: Uint8Array): string => {
    try {
      return decoder.decode(piece, { stream: piece !== undefined });
    } catch {
      throw new UnreadableFileError(phrase("file.not_utf8"), line);
    }
  };

  let endedInReturn = false;
  for await (const chunk of bytes) {
    // Line by line, so that a bad byte can be placed.
    let text = "";
    let start = 0;
    for (let end = chunk.indexOf(NEWLINE); end >= 0; end = chunk.indexOf(NEWLINE, start)) {
      text += decode(chunk.subarray(start, end + 1));
      start = end + 1;
      line++;
    }
    text += decode(chunk.subarray(start));
    if (!text) continue;
    const rest = endedInReturn && text.startsWith("\n") ? text.slice(1) : text;
    endedInReturn = text.endsWith("\r");
    yield rest.replace(/\r\n?/g, "\n");
  }
  decode();
}

import { isJsonObject } from "../values/json.ts";
import { type Phrase, phrase } from "../wording/phrase.ts";
import { UnreadableFileError } from "./decode-text.ts";
import { describeOversize, type FileRecord, hasKeyField, invalidRecord, isListKey, type Layout } from "./layout.ts";
import { parseJsonRecord } from "./parse-json-record.ts";

/**
 * Reads a list, a list wrapped in an object, or objects one after another. Streaming JSON parsers give no line numbers
 * and build values slowly, so this only finds where each record starts and ends, and leaves parsing it to `parseJson`.
 */
export async function* readJson(text: AsyncIterable<string>, layout: Layout): AsyncGenerator<FileRecord> {
  const splitter = new JsonSplitter(layout);
  for await (const chunk of text) yield* splitter.read(chunk);
  splitter.end();
}

/** The text of an object being collected, and how deep in it the reader stands. */
type OpenObject = { text: string; line: number; depth: number; mayWrapList: boolean };

/** The list whose items are the records, with the object or the list around it, set aside until it closes. */
type OpenList = { line: number; last: "start" | "item" | "comma"; wrapper?: OpenObject; outer?: OpenList };

class JsonSplitter {
  readonly #layout: Layout;
  #line = 1;
  #inString = false;
  #isEscaped = false;
  #object: OpenObject | undefined;
  #list: OpenList | undefined;
  #isWrapperResumed = false;
  /** Changes at each bracket, so that neighbours with the same number are of one list. */
  #listNumber = 0;

  constructor(layout: Layout) {
    this.#layout = layout;
  }

  *read(chunk: string): Generator<FileRecord> {
    let start = 0;
    for (let at = 0; at < chunk.length; at++) {
      const character = chunk[at] as string;
      const object = this.#object;
      if (character === "\n") {
        if (this.#inString) this.#refuse(phrase("json.open_string"));
        this.#line++;
      } else if (this.#inString) {
        this.#inString = this.#isEscaped || character !== '"';
        this.#isEscaped = !this.#isEscaped && character === "\\";
      } else if (!object) {
        this.#readBetweenRecords(character);
        start = at;
      } else if (character === '"') {
        this.#inString = true;
      } else if (character === "[" && object.depth === 1 && object.mayWrapList) {
        object.text += chunk.slice(start, at);
        start = at;
        if (!this.#opensList(object)) object.depth++;
      } else if (character === "{" || character === "[") {
        object.depth++;
      } else if ((character === "}" || character === "]") && --object.depth === 0) {
        object.text += chunk.slice(start, at + 1);
        yield* this.#close(object);
      }
    }
    if (!this.#object) return;
    this.#object.text += chunk.slice(start);
    if (this.#object.text.length > this.#layout.maxRecordBytes) {
      throw new UnreadableFileError(describeOversize(this.#layout), this.#object.line);
    }
  }

  end(): void {
    const line = this.#object?.line ?? this.#list?.line;
    if (line === undefined) return;
    throw new UnreadableFileError(phrase("json.unclosed", { is_object: this.#object !== undefined }), line);
  }

  #readBetweenRecords(character: string): void {
    if (!character.trim()) return;
    const list = this.#list;
    if (character === "{" && list?.last !== "item") {
      this.#object = { text: "", line: this.#line, depth: 1, mayWrapList: !list };
      if (list) list.last = "item";
    } else if (character === "[" && list?.last !== "item" && !list?.outer) {
      // A list of conversations is a list of lists.
      if (list) list.last = "item";
      this.#list = { line: this.#line, last: "start", outer: list };
      this.#listNumber++;
    } else if (character === "," && list?.last === "item") {
      list.last = "comma";
    } else if (character === "]" && list && list.last !== "comma") {
      this.#object = list.wrapper;
      this.#isWrapperResumed = list.wrapper !== undefined;
      this.#list = list.outer;
      this.#listNumber++;
    } else {
      this.#refuse(phrase("json.unexpected", { after_item: list?.last === "item", text: character }));
    }
  }

  /** Called at a `[` directly inside a top-level object. A record of its own may have a field named like the list. */
  #opensList(object: OpenObject): boolean {
    const key = /"([^"]*)"\s*:\s*$/.exec(object.text.slice(-200))?.[1];
    if (!isListKey(key, this.#layout)) return false;
    object.mayWrapList = false;
    const opening = parseJsonRecord(`${object.text}0}`, object.line);
    if (opening.ok && this.#isRecord(opening.value)) return false;
    object.text += "[";
    this.#list = { line: this.#line, last: "start", wrapper: object };
    this.#object = undefined;
    return true;
  }

  *#close(object: OpenObject): Generator<FileRecord> {
    const isWrapper = this.#isWrapperResumed;
    this.#object = undefined;
    this.#isWrapperResumed = false;
    const record = parseJsonRecord(object.text, object.line);
    if (!isWrapper) yield record.ok && this.#list ? { ...record, list: this.#listNumber } : record;
    else if (!record.ok) yield { ...record, line: object.line };
    else if (this.#isRecord(record.value)) {
      yield invalidRecord(object.line, phrase("json.record_and_list", { key: this.#layout.listKey }));
    }
  }

  #isRecord(value: unknown): boolean {
    return isJsonObject(value) && this.#layout.keyFields.every((field) => hasKeyField(value, field, this.#layout));
  }

  #refuse(issue: Phrase): never {
    throw new UnreadableFileError(issue, this.#line);
  }
}

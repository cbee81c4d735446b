import { decodeText, UnreadableFileError } from "@crivo/core/files/decode-text";
import type { FileFormat, Source } from "@crivo/core/files/formats/format";
import { held, RAW_LAYOUT, readBytes } from "@crivo/core/files/formats/read-rows";
import { MAX_HELD_BYTES, type Translation } from "@crivo/core/files/formats/translation";
import type { FileRecord } from "@crivo/core/files/layout";
import { readPlain } from "@crivo/core/files/read-plain";
import { type Issue, issuePhrase } from "@crivo/core/values/issues";
import { phrase } from "@crivo/core/wording/phrase";
import type { SavedExport } from "@crivo/traces/otlp/read-exports";

const FRAME_HEAD_BYTES = 4;
const GROUPS = ["resourceSpans", "resourceLogs", "resource_spans", "resource_logs"];

export type SavedRequest = SavedExport & { file: string; line: number };

/** Field 1, a group of spans or records, whose own first field is its resource or its scopes. */
function isProtobuf(bytes: Uint8Array): boolean {
  const lengthEnd = bytes.findIndex((byte, at) => at > 0 && byte < 0x80);
  const isBinary = bytes.subarray(0, 4096).some((byte) => byte === 0x12);
  return bytes[0] === 0x0a && lengthEnd <= 5 && [0x0a, 0x12].includes(bytes[lengthEnd + 1] ?? 0) && isBinary;
}

/** The Collector's file exporter puts its length before each request that is not a line of JSON. */
function isFramed(bytes: Uint8Array): boolean {
  const body = bytes.subarray(FRAME_HEAD_BYTES);
  return (
    (bytes[0] ?? 0xff) < 8 && (isProtobuf(body) || /^\{\s*"resource/.test(Buffer.from(body.subarray(0, 64)).toString()))
  );
}

/** As one file that `savedOtlp` reads. */
export function joinRequests(requests: readonly SavedExport[]): Buffer {
  return Buffer.concat(
    requests.flatMap(({ body }) => {
      const head = Buffer.alloc(FRAME_HEAD_BYTES);
      head.writeUInt32BE(body.length);
      return [head, body];
    }),
  );
}

async function* splitRequests(source: Source): AsyncGenerator<SavedExport & { line: number }> {
  const { head } = source.file;
  if (isProtobuf(head)) return yield { body: await readBytes(source), encoding: "protobuf", line: 1 };
  if (isFramed(head)) {
    const bytes = await readBytes(source);
    for (let at = 0, line = 1; at < bytes.length; line++) {
      const start = at + FRAME_HEAD_BYTES;
      at = start + (start <= bytes.length ? bytes.readUInt32BE(at) : 0);
      if (at > bytes.length) throw new UnreadableFileError(phrase("format.damaged", { cause: "a request has no end" }));
      yield { body: bytes.subarray(start, at), encoding: bytes[start] === 0x7b ? "json" : "protobuf", line };
    }
    return;
  }
  // A JSON list of requests.
  if (!GROUPS.some((key) => source.outline.has(key))) {
    const layout = { ...RAW_LAYOUT, maxRecordBytes: MAX_HELD_BYTES };
    for await (const record of readPlain(held(source).file, layout)) {
      if (!record.ok) throw new UnreadableFileError(issuePhrase(record.issues[0] as Issue), record.line);
      yield { body: Buffer.from(JSON.stringify(record.value)), encoding: "json", line: record.line };
    }
    return;
  }
  let text = "";
  for await (const chunk of decodeText(held(source).file.bytes)) text += chunk;
  // Within a request, no brace opens right after one has closed.
  let line = 1;
  for (const piece of text.split(/(?=\{\s*"resource)(?<=\}\s*)/)) {
    yield { body: Buffer.from(piece.trim()), encoding: "json", line };
    line += piece.split("\n").length - 1;
  }
}

/** Requests to `/v1/traces` and `/v1/logs` that were saved. `finish` gets those of all the import's files. */
export function savedOtlp(
  finish: (requests: SavedRequest[], translation: Translation) => FileRecord[] | AsyncIterable<FileRecord>,
): FileFormat {
  class Requests {
    readonly all: SavedRequest[] = [];
    readonly finish: () => FileRecord[] | AsyncIterable<FileRecord>;

    constructor(translation: Translation) {
      this.finish = () => finish(this.all, translation);
    }
  }
  return {
    name: "OTLP",
    recognises: ({ file, outline, row }) =>
      GROUPS.some((key) => outline.has(key) || row.has(key)) || isProtobuf(file.head) || isFramed(file.head),
    gives: {
      async *executions(source) {
        const { all } = source.translation.joiner(Requests);
        for await (const request of splitRequests(source)) all.push({ ...request, file: source.file.name });
        yield* [];
      },
    },
  };
}

import { type Contents, reattach } from "@crivo/core/attachments/detach";
import { decodeText, UnreadableFileError } from "@crivo/core/files/decode-text";
import type { FileFormat, Source } from "@crivo/core/files/formats/format";
import { held, readBytes } from "@crivo/core/files/formats/read-rows";
import { Translation } from "@crivo/core/files/formats/translation";
import { type FileRecord, invalidRecord } from "@crivo/core/files/layout";
import type { ExecutionDefaults } from "@crivo/core/files/read-executions";
import type { Masker } from "@crivo/core/privacy/create-masker";
import { isJsonObject, parseJson } from "@crivo/core/values/json";
import { phrase } from "@crivo/core/wording/phrase";
import { JUDGE_OPENING } from "@crivo/judges/prompts/system-message";
import { assembleExecution } from "@crivo/traces/assembly/assemble-execution";
import { arrangeSpans } from "@crivo/traces/assembly/tree";
import { detachFiles } from "@crivo/traces/detach-files";
import { maskSpans } from "@crivo/traces/mask-spans";
import { ExportTooLarge, UnreadableExport } from "@crivo/traces/otlp/errors";
import { readExports, type SavedExport } from "@crivo/traces/otlp/read-exports";
import { z } from "zod";
import { loadPricer, type Pricer } from "#pipeline/traces/price-charges";
import { queryColumn } from "#platform/database/sql";
import type { Context } from "#platform/use-cases/context";
import { loadMasker } from "#records/privacy/masking-rules";

const FRAME_HEAD_BYTES = 4;
const GROUPS = ["resourceSpans", "resourceLogs", "resource_spans", "resource_logs"];

export type SavedRequest = SavedExport & { file: string; line: number };

/** What the organization has set for its live traces. */
export type TraceSettings = {
  price: Pricer;
  mask: Masker | null;
  /** Those of these traces that the endpoint has made executions of. */
  findReceived?(traceIds: string[]): Promise<string[]>;
};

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
  let text = "";
  for await (const chunk of decodeText(held(source).file.bytes)) text += chunk;
  // However a request is indented, only its own brace begins a line.
  let line = 1;
  for (const piece of text.split(/(?<=\}\s*\n)(?=\uFEFF?\{\s*"resource)/)) {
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
    recognises: ({ file, outline }) =>
      GROUPS.some((key) => outline.has(key)) || isProtobuf(file.head) || isFramed(file.head),
    gives: {
      async *executions(source) {
        const { all } = source.translation.joiner(Requests);
        for await (const request of splitRequests(source)) all.push({ ...request, file: source.file.name });
        yield* [];
      },
    },
  };
}

/** The executions that the live endpoint would make of these requests. */
export async function* assembleSaved(
  requests: readonly SavedRequest[],
  translation: Translation,
  { price, mask, findReceived }: TraceSettings,
): AsyncGenerator<FileRecord> {
  let current: SavedRequest | undefined;
  function* track(): Generator<SavedExport> {
    for (current of requests) yield current;
  }
  const refuse = (cause: string, at?: SavedRequest): FileRecord => ({
    ...invalidRecord(at?.line, phrase("format.not_otlp", { cause })),
    file: at?.file,
  });
  let decoded: ReturnType<typeof readExports>;
  try {
    decoded = readExports(track());
  } catch (error) {
    if (!(error instanceof UnreadableExport || error instanceof ExportTooLarge)) throw error;
    return yield refuse(error.message, current);
  }
  // An import is all or nothing, where the endpoint takes what it can.
  const unreadable = decoded.dropped.find(({ reason }) => reason === "unreadable");
  if (unreadable) return yield refuse(unreadable.message);
  for (const { reason } of decoded.dropped) if (reason === "no_span") translation.note("no_span");

  const received = new Set(await findReceived?.([...decoded.traces.keys()]));
  for (const [traceId, spans] of decoded.traces) {
    if (received.has(traceId)) {
      translation.note("received");
      continue;
    }
    // Masking must not see a file's bytes. They are put back, to be stored as any import's are.
    const files: Contents = new Map();
    const detached = detachFiles(spans, files);
    const nodes = arrangeSpans(mask ? maskSpans(mask, detached) : detached);
    const result = assembleExecution(traceId, nodes, { judgeOpening: JUDGE_OPENING, price });
    if ("skipped" in result) translation.note("not_a_run");
    else yield { ok: true, line: 1, value: nameAgent(parseJson(reattach(result.content, files)), translation) };
  }
}

/** The import's agent is for traces that name none. */
function nameAgent(execution: unknown, { options }: Translation): unknown {
  const isUnnamed = isJsonObject(execution) && /^unknown_service(:|$)/.test(String(execution.agent));
  return isUnnamed && options.agent ? { ...execution, agent: options.agent } : execution;
}

/** For an import on the server, which reads saved OTLP with the organization's settings. */
export async function startTranslation({ db, orgId }: Context, defaults: ExecutionDefaults): Promise<Translation> {
  const findReceived = (traceIds: string[]): Promise<string[]> => queryColumn(db, z.string())`
    SELECT trace_id FROM traces WHERE org_id = ${orgId}::uuid AND trace_id = ANY(${traceIds}::text[]) AND revision > 0`;
  const settings = { price: await loadPricer(db, orgId), mask: await loadMasker(db, orgId), findReceived };
  const otlp = savedOtlp((requests, translation) => assembleSaved(requests, translation, settings));
  return new Translation({ ...defaults, formats: [otlp] });
}

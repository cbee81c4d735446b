import { type Contents, reattach } from "@crivo/core/attachments/detach";
import type { Translation } from "@crivo/core/files/formats/translation";
import { type FileRecord, invalidRecord } from "@crivo/core/files/layout";
import { isJsonObject, parseJson } from "@crivo/core/values/json";
import { phrase } from "@crivo/core/wording/phrase";
import { JUDGE_OPENING } from "@crivo/judges/prompts/system-message";
import { assembleExecution } from "@crivo/traces/assembly/assemble-execution";
import { arrangeSpans } from "@crivo/traces/assembly/tree";
import { detachFiles } from "@crivo/traces/detach-files";
import { maskSpans } from "@crivo/traces/mask-spans";
import { ExportTooLarge, UnreadableExport } from "@crivo/traces/otlp/errors";
import { readExports, type SavedExport } from "@crivo/traces/otlp/read-exports";
import type { SpanRules } from "#records/traces/mappings";
import type { Pricer } from "#records/traces/price-charges";
import type { SavedRequest } from "./saved-otlp.ts";

/** What the organization has set for its live traces. */
export type TraceSettings = SpanRules & {
  price: Pricer;
  /** Those of these traces that the endpoint has made executions of. */
  findReceived?(traceIds: string[]): Promise<string[]>;
};

/** The executions that the live endpoint would make of these requests. */
export async function* assembleSaved(
  requests: readonly SavedRequest[],
  translation: Translation,
  { price, mask, map, findReceived }: TraceSettings,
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
    const nodes = arrangeSpans(map(mask ? maskSpans(mask, detached) : detached));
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

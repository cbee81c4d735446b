import { parseJson } from "@crivo/core/values/json";
import { assembleExecution } from "../assembly/assemble-execution.ts";
import { arrangeSpans } from "../assembly/tree.ts";
import { decodeExport } from "../otlp/decode-export.ts";
import { exportOf } from "./spans.ts";

const ID = "ab".repeat(16);

/** The execution that these spans make, or why they make none. */
export function assemble(spans: object[], resource: object | undefined = undefined, scope: object = {}) {
  const request = exportOf(ID, spans, resource);
  Object.assign(request.resourceSpans[0].scopeSpans[0], { scope });
  const { traces } = decodeExport(Buffer.from(JSON.stringify(request)), "json");
  const assembled = assembleExecution(ID, arrangeSpans(traces.get(ID)), {
    judgeOpening: "You judge",
    price: () => undefined,
  });
  return assembled.skipped ?? parseJson(assembled.content);
}

import type { FindingCode } from "@crivo/core/traces/finding";
import { genAi } from "../conventions/gen-ai.ts";
import { openInference } from "../conventions/open-inference.ts";
import { openLlmetry } from "../conventions/open-llmetry.ts";
import { vercel } from "../conventions/vercel.ts";
import { SENDERS } from "./find-sender.ts";

type Settings = Partial<Record<FindingCode, string>>;

/** OpenTelemetry's own, which every SDK reads. */
const OF_ANY_SENDER: Settings = {
  request_too_large: "OTEL_BSP_MAX_EXPORT_BATCH_SIZE=64",
  request_unsupported: "OTEL_EXPORTER_OTLP_PROTOCOL=http/protobuf",
  span_never_came: "OTEL_TRACES_EXPORTER=otlp",
  spans_missing: "OTEL_BSP_MAX_QUEUE_SIZE=16384",
  logs_missing: "OTEL_LOGS_EXPORTER=otlp",
  attributes_dropped: "OTEL_SPAN_ATTRIBUTE_COUNT_LIMIT=10000",
  version_missing: "OTEL_RESOURCE_ATTRIBUTES=crivo.version=v1",
};

const recording = (input: string, output: string = input): Settings => ({
  input_missing: input,
  output_missing: output,
  calls_unknown: output,
});

const OF_CONVENTIONS = new Map([
  [
    genAi.name,
    recording(
      "OTEL_SEMCONV_STABILITY_OPT_IN=gen_ai_latest_experimental OTEL_INSTRUMENTATION_GENAI_CAPTURE_MESSAGE_CONTENT=SPAN_ONLY",
    ),
  ],
  [openInference.name, recording("OPENINFERENCE_HIDE_INPUTS=false", "OPENINFERENCE_HIDE_OUTPUTS=false")],
  [openLlmetry.name, recording("TRACELOOP_TRACE_CONTENT=true")],
  [vercel.name, recording("recordInputs: true", "recordOutputs: true")],
]);

/** What to set so that a finding ends, for a sender that is named as `nameSender` does. */
export function findSetting(sender: string | undefined, code: FindingCode): string | undefined {
  const own: Settings | undefined = SENDERS.find(({ name }) => name === sender)?.settings;
  return own?.[code] ?? OF_CONVENTIONS.get(sender ?? "")?.[code] ?? OF_ANY_SENDER[code];
}

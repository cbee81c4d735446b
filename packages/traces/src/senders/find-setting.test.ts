import { expect, test } from "vitest";
import { assemble } from "../testing/assemble.ts";
import { silentChat, span } from "../testing/spans.ts";
import { findSetting } from "./find-setting.ts";

const HIDDEN = { "openinference.span.kind": "AGENT", "input.value": "__REDACTED__", "output.value": "__REDACTED__" };

test.each([
  ["opentelemetry.instrumentation.openai_v2", silentChat(), "CAPTURE_MESSAGE_CONTENT=SPAN_ONLY"],
  [
    "opentelemetry.instrumentation.openai.v1",
    { ...silentChat(), "gen_ai.is_streaming": "false" },
    "TRACELOOP_TRACE_CONTENT=true",
  ],
  ["openinference.instrumentation.google_adk", HIDDEN, "OPENINFERENCE_HIDE_INPUTS=false"],
  ["openinference.instrumentation.openai_agents", HIDDEN, "OPENINFERENCE_HIDE_INPUTS=false"],
  ["openinference.instrumentation.claude_agent_sdk", HIDDEN, "OPENINFERENCE_HIDE_INPUTS=false"],
])("with content off, %s is told the setting that it reads", (name, attributes, setting) => {
  const { otlp } = assemble([span(1, 0, attributes)], undefined, { name });
  expect(otlp.gaps).toContain("input_missing");
  expect(findSetting(otlp.sender, "input_missing")).toContain(setting);
});

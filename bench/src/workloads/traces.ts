import { type Attributes, ROOT_CONTEXT, trace } from "@opentelemetry/api";
import { ProtobufTraceSerializer } from "@opentelemetry/otlp-transformer";
import { resourceFromAttributes } from "@opentelemetry/resources";
import { type ReadableSpan, TracerProvider } from "@opentelemetry/sdk-trace";
import { Prose } from "./prose.ts";

const prose = new Prose(2);

const said = (role: string, length: number): string =>
  JSON.stringify([{ role, parts: [{ type: "text", content: prose.take(length) }] }]);

const chat = (asked: number, answered: number): Attributes => ({
  "gen_ai.operation.name": "chat",
  "gen_ai.request.model": "gpt-4o-mini",
  "gen_ai.input.messages": said("user", asked),
  "gen_ai.output.messages": said("assistant", answered),
  "gen_ai.usage.input_tokens": 450,
  "gen_ai.usage.output_tokens": 175,
});

const tool = (name: string): Attributes => ({
  "gen_ai.operation.name": "execute_tool",
  "gen_ai.tool.name": name,
  "gen_ai.tool.call.arguments": JSON.stringify({ query: prose.take(60) }),
  "gen_ai.tool.call.result": prose.take(400),
});

/** An OTLP request in protobuf. Each trace is an agent, two model calls and two tool calls, in about 4 KB. */
export function writeExport(agent: string, traces: number): Uint8Array {
  const spans: ReadableSpan[] = [];
  const tracer = new TracerProvider({
    resource: resourceFromAttributes({ "service.name": agent, "service.version": "v1" }),
    spanProcessors: [
      { onStart() {}, onEnd: (span) => void spans.push(span), async forceFlush() {}, async shutdown() {} },
    ],
  }).getTracer("bench");

  for (let made = 0; made < traces; made++) {
    const root = tracer.startSpan("invoke_agent", { attributes: { "gen_ai.operation.name": "invoke_agent" } });
    for (const attributes of [chat(400, 150), tool("find_order"), tool("read_policy"), chat(400, 760)]) {
      const name = String(attributes["gen_ai.operation.name"]);
      tracer.startSpan(name, { attributes }, trace.setSpan(ROOT_CONTEXT, root)).end();
    }
    root.end();
  }
  const body = ProtobufTraceSerializer.serializeRequest(spans);
  if (!body) throw new Error("The spans could not be encoded.");
  return body;
}

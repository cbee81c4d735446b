// One model call whose content goes as logs, through the official gRPC exporters. It prints its trace id.
import { ROOT_CONTEXT, trace } from "@opentelemetry/api";
import { OTLPLogExporter } from "@opentelemetry/exporter-logs-otlp-grpc";
import { OTLPTraceExporter } from "@opentelemetry/exporter-trace-otlp-grpc";
import { resourceFromAttributes } from "@opentelemetry/resources";
import { BatchLogRecordProcessor, LoggerProvider } from "@opentelemetry/sdk-logs";
import { BatchSpanProcessor, TracerProvider } from "@opentelemetry/sdk-trace";

const resource = resourceFromAttributes({ "service.name": "orders" });
const spans = new TracerProvider({
  resource,
  spanProcessors: [new BatchSpanProcessor({ exporter: new OTLPTraceExporter() })],
});
const logs = new LoggerProvider({
  resource,
  processors: [new BatchLogRecordProcessor({ exporter: new OTLPLogExporter() })],
});

const call = spans.getTracer("orders").startSpan("chat", { attributes: { "gen_ai.operation.name": "chat" } });
const context = trace.setSpan(ROOT_CONTEXT, call);
const logger = logs.getLogger("orders");
logger.emit({ context, eventName: "gen_ai.system.message", body: { content: "Be brief. ".repeat(20_000) } });
logger.emit({ context, eventName: "gen_ai.user.message", body: { content: "When will it arrive?" } });
logger.emit({ context, body: "Looking the order up" });
logger.emit({ context, eventName: "gen_ai.choice", body: { index: 0, message: { content: "On Friday." } } });
call.end();
await Promise.all([spans.shutdown(), logs.shutdown()]);
process.stdout.write(call.spanContext().traceId);

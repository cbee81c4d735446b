import { Observability } from "@mastra/observability";
import { OtelExporter } from "@mastra/otel-exporter";

const { CRIVO_URL, CRIVO_API_KEY } = process.env;
const exporter = new OtelExporter({
  provider: { custom: { endpoint: CRIVO_URL, headers: { Authorization: `Bearer ${CRIVO_API_KEY}` } } },
  resourceAttributes: { "service.version": "v3", "deployment.environment.name": "development" },
});

export const observability = new Observability({
  configs: { crivo: { serviceName: "support", exporters: [exporter], serializationOptions: { maxArrayLength: 1000 } } },
});

from langfuse import Langfuse
from opentelemetry.exporter.otlp.proto.http.trace_exporter import OTLPSpanExporter

Langfuse(public_key="unused", secret_key="unused", span_exporter=OTLPSpanExporter())

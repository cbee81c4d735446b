from langfuse import Langfuse
from langfuse.langchain import CallbackHandler
from opentelemetry.exporter.otlp.proto.http.trace_exporter import OTLPSpanExporter

Langfuse(public_key="unused", secret_key="unused", span_exporter=OTLPSpanExporter())
callbacks = [CallbackHandler()]  # for each run's config

from google.adk.telemetry.setup import maybe_set_otel_providers

maybe_set_otel_providers()

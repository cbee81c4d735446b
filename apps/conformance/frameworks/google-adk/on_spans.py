import exporter  # noqa: F401 (ADK uses the global provider)

from exporter import provider
from pydantic_ai import Agent, InstrumentationSettings

Agent.instrument_all(InstrumentationSettings(tracer_provider=provider))

"""Usage: python openai_agent.py openinference|openllmetry"""

import json
import os
import sys

from openai import OpenAI
from opentelemetry import trace
from opentelemetry.exporter.otlp.proto.http.trace_exporter import OTLPSpanExporter
from opentelemetry.sdk.trace import TracerProvider
from opentelemetry.sdk.trace.export import BatchSpanProcessor

if sys.argv[1] == "openinference":
    from openinference.instrumentation.openai import OpenAIInstrumentor
else:
    from opentelemetry.instrumentation.openai import OpenAIInstrumentor

provider = TracerProvider()
provider.add_span_processor(BatchSpanProcessor(OTLPSpanExporter(), max_export_batch_size=1))
trace.set_tracer_provider(provider)
OpenAIInstrumentor().instrument()

client = OpenAI(base_url=os.environ["MODEL_URL"], api_key="key-for-the-stand-in")
parameters = {"type": "object", "properties": {"city": {"type": "string"}}}
tools = [{"type": "function", "function": {"name": "get_weather", "parameters": parameters}}]
messages = [
    {"role": "system", "content": "Answer briefly."},
    {"role": "user", "content": "Is it warmer in Lisbon or Oslo?"},
]

with trace.get_tracer("weather").start_as_current_span("answer"):
    while True:
        completion = client.chat.completions.create(model="stand-in", messages=messages, tools=tools)
        reply = completion.choices[0].message
        if not reply.tool_calls:
            break
        messages.append(reply.model_dump(exclude_none=True))
        for call in reply.tool_calls:
            city = json.loads(call.function.arguments)["city"]
            result = json.dumps({"celsius": 21 if city == "Lisbon" else 4})
            messages.append({"role": "tool", "tool_call_id": call.id, "content": result})

provider.shutdown()

"""An agent's loop written by hand on OpenAI's client."""

import json
from typing import Any

import shop
from openai import OpenAI
from opentelemetry import trace

shop.start_tracing()
client = OpenAI()
TOOLS = {tool.__name__: tool for tool in (shop.find_order, shop.refund, shop.search_policies)}
OFFERED = [{"type": "function", "function": {"name": name, "parameters": {"type": "object"}}} for name in TOOLS]
histories: dict[str, list[Any]] = {}


def complete(step: shop.Step, messages: list[Any]) -> Any:
    request = {"model": "gpt-4.1-mini", "messages": messages, "tools": OFFERED}
    if step.scenario != "streaming":
        return client.chat.completions.create(**request).choices[0].message.model_dump(exclude_none=True)
    reply: dict[str, Any] = {"role": "assistant"}
    for chunk in client.chat.completions.create(**request, stream=True, stream_options={"include_usage": True}):
        for choice in chunk.choices:
            if choice.delta.content:
                reply["content"] = reply.get("content", "") + choice.delta.content
            for call in choice.delta.tool_calls or []:
                reply.setdefault("tool_calls", []).append(call.model_dump(exclude={"index"}))
    return reply


def call_tool(name: str, arguments: dict[str, str]) -> str:
    if name == "search_policies":
        client.embeddings.create(model="text-embedding-3-small", input=arguments["query"])
    try:
        return json.dumps(TOOLS[name](**arguments))
    except RuntimeError as error:
        return f"Error: {error}"


async def act(step: shop.Step) -> object:
    if step.scenario in ("handoff", "pause"):
        raise shop.Unsupported("a client has no agents")
    if step.documents:
        client.embeddings.create(model="text-embedding-3-small", input=step.documents)
        return None
    image = {"type": "image_url", "image_url": {"url": f"data:image/png;base64,{step.image}"}}
    messages = histories.setdefault(step.conversation, [{"role": "system", "content": shop.INSTRUCTIONS}])
    messages.append(
        {"role": "user", "content": [{"type": "text", "text": step.text}, image] if step.image else step.text}
    )
    with trace.get_tracer("support").start_as_current_span("answer", attributes={"session.id": step.conversation}):
        while True:
            reply = complete(step, messages)
            messages.append(reply)
            if "tool_calls" not in reply:
                return reply["content"]
            for call in reply["tool_calls"]:
                result = call_tool(call["function"]["name"], json.loads(call["function"]["arguments"]))
                messages.append({"role": "tool", "tool_call_id": call["id"], "content": result})


shop.play(act)

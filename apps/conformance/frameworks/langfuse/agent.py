"""An agent's loop written by hand, with Langfuse's `@observe` and its wrapper of OpenAI's client."""

import json
from typing import Any

import shop
from langfuse import observe, propagate_attributes
from langfuse.openai import OpenAI

shop.start_tracing()
client = OpenAI()
histories: dict[str, list[Any]] = {}
retrieved: list[str] = []


@observe(as_type="retriever")
def retrieve(query: str) -> list[str]:
    client.embeddings.create(model="text-embedding-3-small", input=query)
    retrieved[:] = [shop.search_policies(query)]
    return retrieved


def search_policies(query: str) -> str:
    return "\n".join(retrieve(query))


@observe(as_type="agent", name="billing")
def ask_billing(question: str) -> object:
    return converse([{"role": "user", "content": question}])


def billing() -> object:
    return ask_billing("Look into B-2.")


TOOLS = {one.__name__: observe(as_type="tool")(one) for one in (shop.find_order, shop.refund, search_policies, billing)}
OFFERED = [{"type": "function", "function": {"name": name, "parameters": {"type": "object"}}} for name in TOOLS]


def complete(messages: list[Any], stream: bool) -> Any:
    request = {"model": "gpt-4.1-mini", "messages": messages, "tools": OFFERED}
    if not stream:
        return client.chat.completions.create(**request).choices[0].message.model_dump(exclude_none=True)
    reply: dict[str, Any] = {"role": "assistant"}
    for chunk in client.chat.completions.create(**request, stream=True, stream_options={"include_usage": True}):
        for choice in chunk.choices:
            if choice.delta.content:
                reply["content"] = reply.get("content", "") + choice.delta.content
            for call in choice.delta.tool_calls or []:
                reply.setdefault("tool_calls", []).append(call.model_dump(exclude={"index"}))
    return reply


def call_tool(name: str, arguments: str) -> str:
    try:
        return json.dumps(TOOLS[name](**json.loads(arguments)))
    except RuntimeError as error:
        return str(error)


def converse(messages: list[Any], stream: bool = False) -> str:
    while True:
        reply = complete(messages, stream)
        messages.append(reply)
        if "tool_calls" not in reply:
            return reply["content"]
        for call in reply["tool_calls"]:
            messages.append({"role": "tool", "tool_call_id": call["id"], "content": call_tool(**call["function"])})


@observe(as_type="agent")
def support(question: Any, conversation: str, stream: bool, structured: bool) -> object:
    messages = histories.setdefault(conversation, [{"role": "system", "content": shop.INSTRUCTIONS}])
    messages.append({"role": "user", "content": question})
    answer = converse(messages, stream)
    return shop.OrderStatus.model_validate_json(answer) if structured else answer


async def act(step: shop.Step) -> object:
    if step.scenario == "pause":
        raise shop.Unsupported("a client has no approvals")
    if step.documents:
        client.embeddings.create(model="text-embedding-3-small", input=step.documents)
        return None
    if step.scenario == "retrieval":
        step.sources = retrieved
    image = {"type": "image_url", "image_url": {"url": f"data:image/png;base64,{step.image}"}}
    question = [{"type": "text", "text": step.text}, image] if step.image else step.text
    with propagate_attributes(session_id=step.conversation):
        return support(
            question, step.conversation, stream=step.scenario == "streaming", structured=step.scenario == "structured"
        )


shop.play(act)

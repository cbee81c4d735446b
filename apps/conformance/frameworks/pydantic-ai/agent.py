import base64
from typing import Any

import shop
from pydantic_ai import Agent, BinaryContent, DeferredToolRequests, DeferredToolResults, Embedder, ModelRetry, Tool

shop.start_tracing()
MODEL = "openai-responses:gpt-4.1-mini"
embedder = Embedder("openai:text-embedding-3-small", instrument=True)
billing = Agent(MODEL, name="billing", tools=[shop.find_order])
tools = [shop.find_order, Tool(shop.cancel_order, requires_approval=True)]
agent = Agent(MODEL, name="support", instructions=shop.INSTRUCTIONS, tools=tools)
results: dict[str, Any] = {}


@agent.tool_plain
def refund(order_id: str) -> str:
    try:
        return shop.refund(order_id)
    except RuntimeError as error:
        raise ModelRetry(str(error)) from error


@agent.tool_plain
async def ask_billing(request: str) -> str:
    return (await billing.run(request)).output


@agent.tool_plain
async def search_policies(query: str) -> str:
    await embedder.embed_query(query)
    return shop.search_policies(query)


async def act(step: shop.Step) -> object:
    if step.documents:
        await embedder.embed_documents(step.documents)
        return None
    earlier = results.get(step.conversation)
    options: dict[str, Any] = {
        "conversation_id": step.conversation,
        "message_history": earlier.all_messages() if earlier else None,
        "output_type": shop.OrderStatus if step.scenario == "structured" else [str, DeferredToolRequests],
    }
    prompt: Any = step.text or None
    if step.image:
        prompt = [step.text, BinaryContent(base64.b64decode(step.image), media_type="image/png")]
    if step.action == "resume":
        approvals = {call.tool_call_id: True for call in earlier.output.approvals}
        options["deferred_tool_results"] = DeferredToolResults(approvals=approvals)
    if step.scenario == "streaming":
        async with agent.run_stream(prompt, **options) as stream:
            return await stream.get_output()
    result = results[step.conversation] = await agent.run(prompt, **options)
    if isinstance(result.output, DeferredToolRequests):
        raise shop.Paused
    return result.output


shop.play(act)

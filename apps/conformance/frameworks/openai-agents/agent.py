"""A support agent on the OpenAI Agents SDK."""

from typing import Any

import shop
from agents import Agent, Runner, RunState, SQLiteSession, function_tool, trace
from openai import AsyncOpenAI
from openinference.instrumentation import using_session

shop.start_tracing()
client = AsyncOpenAI()
sessions: dict[str, SQLiteSession] = {}
paused: dict[str, RunState] = {}


@function_tool
async def search_policies(query: str) -> str:
    """Search the shop's policies."""
    await client.embeddings.create(model="text-embedding-3-small", input=query)
    return shop.search_policies(query)


find_order = function_tool(shop.find_order)
cancel_order = function_tool(shop.cancel_order, needs_approval=True)
billing = Agent(
    name="billing", instructions="You answer questions on charges.", model="gpt-4.1-mini", tools=[find_order]
)
support = Agent(
    name="support",
    instructions=shop.INSTRUCTIONS,
    model="gpt-4.1-mini",
    tools=[find_order, function_tool(shop.refund), cancel_order, search_policies],
    handoffs=[billing],
)


def input_of(step: shop.Step) -> Any:
    if step.action == "resume":
        state = paused.pop(step.conversation)
        for interruption in state.get_interruptions():
            state.approve(interruption)
        return state
    if not step.image:
        return step.text
    image = {"type": "input_image", "image_url": f"data:image/png;base64,{step.image}"}
    return [{"role": "user", "content": [{"type": "input_text", "text": step.text}, image]}]


async def act(step: shop.Step) -> object:
    if step.documents:
        await client.embeddings.create(model="text-embedding-3-small", input=step.documents)
        return None
    agent = support.clone(output_type=shop.OrderStatus) if step.scenario == "structured" else support
    session = sessions.setdefault(step.conversation, SQLiteSession(step.conversation))
    with using_session(step.conversation), trace("support"):
        if step.scenario == "streaming":
            result = Runner.run_streamed(agent, input_of(step), session=session)
            async for _ in result.stream_events():
                pass
        else:
            result = await Runner.run(agent, input_of(step), session=session)
    if result.interruptions:
        paused[step.conversation] = result.to_state()
        raise shop.Paused
    return result.final_output


shop.play(act)

"""A support agent on Strands."""

import base64
from typing import Any

import shop
from openai import OpenAI
from strands import Agent, tool
from strands.agent import AgentResult
from strands.models.openai import OpenAIModel
from strands.vended_interventions.hitl import HumanInTheLoop

shop.start_tracing()
client = OpenAI()
model = OpenAIModel(model_id="gpt-4.1-mini")
agents: dict[str, Agent] = {}
paused: dict[str, AgentResult] = {}


@tool
def search_policies(query: str) -> str:
    """Search the shop's policies."""
    client.embeddings.create(model="text-embedding-3-small", input=query)
    return shop.search_policies(query)


def make_agent(conversation: str) -> Agent:
    billing = Agent(name="billing", model=model, tools=[tool(shop.find_order)], callback_handler=None)
    return Agent(
        name="support",
        model=model,
        system_prompt=shop.INSTRUCTIONS,
        tools=[*map(tool, (shop.find_order, shop.refund, shop.cancel_order)), search_policies, billing.as_tool()],
        interventions=[HumanInTheLoop(allowed_tools=["*", "!cancel_order"])],
        trace_attributes={"session.id": conversation},
        callback_handler=None,
    )


def prompt_of(step: shop.Step) -> Any:
    if step.action == "resume":
        interrupts = paused.pop(step.conversation).interrupts or []
        return [{"interruptResponse": {"interruptId": one.id, "response": "yes"}} for one in interrupts]
    if not step.image:
        return step.text
    return [{"text": step.text}, {"image": {"format": "png", "source": {"bytes": base64.b64decode(step.image)}}}]


async def act(step: shop.Step) -> object:
    if step.documents:
        client.embeddings.create(model="text-embedding-3-small", input=step.documents)
        return None
    agent = agents.setdefault(step.conversation, make_agent(step.conversation))
    if step.scenario == "streaming":
        return "".join([event.get("data", "") async for event in agent.stream_async(step.text)])
    form = shop.OrderStatus if step.scenario == "structured" else None
    result = await agent.invoke_async(prompt_of(step), structured_output_model=form)
    if result.stop_reason == "interrupt":
        paused[step.conversation] = result
        raise shop.Paused
    return result.structured_output or str(result)


shop.play(act)

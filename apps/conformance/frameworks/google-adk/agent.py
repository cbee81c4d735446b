"""A support agent on Google's Agent Development Kit."""

import base64
from typing import Any

import shop
from google import genai
from google.adk.agents import Agent, RunConfig
from google.adk.agents.run_config import StreamingMode
from google.adk.runners import Runner
from google.adk.sessions import InMemorySessionService
from google.adk.tools import FunctionTool
from google.genai import types

shop.start_tracing()
MODEL = "gemini-2.5-flash"
client = genai.Client()
sessions = InMemorySessionService()
confirmations: dict[str, types.FunctionCall] = {}


def refund(order_id: str) -> dict[str, str]:
    """Refund an order."""
    # An exception would end the run, so ADK's tools return their errors.
    try:
        return {"status": "success", "report": shop.refund(order_id)}
    except RuntimeError as error:
        return {"status": "error", "error_message": str(error)}


def search_policies(query: str) -> str:
    """Search the shop's policies."""
    client.models.embed_content(model="gemini-embedding-001", contents=query)
    return shop.search_policies(query)


def make_agent(**options: Any) -> Agent:
    billing = Agent(name="billing", model=MODEL, description="Answers questions on charges.", tools=[shop.find_order])
    tools = [shop.find_order, refund, search_policies, FunctionTool(shop.cancel_order, require_confirmation=True)]
    return Agent(
        name="support", model=MODEL, instruction=shop.INSTRUCTIONS, tools=tools, sub_agents=[billing], **options
    )


def parts_of(step: shop.Step) -> list[types.Part]:
    if step.action == "resume":
        asked = confirmations.pop(step.conversation)
        answer = types.FunctionResponse(id=asked.id, name=asked.name, response={"confirmed": True})
        return [types.Part(function_response=answer)]
    images = [types.Part.from_bytes(data=base64.b64decode(step.image), mime_type="image/png")] if step.image else []
    return [types.Part(text=step.text), *images]


async def act(step: shop.Step) -> object:
    if step.documents:
        client.models.embed_content(model="gemini-embedding-001", contents=step.documents)
        return None
    agent = make_agent(output_schema=shop.OrderStatus) if step.scenario == "structured" else make_agent()
    runner = Runner(app_name="shop", agent=agent, session_service=sessions, auto_create_session=True)
    answer = None
    async for event in runner.run_async(
        user_id="customer",
        session_id=step.conversation,
        new_message=types.Content(role="user", parts=parts_of(step)),
        run_config=RunConfig(streaming_mode=StreamingMode.SSE if step.scenario == "streaming" else StreamingMode.NONE),
    ):
        for call in event.get_function_calls():
            if call.name == "adk_request_confirmation":
                confirmations[step.conversation] = call
        if event.is_final_response() and event.content and event.content.parts:
            answer = event.content.parts[0].text
    if step.conversation in confirmations:
        raise shop.Paused
    return answer


shop.play(act)

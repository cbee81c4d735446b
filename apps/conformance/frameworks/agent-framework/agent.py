import base64
from typing import Any

import shop
from agent_framework import Agent, Content, Message, tool
from agent_framework.openai import OpenAIChatCompletionClient, OpenAIEmbeddingClient

shop.start_tracing()
client = OpenAIChatCompletionClient(model="gpt-4.1-mini")
embedder = OpenAIEmbeddingClient(model="text-embedding-3-small")


async def search_policies(query: str) -> str:
    await embedder.get_embeddings([query])
    return shop.search_policies(query)


billing = Agent(client=client, name="billing", tools=[shop.find_order])
cancel_order = tool(shop.cancel_order, approval_mode="always_require")
tools = [shop.find_order, shop.refund, search_policies, cancel_order, billing.as_tool()]
agent = Agent(client=client, name="support", instructions=shop.INSTRUCTIONS, tools=tools)
sessions: dict[str, Any] = {}
waiting: list[Content] = []


async def act(step: shop.Step) -> object:
    if step.documents:
        await embedder.get_embeddings(step.documents)
        return None
    session = sessions.setdefault(step.conversation, agent.create_session(session_id=step.conversation))
    contents = [Content.from_text(step.text)]
    if step.image:
        contents.append(Content.from_data(base64.b64decode(step.image), media_type="image/png"))
    if step.action == "resume":
        contents = [request.to_function_approval_response(True) for request in waiting]
    message = Message("user", contents)
    if step.scenario == "streaming":
        return "".join([update.text async for update in agent.run(message, session=session, stream=True)])
    if step.scenario == "structured":
        return (await agent.run(message, session=session, options={"response_format": shop.OrderStatus})).value
    response = await agent.run(message, session=session)
    waiting[:] = response.user_input_requests
    if waiting:
        raise shop.Paused
    return response.text


shop.play(act)

"""LangChain's `create_agent`, which builds a LangGraph graph."""

from typing import Any

import shop
from langchain.agents import create_agent
from langchain.agents.middleware import HumanInTheLoopMiddleware
from langchain.agents.structured_output import ToolStrategy
from langchain_core.documents import Document
from langchain_core.tools import ToolException, tool
from langchain_core.tracers.langchain import wait_for_all_tracers
from langchain_core.vectorstores import InMemoryVectorStore
from langchain_openai import ChatOpenAI, OpenAIEmbeddings
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.types import Command

callbacks = getattr(shop.start_tracing(), "callbacks", [])
model = ChatOpenAI(model="gpt-4.1-mini", stream_usage=True)
store = InMemoryVectorStore(OpenAIEmbeddings(model="text-embedding-3-small", check_embedding_ctx_length=False))
retrieved: list[str] = []
billing_agent = create_agent(model, [shop.find_order], name="billing")


@tool
def refund(order_id: str) -> str:
    """Refund an order."""
    try:
        return shop.refund(order_id)
    except RuntimeError as error:
        raise ToolException(str(error)) from error


refund.handle_tool_error = True


@tool
def billing(request: str) -> str:
    """Ask the billing agent."""
    return billing_agent.invoke({"messages": [("user", request)]})["messages"][-1].text


@tool
def search_policies(query: str) -> str:
    """Search the shop's policies."""
    retrieved[:] = [found.page_content for found in store.as_retriever(search_kwargs={"k": 1}).invoke(query)]
    return "\n".join(retrieved)


def build(**options: Any) -> Any:
    return create_agent(
        model,
        [shop.find_order, shop.cancel_order, refund, billing, search_policies],
        name="support",
        system_prompt=shop.INSTRUCTIONS,
        checkpointer=InMemorySaver(),
        **options,
    )


plain = build()
structured = build(response_format=ToolStrategy(shop.OrderStatus))
careful = build(middleware=[HumanInTheLoopMiddleware({"cancel_order": True})])


def to_input(step: shop.Step) -> object:
    if step.action == "resume":
        return Command(resume={"decisions": [{"type": "approve"}]})
    image = {"type": "image", "base64": step.image, "mime_type": "image/png"}
    content = [{"type": "text", "text": step.text}, image] if step.image else step.text
    return {"messages": [{"role": "user", "content": content}]}


async def act(step: shop.Step) -> object:
    if step.documents:
        store.add_documents([Document(text) for text in step.documents])
        return None
    config = {"configurable": {"thread_id": step.conversation}, "callbacks": callbacks}
    if step.scenario == "structured":
        return structured.invoke(to_input(step), config)["structured_response"]
    if step.scenario == "streaming":
        chunks = plain.astream(to_input(step), config, stream_mode="messages")
        return "".join([chunk.text async for chunk, origin in chunks if origin["langgraph_node"] == "model"])
    state = (careful if step.scenario == "pause" else plain).invoke(to_input(step), config)
    if "__interrupt__" in state:
        raise shop.Paused
    if step.scenario == "retrieval":
        step.sources = retrieved
    return state["messages"][-1].text


def flush() -> None:
    wait_for_all_tracers()
    shop.flush_opentelemetry()


shop.play(act, flush)

"""LlamaIndex's FunctionAgent and AgentWorkflow, with a vector index."""

import base64
from typing import Any

import shop
from llama_index.core import Document, Settings, VectorStoreIndex
from llama_index.core.agent.workflow import AgentWorkflow, FunctionAgent
from llama_index.core.llms import ChatMessage, ImageBlock, TextBlock
from llama_index.core.workflow import Context, HumanResponseEvent, InputRequiredEvent
from llama_index.embeddings.openai import OpenAIEmbedding
from llama_index.llms.openai import OpenAI
from openinference.instrumentation import using_session
from workflows.context import PickleSerializer

shop.start_tracing()
Settings.embed_model = OpenAIEmbedding(model="text-embedding-3-small")
Settings.llm = OpenAI(model="gpt-4.1-mini", additional_kwargs={"stream_options": {"include_usage": True}})
indexes: list[VectorStoreIndex] = []
contexts: dict[str, dict[str, Any]] = {}


async def cancel_order(ctx: Context, order_id: str) -> object:
    """Cancel an order. A person must approve."""
    question = InputRequiredEvent(prefix=f"Cancel {order_id}?")
    answer = await ctx.wait_for_event(HumanResponseEvent, waiter_id=order_id, waiter_event=question)
    return shop.cancel_order(order_id) if answer.response == "yes" else "Refused."


def build(step: shop.Step) -> FunctionAgent | AgentWorkflow:
    async def search_policies(query: str) -> str:
        """Search the shop's policies."""
        step.sources = [node.text for node in await indexes[-1].as_retriever(similarity_top_k=1).aretrieve(query)]
        return "\n".join(step.sources)

    support = FunctionAgent(
        name="support",
        description="Helps customers.",
        system_prompt=shop.INSTRUCTIONS,
        tools=[shop.find_order, shop.refund, cancel_order, search_policies],
        output_cls=shop.OrderStatus if step.scenario == "structured" else None,
        streaming=step.scenario == "streaming",
    )
    if step.scenario != "handoff":
        return support
    billing = FunctionAgent(name="billing", description="Knows about charges.", tools=[shop.find_order])
    return AgentWorkflow(agents=[support, billing], root_agent="support")


def message_of(step: shop.Step) -> ChatMessage | str:
    if not step.image:
        return step.text
    return ChatMessage(blocks=[TextBlock(text=step.text), ImageBlock(image=base64.b64decode(step.image))])


async def act(step: shop.Step) -> object:
    if step.documents:
        indexes.append(VectorStoreIndex.from_documents([Document(text=text) for text in step.documents]))
        return None
    agent = build(step)
    saved = contexts.get(step.conversation)
    context = Context.from_dict(agent, saved, PickleSerializer()) if saved else Context(agent)
    with using_session(step.conversation):
        if step.action == "resume":
            handler = agent.run(ctx=context)
            handler.ctx.send_event(HumanResponseEvent(response="yes"))
        else:
            handler = agent.run(user_msg=message_of(step), ctx=context)
        async for event in handler.stream_events():
            if isinstance(event, InputRequiredEvent) and step.action == "ask":
                contexts[step.conversation] = handler.ctx.to_dict(PickleSerializer())
                await handler.cancel_run()
                raise shop.Paused
        answer = await handler
    if step.scenario == "turns":
        contexts[step.conversation] = context.to_dict(PickleSerializer())
    return answer.structured_response or str(answer)


shop.play(act)

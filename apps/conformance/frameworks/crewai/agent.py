"""A CrewAI crew with one task. A crew keeps no conversation, so turns go to its agent alone."""

import asyncio
import base64
from typing import Any

import shop
from crewai import LLM, Agent, Crew, Task
from crewai.knowledge.knowledge import Knowledge
from crewai.knowledge.source.string_knowledge_source import StringKnowledgeSource
from crewai.tools import tool
from crewai_files import FileBytes, ImageFile
from openinference.instrumentation import using_session

shop.start_tracing()
EMBEDDER = {"provider": "openai", "config": {"model_name": "text-embedding-3-small"}}
knowledge: list[Knowledge] = []
histories: dict[str, list[Any]] = {}


def search_policies(query: str) -> str:
    """Search the shop's policies."""
    knowledge[-1].query([query], results_limit=1)
    return shop.search_policies(query)


def hire(role: str, *tools: Any, **options: Any) -> Agent:
    return Agent(
        role=role,
        goal="Answer the customer.",
        backstory=shop.INSTRUCTIONS,
        llm=LLM(model="openai/gpt-4.1-mini"),
        tools=[tool(one) for one in tools],
        **options,
    )


def converse(agent: Agent, step: shop.Step) -> str:
    messages = histories.setdefault(step.conversation, [])
    messages.append({"role": "user", "content": step.text})
    answer = agent.kickoff(list(messages)).raw
    messages.append({"role": "assistant", "content": answer})
    return answer


def answer(step: shop.Step) -> object:
    support = hire(
        "support", shop.find_order, shop.refund, search_policies, allow_delegation=step.scenario == "handoff"
    )
    if step.scenario == "turns":
        return converse(support, step)
    task = Task(
        description="Answer this customer: {question}",
        expected_output="One sentence.",
        agent=support,
        output_pydantic=shop.OrderStatus if step.scenario == "structured" else None,
    )
    crew = Crew(agents=[support, hire("billing", shop.find_order)], tasks=[task], stream=step.scenario == "streaming")
    photo = step.image and ImageFile(source=FileBytes(data=base64.b64decode(step.image), filename="parcel.png"))
    result = crew.kickoff(inputs={"question": step.text}, input_files={"photo": photo} if photo else None)
    if step.scenario == "streaming":
        list(result)
        result = result.result
    return result.pydantic or result.raw


async def act(step: shop.Step) -> object:
    if step.scenario == "pause":
        raise shop.Unsupported("a crew can't be suspended at a call")
    if step.documents:
        sources = [StringKnowledgeSource(content=text) for text in step.documents]
        knowledge.append(Knowledge(collection_name="policies", sources=sources, embedder=EMBEDDER))
        knowledge[-1].add_sources()
        return None
    with using_session(step.conversation):
        return await asyncio.to_thread(answer, step)


shop.play(act)

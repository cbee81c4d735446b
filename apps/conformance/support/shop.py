"""What every Python agent shares: the shop's tools, and the loop that takes steps from the stage."""

import asyncio
import importlib
import json
import os
import traceback
import urllib.request
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from types import ModuleType
from typing import Any

from pydantic import BaseModel

INSTRUCTIONS = "You help the customers of a shop."


@dataclass
class Step:
    scenario: str
    action: str
    # Where the framework makes its own id, the agent puts that here.
    conversation: str
    text: str = ""
    image: str | None = None
    documents: list[str] | None = None
    # For the agent to fill in, with what the framework's own retriever returned.
    sources: list[str] | None = None


class OrderStatus(BaseModel):
    order_id: str
    status: str


class Paused(Exception):
    """The run waits for a person."""


class Unsupported(Exception):
    """The framework has no such feature."""


def _post(path: str, body: object = None) -> Any:
    request = urllib.request.Request(os.environ["CRIVO_URL"] + path, json.dumps(body or {}).encode())
    with urllib.request.urlopen(request) as response:
        return json.load(response)


def _run(tool: str, **arguments: str) -> Any:
    outcome = _post(f"/tools/{tool}", arguments)
    if "error" in outcome:
        raise RuntimeError(outcome["error"])
    return outcome["result"]


def find_order(order_id: str) -> dict[str, str]:
    """Look an order up."""
    return _run("find_order", order_id=order_id)


def refund(order_id: str) -> str:
    """Refund an order."""
    return _run("refund", order_id=order_id)


def cancel_order(order_id: str) -> dict[str, str]:
    """Cancel an order. A person must approve."""
    return _run("cancel_order", order_id=order_id)


def search_policies(query: str) -> str:
    """Search the shop's policies."""
    return _run("search_policies", query=query)


def start_tracing() -> ModuleType | None:
    """Loads the set-up that the manual shows for this sender."""
    name = os.environ["TRACING"].removesuffix(".py")
    return importlib.import_module(name) if name else None


def flush_opentelemetry() -> None:
    from opentelemetry import _logs, trace

    for provider in (trace.get_tracer_provider(), _logs.get_logger_provider()):
        if hasattr(provider, "force_flush"):
            provider.force_flush()


def play(act: Callable[[Step], Awaitable[object]], flush: Callable[[], object] = flush_opentelemetry) -> None:
    """`act` returns what the framework gave its caller."""

    async def take(step: Step) -> dict[str, object]:
        try:
            output = await act(step)
        except Paused:
            return {"paused": True}
        except Unsupported as cause:
            return {"unsupported": str(cause)}
        except Exception as error:
            traceback.print_exc()
            return {"error": repr(error)}
        report = {"output": output.model_dump() if isinstance(output, BaseModel) else output, "sources": step.sources}
        return {name: value for name, value in report.items() if value is not None}

    async def take_all() -> None:
        while given := _post("/next"):
            # A task of its own, so that a context which a framework leaks can't join two steps in one trace.
            step = Step(**given)
            report = await asyncio.create_task(take(step))
            await asyncio.to_thread(flush)
            _post("/done", {**report, "conversation": step.conversation})

    asyncio.run(take_all())

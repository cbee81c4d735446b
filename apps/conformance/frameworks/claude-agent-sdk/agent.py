import json
import uuid
from collections.abc import AsyncIterator, Callable
from typing import Any

import claude_agent_sdk as sdk
import shop

shop.start_tracing()
started: set[str] = set()


def as_tool(function: Callable[[str], object], argument: str = "order_id") -> Any:
    async def run(given: dict[str, str]) -> dict[str, Any]:
        result = function(given[argument])
        return {"content": [{"type": "text", "text": result if isinstance(result, str) else json.dumps(result)}]}

    return sdk.tool(function.__name__, function.__doc__ or "", {argument: str})(run)


TOOLS = [*map(as_tool, (shop.find_order, shop.refund, shop.cancel_order)), as_tool(shop.search_policies, "query")]


def options_for(step: shop.Step) -> sdk.ClaudeAgentOptions:
    async def ask_a_person(*_: object) -> Any:
        decision = "allow" if step.action == "resume" else "defer"
        return {"hookSpecificOutput": {"hookEventName": "PreToolUse", "permissionDecision": decision}}

    schema = {"type": "json_schema", "schema": shop.OrderStatus.model_json_schema()}
    return sdk.ClaudeAgentOptions(
        model="claude-sonnet-4-5",
        system_prompt=shop.INSTRUCTIONS,
        # No shell and no files: only the shop's tools, and the one that starts a subagent.
        tools=["Agent"],
        allowed_tools=["Agent", "mcp__shop"],
        setting_sources=[],
        mcp_servers={"shop": sdk.create_sdk_mcp_server("shop", tools=TOOLS)},
        agents={"billing": sdk.AgentDefinition(description="Knows about charges.", prompt="You handle billing.")},
        hooks={"PreToolUse": [sdk.HookMatcher(matcher="mcp__shop__cancel_order", hooks=[ask_a_person])]},
        output_format=schema if step.scenario == "structured" else None,
        include_partial_messages=step.scenario == "streaming",
        **{"resume" if step.conversation in started else "session_id": step.conversation},
    )


async def as_stream(step: shop.Step) -> AsyncIterator[dict[str, Any]]:
    """A run that is resumed needs no message."""
    if not step.image:
        return
    image = {"type": "image", "source": {"type": "base64", "media_type": "image/png", "data": step.image}}
    yield {"type": "user", "message": {"role": "user", "content": [{"type": "text", "text": step.text}, image]}}


async def act(step: shop.Step) -> object:
    if step.documents:
        raise shop.Unsupported("it has no embeddings")
    step.conversation = str(uuid.uuid5(uuid.NAMESPACE_OID, step.conversation))
    prompt = step.text if step.text and not step.image else as_stream(step)
    options = options_for(step)
    started.add(step.conversation)
    messages = [message async for message in sdk.query(prompt=prompt, options=options)]
    result = next(message for message in messages if isinstance(message, sdk.ResultMessage))
    if result.is_error:
        raise RuntimeError(result.result)
    if result.deferred_tool_use:
        raise shop.Paused
    return result.structured_output or result.result


shop.play(act)

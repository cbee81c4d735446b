import asyncio
import contextvars
import inspect
import json
import threading
import time
from collections.abc import Awaitable, Callable
from concurrent.futures import Future, wait
from dataclasses import dataclass
from datetime import UTC, datetime

from ._recorder import DropReason
from ._run import Run, RunSink, current_run
from ._snapshot import MAX_EXECUTION_BYTES
from .api_types import PendingRun, PendingRunTask


@dataclass(frozen=True)
class Trial:
    version: str
    trial: int
    """Counts from 1 for each case."""
    run: Run
    """For `cost_usd`, `tool_calls` and the execution's other fields."""


# What it returns is the run's output. It may be a coroutine function.
ExperimentAgent = Callable[[PendingRunTask, Trial], object]

# Where executions go that the agent records during a trial. They are part of it, and must not pass for traffic.
trial_sink: contextvars.ContextVar[RunSink | None] = contextvars.ContextVar("crivo_trial", default=None)

NOT_INHERITED = {
    *("id", "agent", "version", "environment", "case_id", "trial", "tool_calls"),
    *("input", "output", "outcome", "errors", "started_at", "latency_ms"),
}
# Leaves room for what the server adds before it measures a run.
MAX_RUN_BYTES = MAX_EXECUTION_BYTES - 1024


@dataclass(frozen=True)
class _Sink:
    take: Callable[[bytes], object]
    lose: Callable[[str], object]

    def add(self, execution_id: str, json: bytes | None) -> None:
        if json is None or len(json) > MAX_RUN_BYTES:
            self.lose("The run is larger than 16 MiB.")
        else:
            self.take(json)

    def drop(self, reason: DropReason, ids: list[str], message: str) -> None:
        self.lose(message)


def run_trial(pending: PendingRun, agent: ExperimentAgent, timeout: float, loop: asyncio.AbstractEventLoop) -> bytes:
    """Calls the agent once, and gives the run as JSON, whatever the agent does."""
    planned = {"version": pending["version"], "case_id": pending["case_id"], "trial": pending["trial"]}
    endings: list[bytes] = []

    def lose(cause: str) -> None:
        endings.append(json.dumps({**planned, "outcome": "error", "errors": [cause]}).encode())

    run = Run(_Sink(endings.append, lose)).set({**planned, "started_at": datetime.now(UTC)})
    context = contextvars.copy_context()
    context.run(current_run.set, run)
    context.run(trial_sink.set, _Sink(lambda inner: _inherit(run, inner), lose))
    due_at = time.monotonic() + timeout
    call: Future[object] = Future()

    def call_agent() -> None:
        try:
            output = agent(pending["task"], Trial(pending["version"], pending["trial"], run))
            if inspect.isawaitable(output):
                output = asyncio.run_coroutine_threadsafe(_await_until(output, due_at), loop).result()
            call.set_result(output)
        except BaseException as error:
            call.set_exception(error)

    # A thread can't be stopped. As a daemon, one that hangs keeps neither its place nor the process.
    threading.Thread(target=context.run, args=(call_agent,), daemon=True).start()
    if not wait([call], min(timeout, threading.TIMEOUT_MAX)).done or time.monotonic() >= due_at:
        run.set(outcome="timeout").end(errors=[f"No answer in {timeout} s."])
    elif (error := call.exception()) is not None:
        run.fail(error)
    else:
        run.end(output=call.result())
    return endings[0]


async def _await_until(output: Awaitable[object], due_at: float) -> object:
    try:
        return await asyncio.wait_for(output, due_at - time.monotonic())
    except SystemExit as error:
        # It would stop the loop that every other trial shares.
        raise RuntimeError(f"The agent exited with {error.code!r}.") from error


def _inherit(run: Run, inner: bytes) -> None:
    fields = json.loads(inner)
    if isinstance(calls := fields.get("tool_calls"), list):
        run._add_calls(*calls)
    run.set({name: value for name, value in fields.items() if name not in NOT_INHERITED})

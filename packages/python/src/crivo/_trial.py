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
from weakref import WeakKeyDictionary

from ._losses import RunLabel
from ._recorder import DropReason
from ._run import Run, current_run
from ._snapshot import MAX_EXECUTION_BYTES
from ._totals import TOTALLED, Part, find_totals
from .api_types import PendingRun, PendingRunTask


@dataclass(frozen=True)
class Trial:
    version: str
    trial: int
    """Counts from 1 for each case."""
    run: Run
    """For `cost_usd`, `tool_calls` and the execution's other fields."""


# What it returns is the run's output, or in a case of several turns its reply to one. It may be a coroutine function.
ExperimentAgent = Callable[[PendingRunTask, Trial], object]

# Makes the runs that the agent records during a trial. They are part of it, and must not pass for traffic.
inner_runs: contextvars.ContextVar[Callable[[], Run] | None] = contextvars.ContextVar("crivo_trial", default=None)

NOT_INHERITED = {
    *("id", "agent", "version", "environment", "case_id", "trial", "tool_calls"),
    *("input", "output", "outcome", "errors", "started_at", "latency_ms"),
    *TOTALLED,
}
# Leaves room for what the server adds before it measures a run.
MAX_RUN_BYTES = MAX_EXECUTION_BYTES - 1024


@dataclass(frozen=True)
class _Sink:
    take: Callable[[bytes], object]
    lose: Callable[[str], object]

    def add(self, run: RunLabel, json: bytes | None) -> None:
        if json is None or len(json) > MAX_RUN_BYTES:
            self.lose("The run is larger than 16 MiB.")
        else:
            self.take(json)

    def drop(self, reason: DropReason, runs: list[RunLabel], message: str) -> None:
        self.lose(message)


def run_trial(pending: PendingRun, agent: ExperimentAgent, timeout: float, loop: asyncio.AbstractEventLoop) -> bytes:
    """Calls the agent once, and gives the run as JSON, whatever the agent does."""
    planned = {"version": pending["version"], "case_id": pending["case_id"], "trial": pending["trial"]}
    endings: list[bytes] = []

    def lose(cause: str) -> None:
        endings.append(json.dumps({**planned, "outcome": "error", "errors": [cause]}).encode())

    outermost: list[Part] = []
    run = Run(_Sink(endings.append, lose), lambda read: find_totals(read, outermost))
    run.set({**planned, "started_at": datetime.now(UTC)})
    parts_of: WeakKeyDictionary[Run, list[Part]] = WeakKeyDictionary()

    def start_inner() -> Run:
        part = Part()
        inner = Run(_Sink(lambda recorded: _inherit(run, part, recorded), lose))
        parts_of.get(current_run.get() or run, outermost).append(part)
        parts_of[inner] = part.parts
        return inner

    context = contextvars.copy_context()
    context.run(current_run.set, run)
    context.run(inner_runs.set, start_inner)
    due_at = time.monotonic() + timeout
    call: Future[object] = Future()

    def call_agent() -> None:
        try:
            output = agent(pending["task"], Trial(pending["version"], pending["trial"], run))
            if inspect.isawaitable(output):
                output = asyncio.run_coroutine_threadsafe(await_until(output, due_at), loop).result()
            call.set_result(output)
        except BaseException as error:
            call.set_exception(error)

    # A thread can't be stopped. As a daemon, one that hangs keeps neither its place nor the process.
    threading.Thread(target=context.run, args=(call_agent,), daemon=True).start()
    if not wait([call], min(timeout, threading.TIMEOUT_MAX)).done or time.monotonic() >= due_at:
        run.time_out(f"No answer in {timeout} s.")
    elif (error := call.exception()) is not None:
        run.fail(error)
    else:
        run.end(output=call.result())
    return endings[0]


async def await_until(output: Awaitable[object], due_at: float) -> object:
    try:
        return await asyncio.wait_for(output, due_at - time.monotonic())
    except SystemExit as error:
        # It would stop the loop, which others share.
        raise RuntimeError(f"The agent exited with {error.code!r}.") from error


def _inherit(run: Run, part: Part, inner: bytes) -> None:
    fields = json.loads(inner)
    part.fields = {name: fields.get(name) for name in TOTALLED}
    if isinstance(calls := fields.get("tool_calls"), list):
        run._add_calls(*calls)
    run.set({name: value for name, value in fields.items() if name not in NOT_INHERITED})

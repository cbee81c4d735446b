import asyncio
import contextvars
import inspect
import json
import sys
import threading
import time
from collections.abc import Awaitable, Callable, Mapping
from concurrent.futures import Future, wait
from dataclasses import dataclass
from functools import cache
from typing import Any

from ._errors import CrivoError
from ._trial import await_until

# It takes the execution, and returns {"scores": {...}, "rationale": ...} or {"error": ...}.
Scorer = Callable[[dict[str, Any]], Mapping[str, object] | Awaitable[Mapping[str, object]]]

KEPT_ERROR_CHARS = 2000


@dataclass(frozen=True)
class Answer:
    body: bytes
    error: str | None = None


def failed_with(cause: str) -> Answer:
    error = cause[:KEPT_ERROR_CHARS]
    return Answer(json.dumps({"error": error}).encode(), error)


def score_once(score: Scorer, execution: dict[str, Any], timeout: float, loop: asyncio.AbstractEventLoop) -> Answer:
    """Calls the function once. Whatever it does, this gives its result or an error."""
    due_at = time.monotonic() + timeout
    call: Future[Answer] = Future()

    def call_scorer() -> None:
        try:
            result: object = score(execution)
            if inspect.isawaitable(result):
                result = asyncio.run_coroutine_threadsafe(await_until(result, due_at), loop).result()
            call.set_result(_to_answer(result))
        except BaseException as error:
            call.set_result(failed_with(f"{type(error).__name__}: {error}"))

    # A thread can't be stopped. As a daemon, one that hangs keeps neither its place nor the process.
    threading.Thread(target=contextvars.copy_context().run, args=(call_scorer,), daemon=True).start()
    if not wait([call], timeout).done or time.monotonic() >= due_at:
        return failed_with(f"No result in {timeout} s.")
    return call.result()


def _to_answer(result: object) -> Answer:
    if not isinstance(result, Mapping) or not set(result) <= {"scores", "rationale", "error"}:
        return failed_with('The function must return {"scores": ..., "rationale": ...} or {"error": ...}.')
    if isinstance(error := result.get("error"), str) and error:
        return failed_with(error)
    return Answer(json.dumps(dict(result), allow_nan=False, default=_to_plain).encode())


def _to_plain(value: Any) -> object:
    """NumPy's and PyTorch's scalars have `item`."""
    if hasattr(value, "item"):
        return value.item()
    raise TypeError(f"a {type(value).__name__} can't be part of a result")


@cache
def _read_task() -> Any:
    return json.load(sys.stdin.buffer)


def answer_command(name: str, revision: str, answer: Callable[[dict[str, Any]], Answer]) -> None:
    """As the command of `crivo run`: answers the task on standard input and exits, unless it is another evaluator's."""
    asked = _read_task()
    if asked["evaluator"] != name:
        print(f'This scores "{name}", not "{asked["evaluator"]}".', file=sys.stderr)
        return
    if asked["revision"] != revision:
        raise CrivoError(f'This is revision "{revision}" of "{name}", not "{asked["revision"]}".', "revision_mismatch")
    body = answer(asked["execution"]).body
    # A library's progress display may have replaced sys.stdout.
    print(f"\n{body.decode()}", file=sys.__stdout__, flush=True)
    raise SystemExit(0)

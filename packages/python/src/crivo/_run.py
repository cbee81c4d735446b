import json
import math
import time
import uuid
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from contextvars import ContextVar, Token
from datetime import UTC, datetime
from typing import Any, Protocol, Self, Unpack

from ._losses import Origin, RunLabel
from ._recorder import DropReason
from ._snapshot import Snapshot
from .api_types import ExecutionFields, ToolCall

# What a shadow takes from its live run, so that both are asked, sampled and sliced alike.
SHADOWED = ("agent", "environment", "input", "conversation_id", "conversation_ended", "slices", "metadata")

current_run: "ContextVar[Run | None]" = ContextVar("crivo_run", default=None)


# Given a reader of the run's own fields, gives those that replace them as it is recorded. None removes one.
Amend = Callable[[Callable[[str], Any]], Mapping[str, object]]


class RunSink(Protocol):
    """Where a finished run goes."""

    def add(self, run: RunLabel, json: bytes | None) -> None: ...
    def drop(self, reason: DropReason, runs: list[RunLabel], message: str) -> None: ...


class Run:
    """One execution while it is being put together. Every value is copied when it is given. No method raises.

    As a context manager it is the current run, and is recorded at the end of the block.
    """

    def __init__(self, recorder: RunSink, amend: Amend = lambda _read: {}) -> None:
        self.id = str(uuid.uuid4())
        self._recorder = recorder
        self._amend = amend
        self._fields: dict[str, Snapshot] = {}
        # None says that calls were not recorded, which is not the same as none.
        self._tool_calls: list[object] | None = None
        self._started_at = time.monotonic()
        self._has_ended = False
        self._token: Token[Run | None] | None = None

    def set(self, fields: Mapping[str, object] | None = None, /, **known: Unpack[ExecutionFields]) -> Self:
        """Sets fields of the execution, such as `output` or `usage`. A mapping may hold fields of your own."""
        try:
            for name, value in _without_unknowns({**(fields or {}), **known}).items():
                if name == "id":
                    self.id = str(value)
                elif name == "tool_calls" and isinstance(value, list | tuple):
                    self._tool_calls = [Snapshot(call) for call in value]
                elif name == "usage" and isinstance(value, Mapping):
                    self._fields[name] = Snapshot(_without_unknowns(value))
                elif name == "started_at" and isinstance(value, datetime):
                    self._fields[name] = Snapshot(value.astimezone())
                else:
                    self._fields[name] = Snapshot(value)
        except Exception as error:
            if not self._has_ended:
                self._recorder.drop("invalid", [self._label()], f"Its fields can't be read: {error!r}")
            self._has_ended = True
        return self

    def start_shadow(self, version: str) -> "Run":
        """Starts the run in which another version meets the same request."""
        shadow = Run(self._recorder).set({"version": version, "shadow_of": self.id, "started_at": datetime.now(UTC)})
        shadow._fields.update({name: self._fields[name] for name in SHADOWED if name in self._fields})
        return shadow

    def add_tool_call(self, **call: Unpack[ToolCall]) -> None:
        """Adds a tool call that has already been made."""
        self._add_calls(Snapshot(call))

    @contextmanager
    def tool(self, name: str, arguments: object = None) -> Iterator[ToolCall]:
        """Adds the block as a tool call. Set the call's `result` in it; an exception is noted and passes through."""
        call: ToolCall = {"name": name}
        copied: dict[str, object] = {"name": name, "arguments": Snapshot(arguments)}
        self._add_calls(copied)
        try:
            yield call
        except BaseException as error:
            call["error"] = error
            raise
        finally:
            copied.update({key: Snapshot(value) for key, value in call.items()})

    def end(self, **fallbacks: Unpack[ExecutionFields]) -> None:
        """Records the run with the time since it started. Fields that were set stand over `fallbacks`."""
        timed = {"latency_ms": round((time.monotonic() - self._started_at) * 1000), **fallbacks}
        self.set({name: value for name, value in timed.items() if name not in self._fields}).record()

    def fail(self, error: BaseException) -> None:
        """Records the run as one that raised."""
        self.set(outcome="error").end(errors=[error])

    def time_out(self, cause: str) -> None:
        """Records the run as one that gave no answer in time."""
        self.set(outcome="timeout").end(errors=[cause])

    def record(self) -> None:
        """Records the fields as they stand, without timing. A run is recorded once."""
        if self._has_ended:
            return
        self._has_ended = True
        calls = {} if self._tool_calls is None else {"tool_calls": self._tool_calls}
        fields = {"id": self.id, **calls, **self._fields, **self._amend(self._read)}
        known = {name: value for name, value in fields.items() if value is not None}
        self._recorder.add(self._label(), Snapshot(known).json)

    def __enter__(self) -> Self:
        self._token = current_run.set(self)
        return self

    def __exit__(self, _type: object, error: BaseException | None, _traceback: object) -> None:
        # A generator may be closed from another context than the one that started it.
        with suppress(ValueError, RuntimeError):
            if self._token:
                current_run.reset(self._token)
        # A reader that stops early, or sys.exit(0), is not the agent's failure.
        if error is None or isinstance(error, GeneratorExit) or (isinstance(error, SystemExit) and not error.code):
            self.end()
        else:
            self.fail(error)

    def _read(self, name: str) -> Any:
        field = self._fields.get(name)
        return json.loads(field.json) if field and field.json else None

    def _label(self) -> RunLabel:
        versions = {_to_name(self._read(name)) for name in ("version", "system_version")} - {None}
        return RunLabel(self.id, Origin(_to_name(self._read("agent")), versions.pop() if len(versions) == 1 else None))

    def _add_calls(self, *calls: object) -> None:
        if self._tool_calls is None:
            self._tool_calls = []
        self._tool_calls.extend(calls)


def _to_name(value: object) -> str | None:
    return (str(value).strip() or None) if type(value) in (str, int) else None


def _without_unknowns(fields: Mapping[str, Any]) -> dict[str, Any]:
    """A cost of NaN is a cost that is not known, and no reason to lose the execution."""

    def is_unknown(name: str, value: object) -> bool:
        is_quantity = name.endswith(("_ms", "_usd", "_tokens", "_count"))
        return value is None or (is_quantity and isinstance(value, float) and not math.isfinite(value))

    return {name: value for name, value in fields.items() if not is_unknown(name, value)}

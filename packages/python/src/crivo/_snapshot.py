import dataclasses
import json
import math
from collections import deque
from collections.abc import Mapping, Set
from datetime import date, time
from decimal import Decimal
from enum import Enum
from pathlib import PurePath
from uuid import UUID

MAX_EXECUTION_BYTES = 16 * 2**20

# Leaves room under the server's 100 levels for the execution around the value.
MAX_DEPTH = 90


class Snapshot:
    """A value as JSON at one moment, which later changes to the value don't reach.

    Whatever JSON can't hold becomes text that says what it was. A snapshot may be part of a later one.
    `json` is None if it is larger than an execution may be.
    """

    def __init__(self, value: object) -> None:
        writer = _JsonWriter()
        text = writer.write(value, ())
        self.json: bytes | None = None if writer.is_full else text


class _JsonWriter:
    def __init__(self) -> None:
        self._length = 0

    @property
    def is_full(self) -> bool:
        return self._length > MAX_EXECUTION_BYTES

    def write(self, value: object, ancestors: tuple[int, ...]) -> bytes:
        try:
            return self._write_value(value, ancestors)
        except Exception:
            return self._write_primitive("[unreadable]")

    def _write_value(self, value: object, ancestors: tuple[int, ...]) -> bytes:
        if value is None or isinstance(value, str | int | float):
            return self._write_primitive(value)
        if isinstance(value, Snapshot):
            self._length += MAX_EXECUTION_BYTES + 1 if value.json is None else len(value.json)
            return value.json or b""
        if id(value) in ancestors:
            return self._write_primitive("[circular]")
        if len(ancestors) >= MAX_DEPTH:
            return self._write_primitive("[too deep]")
        ancestors = (*ancestors, id(value))
        self._length += 2

        # Copied first, since another thread may be changing it.
        if isinstance(value, Mapping):
            members = (
                self._write_primitive(key if isinstance(key, str) else str(key)) + b":" + self.write(item, ancestors)
                for key, item in list(value.items())
                if not self.is_full
            )
            return b"{" + b",".join(members) + b"}"
        if isinstance(value, list | tuple | Set | deque):
            return b"[" + b",".join(self.write(item, ancestors) for item in list(value) if not self.is_full) + b"]"
        return self._write_value(_to_plain(value), ancestors)

    def _write_primitive(self, value: str | float | None) -> bytes:
        if isinstance(value, float) and not math.isfinite(value):
            value = json.dumps(value)
        # Half of a surrogate pair has no UTF-8 form, and its backslash form is JSON's own.
        text = json.dumps(value, ensure_ascii=False).encode("utf-8", "backslashreplace")
        self._length += len(text)
        return text


def _to_plain(value: object) -> object:
    if isinstance(value, bytes | bytearray | memoryview):
        return f"[{len(value)} bytes]"
    if isinstance(value, BaseException):
        return {"type": type(value).__name__, "message": str(value)}
    if isinstance(value, date | time):
        return value.isoformat()
    if isinstance(value, Decimal | UUID | PurePath):
        return str(value)
    if isinstance(value, Enum):
        return value.value
    if dataclasses.is_dataclass(value):
        return {field.name: getattr(value, field.name) for field in dataclasses.fields(value)}
    # Pydantic's models, which most model SDKs return, and NumPy's arrays and numbers.
    for method in ("model_dump", "tolist"):
        if hasattr(type(value), method):
            return getattr(value, method)()
    # An iterator is named and not read, or the agent would find it empty.
    return repr(value)

import atexit
import logging
import math
import multiprocessing.util
import os
import random
import threading
import time
import weakref
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from typing import Any, Literal, NamedTuple

from ._errors import CrivoError
from ._losses import Origin, RunLabel, losses_of
from ._snapshot import MAX_EXECUTION_BYTES
from ._transport import Transport, is_transient, read_reply
from .api_types import IngestResult

BATCH_EXECUTIONS = 1000
BATCH_BYTES = 2**20
SEND_TIMEOUT_SECONDS = 30
GIVE_UP_AFTER_SECONDS = 600
ATTEMPTS_AT_EXIT = 3
WARN_EVERY_SECONDS = 10

DropReason = Literal["buffer_full", "too_large", "invalid", "refused", "undelivered"]


@dataclass(frozen=True)
class Drop:
    reason: DropReason
    ids: list[str]
    message: str


@dataclass(frozen=True)
class RecordingStats:
    sent: int
    dropped: int
    buffered: int


@dataclass(frozen=True)
class RecorderOptions:
    max_buffered_executions: int
    max_buffered_bytes: int
    flush_interval: float
    exit_timeout: float
    on_drop: Callable[[Drop], object] | None


class _Entry(NamedTuple):
    run: RunLabel
    json: bytes


class Recorder:
    """Buffers executions, and sends them from a thread that lives while there are any. Nothing in it raises."""

    def __init__(self, transport: Transport, options: RecorderOptions) -> None:
        self._transport = transport
        self._options = options
        self._losses = losses_of(transport.server)
        self.reset()
        _recorders.add(self)

    def reset(self) -> None:
        """A forked child starts afresh: the parent sends its own buffer, and may have held the lock."""
        self._changed = threading.Condition()
        # An entry stays here until the server has answered for it, so the bounds cover what is on its way too.
        self._buffer: deque[_Entry] = deque()
        self._bytes = self._added = self._sent = self._dropped = self._failures = 0
        self._batch_bytes = BATCH_BYTES
        self._last_failure = ""
        self._warned_at: dict[DropReason, float] = {}
        self._is_urgent = self._has_thread = self._has_ended = False

    @property
    def stats(self) -> RecordingStats:
        with self._changed:
            return RecordingStats(self._sent, self._dropped, len(self._buffer))

    def add(self, run: RunLabel, json: bytes | None) -> None:
        if json is None or len(json) > MAX_EXECUTION_BYTES:
            self.drop("too_large", [run], "An execution may be 16 MiB at most.")
        elif refusal := self._buffer_entry(_Entry(run, json)):
            self.drop(refusal[0], [run], refusal[1])

    def _buffer_entry(self, entry: _Entry) -> tuple[DropReason, str] | None:
        with self._changed:
            if self._has_ended:
                return "undelivered", "The process is ending."
            if (
                len(self._buffer) >= self._options.max_buffered_executions
                or self._bytes + len(entry.json) > self._options.max_buffered_bytes
            ):
                return "buffer_full", f"The buffer is full. {self._last_failure}".strip()
            self._buffer.append(entry)
            self._bytes += len(entry.json)
            self._added += 1
            if not self._has_thread:
                _finish_with_worker_process()
                # If no thread can start, the next execution tries again, and the end of the process reports the loss.
                with suppress(RuntimeError):
                    threading.Thread(target=self._work, name="crivo-recorder", daemon=True).start()
                    self._has_thread = True
            if not self._last_failure and (len(self._buffer) >= BATCH_EXECUTIONS or self._bytes >= BATCH_BYTES):
                self._hurry()
            return None

    def flush(self, timeout: float, max_failures: float = math.inf) -> bool:
        """Whether all that is buffered now was stored in time. What is left stays buffered."""
        with self._changed:
            if not self._buffer:
                return True
            target, lost, give_up_at = self._added, self._settled - self._sent, self._failures + max_failures
            self._hurry()
            self._changed.wait_for(
                lambda: self._settled >= target or self._failures >= give_up_at, min(timeout, threading.TIMEOUT_MAX)
            )
            return self._settled >= target and self._settled - self._sent == lost

    def find_unstored(self, origin: Origin, timeout: float) -> str | None:
        """Flushes this process's clients of the server, and says why it may still lack runs of the version."""
        until = time.monotonic() + timeout
        peers = [peer for peer in list(_recorders) if peer._losses is self._losses]
        for peer in peers:
            with peer._changed:
                first = peer._settled
                places = [place for place, entry in enumerate(peer._buffer) if entry.run.origin.may_be(origin)]
                peer.flush(max(0, until - time.monotonic()))
                if places and peer._settled <= first + places[-1]:
                    return f"Some recorded executions are not stored yet. {peer._last_failure}".strip()
        return self._losses.describe(origin)

    def finish(self) -> None:
        self.flush(self._options.exit_timeout, ATTEMPTS_AT_EXIT)
        with self._changed:
            self._has_ended = True
            runs = [entry.run for entry in self._buffer]
            self._buffer.clear()
        if runs:
            self.drop("undelivered", runs, f"The process ended. {self._last_failure}".strip())

    def drop(self, reason: DropReason, runs: list[RunLabel], message: str) -> None:
        for run in runs:
            self._losses.add(run, message)
        ids = [run.id for run in runs]
        with self._changed:
            self._dropped += len(ids)
        # A faulty callback must not reach the agent either.
        with suppress(Exception):
            (self._options.on_drop or self._warn)(Drop(reason, ids, message))

    def _warn(self, drop: Drop) -> None:
        if time.monotonic() - self._warned_at.get(drop.reason, -math.inf) >= WARN_EVERY_SECONDS:
            self._warned_at[drop.reason] = time.monotonic()
            text = "crivo: dropped %d (%s; %d so far): %s"
            logging.getLogger("crivo").warning(text, len(drop.ids), drop.reason, self._dropped, drop.message)

    @property
    def _settled(self) -> int:
        return self._added - len(self._buffer)

    def _hurry(self) -> None:
        self._is_urgent = True
        self._changed.notify_all()

    def _work(self) -> None:
        pause, backoff, failing_since = self._options.flush_interval, 0.25, time.monotonic()
        while batch := self._await_batch(pause):
            if not self._last_failure:
                backoff, failing_since = 0.25, time.monotonic()
            retry_after = self._send(batch, may_retry=time.monotonic() - failing_since < GIVE_UP_AFTER_SECONDS)
            pause = 0 if retry_after is None else max(backoff * random.uniform(1, 1.25), retry_after)
            backoff = min(backoff * 2, 30)

    def _await_batch(self, pause: float) -> list[_Entry]:
        with self._changed:
            self._changed.wait_for(lambda: self._is_urgent, pause)
            self._is_urgent = False
            batch: list[_Entry] = []
            size = 0
            for entry in list(islice(self._buffer, BATCH_EXECUTIONS)):
                size += len(entry.json)
                if batch and size > self._batch_bytes:
                    break
                batch.append(entry)
            self._has_thread = bool(batch)
            return batch

    def _send(self, batch: list[_Entry], may_retry: bool) -> float | None:
        """If the batch is to be tried again after a pause, gives the seconds that the server asked for."""
        body = b'{"executions":[' + b",".join(entry.json for entry in batch) + b"]}"
        reply = None
        try:
            reply = self._transport.send("POST", "executions?partial=true", body, SEND_TIMEOUT_SECONDS)
            result: IngestResult = read_reply(reply, lambda answer: _accounts_for(len(batch), answer))
            issues: dict[int, list[str]] = {}
            for issue in result["errors"]:
                issues.setdefault(issue["index"], []).append(f"{issue['field']} {issue['message']}".strip())
            for index, entry in enumerate(batch):
                if index in issues:
                    self.drop("invalid", [entry.run], "; ".join(issues[index]))
                else:
                    self._losses.recover(entry.run)
            self._settle(batch, result["accepted"] + result["duplicates"])
        except Exception as error:
            if isinstance(error, CrivoError) and error.status == 413 and len(batch) > 1:
                # A proxy may take less than Crivo does.
                self._batch_bytes = sum(len(entry.json) for entry in batch) // 2
            elif may_retry and is_transient(error):
                with self._changed:
                    self._failures += 1
                    self._last_failure = str(error)
                    self._changed.notify_all()
                return reply.retry_after if reply else 0
            else:
                runs = [entry.run for entry in batch]
                self.drop("undelivered" if is_transient(error) else "refused", runs, str(error))
                self._settle(batch, 0)
        return None

    def _settle(self, batch: list[_Entry], stored: int) -> None:
        """Drops are reported before this, so that whoever flushed has heard of them when the flush returns."""
        with self._changed:
            if not self._has_ended:
                self._bytes -= sum(len(self._buffer.popleft().json) for _ in batch)
            self._sent += stored
            self._last_failure = ""
            self._changed.notify_all()


def _accounts_for(count: int, answer: dict[str, Any]) -> bool:
    try:
        refused = {error["index"] for error in answer["errors"]}
        return bool(answer["accepted"] + answer["duplicates"] + len(refused) == count)
    except (KeyError, TypeError):
        return False


_recorders: weakref.WeakSet[Recorder] = weakref.WeakSet()
_finalized_pids: set[int] = set()


def _finish_all() -> None:
    for recorder in list(_recorders):
        recorder.finish()


def _reset_all() -> None:
    for recorder in list(_recorders):
        recorder.reset()


def _finish_with_worker_process() -> None:
    """A child of multiprocessing may leave without running atexit, but it does run that module's finalizers."""
    if multiprocessing.parent_process() and os.getpid() not in _finalized_pids:
        _finalized_pids.add(os.getpid())
        multiprocessing.util.Finalize(None, _finish_all, exitpriority=0)


atexit.register(_finish_all)
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_reset_all)

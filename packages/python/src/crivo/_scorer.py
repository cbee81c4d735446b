import asyncio
import json
import logging
import math
import os
import signal
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextlib import contextmanager
from dataclasses import dataclass
from inspect import signature
from typing import Any
from urllib.parse import quote

from ._errors import CrivoError
from ._experiment import event_loop
from ._score_once import Answer, Scorer, answer_command, failed_with, score_once
from ._transport import Transport, is_transient, read_reply
from .api_types import ClaimedWork, ClaimedWorkData

REQUEST_TIMEOUT_SECONDS = 60
LONGEST_CALL_SECONDS = 3600
MOST_CLAIMED = 1000
POLL_SECONDS = 1
# How long `until_empty` waits for a server that is away.
PATIENCE_SECONDS = 300

logger = logging.getLogger("crivo")


@dataclass
class ScorerCounts:
    """`scored` and `failed` are the results that were stored. `left` still waited when it last asked."""

    scored: int = 0
    failed: int = 0
    left: int = 0


@dataclass(frozen=True)
class Scoring:
    transport: Transport
    name: str
    score: Scorer
    revision: str
    concurrency: int
    timeout: float
    until_empty: bool
    evaluator_version: int | None

    def run(self, stop: threading.Event | None) -> ScorerCounts:
        has_limits = self.concurrency > 0 and 0 < self.timeout <= LONGEST_CALL_SECONDS
        if not (_takes_execution(self.score) and self.revision and has_limits):
            limits = "a concurrency above 0, and a timeout above 0 and up to an hour"
            raise CrivoError(f"Give a function of the execution, a revision, {limits}.", "bad_usage")
        with event_loop() as loop:
            if os.environ.get("CRIVO_SCORE_STDIN"):
                answer_command(
                    self.name, str(self.revision), lambda one: score_once(self.score, one, self.timeout, loop)
                )
                return ScorerCounts()
            # After a failure or Ctrl-C nothing is claimed, and the calls under way are still answered.
            with _stop_on_sigterm(stop) as stopped, ThreadPoolExecutor(self.concurrency) as pool:
                return self._drain(lambda work: pool.submit(self._answer, work, loop), stopped)

    def _drain(self, begin: Callable[[ClaimedWorkData], Future[Answer | None]], stop: threading.Event) -> ScorerCounts:
        """It claims only what it can begin at once, for longer than a call may take, so no lease runs out in a line."""
        counts, has_warned = ScorerCounts(), False
        running: set[Future[Answer | None]] = set()

        def collect(timeout: float) -> None:
            for call in wait(running, timeout, FIRST_COMPLETED).done:
                running.remove(call)
                if stored := call.result():
                    counts.scored += stored.error is None
                    counts.failed += stored.error is not None

        while not stop.is_set():
            if len(running) >= self.concurrency:
                collect(POLL_SECONDS)
                continue
            if not (claimed := self._claim(min(self.concurrency - len(running), MOST_CLAIMED), stop)):
                break
            counts.left = claimed["unanswered"] + claimed["withheld"] - len(claimed["data"])
            if claimed["withheld"] and not has_warned:
                logger.warning("The holdout's runs wait for a key with the scope holdout.")
                has_warned = True
            running.update(map(begin, claimed["data"]))
            if running:
                collect(0 if claimed["data"] else POLL_SECONDS)
            elif self.until_empty and (claimed["unanswered"] == 0 or claimed["paused"]):
                break
            else:
                stop.wait(POLL_SECONDS)
        while running:
            collect(POLL_SECONDS)
        return counts

    @property
    def _lease_seconds(self) -> int:
        """A call's time, and as much again for sending its result, up to half a minute."""
        return math.ceil(self.timeout + min(self.timeout, 30)) + 1

    def _claim(self, limit: int, stop: threading.Event) -> ClaimedWork | None:
        wanted = {"revision": self.revision, "limit": limit, "lease_seconds": self._lease_seconds}
        if self.evaluator_version is not None:
            wanted["evaluator_version"] = self.evaluator_version
        claimed: ClaimedWork | None = self._post(
            f"evaluators/{quote(self.name, '')}/claims",
            json.dumps(wanted).encode(),
            lambda body: isinstance(body.get("data"), list) and isinstance(body.get("unanswered"), int),
            PATIENCE_SECONDS if self.until_empty else math.inf,
            stop,
        )
        return claimed

    def _answer(self, work: ClaimedWorkData, loop: asyncio.AbstractEventLoop) -> Answer | None:
        stored = self._send(work["evaluation_id"], score_once(self.score, work["execution"], self.timeout, loop))
        if stored and stored.error:
            logger.warning('"%s" failed on evaluation %s. %s', self.name, work["evaluation_id"], stored.error)
        return stored

    def _send(self, evaluation_id: str, answer: Answer) -> Answer | None:
        """Gives what was stored. None if another result was first, or the server stayed away: the lease runs out."""
        path = f"evaluations/{quote(evaluation_id, '')}/result"
        try:
            self._post(path, answer.body, lambda body: body.get("id") == evaluation_id, self._lease_seconds)
        except CrivoError as error:
            if error.status in (400, 413, 422) and not answer.error:
                return self._send(evaluation_id, failed_with(f"The result was refused: {error}"))
            if error.status == 409 or is_transient(error):
                return None
            raise
        return answer

    def _post(
        self,
        path: str,
        body: bytes,
        fits: Callable[[dict[str, Any]], bool],
        patience: float,
        stop: threading.Event | None = None,
    ) -> Any:
        """None if it was stopped while the server was away."""
        until, delay, has_warned = time.monotonic() + patience, 0.2, False
        while True:
            try:
                return read_reply(self.transport.send("POST", path, body, REQUEST_TIMEOUT_SECONDS), fits)
            except CrivoError as error:
                if not is_transient(error) or time.monotonic() + delay > until:
                    raise
                if not has_warned:
                    logger.warning("%s Trying again.", error)
                    has_warned = True
            if (stop or threading.Event()).wait(delay):
                return None
            delay = min(delay * 2, 10)


def _takes_execution(score: Scorer) -> bool:
    try:
        signature(score).bind(None)
    except TypeError:
        return False
    return True


@contextmanager
def _stop_on_sigterm(given: threading.Event | None) -> Iterator[threading.Event]:
    """Unless the program stops it in its own way."""
    stop = given or threading.Event()
    is_main = threading.current_thread() is threading.main_thread()
    if given or not is_main or signal.getsignal(signal.SIGTERM) != signal.SIG_DFL:
        yield stop
        return
    # A handler interrupts the main thread, which may hold the event's lock.
    signal.signal(signal.SIGTERM, lambda *_: threading.Thread(target=stop.set).start())
    try:
        yield stop
    finally:
        signal.signal(signal.SIGTERM, signal.SIG_DFL)

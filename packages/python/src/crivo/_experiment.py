import asyncio
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from inspect import signature
from json import dumps
from typing import Any
from urllib.parse import quote, urlencode

from ._errors import CrivoError
from ._transport import Transport, is_transient, read_reply
from ._trial import ExperimentAgent, run_trial
from .api_types import ExperimentResult, IngestResult, NextTurn, PendingRun

REQUEST_TIMEOUT_SECONDS = 60
# As long as a provider may take over the simulated user's turn.
TURN_TIMEOUT_SECONDS = 3660
# Small, since a task may be large.
PAGE_SIZE = 20


@dataclass(frozen=True)
class Experiment:
    transport: Transport
    id: str
    timeout: float

    def run(
        self, agent: ExperimentAgent, version: str | None, concurrency: int, run_timeout: float
    ) -> ExperimentResult:
        # Every call would crash or time out, and those runs could never be taken back.
        if not (_takes_task_and_trial(agent) and concurrency > 0 and run_timeout > 0):
            message = "Give a function of (task, trial) for the agent, and a concurrency and a run_timeout above 0."
            raise CrivoError(message, "bad_usage")
        pending, taking, stopped = self._walk_pending_runs(version), threading.Lock(), threading.Event()

        def take() -> PendingRun | None:
            with taking:
                return None if stopped.is_set() else next(pending, None)

        def call(planned: PendingRun) -> bytes:
            return run_trial(planned, agent, run_timeout, loop)

        def work() -> None:
            try:
                while planned := take():
                    if planned.get("multi_turn"):
                        self._converse(planned, call)
                    else:
                        self._send_run(planned, call(planned))
            finally:
                stopped.set()

        # After a failure or Ctrl-C no run is begun, and those that have been are still sent.
        with event_loop() as loop, ThreadPoolExecutor(concurrency) as pool:
            try:
                for worker in [pool.submit(work) for _ in range(concurrency)]:
                    worker.result()
            finally:
                stopped.set()
        return self._await_result()

    def _ask(self, path: str, fits: Callable[[dict[str, Any]], bool], body: bytes | None = None) -> Any:
        """Every request here is safe to repeat: a run that is sent twice is a duplicate."""
        method, address = "POST" if body else "GET", f"experiments/{quote(self.id, '')}{path}"
        until, delay = time.monotonic() + self.timeout, 0.2
        timeout = TURN_TIMEOUT_SECONDS if path == "/turns" else REQUEST_TIMEOUT_SECONDS
        while True:
            try:
                reply = self.transport.send(method, address, body, timeout)
                delay = max(delay, reply.retry_after)
                return read_reply(reply, fits)
            except CrivoError as error:
                if not is_transient(error) or time.monotonic() + delay > until:
                    raise
            time.sleep(delay)
            delay = min(delay * 2, 10)

    def _walk_pending_runs(self, version: str | None) -> Iterator[PendingRun]:
        query = {"page_size": str(PAGE_SIZE), **({} if version is None else {"version": version})}
        while True:
            page = self._ask(f"/pending-runs?{urlencode(query)}", lambda body: isinstance(body.get("data"), list))
            yield from page["data"]
            if not page.get("next_cursor"):
                return
            query["cursor"] = page["next_cursor"]

    def _send_run(self, planned: PendingRun, json: bytes) -> None:
        def fits(body: dict[str, Any]) -> bool:
            return isinstance(body.get("accepted"), int) and isinstance(body.get("errors"), list)

        answer: IngestResult = self._ask("/runs?partial=true", fits, b'{"runs":[' + json + b"]}")
        # In a conflict another runner was first, and its run stands.
        if issue := next((error for error in answer["errors"] if error["code"] != "conflict"), None):
            which = f'Trial {planned["trial"]} of "{planned["case_id"]}" by "{planned["version"]}"'
            cause = f"{issue['field']} {issue['message']}".strip()
            raise CrivoError(f"{which} was refused: {cause}.", "invalid_runs")

    def _converse(self, planned: PendingRun, call: Callable[[PendingRun], bytes]) -> None:
        """The server plays the user, joins the turns and stores the run."""
        which = {"version": planned["version"], "case_id": planned["case_id"], "trial": planned["trial"]}
        body = dumps(which).encode()
        while True:
            turn: NextTurn = self._ask("/turns", lambda answer: "state" in answer and "wait_ms" in answer, body)
            if turn["state"] is None:
                return
            time.sleep(turn["wait_ms"] / 1000)
            body = dumps({**which, "state": turn["state"]}).encode()
            if turn["task"]:
                body = body[:-1] + b', "reply": ' + call({**planned, "task": turn["task"]}) + b"}"

    def _await_result(self) -> ExperimentResult:
        """It waits for the graders, and not for runs that another process is to make."""
        until, delay = time.monotonic() + self.timeout, 0.1
        while True:
            progress = self._ask("", lambda body: isinstance(body.get("progress"), dict))["progress"]
            if (waiting := progress["received"] - progress["graded"]) == 0:
                result: ExperimentResult = self._ask("/result", lambda body: isinstance(body.get("analysis"), dict))
                return result
            if time.monotonic() + delay > until:
                state = f"Experiment {self.id} has its runs, and {waiting} still wait for a grader."
                advice = (
                    "Check that a worker runs and the judge answers, and that the scorer of any code evaluator runs."
                )
                raise CrivoError(f"{state} {advice}", "timeout")
            time.sleep(delay)
            delay = min(delay * 1.5, 2)


def _takes_task_and_trial(agent: ExperimentAgent) -> bool:
    try:
        signature(agent).bind(None, None)
    except TypeError:
        return False
    return True


@contextmanager
def event_loop() -> Iterator[asyncio.AbstractEventLoop]:
    """One for all trials, since an asynchronous client belongs to the loop that first used it."""
    loop, done = asyncio.new_event_loop(), asyncio.Event()

    def serve() -> None:
        with asyncio.Runner(loop_factory=lambda: loop) as runner:
            runner.run(done.wait())

    threading.Thread(target=serve, daemon=True).start()
    try:
        yield loop
    finally:
        loop.call_soon_threadsafe(done.set)

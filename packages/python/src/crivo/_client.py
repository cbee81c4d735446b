from collections.abc import Callable, Iterable, Iterator, Mapping
from concurrent.futures import Future
from contextlib import contextmanager
from datetime import UTC, datetime
from threading import Event
from typing import Unpack, cast, overload

from ._decorate import Function, decorate
from ._errors import CrivoError
from ._experiment import Experiment
from ._feedback import add_feedback, create_feedback_token
from ._gate import Path, pass_gate, roll_back
from ._labels import add_labels
from ._losses import Origin
from ._recorder import Drop, Recorder, RecorderOptions, RecordingStats
from ._rollout import Rollout, RolloutOptions
from ._run import Run, current_run
from ._score_once import Scorer
from ._scorer import ScorerCounts, Scoring
from ._shadow import Shadows
from ._transport import Transport
from ._trial import ExperimentAgent, inner_runs
from .api_types import (
    ExecutionFields,
    ExperimentResult,
    Feedback,
    FeedbackCounts,
    FeedbackToken,
    GateAnswer,
    GateQuestion,
    Label,
    LabelCounts,
    Rollback,
    RollbackRequest,
)


class Crivo:
    """Recording never raises and never waits. The gate's calls return only on a pass. Times are in seconds.

    `url` and `api_key` default to CRIVO_URL and CRIVO_API_KEY. `agent`, `version` and `environment` are for
    executions that don't name their own.
    """

    def __init__(
        self,
        *,
        url: str | None = None,
        api_key: str | None = None,
        agent: str | None = None,
        version: str | None = None,
        environment: str | None = None,
        max_buffered_executions: int = 10_000,
        max_buffered_bytes: int = 32 * 2**20,
        flush_interval: float = 1,
        exit_timeout: float = 5,
        on_drop: Callable[[Drop], object] | None = None,
        max_shadows: int = 1000,
        shadow_timeout: float = 300,
    ) -> None:
        self._transport = Transport(url, api_key)
        options = RecorderOptions(max_buffered_executions, max_buffered_bytes, flush_interval, exit_timeout, on_drop)
        self._recorder = Recorder(self._transport, options)
        self._shadows = Shadows(max_shadows, shadow_timeout)
        self._defaults = {"agent": agent, "version": version, "environment": environment}
        self._rollouts: dict[RolloutOptions, Rollout] = {}

    @property
    def stats(self) -> RecordingStats:
        """How many executions were stored, were lost, and still wait."""
        return self._recorder.stats

    @property
    def current_run(self) -> Run | None:
        """The run that the calling code is inside, if any."""
        return current_run.get()

    def record(self, execution: Mapping[str, object] | None = None, /, **fields: Unpack[ExecutionFields]) -> str:
        """Records a finished execution, and gives its id."""
        run = self._new_run().set(self._defaults).set(execution, **fields)
        run.record()
        return run.id

    def run(self, execution: Mapping[str, object] | None = None, /, **fields: Unpack[ExecutionFields]) -> Run:
        """Starts a run. Use it in a `with`, or end it yourself."""
        return self._new_run().set({**self._defaults, "started_at": datetime.now(UTC)}).set(execution, **fields)

    @overload
    def wrap(self, function: Function, /, **fields: Unpack[ExecutionFields]) -> Function: ...
    @overload
    def wrap(self, /, **fields: Unpack[ExecutionFields]) -> Callable[[Function], Function]: ...
    def wrap(self, function: Function | None = None, /, **fields: Unpack[ExecutionFields]) -> object:
        """A decorator: each call is a run, with its arguments as the input and its result as the output."""

        @contextmanager
        def observe(arguments: dict[str, object]) -> Iterator[Callable[[object], object]]:
            given = arguments if len(arguments) > 1 else next(iter(arguments.values()), None)
            with self.run({"input": given}, **fields) as run:
                yield lambda output: run.end(output=output)

        return decorate(function, observe) if function else lambda later: decorate(later, observe)

    @overload
    def tool(self, function: Function, /, *, name: str | None = None) -> Function: ...
    @overload
    def tool(self, /, *, name: str | None = None) -> Callable[[Function], Function]: ...
    def tool(self, function: Function | None = None, /, *, name: str | None = None) -> object:
        """A decorator: each call is a tool call of the current run. Outside a run it is a plain call."""
        if function is None:
            return lambda later: self.tool(later, name=name)
        tool_name = name or str(getattr(function, "__name__", type(function).__name__))

        @contextmanager
        def observe(arguments: dict[str, object]) -> Iterator[Callable[[object], object]]:
            if run := current_run.get():
                with run.tool(tool_name, arguments) as call:
                    yield lambda result: call.update({"result": result})
            else:
                yield lambda _result: None

        return decorate(function, observe)

    def rollout(
        self,
        *,
        stable_version: str,
        agent: str | None = None,
        environment: str | None = None,
        refresh_interval: float = 10,
    ) -> Rollout:
        """Follows the agent's rollouts in an environment, to choose versions locally.

        `stable_version` is chosen until Crivo has named a version. The same options give the same object.
        """
        agent, environment = agent or self._defaults["agent"], environment or self._defaults["environment"]
        options = RolloutOptions(agent, environment, stable_version, refresh_interval)
        return self._rollouts.get(options) or self._rollouts.setdefault(options, Rollout(self._transport, options))

    def shadow(self, version: str | None, work: Callable[[str], object]) -> Future[None]:
        """Records `work`, which may be async, as the shadow of the current run. It never waits and never raises."""
        live = current_run.get()
        run = live.start_shadow(version) if version and live and not inner_runs.get() else None
        return self._shadows.start(run, lambda: work(str(version)))

    def flush(self, timeout: float = 10) -> bool:
        """Sends what is buffered, and says whether all of it was stored in time."""
        return self._recorder.flush(timeout)

    def run_experiment(
        self,
        experiment_id: str,
        agent: ExperimentAgent,
        *,
        version: str | None = None,
        concurrency: int = 4,
        run_timeout: float = 300,
        timeout: float = 900,
    ) -> ExperimentResult:
        """Makes the runs that a registered experiment still lacks, and gives its result, whatever the verdict.

        A call of `agent` that raises, or outlasts `run_timeout`, is a failed run. `timeout` is how long to wait for
        a server that is away, and for the graders.
        """
        return Experiment(self._transport, experiment_id, timeout).run(agent, version, concurrency, run_timeout)

    def run_scorer(
        self,
        evaluator: str,
        score: Scorer,
        *,
        revision: str,
        concurrency: int = 4,
        timeout: float = 120,
        until_empty: bool = False,
        evaluator_version: int | None = None,
        stop: Event | None = None,
    ) -> ScorerCounts:
        """Has `score`, which may be async, score a code evaluator's work until stopped or, if asked, none is left.

        A call that raises, outlasts `timeout` or returns anything invalid is stored as an error. `stop`, Ctrl-C and
        SIGTERM end it once the calls under way are answered. Under `crivo run` it scores one run and exits.
        """
        limits = (concurrency, timeout, until_empty, evaluator_version)
        return Scoring(self._transport, evaluator, score, revision, *limits).run(stop)

    def add_labels(self, labels: Iterable[Label]) -> LabelCounts:
        """Stores all of these labels, or raises. What is buffered is sent first, since a label needs its execution."""
        self.flush()
        return add_labels(self._transport, list(labels))

    def add_feedback(self, feedback: Feedback | Iterable[Feedback]) -> FeedbackCounts:
        """Stores all of this feedback, or raises. It may come before its execution, and twice."""
        batch = [cast(Feedback, feedback)] if isinstance(feedback, dict) else list(feedback)
        return add_feedback(self._transport, batch)

    def create_feedback_token(self, execution_id: str, evaluator: str, *, expires_in: int = 3600) -> FeedbackToken:
        """Makes a token with which a browser can send feedback on one execution to one evaluator."""
        return create_feedback_token(
            self._transport, {"execution_id": execution_id, "evaluator": evaluator, "expires_in_seconds": expires_in}
        )

    def gate(self, agent: str, version: str, *, to: str, wait: bool = False, timeout: float = 900) -> GateAnswer:
        """Asks whether a version may enter an environment. Anything but a pass raises.

        `wait` first judges everything received so far, for up to `timeout`, and ignores later traffic.
        The answer's `risks` say what each policy's evidence establishes, and whether its judge is unchecked.
        """
        return self._ask("gate/checks", {"agent": agent, "version": version, "to": to}, wait, timeout)

    def promote(self, agent: str, version: str, *, to: str, wait: bool = False, timeout: float = 900) -> GateAnswer:
        """Asks the gate, and on a pass moves the version. Anything but a pass raises."""
        return self._ask("promotions", {"agent": agent, "version": version, "to": to}, wait, timeout)

    def roll_back(
        self, agent: str, *, to: str, version: str | None = None, reason: str | None = None, undo: bool = False
    ) -> Rollback:
        """Gives an environment back to a version that held it before. `undo` takes back the last rollback."""
        request: RollbackRequest = {"agent": agent, "to": to}
        if version is not None:
            request["version"] = version
        if reason is not None:
            request["reason"] = reason
        if undo:
            request["undo"] = True
        return roll_back(self._transport, request)

    def _new_run(self) -> Run:
        start_inner = inner_runs.get()
        return start_inner() if start_inner else Run(self._recorder)

    def _ask(self, path: Path, question: GateQuestion, wait: bool, timeout: float) -> GateAnswer:
        # The gate must not pass on the good runs while a bad one is still in this process, or was dropped by it.
        origin = Origin(str(question["agent"]), str(question["version"]))
        if unstored := self._recorder.find_unstored(origin, min(timeout, 30)):
            raise CrivoError(f"The gate was not asked. {unstored}", "unsent_executions")
        return pass_gate(self._transport, path, question, wait, timeout)

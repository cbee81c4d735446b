"""Written from the OpenAPI document. To update: pnpm exec vitest run api-types --update"""

from typing import Any, Literal, NotRequired, TypedDict

Message = Any


class ToolCall(TypedDict):
    id: NotRequired[str | float | None]
    name: str
    arguments: NotRequired[Any]
    result: NotRequired[Any]
    error: NotRequired[Any]


class ExecutionFieldsTrajectoryGaps(TypedDict):
    kind: str
    reason: str


class Usage(TypedDict):
    input_tokens: NotRequired[int | None]
    output_tokens: NotRequired[int | None]
    free: NotRequired[Any]


class ExecutionFields(TypedDict):
    id: NotRequired[str]
    agent: NotRequired[str]
    version: NotRequired[str]
    environment: NotRequired[str]
    outcome: NotRequired[str]
    input: NotRequired[Any]
    output: NotRequired[Any]
    started_at: NotRequired[str]
    conversation_id: NotRequired[str]
    conversation_ended: NotRequired[bool]
    messages: NotRequired[list[Message]]
    tool_calls: NotRequired[list[ToolCall]]
    trajectory_gaps: NotRequired[list[ExecutionFieldsTrajectoryGaps]]
    usage: NotRequired[Usage]
    latency_ms: NotRequired[float]
    cost_usd: NotRequired[str | float]
    sources: NotRequired[list[Any]]
    artifacts: NotRequired[Any]
    environment_state: NotRequired[Any]
    errors: NotRequired[list[Any]]
    retry_count: NotRequired[int]
    stop_reason: NotRequired[str]
    slices: NotRequired[list[str]]
    metadata: NotRequired[dict[str, Any]]
    shadow_of: NotRequired[str]
    case_id: NotRequired[str]
    trial: NotRequired[int]
    passed: NotRequired[bool]
    hard_failures: NotRequired[list[str]]


class IngestResultErrors(TypedDict):
    index: int
    code: str
    field: str
    message: str
    wording: NotRequired[dict[str, Any]]


class IngestResult(TypedDict):
    accepted: int
    duplicates: int
    errors: list[IngestResultErrors]


class GateQuestion(TypedDict):
    agent: str
    version: str
    to: str
    sweep_id: NotRequired[str | None]


class GateReason(TypedDict):
    code: str
    verdict: Literal["pass", "inconclusive", "fail", "error"]
    message: str
    remedy: str
    wording: NotRequired[dict[str, Any]]
    alert_id: NotRequired[str]
    experiment_id: NotRequired[str]
    harm_id: NotRequired[str]
    rollout_id: NotRequired[str]
    policy: NotRequired[str]
    evaluator: NotRequired[str]
    evaluator_version: NotRequired[int]


class GateAnswerWaivers(TypedDict):
    code: Literal["tolerated", "dismissed", "not_due"]
    evaluator: str
    measure: str
    executions: int
    message: str
    wording: NotRequired[dict[str, Any]]


class GateAnswerRisksPlan(TypedDict):
    action: Literal["judge", "send", "review", "label"]
    runs: int
    cost_usd: NotRequired[str | None]


class GateAnswerRisks(TypedDict):
    policy: str
    evaluator: str
    basis: Literal["truth", "judged"]
    unchecked: bool
    runs: int
    breaches: int
    unknown: int
    low: float
    high: float
    at_most: float | None
    confidence: float
    verdict: Literal["pass", "inconclusive", "fail"]
    route: Literal["scores", "as_flagged", "flags_reviewed", "own_labels"]
    message: str
    grounds: list[str]
    assumptions: list[str]
    plan: list[GateAnswerRisksPlan]
    wording: NotRequired[dict[str, Any]]


class GateAnswer(TypedDict):
    decision_id: str | None
    allowed: bool
    verdict: Literal["pass", "inconclusive", "fail", "error"]
    reasons: list[GateReason]
    waivers: NotRequired[list[GateAnswerWaivers]]
    risks: NotRequired[list[GateAnswerRisks]]
    agent: str
    version: str
    to: str
    moved: NotRequired[bool]


class Sweep(TypedDict):
    id: str
    status: Literal["running", "done", "failed"]
    agent: str | None
    version: str | None
    to: str | None
    topped_up: int
    scheduled: bool
    started_at: str
    sampled_at: str | None
    queued: int
    awaiting_scorers: int
    unjudged: int
    unjudged_cause: str | None
    unjudged_summary: str | None
    providers_at_budget: list[str]
    error: str | None
    wording: NotRequired[dict[str, Any]]


class RollbackRequest(TypedDict):
    agent: str
    to: str
    version: NotRequired[str]
    reason: NotRequired[str]
    undo: NotRequired[bool]


class OpenBlock(TypedDict):
    id: str
    evaluator: str | None
    measure: str | None
    breaches: int
    message: NotRequired[str | None]
    wording: NotRequired[dict[str, Any]]
    version: str | None


class Rollback(TypedDict):
    agent: str
    version: str
    to: str
    moved: bool
    open_blocks: list[OpenBlock]
    harm_id: str | None
    passed_over: list[str]


class Feedback(TypedDict):
    execution_id: NotRequired[str | None]
    conversation_id: NotRequired[str | None]
    agent: NotRequired[str | None]
    evaluator: str
    scores: dict[str, Any]
    rationale: NotRequired[str | None]


class FeedbackCounts(TypedDict):
    accepted: int
    duplicates: int
    waiting: int


class FeedbackTokenRequest(TypedDict):
    execution_id: str
    evaluator: str
    expires_in_seconds: NotRequired[int]


class FeedbackToken(TypedDict):
    token: str
    expires_at: str


class Label(TypedDict):
    execution_id: NotRequired[str]
    conversation_id: NotRequired[str]
    agent: NotRequired[str]
    step: NotRequired[str]
    turns: NotRequired[int]
    evaluator: str
    measure: NotRequired[str]
    value: float | bool | str
    rationale: NotRequired[str]
    source: NotRequired[Literal["person", "model"]]
    annotator: NotRequired[str]
    selection: NotRequired[Literal["random", "by_class", "targeted"]]
    probability: NotRequired[float | str]


class LabelCounts(TypedDict):
    accepted: int
    duplicates: int
    waiting: NotRequired[int]
    request_id: NotRequired[str]


class ClaimedWorkData(TypedDict):
    evaluation_id: str
    execution: dict[str, Any]


class ClaimedWork(TypedDict):
    data: list[ClaimedWorkData]
    unanswered: int
    withheld: int
    paused: bool


class PublishedRollout(TypedDict):
    agent: str
    environment: str
    rollout_id: str | None
    stable_version: str | None
    candidate_version: str | None
    stage: Literal["shadow", "canary"] | None
    share: float
    salt: str
    eligible_slices: list[str]


class PendingRunTask(TypedDict):
    id: str
    user_goal: Any
    initial_state: NotRequired[Any]
    allowed_tools: NotRequired[list[str]]
    variant: NotRequired[str]
    conversation_id: NotRequired[str]
    turn: NotRequired[int]
    messages: NotRequired[list[dict[str, Any]]]
    environment_state: NotRequired[Any]


class PendingRun(TypedDict):
    version: str
    case_id: str
    trial: int
    task: PendingRunTask
    multi_turn: NotRequired[bool]


class NextTurn(TypedDict):
    state: str | None
    wait_ms: int
    ending: Literal["script_done", "user_done", "turn_limit", "agent_crashed", "simulator_failed"] | None
    error: str | None
    task: Any


class ExperimentProgress(TypedDict):
    planned: int
    received: int
    graded: int
    grader_errors: int


class Criterion(TypedDict):
    name: str
    verdict: Literal["pass", "inconclusive", "fail"]
    message: str
    wording: NotRequired[dict[str, Any]]
    more_cases: NotRequired[int]


class Estimate(TypedDict):
    estimate: float
    low: float
    high: float


class Analysis(TypedDict):
    conclusion: str
    criteria: NotRequired[list[Criterion]]
    warnings: list[str]
    split: str
    paired_cases: int
    difference: Estimate | None
    improved: int
    regressed: int
    baseline: dict[str, Any]
    candidate: dict[str, Any]
    splits: dict[str, Any]


class ExperimentResult(TypedDict):
    id: str
    agent: str
    baseline: str
    candidate: str
    status: Literal["registered", "running", "grading", "done", "cancelled"]
    progress: ExperimentProgress
    verdict: Literal["pass", "inconclusive", "fail"] | None
    analysis: Analysis

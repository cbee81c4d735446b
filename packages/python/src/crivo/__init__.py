"""Record an agent's executions in Crivo, and ask its gate."""

from ._client import Crivo
from ._errors import CrivoError
from ._gate import GateRefusedError
from ._recorder import Drop, RecordingStats
from ._rollout import Rollout, VersionChoice
from ._run import Run
from ._scorer import ScorerCounts
from ._trial import Trial
from .api_types import (
    ExecutionFields,
    ExperimentResult,
    Feedback,
    FeedbackCounts,
    FeedbackToken,
    GateAnswer,
    GateAnswerRisks,
    Label,
    LabelCounts,
    PendingRunTask,
    Rollback,
    ToolCall,
)

__all__ = [
    "Crivo",
    "CrivoError",
    "Drop",
    "ExecutionFields",
    "ExperimentResult",
    "Feedback",
    "FeedbackCounts",
    "FeedbackToken",
    "GateAnswer",
    "GateAnswerRisks",
    "GateRefusedError",
    "Label",
    "LabelCounts",
    "PendingRunTask",
    "RecordingStats",
    "Rollback",
    "Rollout",
    "Run",
    "ScorerCounts",
    "ToolCall",
    "Trial",
    "VersionChoice",
]

import json
from typing import Any

from ._transport import Reply, Transport, read_reply
from .api_types import Feedback, FeedbackCounts, FeedbackToken, FeedbackTokenRequest

REQUEST_TIMEOUT = 30


def _post(transport: Transport, path: str, body: object) -> Reply:
    return transport.send("POST", path, json.dumps(body, allow_nan=False).encode(), REQUEST_TIMEOUT)


def add_feedback(transport: Transport, feedback: list[Feedback]) -> FeedbackCounts:
    def fits(body: dict[str, Any]) -> bool:
        counts = [body.get("accepted"), body.get("duplicates")]
        return sum(count if isinstance(count, int) else -1 for count in counts) == len(feedback)

    answer: FeedbackCounts = read_reply(_post(transport, "feedback", {"feedback": feedback}), fits)
    return answer


def create_feedback_token(transport: Transport, request: FeedbackTokenRequest) -> FeedbackToken:
    reply = _post(transport, "feedback/tokens", request)
    answer: FeedbackToken = read_reply(reply, lambda body: isinstance(body.get("token"), str))
    return answer

import json
import time
from typing import Any, Literal, TypeGuard
from urllib.parse import quote

from ._errors import CrivoError
from ._transport import Reply, Transport, is_transient, read_reply, to_failure, untrusted
from .api_types import GateAnswer, GateQuestion, Rollback, RollbackRequest, Sweep

STATUS_BY_VERDICT = {"pass": 200, "fail": 409, "inconclusive": 409, "error": 503}
REQUEST_TIMEOUT_SECONDS = 30

# The gate takes a sweep as its cutoff for 30 minutes; this leaves a margin.
CUTOFF_LIFE_SECONDS = 28 * 60

# A run that was taken for its score may give none, and another is then needed. This bounds what that can cost.
MAX_TOP_UPS = 5

Path = Literal["gate/checks", "promotions"]


class GateRefusedError(CrivoError):
    """The gate answered, and not with a pass."""

    def __init__(self, answer: GateAnswer) -> None:
        why = "".join(f" {reason['message']} {reason['remedy']}" for reason in answer["reasons"])
        refusal = f"{answer['agent']} {answer['version']} may not enter {answer['to']} ({answer['verdict']})."
        super().__init__(refusal + why, "gate_refused")
        self.answer = answer

    def __reduce__(self) -> tuple[Any, ...]:
        return GateRefusedError, (self.answer,)


def pass_gate(transport: Transport, path: Path, question: GateQuestion, wait: bool, timeout: float) -> GateAnswer:
    """Returns only a pass."""
    until = time.monotonic() + timeout
    answer = _sweep_and_ask(transport, path, question, until) if wait else _ask(transport, path, question)
    if not answer["allowed"]:
        raise GateRefusedError(answer)
    return answer


def roll_back(transport: Transport, request: RollbackRequest) -> Rollback:
    """Never retried: without a version, a second request could go back one step further."""

    def fits(body: dict[str, Any]) -> bool:
        is_asked = all(body.get(name) == value for name, value in request.items() if name != "reason")
        kinds = {"version": str, "moved": bool, "open_blocks": list}
        return is_asked and all(isinstance(body.get(name), kind) for name, kind in kinds.items())

    rollback: Rollback = read_reply(_post(transport, "rollbacks", request), fits)
    return rollback


def _post(transport: Transport, path: str, body: object) -> Reply:
    return transport.send("POST", path, json.dumps(body).encode(), REQUEST_TIMEOUT_SECONDS)


def _ask(transport: Transport, path: Path, question: GateQuestion) -> GateAnswer:
    reply = _post(transport, path, question)
    answer = reply.body
    if not _is_answer(answer):
        raise to_failure(reply)
    if contradiction := _find_contradiction(answer, reply.status, path, question):
        raise untrusted(reply, contradiction)
    return answer


def _is_answer(body: dict[str, Any]) -> TypeGuard[GateAnswer]:
    def has_verdict_and(value: object, *texts: str) -> bool:
        return (
            isinstance(value, dict)
            and all(isinstance(value.get(name), str) for name in ("verdict", *texts))
            and value["verdict"] in STATUS_BY_VERDICT
        )

    def has_plan(risk: object) -> bool:
        plan = risk.get("plan") if isinstance(risk, dict) else None
        return isinstance(plan, list) and all(isinstance(step, dict) for step in plan)

    return (
        has_verdict_and(body, "agent", "version", "to")
        and isinstance(body.get("allowed"), bool)
        and isinstance(body.get("decision_id", False), str | None)
        and isinstance(body.get("moved", False), bool)
        and isinstance(body.get("reasons"), list)
        and all(has_verdict_and(reason, "code", "message", "remedy") for reason in body["reasons"])
        and isinstance(body.get("risks", []), list)
        and all(has_plan(risk) for risk in body.get("risks", []))
    )


def _find_contradiction(answer: GateAnswer, status: int, path: Path, asked: GateQuestion) -> str | None:
    verdict, allowed = answer["verdict"], answer["allowed"]
    if (answer["agent"], answer["version"], answer["to"]) != (asked["agent"], asked["version"], asked["to"]):
        return "it is about another agent, version or environment"
    if status != STATUS_BY_VERDICT[verdict]:
        return f'its status contradicts the verdict "{verdict}"'
    if allowed != (verdict == "pass"):
        return f'allowed is {allowed} though the verdict is "{verdict}"'
    if verdict != "error" and not answer["decision_id"]:
        return "it names no stored decision"
    if allowed and any(reason["verdict"] != "pass" for reason in answer["reasons"]):
        return "it passes with a reason to refuse"
    if not allowed and answer.get("moved"):
        return "it refuses and says that the version moved"
    if allowed and path == "promotions" and "moved" not in answer:
        return "it does not say whether the version moved"
    return None


def _sweep_and_ask(transport: Transport, path: Path, asked: GateQuestion, until: float) -> GateAnswer:
    """Has what the gate lacks judged, then asks with that sweep as the cutoff, for as long as work is still pending."""
    rounds = 0
    while True:
        rounds += 1
        cutoff_expires_at = time.monotonic() + CUTOFF_LIFE_SECONDS
        started = _post(transport, "sweeps", asked)
        # There is nothing to sweep, and the gate has its own answer for that.
        if started.status in (404, 422) and to_failure(started).code != "unexpected_reply":
            return _ask(transport, path, asked)
        sweep: Sweep = read_reply(started, lambda body: isinstance(body.get("id"), str) and body["id"] != "")
        topped_up = _await_sweep(transport, sweep["id"], until).get("topped_up")

        # Each question stores a decision, so the pauses grow.
        delay = 0.5
        while time.monotonic() < cutoff_expires_at:
            answer = _ask(transport, path, {**asked, "sweep_id": sweep["id"]})
            codes = {reason["code"] for reason in answer["reasons"]}
            if answer["verdict"] != "inconclusive" or time.monotonic() + delay > until:
                return answer
            if "evaluation_pending" not in codes:
                lacks_scores = topped_up and "insufficient_evidence" in codes and "unjudged" not in codes
                # A sweep retries errors only at its end, and their scores can leave the bounds in need of more runs.
                planned = [step.get("action") for risk in answer.get("risks", []) for step in risk["plan"]]
                if rounds < MAX_TOP_UPS and (lacks_scores or "judge" in planned):
                    break
                return answer
            time.sleep(delay)
            delay = min(delay * 2, 15)


def _await_sweep(transport: Transport, sweep_id: str, until: float) -> Sweep:
    state, delay = "", 0.1
    while (left := until - time.monotonic()) > 0:
        try:
            reply = transport.send("GET", f"sweeps/{quote(sweep_id, '')}", None, min(REQUEST_TIMEOUT_SECONDS, left))
            sweep: Sweep = read_reply(reply, lambda body: body.get("id") == sweep_id)
            if sweep.get("status") == "done":
                return sweep
            if sweep.get("status") == "failed":
                raise CrivoError(f"Sweep {sweep_id} failed: {sweep.get('error')}", "sweep_failed")
            state = f"{sweep.get('queued')} evaluations are queued. Check that a worker runs and the judge answers."
            if sweep.get("awaiting_scorers") and not sweep.get("queued"):
                state = f"{sweep['awaiting_scorers']} evaluations wait for your scorer."
        except CrivoError as error:
            if not is_transient(error):
                raise
            state = str(error)
        time.sleep(max(0, min(delay, until - time.monotonic())))
        delay = min(delay * 1.5, 2)
    raise CrivoError(f"Sweep {sweep_id} was not done in time. {state}", "timeout")

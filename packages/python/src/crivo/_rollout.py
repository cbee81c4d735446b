import hashlib
import itertools
import logging
import os
import threading
import time
import weakref
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass
from typing import Any
from urllib.parse import urlencode
from uuid import UUID

from ._errors import CrivoError
from ._transport import Transport, read_reply
from .api_types import PublishedRollout

REQUEST_TIMEOUT_SECONDS = 5
HEX_DIGITS = 13


@dataclass(frozen=True)
class RolloutOptions:
    agent: str | None
    environment: str | None
    stable_version: str
    refresh_interval: float


@dataclass(frozen=True)
class VersionChoice:
    """`version` answers the user. `shadow_version`, if any, should run on the same input, through `crivo.shadow`."""

    version: str
    shadow_version: str | None = None


def sample_value(salt: str, key: str) -> float:
    """A stable number in [0, 1): the server's sampling hash."""
    # By way of UTF-16, so that half a surrogate pair is hashed as JavaScript hashes it.
    text = f"{salt}:{key}".encode("utf-16-le", "surrogatepass").decode("utf-16-le", "replace")
    return int(hashlib.sha256(text.encode()).hexdigest()[:HEX_DIGITS], 16) / (1 << 4 * HEX_DIGITS)


class Rollout:
    """An agent's rollout in one environment, as last seen. It refreshes itself, and never keeps the process alive."""

    def __init__(self, transport: Transport, options: RolloutOptions) -> None:
        self._transport = transport
        self._options = options
        self._published: PublishedRollout | None = None
        self._turns = itertools.count(1)
        self._answered = 0
        self._is_failing = False
        self._start()
        _rollouts.add(self)

    def choose(self, key: str | int | UUID, slices: Collection[str] = ()) -> VersionChoice:
        """The version for a user's or a conversation's key. It never raises and never waits."""
        published = self._published
        stable = VersionChoice((published["stable_version"] if published else None) or self._options.stable_version)
        if not published or not (candidate := published["candidate_version"]):
            return stable
        eligible = published["eligible_slices"]
        if eligible and not (isinstance(slices, Collection) and any(name in eligible for name in slices)):
            return stable
        if published["stage"] == "shadow":
            return VersionChoice(stable.version, candidate)
        # Without this, everyone who has no key would share one, and could all meet the candidate.
        has_key = isinstance(key, str | int | UUID) and not isinstance(key, bool) and key != ""
        if (
            published["stage"] == "canary"
            and has_key
            and sample_value(published["salt"], str(key)) < published["share"]
        ):
            return VersionChoice(candidate)
        return stable

    def refresh(self) -> bool:
        """Asks Crivo now, and says whether it answered. It never raises."""
        turn = next(self._turns)
        try:
            published = self._fetch()
        except Exception as error:
            if not self._is_failing:
                logging.getLogger("crivo").warning("crivo: the rollout was not refreshed: %s", error)
            self._is_failing = True
            return False
        with self._lock:
            # A slow answer from before a stop must not bring the candidate back.
            if turn > self._answered:
                self._published, self._answered = published, turn
        self._is_failing = False
        return True

    def _fetch(self) -> PublishedRollout:
        asked = {"agent": self._options.agent, "environment": self._options.environment}
        if not all(asked.values()):
            raise CrivoError("A rollout needs an agent and an environment.", "bad_usage")
        reply = self._transport.send("GET", f"rollouts/current?{urlencode(asked)}", None, REQUEST_TIMEOUT_SECONDS)
        published: PublishedRollout = read_reply(
            reply, lambda body: asked.items() <= body.items() and _is_well_formed(body)
        )
        return published

    def _start(self) -> None:
        self._lock = threading.Lock()
        arguments = (weakref.ref(self), self._options.refresh_interval)
        with suppress(RuntimeError):
            threading.Thread(target=_keep_fresh, args=arguments, name="crivo-rollout", daemon=True).start()


def _keep_fresh(reference: "weakref.ref[Rollout]", interval: float) -> None:
    """The reference is weak, so that a rollout which nobody holds stops asking."""
    while rollout := reference():
        rollout.refresh()
        del rollout
        time.sleep(interval)


def _is_well_formed(body: dict[str, Any]) -> bool:
    return (
        all(isinstance(body.get(name, 0), str | None) for name in ("stable_version", "candidate_version", "stage"))
        and type(body.get("share")) in (int, float)
        and 0 <= body["share"] <= 1
        and isinstance(body.get("salt"), str)
        and isinstance(body.get("eligible_slices"), list)
    )


_rollouts: weakref.WeakSet[Rollout] = weakref.WeakSet()


def _restart_all() -> None:
    """Threads don't survive a fork, and a server's workers must hear of a stop too."""
    for rollout in list(_rollouts):
        rollout._start()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_restart_all)

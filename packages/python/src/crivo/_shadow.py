import asyncio
import contextvars
import inspect
import threading
from collections.abc import Awaitable, Callable
from concurrent.futures import CancelledError, Future
from contextlib import suppress

from ._run import Run, current_run

MAX_SHADOWS = 64

_running: set[Future[None]] = set()


def start_shadow(run: Run | None, work: Callable[[], object]) -> Future[None]:
    """Calls `work` as `run` in a thread of its own, unless too many are under way. The future never fails."""
    done: Future[None] = Future()
    done.set_running_or_notify_cancel()
    done.add_done_callback(_running.discard)
    if run and len(_running) < MAX_SHADOWS:
        _running.add(done)
        arguments = (_observe, run, work, _running_loop(), done)
        with suppress(RuntimeError):
            target = contextvars.copy_context().run
            threading.Thread(target=target, args=arguments, name="crivo-shadow", daemon=True).start()
            return done
    done.set_result(None)
    return done


def _observe(run: Run, work: Callable[[], object], loop: asyncio.AbstractEventLoop | None, done: Future[None]) -> None:
    current_run.set(run)
    try:
        output = work()
        if inspect.isawaitable(output):
            # The caller's own loop, to which its HTTP clients are bound.
            waiting = _wait_for(output)
            if loop and loop.is_closed():
                waiting.close()
                return
            output = asyncio.run_coroutine_threadsafe(waiting, loop).result() if loop else asyncio.run(waiting)
        run.end(output=output)
    except CancelledError:
        # A loop that shuts down is not the candidate's failure.
        pass
    except Exception as error:
        run.fail(error)
    finally:
        done.set_result(None)


async def _wait_for(output: Awaitable[object]) -> object:
    return await output


def _running_loop() -> asyncio.AbstractEventLoop | None:
    try:
        return asyncio.get_running_loop()
    except RuntimeError:
        return None

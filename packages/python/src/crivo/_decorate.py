import functools
import inspect
from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import Any, TypeVar, cast

Function = TypeVar("Function", bound=Callable[..., Any])

# Entered with a call's arguments by name; gives what is to be told the call's result.
Observer = Callable[[dict[str, object]], AbstractContextManager[Callable[[object], object]]]


def decorate(function: Function, observe: Observer) -> Function:
    """Runs each call of a plain or an async function inside `observe`."""

    def name_arguments(args: tuple[object, ...], kwargs: dict[str, object]) -> dict[str, object]:
        try:
            named = inspect.signature(function).bind(*args, **kwargs).arguments
        except (TypeError, ValueError):
            return {"args": args, **kwargs}
        return {name: value for name, value in named.items() if name not in ("self", "cls")}

    @functools.wraps(function)
    async def call_async(*args: object, **kwargs: object) -> object:
        with observe(name_arguments(args, kwargs)) as report:
            result = await function(*args, **kwargs)
            report(result)
            return result

    @functools.wraps(function)
    def call(*args: object, **kwargs: object) -> object:
        with observe(name_arguments(args, kwargs)) as report:
            result = function(*args, **kwargs)
            report(result)
            return result

    return cast(Function, call_async if inspect.iscoroutinefunction(function) else call)

import asyncio
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from datetime import UTC, datetime
from decimal import Decimal
from pathlib import Path

from crivo import Crivo

FORKS = """
import multiprocessing, os, sys
from crivo import Crivo

crivo = Crivo(agent="a", flush_interval=60)
crivo.record(id="before")
if os.fork() == 0:
    crivo.record(id="forked")
    sys.exit()
os.wait()
child = multiprocessing.get_context("fork").Process(target=lambda: crivo.record(id="worker"))
child.start()
child.join()
crivo.record(id="after")
"""


def test_each_process_sends_its_own_executions_once_after_a_fork(received):
    env = {**os.environ, "PYTHONPATH": str(Path(__file__).parent.parent / "src")}
    subprocess.run([sys.executable, "-c", FORKS], env=env, check=True, timeout=60)
    assert [execution["id"] for execution in received] == ["forked", "worker", "before", "after"]


def test_concurrent_runs_keep_their_own_tool_calls(received):
    crivo = Crivo(agent="a")
    echo = crivo.tool(lambda n: n, name="echo")

    @crivo.wrap
    async def task(n):
        await asyncio.sleep(0)
        return echo(n)

    async def gather():
        await asyncio.gather(*map(task, range(50)))

    asyncio.run(gather())
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(crivo.wrap(lambda n: echo(n)), range(50, 300)))

    assert echo("outside") == "outside"
    assert crivo.flush(60)
    assert sorted((run["input"], run["output"], run["tool_calls"]) for run in received) == [
        (n, n, [{"name": "echo", "arguments": {"n": n}, "result": n}]) for n in range(300)
    ]


def test_records_python_values_without_disturbing_them(received):
    @dataclass
    class Order:
        total: Decimal
        at: datetime

    class Model:
        def model_dump(self):
            return {"role": "assistant"}

    class Broken:
        def __repr__(self):
            raise RuntimeError

    crivo = Crivo(agent="a")
    stream = iter([1, 2])
    order = Order(Decimal("0.10"), datetime(2026, 1, 31, tzinfo=UTC))
    crivo.record({"own": 1}, input=stream, output=[order, Model(), Broken(), {(1, 2): float("inf")}])

    assert crivo.flush(60)
    assert list(stream) == [1, 2]
    assert received[0]["own"] == 1
    assert received[0]["output"] == [
        {"total": "0.10", "at": "2026-01-31T00:00:00+00:00"},
        {"role": "assistant"},
        "[unreadable]",
        {"(1, 2)": "Infinity"},
    ]


def test_a_run_keeps_its_input_as_it_was_at_the_start(received):
    crivo = Crivo(agent="a")
    messages = ["question"]
    with crivo.run(input=messages, tool_calls=[]) as run:
        messages.append("answer")
        run.set(output=messages, outcome="success")

    assert crivo.flush(60)
    assert [received[0][name] for name in ("input", "output", "tool_calls")] == [["question"], messages, []]


def test_drops_what_is_endless_or_not_an_execution():
    drops = []
    crivo = Crivo(agent="a", on_drop=drops.append)
    doubling = "x" * 10_000
    for _ in range(60):
        doubling = [doubling, doubling]
    crivo.record(output=doubling)
    crivo.record("not a mapping")

    assert [drop.reason for drop in drops] == ["too_large", "invalid"]

"""The worker processes: what they are told, how they share their time, and how they fail."""

import asyncio
import os
import signal
import subprocess
import sys
import time

import pytest

import bonepile
from bonepile.bots import BOTS
from bonepile.errors import BonepileError, NotationError
from bonepile.i18n import language, speaking
from bonepile.server.settings import DEFAULT_PACE, Limits, Settings
from bonepile.server.workers import Workers
from bonepile.server.workers.bot_scheduler import (
    FULL_THOUGHT,
    LEAST_THOUGHT,
    hurried_bot,
    thought_for,
)
from bonepile.server.workers.pool import Pool
from tests.server.client import DEAL

VIEW = bonepile.Match(bonepile.rules(), deal=DEAL).view(0)


def with_workers(test, pace=0, **limits):
    async def run():
        limits_ = Limits(bot_workers=1, coach_workers=1, **limits)
        workers = Workers(Settings(None, pace, limits_))
        try:
            await test(workers)
        finally:
            await workers.close()

    asyncio.run(run())


def counting(count, pause=0, progress=None):
    for step in range(count):
        progress((step, os.getpid()))
        time.sleep(pause)
    return language()


def test_a_job_tells_its_progress_and_its_errors_in_the_callers_language(caplog):
    async def test(workers):
        steps = []
        with speaking("es"):
            assert await workers.run("hints", counting, 3, progress=steps.append) == "es"
        assert [step for step, _ in steps] == [0, 1, 2]
        assert await workers.run("hints", counting, 0) == "en"
        with pytest.raises(NotationError):
            await workers.run("hints", VIEW.parse_move, "nonsense")
        with pytest.raises(BonepileError) as fault:
            await workers.run("hints", divmod, 1, 0)
        assert fault.value.code == "server-fault"
        assert "ZeroDivisionError" in caplog.text

    with_workers(test)


def test_a_process_that_is_killed_idle_or_at_work_is_replaced_and_the_job_is_done():
    async def test(workers):
        os.kill(await workers.run("hints", os.getpid), signal.SIGKILL)
        assert await workers.run("hints", counting, 0) == "en"
        steps = asyncio.Queue()
        job = asyncio.create_task(workers.run("hints", counting, 2, 0.5, progress=steps.put_nowait))
        os.kill((await steps.get())[1], signal.SIGKILL)
        assert await job == "en"

    with_workers(test)


def test_a_long_review_holds_up_no_hint_and_is_stopped_when_nobody_wants_it():
    async def test(workers):
        steps = asyncio.Queue()
        long = asyncio.create_task(
            workers.run("reviews", counting, 1, 1000, progress=steps.put_nowait)
        )
        _, busy = await steps.get()
        queued = asyncio.create_task(workers.run("reviews", os.getpid))
        assert await workers.run("hints", os.getpid) != busy
        with pytest.raises(BonepileError, match="too much to do"):
            await workers.run("reviews", os.getpid)
        long.cancel()
        assert await queued != busy

    with_workers(test, coach_queue=1)


def test_a_job_that_makes_no_progress_is_stopped():
    async def test():
        pool = Pool(1, niceness=0, patience=0.2)
        with pytest.raises(BonepileError, match="took too long"):
            await pool.call(time.sleep, 1000)
        await pool.close()

    asyncio.run(test())


def test_a_bot_that_fails_raises_and_the_next_one_plays():
    async def test(workers):
        with pytest.raises(BonepileError):
            await workers.choose("from a later release", VIEW)
        assert await workers.choose("heavy", VIEW) == "6-6"

    with_workers(test)


def test_a_bot_alone_thinks_as_long_as_it_likes_and_less_as_more_wait():
    assert thought_for(1.3, 0) is None
    assert 1 > thought_for(1.3, 1) > thought_for(1.3, 10) > thought_for(1.3, 50) > LEAST_THOUGHT
    assert thought_for(-1, 0) == LEAST_THOUGHT


@pytest.mark.parametrize("name", BOTS)
def test_every_bots_thought_fits_the_pace_and_a_hurry_never_lengthens_it(name):
    usual = bonepile.bot(name).usual_think
    assert (usual or 0) <= FULL_THOUGHT <= DEFAULT_PACE / 1.2
    assert hurried_bot(name, 100)._think == hurried_bot(name, None)._think == usual
    assert hurried_bot(name, 0.001)._think == (usual and 0.001)


@pytest.fixture
def thoughts(monkeypatch):
    """Stands in for the processes, and notes how long each bot may think."""
    noted = []

    async def call(_pool, _function, _name, _view, think):
        noted.append(think)
        await asyncio.sleep(0)

    monkeypatch.setattr(Pool, "call", call)
    return noted


def test_fifty_waiting_bots_share_out_the_time_of_one(thoughts):
    with_workers(lambda all_: asyncio.gather(*(all_.choose("heavy", VIEW) for _ in range(51))))
    assert thoughts[1] < 1.3 / 50


def test_bots_that_take_turns_with_a_worker_share_its_time_evenly(thoughts):
    async def test(workers):
        for _ in range(100):
            await workers.choose("heavy", VIEW)

    with_workers(test, pace=60)
    assert thoughts[0] is None
    assert thoughts[-1] < 60 / 100


KILLED_WITH_A_POOL = """
import os, signal
from bonepile.processes import Processes
Processes(1).submit(os.getpid).result()
os.kill(os.getpid(), signal.SIGKILL)
"""


def test_a_kill_leaves_no_worker_and_no_warning():
    # The output is complete only once every process that inherited the pipe has ended.
    done = subprocess.run(
        [sys.executable, "-c", KILLED_WITH_A_POOL], capture_output=True, timeout=60, check=False
    )
    assert (done.returncode, done.stderr) == (-signal.SIGKILL, b"")

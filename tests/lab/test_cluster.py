"""A real scheduler and two worker processes, on loopback."""

import json
import socket
import subprocess
import sys
from concurrent.futures import wait
from contextlib import ExitStack

import dask
import pytest

from bonepile.cli.main import run
from bonepile.errors import BonepileError
from bonepile.lab import training
from bonepile.lab.arena.cluster import connected
from bonepile.lab.arena.workers import workers_for
from tests.lab.arenas import PATIENCE, arena_apart, arena_here, held_processes, result_in, wait_for

QUIET = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


class LocalCluster:
    def __init__(self, folder, cleanup):
        self.folder, self.cleanup = folder, cleanup
        self.scheduler = self.start("scheduler", "--port", "0")
        workers = [self.start("worker", "--no-nanny", "--nthreads", "1") for _ in range(2)]
        self.workers = {worker.pid: worker for worker in workers}
        self.address = wait_for(self.written_address)
        with connected(self.address) as cluster:
            wait_for(lambda: cluster.threads() == [1, 1])

    def start(self, role, *options):
        command = [sys.executable, "-m", f"distributed.cli.dask_{role}", *QUIET, *options]
        command += ["--scheduler-file", "scheduler.json"]
        with (self.folder / "dask.log").open("ab") as log:
            return self.keep(subprocess.Popen(command, cwd=self.folder, stdout=log, stderr=log))

    def keep(self, process):
        self.cleanup.enter_context(process)
        self.cleanup.callback(process.kill)
        return process

    def written_address(self):
        try:
            return json.loads((self.folder / "scheduler.json").read_bytes())["address"]
        except (OSError, ValueError):
            return None


@pytest.fixture
def cluster(folder, monkeypatch):
    monkeypatch.setenv("DASK_TEMPORARY_DIRECTORY", str(folder))
    with ExitStack() as cleanup:
        yield LocalCluster(folder, cleanup)


def test_a_cluster_gives_the_local_result_though_a_worker_and_then_the_scheduler_die(
    cluster, folder, capsys, monkeypatch
):
    """One story, since a cluster takes seconds to start."""
    check_leaving_while_results_arrive_leaves_nothing_waiting(cluster)

    styles = ["sum-block", "fives", "sum-draw-network"]
    for place, address in (("here", None), ("there", cluster.address)):
        (folder / place).mkdir()
        list(training.train(styles, 0.0005, place, 1, address))
    for style in styles:
        here, there = (folder / place / f"{style}.json" for place in ("here", "there"))
        assert here.read_bytes() == there.read_bytes()

    line = "matador held:Held ismcts --playouts 10 --hands 80 --seed 1"
    (folder / "hold").touch()
    arena = cluster.keep(arena_apart(folder, f"{line} --cluster {cluster.address}"))
    victim = cluster.workers[wait_for(lambda: held_processes(folder))[0]]
    victim.kill()
    victim.wait()
    (folder / "hold").unlink()
    out, err = arena.communicate(timeout=PATIENCE)
    assert arena.returncode == 0, err
    assert result_in(out) == arena_here(capsys, line)

    with monkeypatch.context() as patch, workers_for(1, cluster.address, print) as (executor, _):
        patch.setattr("bonepile.__version__", "0.0.0")
        with pytest.raises(BonepileError, match=r"A worker has Bonepile .* but this is 0\.0\.0"):
            executor.submit(abs, -1).result(PATIENCE)

    with (
        workers_for(1, cluster.address, print) as (executor, _),
        pytest.raises(BonepileError, match="No module named 'tests'"),
    ):
        executor.submit(held_processes, folder).result(PATIENCE)

    endless = "matador heavy random --hands 1000000000 --checkpoint run.json"
    arena = cluster.keep(arena_apart(folder, f"{endless} --cluster {cluster.address}"))
    wait_for(lambda: saved_hands(folder))
    cluster.scheduler.kill()
    out, err = arena.communicate(timeout=PATIENCE)
    assert (arena.returncode, out) == (2, "")
    assert err.splitlines()[-1].startswith("The cluster failed.")
    assert "Traceback" not in err
    line = f"matador heavy random --hands {saved_hands(folder) + 10}"
    resumed = arena_here(capsys, f"{line} --checkpoint run.json")
    assert resumed == arena_here(capsys, f"{line} --seed {resumed['seed']}")


def check_leaving_while_results_arrive_leaves_nothing_waiting(cluster):
    for attempt in range(40):
        with connected(cluster.address) as executor:
            jobs = [executor.submit(abs, -number) for number in range(12)]
            assert jobs[attempt % 4].result(PATIENCE) == attempt % 4
        assert not wait(jobs, PATIENCE).not_done


def saved_hands(folder):
    path = folder / "run.json"
    return path.exists() and json.loads(path.read_bytes())["progress"]["hands"]


@pytest.mark.parametrize("address", ["tcp://127.0.0.1:{}", "nonsense://127.0.0.1:{}", " "])
def test_an_address_with_no_scheduler_gets_one_message(folder, capsys, address):
    with socket.socket() as ours, dask.config.set({"distributed.comm.timeouts.connect": "0.2s"}):
        ours.bind(("127.0.0.1", 0))
        given = address.format(ours.getsockname()[1])
        assert run(["arena", "matador", "heavy", "random", "--cluster", given]) == 2
    [message] = capsys.readouterr().err.splitlines()
    assert message.startswith(("Cannot reach a Dask scheduler", "--cluster needs an address"))

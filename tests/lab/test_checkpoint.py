import json
import shutil
import signal
from pathlib import Path

import pytest

from bonepile.cli.main import run
from bonepile.errors import BonepileError
from bonepile.lab import training
from bonepile.lab.arena.statistics import Ratio
from tests.lab.arenas import PATIENCE, arena_apart, arena_here, held_processes, wait_for

SAVED = Path(__file__).parents[1] / "data" / "checkpoints"
LINE = "matador heavy random --hands 10 --seed 1 --checkpoint run.json"


@pytest.mark.parametrize("blow", ["ctrl-c", "kill"])
def test_an_interrupted_run_goes_on_to_the_result_of_a_whole_one(folder, capsys, blow):
    line = "matador held:Held random --players 3 --hands 90"
    (folder / "hold").touch()
    with arena_apart(folder, f"{line} --checkpoint run.json") as first:
        try:
            wait_for(lambda: held_processes(folder))
            first.send_signal(signal.SIGINT) if blow == "ctrl-c" else first.kill()
            _, err = first.communicate(timeout=PATIENCE)
        finally:
            first.kill()
    assert blow == "kill" or (first.returncode, "Run the same command" in err) == (130, True)
    (folder / "hold").unlink()
    assert 0 < json.loads((folder / "run.json").read_bytes())["progress"]["hands"] < 90
    resumed = arena_here(capsys, f"{line} --checkpoint run.json")
    assert resumed == arena_here(capsys, f"{line} --seed {resumed['seed']}")


def test_ctrl_c_in_the_middle_of_a_sum_saves_no_half_counted_deal(folder, capsys, monkeypatch):
    def add_and_stop(ratio, total, count):
        ratio.samples += 1
        raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(Ratio, "add", add_and_stop)
        assert run(["arena", *LINE.split()]) == 130
    assert arena_here(capsys, LINE) == arena_here(capsys, LINE.replace("run.json", "new.json"))


def test_a_checkpoint_of_version_one_is_extended_without_playing_its_deals_again(folder, capsys):
    """The bot that forfeited the saved hands has been mended since."""
    shutil.copy(SAVED / "arena-1.json", "run.json")
    report = arena_here(capsys, "matador held:Held heavy --hands 20 --checkpoint run.json")
    assert (report["seed"], report["hands"], report["bots"][0]["forfeits"]) == (5, 20, 4)
    assert len(report["forfeits"]) == 4


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (("matador", "draw"), "with game matador, not draw"),
        (("--seed 1", "--seed 2"), "with seed 1, not 2"),
        (("heavy random", "random heavy"), "with bots"),
        (("--seed 1", "--playouts 5"), "with playouts"),
        (("--seed 1", "--rule reserve=2"), "with reserve 0, not 2"),
    ],
)
def test_the_checkpoint_of_another_run_is_refused_and_kept(folder, capsys, change, cause):
    arena_here(capsys, LINE)
    before = (folder / "run.json").read_bytes()
    assert run(["arena", *LINE.replace(*change).split()]) == 2
    assert cause in capsys.readouterr().err
    assert (folder / "run.json").read_bytes() == before


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda text: text[:200], "is damaged"),
        (lambda text: "[]", "is damaged"),
        (lambda text: text.replace("bonepile-arena", "bonepile"), "no bonepile-arena checkpoint"),
        (lambda text: text.replace('"deals": 5', '"deals": 6'), "is damaged"),
        (lambda text: text.replace('"count": 10.0', '"count": "ten"'), "is damaged"),
        (lambda text: text.replace('"version": 1', '"version": 2'), "newer release"),
    ],
)
def test_a_file_that_cannot_be_resumed_is_refused_and_kept(folder, capsys, spoil, cause):
    arena_here(capsys, LINE)
    path = folder / "run.json"
    path.write_text(spoiled := spoil(path.read_text(encoding="utf-8")), encoding="utf-8")
    assert run(["arena", *LINE.split()]) == 2
    assert cause in capsys.readouterr().err
    assert path.read_text(encoding="utf-8") == spoiled


def test_a_checkpoint_that_cannot_be_written_stops_the_run_before_it_begins(folder, capsys):
    line = "arena matador heavy random --hands 1000000000 --checkpoint missing/run.json"
    assert run(line.split()) == 2
    assert "Cannot write" in capsys.readouterr().err


def test_interrupted_training_learns_only_the_styles_that_are_left(folder):
    def train(effort=0.0002):
        return training.train(["sum-block", "fives"], effort, ".", 1, checkpoint="run.json")

    interrupted = train()
    next(interrupted)
    interrupted.close()
    assert not (folder / "fives.json").exists()
    earlier, later = train()
    assert (earlier, later.endswith(" s")) == ("sum-block: done earlier", True)
    assert (folder / "fives.json").exists()
    with pytest.raises(BonepileError, match="another run, with effort"):
        next(train(effort=0.5))

import json

import pexpect
import pytest

import bonepile
from tests.cli.terminals import PROMPT, WIPE, exit_status, terminal, tiles_in, uncoloured

QUICK = ("--against", "heavy", "--seed", 3, "--pace", 0)
TWO_PEOPLE = ("--seat", "human", "--seat", "human", "--name", "North", "--name", "South")
HANDOVER = r"Pass the keyboard to (\w+), who presses Enter\. "


def saved_match(data):
    saved = json.loads((data / "saved" / "1.json").read_text(encoding="utf-8"))
    return bonepile.Match.from_record(saved["record"])


@pytest.mark.parametrize("game", ["all-fives", "mexican-train"])
def test_a_match_of_several_hands_is_played_to_its_end(game, tmp_path):
    length = "rounds=2" if bonepile.rules(game).is_round_game else "target=30"
    with terminal("play", game, *QUICK, "--rule", length, "--record", tmp_path / "r.json") as child:
        while (asked := child.expect([PROMPT, r"Enter for the next \w+\. ", pexpect.EOF])) < 2:
            child.sendline("" if asked else "1")
        assert child.wait() == 0
        assert "the match with" in child.before
    assert bonepile.Match.load(tmp_path / "r.json").is_over


@pytest.mark.parametrize(("key", "status"), [("c", 130), ("d", 0)])
def test_ctrl_c_and_ctrl_d_save_the_game_and_resume_continues_it(data, key, status):
    with terminal("play", *QUICK) as child:
        child.expect(PROMPT)
        child.sendline("3-3")
        child.expect(PROMPT)
        table = tiles_in(child.before)
        child.sendcontrol(key)
        assert exit_status(child) == status
        assert "The game is saved" in child.before
    with terminal("play", "--resume") as child:
        child.expect(PROMPT)
        assert tiles_in(child.before) == table


def test_ctrl_c_while_a_bot_is_on_turn_saves_too(data):
    with terminal("play", *QUICK, "--pace", 60) as child:
        child.expect(PROMPT)
        child.sendline("3-3")
        child.expect("You led 3-3")
        child.sendintr()
        assert exit_status(child) == 130
    assert saved_match(data).to_record()["hands"][0]["moves"] == ["3-3"]


def test_closing_the_window_loses_no_move(data):
    with terminal("play", *QUICK) as child:
        child.expect(PROMPT)
        child.sendline("3-3")
        child.expect(PROMPT)
    assert len(saved_match(data).view(0).history) == 2


def test_at_every_handover_the_screen_and_scrollback_hold_no_hidden_tile(data):
    since_wipe, handovers = "", 0
    with terminal("play", *TWO_PEOPLE, "--seed", 3) as child:
        while (asked := child.expect([PROMPT, HANDOVER, pexpect.EOF])) < 2:
            since_wipe = (since_wipe + child.before).rpartition(WIPE)[2]
            match = saved_match(data)
            others = [seat for seat in (0, 1) if asked or seat != match.turn]
            for tile in (tile for seat in others for tile in match.view(seat).hand):
                assert tile not in tiles_in(since_wipe)
                assert str(tile) not in uncoloured(since_wipe)
            if asked:
                assert child.match[1] == match.players[match.turn]
                handovers += 1
            else:
                assert set(match.view(match.turn).hand) <= set(tiles_in(since_wipe))
            child.sendline("" if asked else "1")
    assert handovers > 5


def test_an_extra_enter_does_not_show_the_next_hand_and_ctrl_c_hides_the_present_one():
    with terminal("play", *TWO_PEOPLE, "--seed", 3) as child:
        child.expect(HANDOVER)
        child.sendline()
        child.expect(PROMPT)
        child.send("\n\n")
        child.expect(HANDOVER)
        child.sendline("scores")
        assert child.expect(["Total", "Your turn"]) == 0
        child.expect(HANDOVER)
        assert not tiles_in(child.before)
        child.sendline()
        child.expect(PROMPT)
        child.sendintr()
        assert exit_status(child) == 130
        assert WIPE in child.before


def test_a_dumb_terminal_gets_no_escape_sequence_and_a_warning_about_hands():
    with terminal("play", *TWO_PEOPLE, TERM="dumb") as child:
        child.expect(HANDOVER)
        shown = child.before
        child.sendline()
        child.expect(PROMPT)
        assert "cannot be wiped" in shown
        assert "\x1b" not in shown + child.before

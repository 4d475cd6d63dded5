import re

TWO = ("--name", "North", "--name", "South")


def totals(outcome):
    return list(map(int, re.findall(r"Total(.*)", outcome.out)[-1].split()))


def test_a_pad_is_kept_corrected_and_never_replaced_unasked(cli):
    assert totals(cli("score", "block", *TWO, typed="north\n10 12\n\n6-1 2-0\n4\n")) == [22, 5]
    assert cli("score", "draw").status == 2
    assert totals(cli("score", typed="correct 1\n2\n7\n")) == [0, 12]
    assert totals(cli("score", typed="1\nundo\nundo\nscores\n")) == [0, 7]
    assert "Total" not in cli("score", "draw", "--force").out


def test_a_refused_hand_is_asked_again_with_its_answers(cli):
    outcome = cli("score", "block", *TWO, typed="0\n5\n9-9\n\n\n8\n")
    assert "Left with North [5]:" in outcome.out
    assert totals(outcome) == [3, 0]


def test_points_in_play_that_reach_the_target_end_the_match_at_once(cli):
    outcome = cli("score", "all-fives", *TWO, typed="60+40\n15\n")
    assert totals(outcome) == [100, 15]
    assert "North wins the match" in outcome.out


def test_a_first_puerto_rican_hand_won_by_capicua_scores_232(cli):
    assert totals(cli("score", "puerto-rican", typed="1\n10\n10\n12\n1\n")) == [232, 0]


def test_a_dominican_block_asks_for_the_blocker_and_the_bonuses(cli):
    typed = "0\n5\n6\n20\n1\n1\n1\n2\n0\n"
    assert totals(cli("score", "dominican", typed=typed)) == [32, 25]

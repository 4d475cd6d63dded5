"""What one move has that another lacks, from checked facts and from what the playouts showed."""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from bonepile.coach.evaluation import Trial
from bonepile.coach.reasons.facts import Facts
from bonepile.coach.reasons.sentences import Sentences
from bonepile.engine.rules import Rules
from bonepile.i18n import Message, decimal, msg, percent, plural
from bonepile.present.words.voice import Voice

_LEAST_SHARE = 0.05
_ERRORS_TO_TELL = 2.5


class Option(NamedTuple):
    facts: Facts
    trial: Trial


class Contrast(NamedTuple):
    theme: str
    weight: float
    """How telling it is. A plain point, such as shedding a double, weighs about 1."""
    gain: Message
    """Said of the better move."""
    lack: Message
    """Said of the other."""


@dataclass(frozen=True)
class Comparer:
    """Compares moves of one position."""

    rules: Rules
    seat: int
    voice: Voice
    is_exact: bool

    @property
    def says(self) -> Sentences:
        return Sentences(self.voice, self.seat)

    def contrasts(self, better: Option, other: Option) -> list[Contrast]:
        """Most telling first."""
        facts, trials = (better.facts, other.facts), (better.trial, other.trial)
        found = [
            *self._points(*facts),
            *self._matadors(*facts),
            *self._replies(better, other),
            *self._own_hand(*facts),
            *self._tile(*facts),
            *self._playouts(*trials),
        ]
        return sorted(found, key=lambda contrast: -contrast.weight)

    def _points(self, good: Facts, bad: Facts) -> Iterator[Contrast]:
        if good.is_last_tile and not bad.is_last_tile:
            yield Contrast("ending", 9, self.says.last_tile(), msg("Passes up going out."))
        if good.scored > bad.scored:
            lack = msg("Scores {less}, where the best move scores {more}.")
            lack = lack.filled(less=bad.scored, more=good.scored)
            yield Contrast("scoring", 3 - bad.scored / good.scored, self.says.scores(good), lack)

    def _matadors(self, good: Facts, bad: Facts) -> Iterator[Contrast]:
        if bad.is_matador and not good.is_matador:
            lack = msg("Spends a matador, which the best move keeps.")
            yield Contrast("matadors", 2.6, self.says.matadors_kept(good), lack)
        if not (self.rules.join_sum and good.end and bad.end):
            return
        if not good.end.number and bad.end.number:
            lack = msg("Leaves its end open, where the best move locks one with a blank.")
            yield Contrast("blanks", 2.3 if good.end.own else 1, self.says.lock(good.end), lack)
        elif not bad.end.number and good.end.number and not bad.end.own:
            yield Contrast("blanks", 1.1, msg("Does not lock an end."), self.says.lock(bad.end))
        if bad.opens_lock and not good.opens_lock:
            gain = msg("Leaves an end locked with a blank.")
            yield Contrast("blanks", 1.2, gain, msg("Opens an end that a blank had locked."))

    def _replies(self, better: Option, other: Option) -> Iterator[Contrast]:
        good, bad = better.facts.reply, other.facts.reply
        if not (good and bad):
            return
        name, end = self.voice.names[good.seat], better.facts.end
        if good.fitting < bad.fitting and better.trial.stuck >= other.trial.stuck:
            lack = plural(
                "Leaves {count} unseen tile that {name} could play, against {few} after the best "
                "move.",
                "Leaves {count} unseen tiles that {name} could play, against {few} after the best "
                "move.",
                count=bad.fitting,
                name=name,
                few=good.fitting,
            )
            fewer = 1 - good.fitting / bad.fitting
            if end and end.alike and not (other.facts.end and other.facts.end.alike):
                yield Contrast("blocking", 2 + fewer / 2, self.says.ends_alike(end), lack)
            if fewer >= 0.2:
                weight = 2 * fewer if good.fitting else 2.4
                yield Contrast("blocking", weight, self.says.fitting(good), lack)
        if good.fitting and self._is_more(better.trial, other.trial, "stuck"):
            often, seldom = percent(better.trial.stuck), percent(other.trial.stuck)
            gain = msg("{name} then has no play in {often} of the playouts.")
            lack = msg(
                "{name} then has no play in {seldom} of the playouts, against {often} after the "
                "best move."
            )
            yield Contrast(
                "blocking",
                min(0.3 + 4 * (better.trial.stuck - other.trial.stuck), 1.9),
                gain.filled(name=name, often=often),
                lack.filled(name=name, often=often, seldom=seldom),
            )
        little, much = better.trial.conceded, other.trial.conceded
        if good.scoring <= bad.scoring and little < 0.7 * much and much - little >= 0.2:
            gain = msg("{name} then scores {little} points on average.")
            lack = msg(
                "{name} then scores {much} points on average, against {little} after the best move."
            )
            gain = gain if good.scoring else msg("{name} holds no tile that scores on it.")
            values = {"name": name, "little": decimal(little), "much": decimal(much)}
            weight = 2 * (1 - little / much)
            yield Contrast("defence", weight, gain.filled(**values), lack.filled(**values))

    def _own_hand(self, good: Facts, bad: Facts) -> Iterator[Contrast]:
        if good.lifts_marker and not bad.lifts_marker:
            lack = msg("Leaves the marker on, which the best move takes off.")
            yield Contrast("train", 1.3, self.says.marker(), lack)
        if good.run is not None and bad.run is not None and good.run > bad.run:
            lack = self.voice.about(
                self.seat,
                msg("Leaves a run of {short} for your train, where the best move keeps {long}."),
                msg("Leaves {name} a run of {short}, where the best move keeps {long}."),
                long=good.run,
                short=bad.run,
            )
            yield Contrast("train", 1.2 + 0.3 * (good.run - bad.run), self.says.run(good.run), lack)
        if not (good.lays_tile and bad.lays_tile):
            return
        if good.plays_kept > bad.plays_kept:
            lack = plural(
                "Keeps {count} tile that fits the table, against {more} after the best move.",
                "Keeps {count} tiles that fit the table, against {more} after the best move.",
                count=bad.plays_kept,
                more=good.plays_kept,
            )
            weight = 1.1 * (1 - bad.plays_kept / good.plays_kept)
            yield Contrast("next-play", weight, self.says.plays_kept(good), lack)
        if good.numbers_kept > bad.numbers_kept:
            gain = msg("Keeps {more} different numbers in hand.", more=good.numbers_kept)
            lack = msg("Keeps fewer different numbers in hand than the best move: {few} to {more}.")
            lack = lack.filled(few=bad.numbers_kept, more=good.numbers_kept)
            yield Contrast("next-play", 0.45 * (good.numbers_kept - bad.numbers_kept), gain, lack)
        if good.end and bad.end and good.end.own > bad.end.own:
            yield Contrast("next-play", 0.4, self.says.share(good.end), self.says.share(bad.end))

    def _tile(self, good: Facts, bad: Facts) -> Iterator[Contrast]:
        if good.is_double and not bad.is_double:
            gain = msg("Gets rid of a double, which is hard to play later.")
            # In the matching line games, a kept double is often behind the other differences.
            weight = 1.25 if self.rules.join_sum or self.rules.is_round_game else 2.2
            yield Contrast(
                "doubles", weight, gain, msg("Keeps a double, which the best move lays.")
            )
        more = (good.shed - bad.shed) / self.rules.max_pip
        if good.is_priced_blank and more > 0:
            lack = msg("Keeps 0-0, which costs {price} if it is left in hand.", price=good.shed)
            yield Contrast("pips", 2, self.says.priced_blank(good), lack)
        elif more >= 1 / 3 and self.rules.scoring != "fives-and-threes":
            gain = plural("Sheds {count} pip.", "Sheds {count} pips.", count=good.shed)
            lack = plural(
                "Sheds {count} pip, where the best move sheds {more}.",
                "Sheds {count} pips, where the best move sheds {more}.",
                count=bad.shed,
                more=good.shed,
            )
            yield Contrast("pips", 0.3 + more, gain, lack)

    def _playouts(self, good: Trial, bad: Trial) -> Iterator[Contrast]:
        if self.is_exact and bad.own_stuck > good.own_stuck:
            gain = msg("With best play, it leaves a tile to lay on the next turn.")
            lack = msg("With best play, it leaves no tile to lay on the next turn.")
            yield Contrast("next-play", 1.5, gain, lack)
        elif self._is_more(bad, good, "own_stuck"):
            gain = msg("Leaves a play for the next turn in {often} of the playouts.")
            lack = msg(
                "Leaves a play for the next turn in {seldom} of the playouts, against {often} "
                "after the best move."
            )
            shares = {"often": percent(1 - good.own_stuck), "seldom": percent(1 - bad.own_stuck)}
            weight = 0.3 + 3 * (bad.own_stuck - good.own_stuck)
            yield Contrast("next-play", weight, gain.filled(**shares), lack.filled(**shares))
        if self._is_more(good, bad, "blocked"):
            gain = msg("Steers for a block, which ends {best} of the playouts.")
        elif self._is_more(bad, good, "blocked"):
            gain = msg("Keeps the game open: a block ends only {best} of the playouts.")
        else:
            return
        lack = msg("Leads to a block in {own} of the playouts, against {best} after the best move.")
        shares = {"best": percent(good.blocked), "own": percent(bad.blocked)}
        weight = 2 * abs(good.blocked - bad.blocked)
        yield Contrast("ending", weight, gain.filled(**shares), lack.filled(**shares))

    def _is_more(self, one: Trial, other: Trial, share: str) -> bool:
        """Whether something happened more often after one move, by enough and beyond the noise."""
        more, less = float(getattr(one, share)), float(getattr(other, share))
        both = (more + less) / 2
        error = math.sqrt(both * (1 - both) * (1 / len(one.worths) + 1 / len(other.worths)))
        return not self.is_exact and more - less >= max(_LEAST_SHARE, _ERRORS_TO_TELL * error)

"""A label and a sentence for every option, and for every value of those that are a choice."""

from __future__ import annotations

from bonepile.engine.rules import OptionValue
from bonepile.engine.tiles import set_size
from bonepile.game.phrases import number_word
from bonepile.i18n import Message, msg, msg_in

OPTIONS = {
    "max_pip": (
        msg_in("option", "Set"),
        msg("Larger sets make longer games and seat more players."),
    ),
    "players": (msg("Players"), msg("Double-six seats up to four, and the larger sets more.")),
    "hand_size": (msg("Tiles each"), msg("How many tiles each player is dealt.")),
    "teams": (msg("Partners"), msg("Whether four players play as two sides.")),
    "drawing": (msg("Drawing"), msg("What a player does who has no tile that fits.")),
    "reserve": (msg("Reserve"), msg("How many of the boneyard's last tiles nobody may draw.")),
    "voluntary_draw": (msg("Drawing by choice"), msg("Whether a player who could play may draw.")),
    "spinners": (msg("Spinners"), msg("Which doubles can be played on from all four directions.")),
    "lead": (msg_in("option", "Lead"), msg("Who lays the first tile.")),
    "later_leads": (msg("Later leads"), msg("Who leads from the second hand on.")),
    "partner_may_lead": (msg("Partner's lead"), msg("Whether the winner may let a partner lead.")),
    "out_score": (msg("Going out scores"), msg("Whose pips the side that goes out counts.")),
    "blocked_score": (msg("A block scores"), msg("What the winner counts when nobody can play.")),
    "blocked_winner": (msg("A block is won by"), msg("Who is compared when nobody can play.")),
    "blocked_tie": (msg("A level block goes to"), msg("Who wins a block when the pips are level.")),
    "scoring": (msg("Scoring"), msg("Where the points come from.")),
    "first_score": (msg("First score"), msg("In fives, the least count that gets a side off 0.")),
    "target": (
        msg("Play to"),
        msg("The points that win the match; with none, one hand is played."),
    ),
    "exact_target": (msg("Exact finish"), msg("Whether the target must be reached exactly.")),
    "six_love": (msg("Six-love"), msg("Whether the scores are wiped when no side is left on 0.")),
    "capicua": (msg("Capicúa"), msg("The bonus for going out with a tile that fits both ends.")),
    "chuchazo": (msg("Chuchazo"), msg("The bonus for going out with 0-0.")),
    "pass_bonus": (
        msg("Pase corrido"),
        msg("The bonus for playing again after all the others pass."),
    ),
    "lead_bonus": (
        msg("Pase de salida"),
        msg("The bonus for a lead that the next player passes on."),
    ),
    "early_bonus": (msg("Early hands"), msg("Whether the first four hands carry a bonus.")),
    "rounds": (msg("Rounds"), msg("How many rounds are played, each from the next lower double.")),
    "double_blank": (msg("Double blank"), msg("What 0-0 costs a player who is left holding it.")),
    "first_turn": (msg("First turn"), msg("How many tiles a player may lay in their first turn.")),
    "after_double": (msg("After a double"), msg("Where the extra tile after a double may go.")),
    "last_double": (msg("A last double"), msg("Whether a player can go out on an open double.")),
    "own_train_first": (
        msg("Own train first"),
        msg("Whether a player must begin their own train."),
    ),
    "opening_toes": (msg("Opening toes"), msg("How many tiles the round's first double needs.")),
    "dead_foot": (msg("Dead foot"), msg("What happens when no tile is left to finish a foot.")),
}

_NO, _YES = msg("No"), msg("Yes")

VALUES: dict[str, dict[OptionValue, tuple[Message, Message]]] = {
    "max_pip": {
        pips: (
            msg("Double-{number}", number=number_word(pips)),
            msg("{tiles} tiles, from 0-0 to {pips}-{pips}.", tiles=set_size(pips), pips=pips),
        )
        for pips in (6, 9, 12, 15)
    },
    "teams": {
        False: (msg("No partners"), msg("Everybody plays for themselves.")),
        True: (
            msg("Two against two"),
            msg("Partners sit opposite and share a score. Needs four players."),
        ),
    },
    "drawing": {
        "until-playable": (msg("Until a tile fits"), msg("They draw until they can play.")),
        "one": (msg("One tile"), msg("They draw one tile, and pass if it does not fit.")),
        "none": (msg("No drawing"), msg("They pass.")),
    },
    "voluntary_draw": {
        False: (msg("Only when stuck"), msg("A player who can play must.")),
        True: (msg("Allowed"), msg("A player may draw while holding a tile that fits.")),
    },
    "spinners": {
        "none": (msg_in("spinners", "None"), msg("The line only ever has two ends.")),
        "first": (msg("The first double"), msg("The hand's first double also grows two arms.")),
        "all": (msg("Every double"), msg("Every double also grows two arms.")),
    },
    "lead": {
        "highest": (msg("Highest double"), msg("Whoever holds the highest double must lead it.")),
        "holder": (
            msg("Its holder, any tile"),
            msg("Whoever holds the highest double leads any tile."),
        ),
        "lot": (msg("By lot"), msg("A player chosen by lot leads any tile.")),
    },
    "later_leads": {
        "same": (msg("As in the first hand"), msg("Every hand's lead is decided in the same way.")),
        "winner": (msg("The winner"), msg("The last hand's winner leads any tile.")),
        "rotate": (msg("In turn"), msg("The lead passes round the table, with any tile.")),
        "winner-or-same": (
            msg("The winner, if any"),
            msg("The winner leads; after a tie or a wipe, as in the first hand."),
        ),
        "out-or-same": (
            msg("Whoever went out"),
            msg("Whoever went out leads; after a block, as in the first hand."),
        ),
    },
    "partner_may_lead": {
        False: (_NO, msg("The winner must lead.")),
        True: (_YES, msg("The winner may pass the lead to their partner.")),
    },
    "out_score": {
        "opponents": (msg("Opponents' pips"), msg("The pips that the other sides hold.")),
        "all": (msg("Everybody's pips"), msg("Every pip still held, a partner's too.")),
    },
    "blocked_score": {
        "net": (msg("The difference"), msg("The other sides' pips, less its own.")),
        "opponents": (msg("Opponents' pips"), msg("The pips that the other sides hold.")),
        "all": (msg("Everybody's pips"), msg("Every pip still held, its own too.")),
    },
    "blocked_winner": {
        "side": (msg("The lightest side"), msg("The side with the fewest pips.")),
        "player": (msg("The lightest player"), msg("The side of the player with the fewest pips.")),
        "blocker": (
            msg("The blocker or the next"),
            msg("The lighter of whoever laid the last tile and the next player."),
        ),
    },
    "blocked_tie": {
        "nobody": (msg("Nobody"), msg("Nobody wins the hand.")),
        "leader": (
            msg("The leader"),
            msg("The side that laid the first tile, if it is one of those level."),
        ),
        "blocker": (
            msg("The blocker"),
            msg("The side that laid the last tile, if it is one of those level."),
        ),
    },
    "scoring": {
        "pips": (msg("Pips only"), msg("Points come from the tiles left at the end of a hand.")),
        "fives": (msg("Fives"), msg("A play also scores when the ends add to a multiple of five.")),
        "fifths": (msg("A point for five"), msg("As fives, with every score divided by five.")),
        "fives-and-threes": (
            msg("Fives and threes"),
            msg("A point for each five or three that the ends divide into."),
        ),
        "hands": (msg("Hands won"), msg("Winning a hand scores 1, whatever the pips.")),
    },
    "exact_target": {
        False: (_NO, msg("Reaching or passing the target wins.")),
        True: (_YES, msg("A score that would pass the target is not added.")),
    },
    "six_love": {
        False: (_NO, msg("Hands won add up.")),
        True: (_YES, msg("When every side has won a hand, all go back to 0.")),
    },
    "early_bonus": {
        False: (_NO, msg("Every hand counts the same.")),
        True: (_YES, msg("The first four hands are worth 100, 75, 50 and 25 more.")),
    },
    "first_turn": {
        "chain": (msg("A whole chain"), msg("As many as they like, all on their own train.")),
        "single": (msg("One tile"), msg("The first turn is like any other.")),
    },
    "after_double": {
        "cover": (msg("Cover it"), msg("The extra tile must go on the double.")),
        "anywhere": (
            msg("Any open train"),
            msg("It may go on any open train, and leave the double to others."),
        ),
    },
    "last_double": {
        "goes-out": (msg("Goes out"), msg("A double is as good a last tile as any.")),
        "must-cover": (
            msg("Must be covered"),
            msg("While there is a boneyard, they must draw to cover it."),
        ),
    },
    "own_train_first": {
        False: (_NO, msg("A player may use any open train at once.")),
        True: (_YES, msg("A player whose train is empty may play nowhere else.")),
    },
    "opening_toes": {
        toes: (msg("{toes} tiles", toes=toes), msg("It needs {toes} tiles.", toes=toes))
        for toes in (3, 4, 6)
    },
    "dead_foot": {
        "ends-round": (msg("Ends the round"), msg("The round ends there.")),
        "waived": (msg("Is waived"), msg("The foot counts as finished, and play goes on.")),
    },
}

"""The formats of play that need no guess about skill, and their rules in words."""

import string
from typing import NamedTuple

from nukes_lab._core.errors import InputError, one_of
from nukes_lab._core.wording import CARDINALS, listed
from nukes_lab._design.hooks import DesignHooks

GAME, PIE, LIST, MATCH = "game", "pie", "list", "match"
QUICKER = "quicker"
# What the set-ups of a list are called, in order.
LETTERS = string.ascii_uppercase
_ONE_GAME = {
    GAME: "one game as it is",
    PIE: "the pie rule",
    LIST: "choosing from a list of handicaps",
}


class Format(NamedTuple):
    """`title` stands inside a sentence. `tie_breaks` are a match's, in their order."""

    name: str
    title: str
    rules: tuple[str, ...]
    tie_breaks: tuple[str, ...] = ()

    @property
    def is_match(self) -> bool:
        return self.name not in _ONE_GAME


def all_formats(hooks: DesignHooks) -> dict[str, Format]:
    """Give a game's formats by name, the simplest first, whether or not they suit the set-up."""
    starts = hooks.setup.has_starter
    rules = {
        GAME: ("Play one game." + " Seat 0 moves first." * starts,),
        PIE: (
            "One person takes seat 0 and plays the first turn.",
            "The other then either plays on in seat 1, or takes over seat 0 as it stands. In that "
            "case the person who opened moves next, in seat 1.",
        ),
        LIST: (
            "Toss a coin. The winner chooses one set-up from the list, and lays it out.",
            "The other person then takes either seat, so the chooser does best with a set-up in "
            "which they would be glad of both.",
            *["Seat 0 moves first, whoever sits there."] * starts,
        ),
    }
    formats = [Format(name, title, rules[name]) for name, title in _ONE_GAME.items()]
    orders: list[tuple[str, ...]] = [(), (QUICKER,)]
    orders += [(hooks.score.name,), (QUICKER, hooks.score.name)] if hooks.score else []
    return {one.name: one for one in [*formats, *(_match(hooks, order) for order in orders)]}


def _match(hooks: DesignHooks, tie_breaks: tuple[str, ...]) -> Format:
    seats, words = hooks.setup.seats, hooks.score.words if hooks.score else ""
    number = CARDINALS[seats] if seats < len(CARDINALS) else str(seats)
    moving = "swap seats" if seats == 2 else "each move to the next seat, and the last to seat 0"
    starting = ", in each of which seat 0 moves first" * hooks.setup.has_starter
    rules = [
        f"Play {number} games from the same set-up{starting}. Between games, {moving}.",
        "Whoever wins the most games wins the match.",
    ]
    for place, name in enumerate(tie_breaks):
        how = f"has the most {words} at the ends of all the games together"
        if name == QUICKER:
            how = "took the fewest turns over the games that they won, counting every seat's turns"
        rules.append(f"If that is {'still ' * bool(place)}level, it goes to whoever of them {how}.")
    rules.append(f"If that is {'still ' * bool(tie_breaks)}level, the match is drawn.")
    said = ["the quicker win" if name == QUICKER else f"the most {words}" for name in tie_breaks]
    ties = f"ties going to {' and then to '.join(said)}" if said else "no tie-break"
    title = f"a match of {number} games with seats {'swapped' if seats == 2 else 'rotated'}"
    return Format("-".join([MATCH, *tie_breaks]), f"{title} and {ties}", tuple(rules), tie_breaks)


def obstacles(hooks: DesignHooks) -> dict[str, str]:
    """Say of each format that does not apply to the set-up why not, in a sentence."""
    if hooks.setup.seats != 2:
        both = listed([_ONE_GAME[PIE].capitalize(), _ONE_GAME[LIST]])
        why = f"{both} are for two seats, so they do not apply to {hooks.setup.seats}."
        return {PIE: why, LIST: why}
    found = {}
    if hooks.with_pie(True) is None:
        found[PIE] = "The pie rule does not apply, since these rules have no such option."
    try:
        if len(hooks.handicap_list()) < 2:
            found[LIST] = "A list of handicaps does not apply, since nothing here can vary."
    except InputError as error:
        found[LIST] = f"A list of handicaps does not apply. {error}"
    return found


def format_named(hooks: DesignHooks, name: object) -> Format:
    formats = all_formats(hooks)
    chosen = formats[one_of("format of play", name, formats)]
    if chosen.name in (PIE, LIST) and (why := obstacles(hooks).get(chosen.name)):
        raise InputError(why)
    return chosen

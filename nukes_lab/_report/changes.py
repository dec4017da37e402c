"""What to try: the changes that helped, or the run that would find some."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any, NamedTuple

from nukes_lab._analysis.curve import rotates, telling_role
from nukes_lab._analysis.levels import level_of
from nukes_lab._analysis.phrases import sentence, share_of_games, who, wins
from nukes_lab._analysis.verdicts import FAIR, UNFAIR
from nukes_lab._core.effort import Tier
from nukes_lab._core.wording import counted
from nukes_lab._design.suggestions import Effect, Suggestion
from nukes_lab._report.commands import INSTALLED, Commands, launcher
from nukes_lab._report.hooks import Recipe
from nukes_lab._report.inquiry import Inquiry, Search
from nukes_lab._report.pictures import Bar
from nukes_lab._report.telling import moved
from nukes_lab._simulation.results import study_of


class Card(NamedTuple):
    what: str
    steps: Sequence[str]
    sentences: list[str]
    bars: list[Bar]
    recipe: Recipe
    picture: Any


class Changes:
    def __init__(self, inquiry: Inquiry, commands: Commands) -> None:
        self._inquiry, self._hooks, self._commands = inquiry, inquiry.hooks, commands
        self._source = self._hooks.source(self._hooks.setup, commands)

    @cached_property
    def cards(self) -> list[Card]:
        return [self._card(n, one) for n, one in enumerate(self._inquiry.changes, start=1)]

    @property
    def gist(self) -> list[str]:
        """Say in brief what to do next."""
        if not self.cards:
            return self._without_cards()
        card = self.cards[0]
        return [" ".join(card.steps) or f"{card.what}.", *card.sentences, "Check it in more games:"]

    @property
    def lead(self) -> list[str]:
        """Say how the changes were found, and how far to trust them."""
        inquiry, noun = self._inquiry, self._hooks.setup.noun
        if not self.cards:
            return self._without_cards()
        which = "this one" if len(self.cards) == 1 else "these"
        tried, deciding = (
            [one.level for one in inquiry.changes[0].effects],
            level_of(inquiry.results),
        )
        caution = "Stronger players may differ"
        if deciding not in tried:
            caution = f"The verdict rests on games {deciding.between}, who did not try them"
        return [
            f"Of {counted(inquiry.candidates, 'change')} that were tried, {which} helped by "
            f"more than luck could explain {level_of(inquiry.baseline).between}. "
            + "The fairest comes first. " * (len(self.cards) > 1)
            + "The figures are from fresh games, which had no part in the search.",
            f"Fairer need not be fair, and these are few games. {caution}. So check a change "
            f"before you print it: its command writes the changed {noun}'s own report.",
        ]

    @property
    def command(self) -> str | None:
        """The run that would find changes, or better ones."""
        search, commands = self._inquiry.search, self._commands
        if search is Search.TOO_QUICK:
            if self._source is None:
                return commands.call("report", "setup", repr(commands.path()))
            return commands.line("report", self._source, "")
        if search not in (Search.DONE, Search.OTHER_PLAYERS):
            return None
        if self._source is None:
            return commands.call("optimise", "setup")
        return commands.line("optimise", self._source, "improved")

    @property
    def next_command(self) -> str | None:
        """The command that goes with the gist."""
        return self.cards[0].recipe.command if self.cards else self.command

    @property
    def openings_command(self) -> str:
        if self._source is None:
            return self._commands.call("openings", "setup", judges=False)
        judge = study_of(self._inquiry.baseline).players[0]
        is_usual = judge == self._hooks.setup.usual_player(Tier.JUDGING)
        return self._commands.line(
            "openings", [*self._source, *["--policies", judge.name] * (not is_usual)]
        )

    @property
    def where(self) -> str:
        """Say where the commands are to be run."""
        if self._source is None:
            return "These are lines of Python, in which setup is your game."
        ours = f" If you start Nukes Lab with ./lab, write that in place of {INSTALLED}."
        return "Run commands where you ran this report." + ours * (launcher() == INSTALLED)

    def _without_cards(self) -> list[str]:
        inquiry, noun = self._inquiry, self._hooks.setup.noun
        if inquiry.search is Search.STOPPED:
            return ["The run was stopped before any change was measured."]
        between = level_of(inquiry.baseline).between
        longer = "A longer search combines changes, and judges them at every level of play:"
        return {
            Search.NOT_NEEDED: [
                f"Nothing: this {noun} is fair for these players. The qualities say whether it is "
                "also good to play."
            ],
            Search.NO_LEAN: [
                "Nothing yet. First settle whether anyone is favoured: these games do not show it."
            ],
            Search.SMALL: ["Nothing yet: the edge measured so far is small enough to be fair."],
            Search.NO_CANDIDATES: [self._hooks.no_candidates],
            Search.TOO_QUICK: [
                "Quick effort tries no changes. Normal effort tries some, and measures the best "
                "three:"
            ],
            Search.OTHER_PLAYERS: [
                f"The report tries changes {between}. Those do not clearly show this edge, so "
                "their games cannot say what removes it.",
                longer,
            ],
            Search.DONE: [
                f"Of {counted(inquiry.candidates, 'change')} that were tried, none clearly helped "
                "in fresh games.",
                longer,
            ],
        }[inquiry.search]

    def _card(self, number: int, one: Suggestion) -> Card:
        bars = []
        for effect in one.effects:
            level = effect.level.name.capitalize()
            bars += [
                Bar(f"{level}, as it is", effect.before),
                Bar(f"{level}, changed", effect.after),
            ]
        return Card(
            one.candidate.what,
            one.candidate.steps,
            [*map(self._effect, one.effects)],
            bars,
            self._hooks.recipe(one.candidate, f"change-{number}", self._commands),
            self._hooks.change_picture(one.candidate.setup),
        )

    def _effect(self, effect: Effect) -> str:
        found, aim = effect.found, self._inquiry.aim
        figure = sentence(
            f"{effect.level.between} {who(aim, found)} then wins "
            f"{share_of_games(effect.after)}: {moved(effect.change)}"
        )
        if found.verdict == FAIR:
            return f"{figure} That is fair."
        if found.verdict != UNFAIR:
            return figure
        worst = telling_role(found)
        # Of two seats with one starter, each share is the rest of the other.
        is_told = worst == aim or (len(found.by_home) == 2 and not rotates(found))
        return f"{figure} That is unfair{f': {wins(worst, found, plain=True)}' * (not is_told)}."

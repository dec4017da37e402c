"""A faulty game is named as such, and never gets a verdict."""

import random
import re
from dataclasses import dataclass, replace

import pytest
from small_games import Nim

import nukes_lab as nl


@dataclass(frozen=True)
class Counter:
    """A sound game: count to five by ones and twos. Each fault below overrides a part of it."""

    to_move: int
    total: int = 0

    @property
    def result(self):
        return nl.Result(1 - self.to_move, "five") if self.total >= 5 else None

    def legal_actions(self):
        return [1, 2]

    def play(self, step):
        return replace(self, to_move=1 - self.to_move, total=self.total + step)


class Stuck(Counter):
    def legal_actions(self):
        return [] if self.total == 3 else [1, 2]


class Endless(Counter):
    result = None


class Raising(Counter):
    def play(self, step):
        return super().play(step // (self.total != 3))


class BadWinner(Counter):
    @property
    def result(self):
        return nl.Result(2, "five") if self.total >= 5 else None


class ResultAsMethod(Counter):
    def result(self):
        return None


class Lucky(Counter):
    def play(self, step):
        return super().play(step + random.random())


class Forgetful(Counter):
    def play(self, step):
        super().play(step)


class Leaky(Counter):
    def sample(self, seat, rng):
        return replace(self, to_move=1 - seat)


class Shared:
    def __init__(self, first, steps=None):
        self.to_move, self.steps = first, [] if steps is None else steps
        self.result = nl.Result(first, "five") if sum(self.steps) >= 5 else None

    def legal_actions(self):
        return [1, 2]

    def play(self, step):
        self.steps.append(step)
        return Shared(1 - self.to_move, self.steps)


class LoadedDie:
    to_move, result = "chance", None

    def __init__(self, first):
        pass

    def chances(self):
        return dict.fromkeys(range(1, 6), 1 / 6)


class Nobody(Counter):
    def play(self, step):
        return replace(self, to_move=2)


@dataclass(frozen=True)
class Of(nl.Setup):
    kind: type
    seats = 2

    def start(self, first):
        return self.kind(first)


FAULTS = [
    (Stuck, "no-action", "no legal action"),
    (LoadedDie, "chances", "sum to 0.833333"),
    (Shared, "changes-input", "changes its input"),
    (Endless, "never-ends", "never ends"),
    (Raising, "exception", "ZeroDivisionError"),
    (BadWinner, "result", "The winner is 2"),
    (ResultAsMethod, "protocol", "result is a method"),
    (Lucky, "not-repeatable", "two different games"),
    (Forgetful, "protocol", "must return a game"),
    (Leaky, "sample", "must leave the mover"),
    (Nobody, "to-move", "to_move is 2"),
]


def test_a_sound_game_has_no_fault():
    assert str(nl.check_game(Of(Counter))) == "No fault found in 300 random games."
    assert nl.validate(Of(Counter)).ok


@pytest.mark.parametrize(("kind", "code", "words"), FAULTS, ids=[f[0].__name__ for f in FAULTS])
def test_each_fault_is_named_and_stops_a_run(kind, code, words):
    for check in (nl.check_game(Of(kind), games=30), nl.validate(Of(kind))):
        assert ([problem.code for problem in check.problems], bool(check)) == ([code], False)
        assert words in str(check)
    with pytest.raises(nl.InputError, match=re.escape(words)):
        nl.balance(Of(kind), effort="quick", workers=1)


@pytest.mark.parametrize("workers", [1, 2])
@pytest.mark.parametrize("player", ["random", "mcts"])
def test_an_exception_comes_with_the_seed_and_actions_that_raise_it_again(player, workers):
    with pytest.raises(nl.InputError, match=r"of seed 4321.*start\(1\)") as caught:
        nl.simulate(Of(Raising), player, 50, 4321, workers, first=1)
    assert re.search(r"in play, at line \d+", str(caught.value))
    *before, last = map(int, re.findall(r"(?<=[\[ ])\d(?=[;\]])", str(caught.value)))
    game = Raising(1)
    for step in before:
        game = game.play(step)
    with pytest.raises(ZeroDivisionError):
        game.play(last)


def test_a_fault_that_a_run_happens_to_miss_is_on_its_results():
    results = nl.simulate(Of(Stuck), lambda game: 2, 3, workers=1)
    assert "no legal action" in results.notice in repr(nl.advantage(results))


def test_an_order_of_actions_that_differs_between_processes_is_refused():
    class Unordered(Counter):
        def legal_actions(self):
            return list({f"{step} by way {way}" for step in (1, 2) for way in range(9)})

        def play(self, action):
            return super().play(int(action[0]))

    class AsASet(Unordered):
        def legal_actions(self):
            return set(super().legal_actions())

    with pytest.raises(nl.InputError, match="sort any list"):
        nl.simulate(Of(Unordered), games=8, workers=2)
    one, two = (nl.simulate(Of(AsASet), games=8, workers=workers) for workers in (1, 2))
    assert one.games.equals(two.games)


def test_mistakes_in_the_set_up_itself():
    class Undecorated(nl.Setup):
        length: int = nl.option(3, low=1, high=5)
        seats = 2

        def start(self, first):
            return Counter(first)

    class Seatless(nl.Setup):
        pass

    for source, words in {
        Undecorated: "@dataclass",
        Seatless: "how many seats",
        object(): "not a Layout or a Setup",
    }.items():
        with pytest.raises(nl.InputError, match=words):
            nl.simulate(source)
    for options in ({}, {"low": 5, "high": 9}, {"choices": [1, 2]}, {"low": 1}):
        with pytest.raises(nl.InputError, match="option"):
            nl.option(3, **options)


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: nl.simulate(Nim(), rules={"stones": 99}), "stones must be a whole number from 4"),
        (lambda: nl.simulate(Nim(), rules={"stone": 5}), "did you mean 'stones'"),
        (lambda: nl.simulate(Nim(), "greedy"), "choose random or mcts"),
        (lambda: nl.simulate(Nim(), edition="classic"), "no editions"),
        (lambda: nl.balance(Nim(seats=1)), "one seat"),
        (lambda: nl.train(Nim(), seed=1), "no player that learns"),
        (lambda: nl.find_handicap(Of(Counter)), "declares no option"),
        (lambda: nl.export(Nim(), "json"), "Nukes only"),
        (lambda: nl.reachability(Nim()), "Nukes only"),
        (lambda: nl.exposure(nl.simulate(Nim(), games=1)), "Nukes only"),
        (lambda: nl.make_legal(Nim()), "Nukes only"),
        (lambda: nl.save_layout(Nim(), "nim.json"), "Nukes only"),
        (lambda: nl.load_layout(Nim()), "Nukes only"),
        (lambda: nl.Game.new(Nim()), "Nukes only"),
        (lambda: nl.solve(Nim().start(0), 1), "Nukes only"),
        (lambda: nl.perft(Nim().start(0), 1), "Nukes only"),
        (lambda: nl.plot(Nim()), "no figure"),
    ],
)
def test_what_does_not_apply_says_so(call, words):
    with pytest.raises(nl.InputError, match=words):
        call()

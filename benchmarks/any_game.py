"""Games that are played in Python: the overhead, the strength of mcts, and known answers."""

import random
import statistics
import time
from dataclasses import dataclass

import numpy as np
import pyspiel
from open_spiel.python.algorithms import mcts

import nukes_lab as nl
from nukes_lab._analysis.intervals import percent, shares

ROUNDS = 5
# The bot's returns run from -1 to 1, so with this it explores as much as mcts does.
UCT_C = 1.4
LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]


@dataclass(frozen=True)
class Grid:
    to_move: int
    cells: tuple = (None,) * 9
    result: nl.Result | None = None

    def legal_actions(self):
        return [cell for cell in range(9) if self.cells[cell] is None]

    def play(self, cell):
        cells, result = (*self.cells[:cell], self.to_move, *self.cells[cell + 1 :]), None
        if any(cells[a] == cells[b] == cells[c] == self.to_move for a, b, c in LINES):
            result = nl.Result(self.to_move, "three in a row")
        elif None not in cells:
            result = nl.Result(None, "a full grid")
        return Grid(1 - self.to_move, cells, result)


@dataclass(frozen=True)
class TicTacToe(nl.Setup):
    seats = 2

    def start(self, first):
        return Grid(first)


@dataclass(frozen=True)
class PigTurn:
    goal: int
    seat: int
    scores: tuple
    pot: int = 0
    rolling: bool = False

    @property
    def to_move(self):
        return "chance" if self.rolling else self.seat

    @property
    def result(self):
        won = self.scores[self.seat] + self.pot >= self.goal
        return nl.Result(self.seat, "points") if won else None

    def legal_actions(self):
        return ["roll", "hold"] if self.pot else ["roll"]

    def chances(self):
        return dict.fromkeys(range(1, 7), 1 / 6)

    def play(self, action):
        if action == "roll":
            return PigTurn(self.goal, self.seat, self.scores, self.pot, True)
        if action not in ("hold", 1):
            return PigTurn(self.goal, self.seat, self.scores, self.pot + action)
        scores = list(self.scores)
        scores[self.seat] += self.pot * (action == "hold")
        return PigTurn(self.goal, 1 - self.seat, tuple(scores))


@dataclass(frozen=True)
class Pig(nl.Setup):
    goal: int = nl.option(10, low=6, high=30)
    seats = 2

    def start(self, first):
        return PigTurn(self.goal, first, (0, 0))


def cpu_seconds(work, *arguments):
    began = time.process_time()
    work(*arguments)
    return time.process_time() - began


def bare_loop(setup, games):
    """Random games as their author would play them, keeping only the winners."""
    rng, winners = random.Random(1), []
    for _ in range(games):
        game = setup.start(0)
        while game.result is None:
            if game.to_move == "chance":
                chances = game.chances()
                game = game.play(rng.choices(list(chances), chances.values())[0])
            else:
                game = game.play(rng.choice(game.legal_actions()))
        winners.append(game.result.winner)


def bare_openspiel_loop(setup, games):
    """The same on OpenSpiel's own states, with nothing of ours in between."""
    rng, returns, game = random.Random(1), [], pyspiel.load_game(setup.game_string)
    for _ in range(games):
        state = game.new_initial_state()
        while not state.is_terminal():
            if state.is_chance_node():
                state.apply_action(rng.choices(*zip(*state.chance_outcomes(), strict=True))[0])
            else:
                state.apply_action(rng.choice(state.legal_actions()))
        returns.append(state.returns())


def simulated(setup, games):
    return nl.simulate(setup, "random", games, seed=1, workers=1, progress=False).games


def overheads():
    """Give each game's name, and in each round the CPU time of `simulate` over the bare loop's."""
    cases = [("tic-tac-toe", TicTacToe(), bare_loop, 10_000), ("Pig", Pig(), bare_loop, 10_000)]
    for name, games in (("connect_four", 10_000), ("pig", 1_000)):
        setup = nl.load_setup(f"openspiel:{name}")
        cases.append((f"OpenSpiel's {name}", setup, bare_openspiel_loop, games))
    for name, setup, bare, games in cases:
        simulated(setup, 10)
        times = [[cpu_seconds(w, setup, games) for w in (simulated, bare)] for _ in range(ROUNDS)]
        yield name, [ours / theirs for ours, theirs in times]


def duel(setup, nodes, simulations, games):
    """Play mcts against MCTSBot from both seats. Give our scores, and our time over the bot's."""
    spiel, ours = pyspiel.load_game(setup.game_string), nl.policy("mcts", nodes=nodes)
    scores, spent = [], {True: [], False: []}
    for number in range(games):
        rng = np.random.RandomState(number)
        evaluator = mcts.RandomRolloutEvaluator(1, rng)
        bot = mcts.MCTSBot(spiel, UCT_C, simulations, evaluator, random_state=rng)
        game, seat = setup.start(None), number % 2
        while game.result is None:
            if game.to_move == "chance":
                chances = game.chances()
                game = game.play(int(rng.choice(list(chances), p=list(chances.values()))))
                continue
            began, is_ours = time.process_time(), game.to_move == seat
            seed = int(rng.randint(2**31))
            action = ours.choose(game, seed=seed) if is_ours else bot.step(game.state.clone())
            spent[is_ours].append(time.process_time() - began)
            game = game.play(action)
        scores.append(0.5 if game.result.winner is None else game.result.winner == seat)
    return scores, statistics.mean(spent[True]) / statistics.mean(spent[False])


def against_openspiel(games=100, simulations=50):
    """Find the nodes that take a little less time than the bot's simulations, and play."""
    print("| Game | Our nodes | Our time | Won | Drawn | Lost |")
    print("|---" * 6 + "|")
    for name in ("connect_four", "hex(board_size=5)", "pig(winscore=20)"):
        setup, nodes = nl.load_setup(f"openspiel:{name}"), simulations
        for _ in range(2):
            nodes = round(0.9 * nodes / duel(setup, nodes, simulations, 6)[1])
        scores, ratio = duel(setup, nodes, simulations, games)
        won, lost = (percent(shares(scores.count(score), games, "")) for score in (1, 0))
        print(f"| `{name}` | {nodes} | {ratio:.2f}x | {won} | {scores.count(0.5)} | {lost} |")


def pig_value(goal):
    """The starter's chance in Pig between perfect players, by value iteration."""
    states = [(a, b, pot) for a in range(goal) for b in range(goal) for pot in range(goal - a)]
    values, change = dict.fromkeys(states, 0.5), 1
    while change > 1e-10:
        change = 0
        for own, other, pot in reversed(states):
            rolled = sum(values.get((own, other, pot + pips), 1) for pips in range(2, 7))
            roll = (rolled + 1 - values[other, own, 0]) / 6
            best = max(roll, 1 - values[other, own + pot, 0])
            change = max(change, abs(best - values[own, other, pot]))
            values[own, other, pot] = best
    return values[0, 0, 0]


def known_answers():
    """The starter's share of all games: at a quick verdict's top level, or with a named player."""
    print("| Game | Theory | Players | Games | Starter wins | Drawn | Verdict |")
    print("|---" * 7 + "|")
    for name, theory, named in (
        ("tic_tac_toe", f"{737 / 1260:.1%} at random", ("random", 50_000)),
        ("tic_tac_toe", "drawn", ("mcts-1600", 100)),
        ("tic_tac_toe", "drawn", None),
        ("nim(pile_sizes=1;2;4,is_misere=False)", "starter wins", None),
        ("nim(pile_sizes=1;2;3,is_misere=False)", "starter loses", None),
        ("hex(board_size=3)", "starter wins", None),
        ("pig(winscore=10)", f"{pig_value(10):.1%}", None),
    ):
        setup = nl.load_setup(f"openspiel:{name}")
        if named:
            results = nl.simulate(setup, *named, seed=1, progress=False)
            players, verdict = named[0], nl.advantage(results).verdict
        else:
            found = nl.balance(setup, effort="quick", seed=1, progress=False)
            results, players, verdict = found.results[found.leading], found.leading, found.verdict
        games = len(results)
        wins, others = (int((results.games["winner"] == seat).sum()) for seat in (0, 1))
        cells = f"{games:,} | {percent(shares(wins, games, ''))} | {games - wins - others:,}"
        print(f"| `{name}` | {theory} | `{players}` | {cells} | {verdict} |", flush=True)

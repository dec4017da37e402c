"""What holds in every game under any mix of variants, later rulebooks and house rules."""

import json
import random

import pytest
from helpers import random_play, random_variant
from reference import Reference, name

import nukes_lab as nl
from nukes_lab._games.nukes.board.hexes import coordinates
from nukes_lab._games.nukes.engine.game import longest_game
from nukes_lab._games.nukes.engine.narration import narrate, narration_of


def batches(number, quick):
    return [pytest.param(n, marks=[pytest.mark.slow] * (n >= quick)) for n in range(number)]


@pytest.mark.parametrize("batch", batches(8, quick=2))
def test_the_kernel_agrees_with_the_naive_reference(batch):
    kinds = set()
    for seed in range(50 * batch, 50 * batch + 50):
        position = random_variant(seed)
        final = nl.Game.from_dict(position)
        reference = Reference(position, final.rules)
        for game, action in random_play(final, seed):
            seen = game.to_dict()
            assert set(game.legal_actions()) == reference.legal(), (seed, seen)
            assert (game.to_move, game.units) == (reference.seat, reference.units), seed
            assert (game.tiles, seen["isotopes"]) == (reference.tiles, reference.isotopes), seed
            assert seen["hostages"] == reference.hostages, seed
            assert seen.get("spreading", []) == list(map(name, sorted(reference.sources)))
            for entry in {"reserve", "turns", "taken"} & set(seen):
                assert seen[entry] == getattr(reference, entry), (seed, entry)
            reference.play(action)
            final = game.play(action)
            kinds.add(action.kind)
        assert final.result == nl.Result(*reference.result), seed
    assert kinds >= {"deploy", "spread", "swap", "take"}


@pytest.mark.parametrize("batch", batches(4, quick=1))
def test_every_game_ends_is_told_and_reads_back(batch):
    prompted = {*narration_of("standard").prompts, "move", "nuke", "convert"}
    for seed in range(15 * batch, 15 * batch + 15):
        start, actions = nl.Game.from_dict(random_variant(seed)), []
        for game, action in random_play(start, seed):
            again = nl.Game.from_dict(json.loads(json.dumps(game.to_dict())))
            assert (again.legal_actions(), again.mid_turn) == (game.legal_actions(), game.mid_turn)
            assert again.play(action) == game.play(action)
            assert narrate(game, action).sentences[0].startswith(f"Seat {game.to_move} ")
            assert action.kind in prompted
            actions.append(action)
        record = nl.GameRecord(start, actions)
        assert len(record) <= longest_game(start)
        assert nl.Game.from_dict(record.final.to_dict()) == record.final
        assert nl.load_record(nl.record_text(record)) == record


@pytest.mark.parametrize("batch", batches(4, quick=1))
def test_every_illegal_action_is_refused_with_a_reason(batch):
    for seed in range(8 * batch, 8 * batch + 8):
        rng = random.Random(seed)
        for game, _ in list(random_play(nl.Game.from_dict(random_variant(seed)), seed))[::7]:
            ruins = [region for region, biome in game.tiles.items() if biome == "biohazard"]
            regions = [*rng.choices(list(game.units), k=4), *ruins[:2], rng.choice([*game.tiles])]
            places = list(map(coordinates, regions))
            tried = ["end", "convert", "take", "harvest"]
            tried += [f"{word} {p}" for word in ("return", "capture", "deploy") for p in places]
            kinds = ("move 1", "move 2", "move 3", "nuke", "spread", "swap")
            tried += [f"{kind} {a} {b}" for kind in kinds for a in places for b in places]
            for action in set(map(nl.Action, tried)) - set(game.legal_actions()):
                with pytest.raises(ValueError, match=r"is illegal: \S.{10,}\.$"):
                    game.play(action)

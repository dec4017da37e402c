"""The two records of a game: what never changes in it, and what does."""

from typing import Any, TypeAlias

import numpy as np

from nukes_lab._games.risk_legacy.board.components import MOST_SEATS, MOST_TERRITORIES
from nukes_lab._games.risk_legacy.kernel.words import DRAFT_KINDS, SUPPLY

MOST_FACTIONS, MOST_CARDS, MOST_WINNERS = 12, 100, 60
ROW_CARDS = 4

World: TypeAlias = Any
State: TypeAlias = Any
# Arrays of one record or more, as Python hands them to a kernel.
Records: TypeAlias = Any

# numba takes no array of booleans in a record, so those are int8.
_LAND, _SEATS, _CARDS = (MOST_TERRITORIES + 1,), (MOST_SEATS,), (MOST_CARDS,)
_FACTIONS, _PLAYERS = (MOST_FACTIONS,), (MOST_WINNERS + MOST_SEATS,)
_BORDERS = (MOST_TERRITORIES**2,)

# Territories, continents, factions, missions and events are numbered in name order. The players
# in the seats come first, and then the others who have wins.
WORLD = np.dtype(
    [
        *((name, np.int32) for name in ("seats", "territories", "continents", "factions")),
        *((name, np.int32) for name in ("players", "missions", "events")),
        # Territory t leads to leads[first_lead[t]:first_lead[t + 1]], and so for the sources,
        # which lead to it.
        ("first_lead", np.int32, _LAND),
        ("leads", np.int16, _BORDERS),
        ("first_source", np.int32, _LAND),
        ("sources", np.int16, _BORDERS),
        ("touch", np.int8, _LAND * 2),
        ("sea", np.int8, _LAND * 2),
        ("continent", np.int16, _LAND),
        ("extent", np.int16, _LAND),
        ("bonus", np.int16, _LAND),
        # How many of a continent's territories can be entered from outside it.
        ("entrances", np.int16, _LAND),
        ("players_by_name", np.int16, _PLAYERS),
        ("faction_pack", np.int16, _FACTIONS),
        ("private_measure", np.int16, _FACTIONS),
        ("private_least", np.int16, _FACTIONS),
        *((f"mission_{key}", np.int16, _CARDS) for key in ("pack", "measure", "least", "stars")),
        *((f"event_{key}", np.int32, _CARDS) for key in ("pack", "most", "faction", "troops")),
        *((f"event_{key}", np.int32, _CARDS) for key in ("where", "stars", "missiles")),
        *((f"event_{key}", np.int32, _CARDS) for key in ("power", "ban")),
        ("draft_cards", np.int16, (len(DRAFT_KINDS), MOST_SEATS)),
        ("campaign", np.bool_),
        # The options.
        *((name, np.bool_) for name in ("loot_everything", "population_separate", "minimum_total")),
        *((name, np.bool_) for name in ("advance_cap", "coin_discards", "scars_first")),
        *((name, np.bool_) for name in ("named_for_anyone", "minor_starts", "minor_anywhere")),
        *((name, np.bool_) for name in ("tactic_cards", "strikes_always", "strike_losses_rolled")),
        ("event_reshuffle", np.bool_),
        *((name, np.int32) for name in ("first_coin_cap", "stars_to_win", "start_troops")),
        *((name, np.int32) for name in ("coin_cards", "max_rounds")),
        # The troops for each worth from 0 to 10.
        ("trade", np.int32, (11,)),
    ],
    align=True,
)

# What the next game of a campaign inherits.
_MARKS = [
    ("powers", np.int32, _FACTIONS),
    ("choice", np.int32, _FACTIONS),
    ("record", np.int16, (MOST_FACTIONS, 3)),
    ("starts", np.int16, (MOST_FACTIONS, *_LAND)),
    *((name, np.int16, _LAND) for name in ("scar", "city", "founder", "fort", "worth")),
    *((name, np.int16, _LAND) for name in ("namer", "change")),
    ("supply", np.int16, (len(SUPPLY),)),
    ("wins", np.int16, _PLAYERS),
    *((name, np.int16) for name in ("games", "packs", "ground_zero", "world_namer")),
]

STATE = np.dtype(
    [
        *_MARKS,
        ("troops", np.int32, _LAND),
        # `hq` has the seat that placed it, and `card` a seat, DECK, ROW or DISCARDS.
        *((name, np.int16, _LAND) for name in ("owner", "hq", "card")),
        # `held`, `hqs` and `cards` count a seat's territories, HQs and territory cards.
        *((name, np.int32, _SEATS) for name in ("held", "hqs", "cards", "coins", "tokens")),
        *((name, np.int32, _SEATS) for name in ("missiles", "start_troops", "banned")),
        *((name, np.int16, _SEATS) for name in ("faction", "scar_card", "order")),
        *((name, np.int8, _SEATS) for name in ("out", "private_done")),
        ("row", np.int16, (ROW_CARDS,)),
        ("row_cards", np.int16),
        ("mission", np.int16),
        ("pile_emptied", np.bool_),
        *((name, np.int8, _CARDS) for name in ("mission_done", "event_done")),
        # `resume` is the phase that follows settling.
        *((name, np.int32) for name in ("phase", "resume", "asked", "mover", "winner", "ending")),
        # How far a step that goes seat by seat or name by name has come.
        ("step", np.int32),
        # Setting up. `first` is given beforehand if chance is not to pick it.
        ("first", np.int32),
        ("drafted", np.int16, (len(DRAFT_KINDS), MOST_SEATS)),
        # The turn so far. `deeds` has the measures that count over a turn.
        ("deeds", np.int32, (4,)),
        *((name, np.bool_) for name in ("begun", "maneuvered", "moved_hq", "sneaked")),
        *((name, np.bool_) for name in ("entered_city", "changed_target", "in_opening")),
        ("used", np.int8, _SEATS),
        *((name, np.int8, _LAND) for name in ("under_emp", "shielded", "interfered")),
        *((name, np.int32) for name in ("paid", "reserve", "first_target")),
        # The last territories that an action named, as A and B. `target` may be a card.
        *((name, np.int32) for name in ("origin", "target")),
        # A battle: each side's number of dice and what they show, and the limits of `troops N`.
        ("dice", np.int32, (2,)),
        ("faces", np.int32, (2, 3)),
        ("is_triple", np.bool_),
        *((name, np.int32) for name in ("defender", "fired", "least", "most")),
        # What has happened since the last settling.
        *((name, np.int8, _SEATS) for name in ("fallen", "starred")),
        # Each player's score in the roll for naming the world, or 0 once it is out of that.
        ("naming", np.int16, _PLAYERS),
    ],
    align=True,
)
MARK_BYTES = dict(STATE.fields or {})["troops"][1]

# Room on the stack for a number for each territory or continent.
TALLY = np.dtype([("of", np.int16, _LAND)])

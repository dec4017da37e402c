"""The standard edition's options in words: a phrase for a printed sheet, a sentence for a form."""

from collections.abc import Mapping
from typing import Any, TypeAlias

# By option: its values, the default first, and how each is said at the table.
Phrases: TypeAlias = Mapping[str, Mapping[Any, str]]

RULINGS: Phrases = {
    "mountain_destroys": {
        who: f"mountains destroy {who}" for who in ("airborne", "infantry", "both")
    },
    "meltdown_spreads": {
        False: "a meltdown spares its neighbours",
        True: "a meltdown hits its neighbours",
    },
    "support_per": {"region": "support counts regions", "unit": "support counts tokens"},
    "capture_margin": {
        "difference": "capture up to the margin",
        "beyond-win": "capture one fewer than the margin",
    },
    "nuke_spends_unit": {True: "a nuke costs a token", False: "a nuke costs no token"},
    "nuke_support": {True: "a nuke has support", False: "a nuke has no support"},
    "convert_when": {
        "joining": "convert on joining a base",
        "forming": "convert on forming or joining a base",
    },
    "split_platoons": {True: "platoons may split", False: "platoons move whole"},
    "empty_city": {
        "anyone": "an empty city is open to all",
        "owner": "an empty city is open to its owner only",
    },
}
SWITCHES: Phrases = {
    "variant": {"standard": "no variant", "siege": "Siege", "fallout": "Fallout"},
    "siege_capture": {"free": "captures are free", "paid": "a capture costs a token"},
    "deploy_converts": {False: "no converting on a deployment", True: "a deployment may convert"},
    "fallout_destroys": {
        "any-turn": "biohazard destroys after any turn",
        "own-turn": "biohazard destroys after the owner's turn",
    },
    "arms_spends_unit": {
        True: "a new base's isotope costs a token",
        False: "a new base's isotope is free",
    },
    "corps_range": {
        "three": "the corps flies long legs only",
        "two-or-three": "the corps flies long or usual legs",
    },
    "rulebook": {"0.9.3": "rulebook 0.9.3", "0.9.8": "rulebook 0.9.8"},
    "move_locks": {"tokens": "tokens that moved stay", "region": "a move locks its whole region"},
    "centre_city": {True: "the centre may be a city", False: "the centre is never a city"},
    "nuke_biohazard": {True: "biohazard may be nuked", False: "biohazard cannot be nuked"},
    "water_stones": {
        False: "platoons in water are no stones",
        True: "own tokens in water are stones",
    },
    "hub_origin": {
        False: "infantry keeps to the biome that it starts in",
        True: "infantry from a hub picks its biome",
    },
    "mountain_landing": {
        "base": "airborne lands on a mountain at a base only",
        "joining": "airborne may join own tokens on a mountain",
    },
    "pie": {False: "nobody changes seats", True: "the second player may take the opener's seat"},
    "ties_won_by": {"defender": "the defender wins ties", "attacker": "the attacker wins ties"},
}
SEAT_CHOICES: Phrases = {
    "powers": {
        "none": "no power",
        "covert-network": "Covert Network",
        "arms-industry": "Arms Industry",
        "airborne-corps": "Airborne Corps",
    },
}

MEANINGS: Mapping[str, str | Mapping[Any, str]] = {
    "mountain_destroys": {
        "airborne": "A mountain destroys a group of exactly three tokens, as the cards say.",
        "infantry": "A mountain destroys a single token, as the section on biomes says.",
        "both": "A mountain destroys a single token, and a group of exactly three.",
    },
    "meltdown_spreads": {
        False: "A meltdown destroys only the tokens in its own region.",
        True: "A meltdown also destroys the tokens next door, as the reference card says.",
    },
    "support_per": {
        "region": "An attack gains one for each neighbouring region that the attacker holds.",
        "unit": "An attack gains one for each of the attacker's tokens next door.",
    },
    "capture_margin": {
        "difference": "An attack of 5 against 2 may take three hostages, as in the example.",
        "beyond-win": "An attack of 5 against 2 may take two hostages, as in the text.",
    },
    "nuke_spends_unit": {
        True: "A base loses one token when it fires a nuke.",
        False: "A base keeps all its tokens when it fires a nuke.",
    },
    "nuke_support": {
        True: "A nuke gains support from neighbouring regions, as other attacks do.",
        False: "A nuke gains no support from neighbouring regions.",
    },
    "convert_when": {
        "joining": "A token may become an isotope only by joining a base that already stands.",
        "forming": "A token may also become an isotope when its move forms a new base.",
    },
    "split_platoons": {
        True: "A region of two or three tokens may send just some of them.",
        False: "A region of two or three tokens must send them all together.",
    },
    "empty_city": {
        "anyone": "Every seat may use an empty city as a hub.",
        "owner": "Only the seat that lives in an empty city may use it as a hub.",
    },
    "home_tokens": "A seat starts with this many tokens on its home.",
    "isotopes": "A seat starts with this many isotopes, to pay for nukes.",
    "hostages": "A seat starts with this many hostages in all, split evenly among its rivals.",
    "forbid": "This house rule denies a seat nukes, captures or airborne moves, or several of "
    "them, as in nukes+captures.",
    "variant": {
        "standard": "The seats pay for their moves with hostages, and biohazard stays where it is.",
        "siege": "In Siege, two seats pay for moves with tokens from their own reserve, and get "
        "hostages only by fighting.",
        "fallout": "In Fallout, each biohazard region spreads to a neighbour after every round, "
        "where the seat that started chooses.",
    },
    "reserve": "In Siege, a seat starts with this many tokens in reserve, and deploys one to "
    "earn a move.",
    "siege_capture": {
        "free": "In Siege, the winner of a fight takes its hostages at once and for nothing.",
        "paid": "In Siege, each hostage that is taken costs a token, as in the standard game.",
    },
    "deploy_converts": {
        False: "In Siege, deploying a token into a base makes no isotope.",
        True: "In Siege, a token may become an isotope on being deployed into a base.",
    },
    "max_turns": "A game of Siege stops unfinished after this many turns of both seats together.",
    "fallout_destroys": {
        "any-turn": "In Fallout, tokens in biohazard are destroyed at the end of anyone's turn.",
        "own-turn": "In Fallout, tokens in biohazard last until the end of their owner's turn.",
    },
    "powers": {
        "none": "A seat with none has no special power.",
        "covert-network": "A seat with covert-network may end its turn by swapping two platoons "
        "of one rival that stand next to its tokens.",
        "arms-industry": "A seat with arms-industry gains an isotope whenever it forms a base.",
        "airborne-corps": "A seat with airborne-corps flies one step further on each leg.",
    },
    "arms_spends_unit": {
        True: "The arms industry makes its isotope from a token of the new base.",
        False: "The arms industry gains its isotope and keeps the new base whole.",
    },
    "corps_range": {
        "three": "The airborne corps must fly the longer leg.",
        "two-or-three": "The airborne corps may fly the longer leg or the usual one.",
    },
    "rulebook": {
        "0.9.3": "The game follows rulebook 0.9.3, unless another option says otherwise.",
        "0.9.8": "The game follows rulebook 0.9.8, which changes eight rules of 0.9.3.",
    },
    "move_locks": {
        "tokens": "Tokens that have moved stay put for the turn, and those they joined may leave.",
        "region": "Nothing moves or fires again that turn from a region where a move has ended.",
    },
    "centre_city": {
        True: "A legal board for two seats may have the third city at its centre.",
        False: "A legal board never has a city at its centre.",
    },
    "nuke_biohazard": {
        True: "A nuke may be aimed at biohazard, to hit what stands around it.",
        False: "A nuke may not be aimed at biohazard.",
    },
    "water_stones": {
        False: "Artillery and nukes cross water only where three or more own tokens stand.",
        True: "Artillery and nukes cross water wherever any own token stands.",
    },
    "hub_origin": {
        False: "Infantry spreads only through the biome that it starts in.",
        True: "Infantry that leaves a city or a base picks field, forest or mountain to spread "
        "through.",
    },
    "mountain_landing": {
        "base": "Airborne may land on a mountain only where an own base stands.",
        "joining": "Airborne may land on a mountain wherever any own token stands.",
    },
    "pie": {
        False: "The players keep their seats for the whole game.",
        True: "After the first turn, the second of two players may take over the opener's seat.",
    },
    "ties_won_by": {
        "defender": "An attack must be greater than the defence.",
        "attacker": "An attack that equals the defence wins too, but takes no hostage.",
    },
    "max_returns": "A seat may return or deploy this many tokens in a turn, each for one move.",
    "max_tokens_moved": "This many tokens may move in a turn, and three at most in one move.",
    "meltdown_stack": "A region holds this many tokens, and melts down if one more is returned.",
    "flight_length": "Airborne flies exactly this many steps on each leg.",
    "city_bonus": "An attack gains this much for each open city on its route.",
    "base_bonus": "An attack gains this much for each own base on its route.",
    "start_biohazard": "These regions, such as 0,0+1,-1, are biohazard when the game starts.",
}

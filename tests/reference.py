"""The rules written the slow and obvious way, sharing no code with the kernel."""

import itertools
from collections import Counter

STEPS = [(1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1)]
OPEN_GROUND = ("field", "forest", "mountain")


def region(text):
    return tuple(map(int, text.split(",")))


def name(place):
    return f"{place[0]},{place[1]}"


def step(place, direction):
    return place[0] + STEPS[direction][0], place[1] + STEPS[direction][1]


def distance(a, b):
    q, r = a[0] - b[0], a[1] - b[1]
    return max(abs(q), abs(r), abs(q + r))


def beside(place):
    return [step(place, direction) for direction in range(6)]


class Reference:
    def __init__(self, position, rules):
        self.rules = rules
        self.siege, self.fallout = rules.variant == "siege", rules.variant == "fallout"
        self.tiles = {region(k): biome for k, biome in position["tiles"].items()}
        self.homes = [home and region(home) for home in position["homes"]]
        self.units = {region(k): tuple(unit) for k, unit in position["units"].items()}
        self.isotopes = list(position["isotopes"])
        self.hostages = [list(row) for row in position["hostages"]]
        self.reserve = list(position.get("reserve", [0] * len(self.homes)))
        self.turns, self.taken = position.get("turns", 0), position.get("taken", False)
        self.first = position.get("first", 0)
        self.sources = set(map(region, position.get("spreading", ())))
        self.alive = set(range(len(self.homes)))
        self.seat, self.result = position["to_move"], None
        self.clear_turn()
        self.settle()
        if self.sources:
            self.go_on_spreading()
        else:
            self.start_turn(self.seat, spread_due=False)

    def of_mover(self, option):
        value = getattr(self.rules, option)
        return value if isinstance(value, str) else value[self.seat]

    def has(self, power):
        return self.of_mover("powers") == power

    def denied(self, tool):
        return tool in self.of_mover("forbid").split("+")

    def mine(self, place):
        seat, tokens = self.units.get(place, (None, 0))
        return tokens if seat == self.seat else 0

    def theirs(self, place):
        return self.units.get(place, (None, 0))[1] - self.mine(place)

    def add(self, place, tokens, seat=None):
        seat, before = self.units.pop(place, (self.seat if seat is None else seat, 0))
        if before + tokens:
            self.units[place] = (seat, before + tokens)

    def open_city(self, place):
        if self.tiles.get(place) != "city" or self.theirs(place):
            return False
        mine = self.mine(place) or place == self.homes[self.seat]
        return self.rules.empty_city == "anyone" or bool(mine)

    def hub(self, place):
        return self.mine(place) >= 3 or self.open_city(place)

    def booster(self, place):
        as_base = self.rules.base_bonus * (self.mine(place) >= 4)
        return max(as_base, self.rules.city_bonus * self.open_city(place))

    def infantry(self, origin):
        biome = self.tiles[origin]
        picks = {biome} & {*OPEN_GROUND, "biohazard"}
        if self.rules.hub_origin and (biome == "city" or self.mine(origin) >= 3):
            picks = OPEN_GROUND
        return [end for pick in picks or [None] for end in self.walk(origin, pick)]

    def walk(self, origin, biome):
        through, frontier = set(), [origin]
        while frontier:
            for place in beside(frontier.pop()):
                same = place in self.tiles and self.tiles[place] == biome
                passable = self.hub(place) or (same and place not in self.units)
                if passable and place != origin and place not in through:
                    through.add(place)
                    frontier.append(place)
        bonus = sum(map(self.booster, through))
        ends = {end for place in through | {origin} for end in beside(place)}
        return [(end, bonus) for end in ends if end in self.tiles and end != origin]

    def artillery(self, origin, nuke):
        def stone(place):
            if self.tiles[place] == "water":
                return self.rules.water_stones and self.mine(place)
            small = 0 < self.theirs(place) <= (1 if nuke else 2)
            return self.tiles[place] != "city" and (self.mine(place) or small)

        def fly(start, direction, crossed, used, bonus):
            place = step(start, direction)
            if place not in self.tiles or place == origin:
                return
            if crossed or self.hub(place):
                yield place, bonus
            if self.hub(place):
                for turn in set(range(6)) - {(direction + 3) % 6} if place not in used else ():
                    yield from fly(place, turn, True, used | {place}, bonus + self.booster(place))
            elif stone(place):
                yield from fly(place, direction, True, used, bonus)

        return [end for direction in range(6) for end in fly(origin, direction, False, set(), 0)]

    def airborne(self, origin):
        def clear(place, least):
            return place in self.tiles and (
                self.tiles[place] != "mountain" or self.mine(place) >= least
            )

        def overflown(place):
            quiet = self.theirs(place) not in (1, 2) or self.tiles[place] == "city"
            return clear(place, 4) and quiet

        def leg(start, length):
            ends = set(beside(start))
            for _ in range(length - 1):
                ends = {end for over in ends if overflown(over) for end in beside(over)}
            least = 1 if self.rules.mountain_landing == "joining" else 4
            return {end for end in ends if clear(end, least) and distance(start, end) == length}

        def fly(start, used, bonus):
            for end in {end for length in lengths for end in leg(start, length)}:
                yield end, bonus
                if self.hub(end) and end not in used:
                    yield from fly(end, used | {end}, bonus + self.booster(end))

        lengths = [self.rules.flight_length]
        if self.has("airborne-corps"):
            lengths = [lengths[0] + 1, *lengths * (self.rules.corps_range == "two-or-three")]
        return list(fly(origin, {origin}, 0))

    def leads(self, origin, kind):
        """Attack less defence at each region that it comes to; None where there is no fight."""
        leaving = 0 if kind == "nuke" else kind
        self.add(origin, -leaving)
        if kind in (1, 3):
            ends = self.infantry(origin) if kind == 1 else self.airborne(origin)
        else:
            ends = self.artillery(origin, kind == "nuke")
        leads = {}
        for end, bonus in sorted(ends):
            near = [self.mine(place) for place in beside(end) if self.mine(place)]
            support = sum(near) if self.rules.support_per == "unit" else len(near)
            support *= kind != "nuke" or self.rules.nuke_support
            seat, defence = self.units.get(end, (None, 0))
            for place in beside(end):
                defence += self.theirs(place) >= 4 and self.units[place][0] == seat
            leads[end] = (leaving or 1) + bonus + support - defence if self.theirs(end) else None
        self.add(origin, leaving)
        return leads

    def legal(self):
        if self.result:
            return set()
        if self.sources:
            return {f"spread {name(a)} {name(b)}" for a in self.sources for b in self.turnable(a)}
        if self.swapped:
            return {"end"}
        actions = set()
        if not self.moves and len(self.returned) < self.rules.max_returns:
            actions |= self.openers()
        if not self.returned:
            may_take = self.rules.pie and self.turns == 1 and not self.taken
            return actions | {"take"} if may_take else actions
        actions |= {"end", "convert"} if self.convertible else {"end"}
        if self.offer and self.offer[2] > 0 and self.offer[1] in self.alive:
            places = [self.offer[0], *beside(self.offer[0])]
            actions |= {f"capture {name(place)}" for place in places if self.mine(place)}
        if self.moves < len(self.returned):
            for origin in [place for place in self.units if self.mine(place)]:
                actions |= set(self.moves_from(origin))
        return actions | set(self.swaps() if self.has("covert-network") else ())

    def openers(self):
        actions = set()
        for place, (seat, tokens) in self.units.items():
            if place in self.returned:
                continue
            if self.hostages[self.seat][seat]:
                actions.add(f"return {name(place)}")
            if seat == self.seat and self.reserve[seat] and tokens < self.rules.meltdown_stack:
                actions.add(f"deploy {name(place)}")
        return actions

    def swaps(self):
        near = [p for p in self.units if 0 < self.theirs(p) < 4 and any(map(self.mine, beside(p)))]
        for a, b in itertools.combinations(sorted(near), 2):
            if self.units[a][0] == self.units[b][0] and self.units[a] != self.units[b]:
                yield f"swap {name(a)} {name(b)}"

    def turnable(self, source):
        near = [place for place in beside(source) if place in self.tiles]
        return [place for place in near if self.tiles[place] not in ("city", "biohazard")]

    def moves_from(self, origin):
        rules, tokens, here = self.rules, self.mine(origin), name(origin)
        free = min(tokens - self.moved[origin], rules.max_tokens_moved - self.tokens_moved, 3)
        least = 0 if rules.ties_won_by == "attacker" else 1
        for kind in range(1, free + 1):
            if not rules.split_platoons and tokens < 4 and kind != tokens:
                continue
            if kind == 3 and self.denied("airborne"):
                continue
            for end, lead in self.leads(origin, kind).items():
                group = self.mine(end) + kind * (end != origin)
                room = rules.meltdown_stack
                if self.tiles[end] == "biohazard":
                    room = 3 if self.fallout else 0
                sheltered = (kind, self.tiles[origin]) == (2, "forest")
                if group <= room and (lead is None or (lead >= least and not sheltered)):
                    yield f"move {kind} {here} {name(end)}"
        if tokens >= 4 and free > 0 and not self.denied("nukes"):
            for end, lead in self.leads(origin, "nuke").items():
                sea = self.tiles[end] == "water" and end not in self.units
                ruin = self.tiles[end] == "biohazard" and not rules.nuke_biohazard
                barred = sea or ruin or end in beside(origin) or end == self.homes[self.seat]
                if not barred and self.price(lead) <= self.isotopes[self.seat]:
                    yield f"nuke {here} {name(end)}"

    def price(self, lead):
        return 1 if lead is None else max(1, (self.rules.ties_won_by == "defender") - lead)

    def play(self, action):
        word, *parts = action.split()
        offer, convertible = self.offer, self.convertible
        self.offer = self.convertible = None
        if word == "spread":
            self.spread(*map(region, parts))
            return
        if word == "take":
            self.taken = True
        elif word == "return":
            self.give_back(region(parts[0]))
        elif word == "deploy":
            self.reserve[self.seat] -= 1
            self.returned.append(region(parts[0]))
            self.join(region(parts[0]), 1, may_convert=self.rules.deploy_converts)
            self.arm(region(parts[0]), 1)
        elif word == "move":
            self.move(int(parts[0]), region(parts[1]), region(parts[2]))
        elif word == "nuke":
            origin, end = map(region, parts)
            self.isotopes[self.seat] -= self.price(self.leads(origin, "nuke")[end])
            self.add(origin, -int(self.rules.nuke_spends_unit))
            self.moves, self.tokens_moved = self.moves + 1, self.tokens_moved + 1
            self.blast(end, True, "nuke")
        elif word == "capture":
            self.give_up(region(parts[0]))
            self.hostages[self.seat][offer[1]] += 1
            self.offer = (*offer[:2], offer[2] - 1)
        elif word == "convert":
            self.give_up(convertible)
            self.isotopes[self.seat] += 1
        elif word == "swap":
            a, b = map(region, parts)
            self.units[a], self.units[b], self.swapped = self.units[b], self.units[a], True
        self.settle()
        if not self.result and (word == "end" or self.seat not in self.alive):
            self.end_turn()

    def give_up(self, place):
        self.add(place, -1)
        self.moved[place] = max(0, self.moved[place] - 1)

    def give_back(self, place):
        self.hostages[self.seat][self.units[place][0]] -= 1
        self.returned.append(place)
        if self.theirs(place) == self.rules.meltdown_stack:
            self.blast(place, self.rules.meltdown_spreads, "meltdown")
        elif self.theirs(place) == 3 and self.tiles[place] == "biohazard":
            del self.units[place]
        else:
            self.add(place, 1)

    def join(self, place, tokens, may_convert):
        if may_convert and self.mine(place) + tokens * (self.rules.convert_when == "forming") >= 4:
            self.convertible = place
        self.add(place, tokens)

    def arm(self, place, arrived):
        self.settle()
        formed = 1 <= self.mine(place) - arrived <= 3 and self.mine(place) >= 4
        if formed and self.has("arms-industry") and not self.result:
            self.isotopes[self.seat] += 1
            if self.rules.arms_spends_unit:
                self.give_up(place)

    def move(self, kind, origin, end):
        lead = self.leads(origin, kind)[end]
        self.add(origin, -kind)
        if lead is not None:
            seat, defenders = self.units.pop(end)
            captives = min(defenders, lead - (self.rules.capture_margin != "difference"))
            captives = 0 if self.denied("captures") else max(0, captives)
            if self.siege and self.rules.siege_capture == "free":
                self.hostages[self.seat][seat] += captives
            else:
                self.offer = (end, seat, captives)
        self.join(end, kind, may_convert=lead is None)
        self.moved[end] += kind
        if self.rules.move_locks == "region":
            self.moved[end] = self.mine(end)
        self.moves, self.tokens_moved = self.moves + 1, self.tokens_moved + kind
        if end != origin:
            self.arm(end, kind)

    def blast(self, place, spreads, ending):
        if any(self.homes[seat] == place for seat in self.alive - {self.seat}):
            self.result = (self.seat, ending)
        self.tiles[place] = "biohazard"
        for hit in [place, *beside(place)] if spreads else [place]:
            self.units.pop(hit, None)
            self.moved[hit] = 0

    def resolve(self):
        on_mountain = {"airborne": (3,), "infantry": (1,), "both": (1, 3)}
        fatal = {
            "water": (1, 2),
            "desert": (1,),
            "mountain": on_mountain[self.rules.mountain_destroys],
        }
        for place, (seat, tokens) in list(self.units.items()):
            exposed = seat == self.seat or self.rules.fallout_destroys == "any-turn"
            poisoned = self.tiles[place] == "biohazard" and exposed
            if poisoned or tokens in fatal.get(self.tiles[place], ()):
                del self.units[place]

    def settle(self):
        for seat in self.alive:
            owner, tokens = self.units.get(self.homes[seat], (seat, 0))
            if owner != seat and tokens >= 4:
                self.result = self.result or (owner, "occupation")
        if not self.result:
            self.remove(self.alive - {seat for seat, _ in self.units.values()}, "annihilation")

    def remove(self, seats, ending):
        self.alive -= seats
        self.units = {place: unit for place, unit in self.units.items() if unit[0] in self.alive}
        for seat in seats:
            self.isotopes[seat] = self.reserve[seat] = 0
            for other in range(len(self.homes)):
                self.hostages[seat][other] = self.hostages[other][seat] = 0
        if len(self.alive) < 2:
            self.result = (min(self.alive, default=None), ending)

    def end_turn(self):
        self.resolve()
        self.settle()
        self.turns += 1
        if self.siege and self.turns >= self.rules.max_turns:
            self.result = self.result or (None, "unfinished")
        self.start_turn(self.seat + 1, spread_due=True)

    def clear_turn(self):
        self.returned, self.moved, self.moves, self.tokens_moved = [], Counter(), 0, 0
        self.offer = self.convertible = None
        self.swapped = False

    def start_turn(self, seat, spread_due):
        self.clear_turn()
        while not self.result:
            self.seat = seat = seat % len(self.homes)
            if self.fallout and spread_due and seat == self.first:
                self.sources = {place for place in self.tiles if self.tiles[place] == "biohazard"}
                self.go_on_spreading()
                return
            if seat in self.alive and self.openers():
                return
            if seat in self.alive:
                self.remove({seat}, "attrition")
                if not self.result and self.homes[seat]:
                    self.tiles[self.homes[seat]] = "biohazard"
                    self.units.pop(self.homes[seat], None)
                    self.settle()
            seat, spread_due = seat + 1, True

    def spread(self, source, place):
        self.sources.remove(source)
        self.tiles[place] = "biohazard"
        if self.units.get(place, (None, 0))[1] >= 4:
            del self.units[place]
        self.settle()
        if not self.result:
            self.go_on_spreading()

    def go_on_spreading(self):
        self.sources = set(filter(self.turnable, self.sources))
        if self.sources:
            self.seat = min(self.alive, key=lambda seat: (seat - self.first) % len(self.homes))
        else:
            self.start_turn(self.first, spread_due=False)

"""The rules written the slow and obvious way, sharing no code with the kernel."""

from collections import Counter

STEPS = [(1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1)]


def region(text):
    return tuple(map(int, text.split(",")))


def name(place):
    return f"{place[0]},{place[1]}"


def step(place, direction):
    return place[0] + STEPS[direction][0], place[1] + STEPS[direction][1]


def beside(place):
    return [step(place, direction) for direction in range(6)]


class Reference:
    def __init__(self, position, rules):
        self.rules = rules
        self.tiles = {region(k): biome for k, biome in position["tiles"].items()}
        self.homes = [region(home) for home in position["homes"]]
        self.units = {region(k): tuple(unit) for k, unit in position["units"].items()}
        self.isotopes = list(position["isotopes"])
        self.hostages = [list(row) for row in position["hostages"]]
        self.alive = set(range(len(self.homes)))
        self.result = None
        self.start_turn(position["to_move"])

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
        return int(self.mine(place) >= 4 or self.open_city(place))

    def infantry(self, origin):
        biome, through, frontier = self.tiles[origin], set(), [origin]
        while frontier:
            for place in beside(frontier.pop()):
                same = self.tiles.get(place) == biome and biome in ("field", "forest", "mountain")
                passable = self.hub(place) or (same and place not in self.units)
                if passable and place != origin and place not in through:
                    through.add(place)
                    frontier.append(place)
        bonus = sum(map(self.booster, through))
        ends = {end for place in through | {origin} for end in beside(place)}
        return [(end, bonus) for end in ends if end in self.tiles and end != origin]

    def artillery(self, origin, nuke):
        def stone(place):
            small = 0 < self.theirs(place) <= (1 if nuke else 2)
            return self.tiles[place] not in ("water", "city") and (self.mine(place) or small)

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
        def clear(place):
            return place in self.tiles and (
                self.tiles[place] != "mountain" or self.mine(place) >= 4
            )

        def fly(start, used, bonus):
            landings = {
                end
                for over in beside(start)
                if clear(over) and (self.theirs(over) not in (1, 2) or self.tiles[over] == "city")
                for end in beside(over)
                if clear(end) and end != start and end not in beside(start)
            }
            for end in landings:
                yield end, bonus
                if self.hub(end) and end not in used:
                    yield from fly(end, used | {end}, bonus + self.booster(end))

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
        actions = set()
        if not self.moves and len(self.returned) < 3:
            actions |= {
                f"return {name(place)}"
                for place, (seat, _) in self.units.items()
                if self.hostages[self.seat][seat] and place not in self.returned
            }
        if not self.returned:
            return actions
        actions |= {"end", "convert"} if self.convertible else {"end"}
        if self.offer and self.offer[2] > 0 and self.offer[1] in self.alive:
            places = [self.offer[0], *beside(self.offer[0])]
            actions |= {f"capture {name(place)}" for place in places if self.mine(place)}
        if self.moves < len(self.returned):
            for origin in [place for place in self.units if self.mine(place)]:
                actions |= set(self.moves_from(origin))
        return actions

    def moves_from(self, origin):
        tokens, here = self.mine(origin), name(origin)
        free = min(tokens - self.moved[origin], 3 - self.tokens_moved)
        for kind in range(1, free + 1):
            if not self.rules.split_platoons and tokens < 4 and kind != tokens:
                continue
            for end, lead in self.leads(origin, kind).items():
                room = end == origin or self.mine(end) + kind <= 9
                wins = lead is None or (lead > 0 and (kind, self.tiles[origin]) != (2, "forest"))
                if room and wins and self.tiles[end] != "biohazard":
                    yield f"move {kind} {here} {name(end)}"
        if tokens >= 4 and free > 0:
            for end, lead in self.leads(origin, "nuke").items():
                sea = self.tiles[end] == "water" and end not in self.units
                barred = sea or end in beside(origin) or end == self.homes[self.seat]
                if not barred and self.price(lead) <= self.isotopes[self.seat]:
                    yield f"nuke {here} {name(end)}"

    @staticmethod
    def price(lead):
        return 1 if lead is None else max(1, 1 - lead)

    def play(self, action):
        word, *parts = action.split()
        offer, convertible = self.offer, self.convertible
        self.offer = self.convertible = None
        if word == "return":
            self.give_back(region(parts[0]))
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
        self.settle()
        if not self.result and (word == "end" or self.seat not in self.alive):
            self.resolve()
            self.settle()
            self.start_turn(self.seat + 1)

    def give_up(self, place):
        self.add(place, -1)
        self.moved[place] = max(0, self.moved[place] - 1)

    def give_back(self, place):
        self.hostages[self.seat][self.units[place][0]] -= 1
        self.returned.append(place)
        if self.theirs(place) == 9:
            self.blast(place, self.rules.meltdown_spreads, "meltdown")
        else:
            self.add(place, 1)

    def move(self, kind, origin, end):
        lead = self.leads(origin, kind)[end]
        self.add(origin, -kind)
        if lead is not None:
            seat, defenders = self.units.pop(end)
            self.offer = (
                end,
                seat,
                min(defenders, lead - (self.rules.capture_margin != "difference")),
            )
        elif self.mine(end) + kind * (self.rules.convert_when == "forming") >= 4:
            self.convertible = end
        self.add(end, kind)
        self.moved[end] += kind
        self.moves, self.tokens_moved = self.moves + 1, self.tokens_moved + kind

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
        for place, (_, tokens) in list(self.units.items()):
            if tokens in fatal.get(self.tiles[place], ()):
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
            self.isotopes[seat] = 0
            for other in range(len(self.homes)):
                self.hostages[seat][other] = self.hostages[other][seat] = 0
        if len(self.alive) < 2:
            self.result = (min(self.alive, default=None), ending)

    def start_turn(self, seat):
        self.returned, self.moved, self.moves, self.tokens_moved = [], Counter(), 0, 0
        self.offer = self.convertible = None
        while not self.result:
            self.seat = seat = seat % len(self.homes)
            if seat in self.alive and sum(self.hostages[seat]):
                return
            if seat in self.alive:
                self.remove({seat}, "attrition")
                if not self.result:
                    self.tiles[self.homes[seat]] = "biohazard"
                    self.units.pop(self.homes[seat], None)
                    self.settle()
            seat += 1

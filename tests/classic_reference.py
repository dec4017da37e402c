"""A naive second engine for the classic edition, which shares no code with the kernel."""

import copy
import itertools

STEPS = [(1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1)]
SIDES = ["e", "se", "sw", "w", "nw", "ne"]
OPEN_GROUND = ("field", "forest", "mountain")
FATAL = {("water", 1), ("water", 2), ("desert", 1), ("mountain", 3)}


def place(text):
    return tuple(map(int, text.split(",")))


def name(region):
    return f"{region[0]},{region[1]}"


def step(region, side):
    return region[0] + STEPS[side][0], region[1] + STEPS[side][1]


def apart(a, b):
    q, r = a[0] - b[0], a[1] - b[1]
    return max(abs(q), abs(r), abs(q + r))


class Reference:
    """`turn` is a generator that yields each seat's choices and is sent the one that is made."""

    def __init__(self, position):
        self.tiles = {place(r): tile for r, tile in position["tiles"].items()}
        self.units = {place(r): tuple(unit) for r, unit in position["units"].items()}
        self.homes = [place(home) for home in position["homes"]]
        self.nukes, self.hostages = list(position["isotopes"]), copy.deepcopy(position["hostages"])
        self.rules, self.turns = position["rules"], position.get("turns", 0)
        self.living, self.harvested, self.result = set(range(len(self.homes))), set(), None
        self.cities = sum(t == "city" and r != (0, 0) for r, t in self.tiles.items())
        self.mover = position["to_move"]
        self._game = self.game()
        self.to_move, self.legal = next(self._game, (None, []))

    def play(self, action):
        try:
            self.to_move, self.legal = self._game.send(action)
        except StopIteration:
            self.legal = []

    # The board.

    def is_land(self, region):
        return self.tiles.get(region, "biohazard").split()[0] not in ("biohazard", "river")

    def sides(self, region):
        words = self.tiles.get(region, "").replace("-", " ").split()
        return [SIDES.index(word) for word in words[1:]]

    def exits(self, region, side):
        """Where a step that way comes out, each with its heading and whether it took a river."""
        first = step(region, side)
        if self.is_land(first):
            return [(first, side, False)]
        found, seen, todo = [], set(), [(first, side)]
        while todo:
            tile, heading = todo.pop()
            if (heading + 3) % 6 in self.sides(tile) and tile not in seen:
                seen.add(tile)
                for out in self.sides(tile):
                    beyond = step(tile, out)
                    if not self.is_land(beyond):
                        todo.append((beyond, out))
                    elif beyond != region:
                        found.append((beyond, out, True))
        return found

    def toward(self, region, side):
        return {end for end, _, _ in self.exits(region, side)}

    def neighbours(self, region):
        return {end for side in range(6) for end in self.toward(region, side)}

    def count(self, region):
        return self.units.get(region, (None, 0))[1]

    def owner(self, region):
        return self.units.get(region, (None, 0))[0]

    def is_rival(self, region, seat):
        return self.owner(region) not in (None, seat)

    def add(self, region, seat, tokens):
        total = self.count(region) + tokens
        self.units.pop(region, None)
        if total:
            self.units[region] = (seat, total)

    def wither(self):
        self.units = {r: u for r, u in self.units.items() if (self.tiles[r], u[1]) not in FATAL}

    # Movement.

    def infantry(self, origin):
        def bridges(region):
            big = self.owner(region) == self.mover and self.count(region) >= 3
            return big or (
                self.tiles[region] == "city" and (region == origin or not self.count(region))
            )

        seen, todo, reach = {origin}, [origin], set()
        while todo:
            here = todo.pop()
            for there, _, by_river in (e for side in range(6) for e in self.exits(here, side)):
                reach.add(there)
                alike = by_river or bridges(here) or self.tiles[there] == self.tiles[here]
                walks = alike and self.tiles[there] in OPEN_GROUND and not self.count(there)
                if there not in seen and (walks or bridges(there)):
                    seen.add(there)
                    todo.append(there)
        return reach - {origin}

    def artillery(self, origin):
        seen, todo, reach = set(), [(origin, side) for side in range(6)], set()
        while todo:
            here, side = run = todo.pop()
            if run in seen:
                continue
            seen.add(run)
            for there, heading, by_river in self.exits(here, side):
                if there == origin or (by_river and not self.count(there)):
                    continue
                if here != origin:
                    reach.add(there)
                if self.tiles[there] == "city" or self.count(there) >= 3:
                    todo += [(there, way) for way in range(6) if way != (heading + 3) % 6]
                elif self.count(there):
                    todo.append((there, heading))
        return reach

    def airborne(self, origin):
        def clear(region):
            flak = self.is_rival(region, self.mover) and self.count(region) not in (1, 3)
            return not flak and self.tiles.get(region, "biohazard") not in ("mountain", "biohazard")

        used, todo, reach = {origin}, [origin], set()
        while todo:
            here = todo.pop()
            for first, second in itertools.product(range(6), repeat=2):
                there = step(step(here, first), second)
                lands = self.is_land(there) and self.tiles[there] != "mountain"
                if apart(here, there) == 2 and clear(step(here, first)) and lands:
                    reach.add(there)
                    if (
                        there not in used
                        and self.owner(there) == self.mover
                        and self.count(there) > 2
                    ):
                        used.add(there)
                        todo.append(there)
        return reach - {origin}

    def catches(self, target, home):
        return apart(target, home) <= (self.rules.get("home_nuked_by", "blast") == "blast")

    def helpers(self, target, origin, tokens):
        return {
            region
            for region in self.neighbours(target)
            if self.count(region) - tokens * (region == origin)
            and self.owner(region) not in (self.owner(target), *self.refused)
        }

    def far_flanks(self, victim, near):
        return {
            far
            for side in range(6)
            if near in self.toward(victim, side)
            for far in self.toward(victim, (side + 3) % 6)
            if far != near and self.is_rival(far, self.owner(victim))
        }

    def victims(self, near):
        return {
            region
            for region in self.neighbours(near)
            if self.is_rival(region, self.mover)
            and self.count(region) <= 3
            and self.far_flanks(region, near)
        }

    def may_stay(self, tokens, origin, target):
        if self.is_rival(target, self.mover):
            forest = "forest" in (self.tiles[origin], self.tiles[target])
            strength = tokens + len(self.helpers(target, origin, tokens))
            if self.count(target) > 3 or strength <= self.count(target) or (tokens == 2 and forest):
                return False
        before = dict(self.units)
        if self.is_rival(target, self.mover):
            del self.units[target]
        self.add(origin, self.mover, -tokens)
        self.add(target, self.mover, tokens)
        standing = self.count(target)
        self.wither()
        foes = {r for r in self.units if self.is_rival(r, self.mover)} - self.victims(target)
        flanked = any(
            a != b
            for side in range(3)
            for a in self.toward(target, side) & foes
            for b in self.toward(target, side + 3) & foes
        )
        alive, self.units = target in self.units, before
        return alive and standing <= 9 and (standing > 3 or not flanked)

    def moves(self):
        for origin, (seat, present) in list(self.units.items()):
            if seat != self.mover:
                continue
            for tokens, ways in enumerate(
                (self.infantry, self.artillery, self.airborne)[:present], 1
            ):
                for target in ways(origin):
                    if self.may_stay(tokens, origin, target):
                        yield f"move {tokens} {name(origin)} {name(target)}"
            for target in self.artillery(origin) if present > 3 and self.nukes[seat] else ():
                firm = not self.count(target) and self.tiles[target] not in ("water", "desert")
                if (firm or self.owner(target) == seat) and not self.catches(
                    target, self.homes[seat]
                ):
                    yield f"nuke {name(origin)} {name(target)}"

    # A turn.

    def rival_homes(self):
        return [self.homes[seat] for seat in self.living - {self.mover}]

    def receiving(self, seat):
        if (seat, 9) in self.units.values():
            return []
        homes = [self.homes[other] for other in self.living]
        return [r for r in self.units if self.owner(r) == seat and r not in homes]

    def remove(self, seats, ending):
        for seat in seats:
            self.living.remove(seat)
            self.units = {r: unit for r, unit in self.units.items() if unit[0] != seat}
            self.nukes[seat] = 0
            for other in range(len(self.homes)):
                self.hostages[seat][other] = self.hostages[other][seat] = 0
        if seats and len(self.living) < 2:
            self.result = (next(iter(self.living), None), ending)

    def remove_empty(self):
        self.remove(self.living - {seat for seat, _ in self.units.values()}, "annihilation")

    def consent(self, regions):
        for offset in range(1, len(self.homes)):
            seat = (self.mover + offset) % len(self.homes)
            if seat in map(self.owner, regions) and (yield seat, ["accept", "refuse"]) == "refuse":
                self.refused.add(seat)
                return False
        return True

    def take(self, victims, given):
        parties = {self.mover, *map(self.owner, given)}
        for victim in victims:
            seat, tokens = self.units.pop(victim)
            for party in parties:
                self.hostages[party][seat] += tokens // len(parties)
            self.hostages[self.mover][seat] += tokens % len(parties)
        for region in given:
            del self.units[region]

    def choose(self, word, regions, optional=True):
        chosen = yield self.mover, [f"{word} {name(r)}" for r in regions] + ["pass"] * optional
        return None if chosen == "pass" else place(chosen.split()[1])

    def game(self):
        while self.result is None:
            if self.turns == self.rules.get("max_turns", 1000):
                self.result = (None, "unfinished")
            elif self.mover in self.living:
                due = any(self.receiving(seat) for seat in self.living - {self.mover})
                if due and not sum(self.hostages[self.mover]):
                    self.remove({self.mover}, "attrition")
                else:
                    yield from self.turn()
                    self.turns += 1
            self.mover = (self.mover + 1) % len(self.homes)

    def turn(self):
        seat, self.refused = self.mover, set()
        if places := [r for s in self.living if self.hostages[seat][s] for r in self.receiving(s)]:
            region = yield from self.choose("return", places, False)
            self.hostages[seat][self.owner(region)] -= 1
            self.add(region, self.owner(region), 1)
            self.wither()
            self.remove_empty()
        done = self.result is not None
        while not done:
            word, *parts = (yield seat, list(self.moves()) or ["pass"]).split()
            if word == "nuke":
                self.nuke(*map(place, parts))
            done = word != "move" or (yield from self.move(int(parts[0]), *map(place, parts[1:])))
        if not self.result and self.rules.get("exploration") and self.nukes[seat] > self.cities / 2:
            self.result = (seat, "exploration")
        if not self.result:
            self.remove_empty()

    def nuke(self, origin, target):
        self.add(origin, self.mover, -1)
        self.nukes[self.mover] -= 1
        self.units = {r: unit for r, unit in self.units.items() if apart(r, target) > 1}
        self.tiles[target] = "biohazard"
        self.wither()
        if any(self.catches(target, home) for home in self.rival_homes()):
            self.result = (self.mover, "nuke")

    def move(self, tokens, origin, target):
        given, attack = set(), self.is_rival(target, self.mover)
        while attack and tokens + len(given) <= self.count(target):
            free = self.helpers(target, origin, tokens) - given
            given.add((yield from self.choose("support", free, False)))
        if not (yield from self.consent(given)):
            return False
        self.add(origin, self.mover, -tokens)
        self.take([target] * attack, given)
        self.add(target, self.mover, tokens)
        self.wither()
        won = target in self.rival_homes() and self.count(target) > 3
        if not won:
            yield from self.smother(target)
        yield from self.blind_side(target, won)
        ripe = self.tiles[target] == "city" and target not in (
            *self.harvested,
            self.homes[self.mover],
        )
        if won:
            self.result = (self.mover, "occupation")
        elif ripe and self.count(target) > 4 and (yield self.mover, ["harvest", "pass"]) != "pass":
            self.add(target, self.mover, -1)
            self.nukes[self.mover] += 1
            self.harvested.add(target)
        return True

    def smother(self, target):
        while True:
            rings = {
                victim: {r for r in self.tiles if apart(r, victim) == 1 and self.is_land(r)}
                - {target}
                for victim in self.units
                if apart(victim, target) == 1 and self.is_rival(victim, self.mover)
            }
            closed = [
                victim
                for victim, ring in rings.items()
                if not {None, self.owner(victim), *self.refused} & set(map(self.owner, ring))
            ]
            if not closed or not (victim := (yield from self.choose("smother", closed))):
                return
            if (yield from self.consent(rings[victim])):
                self.take([victim], rings[victim])

    def blind_side(self, target, won):
        victims = self.victims(target)
        while not won:
            flanks = {
                far for victim in victims for far in self.far_flanks(victim, target)
            } - victims
            flanks = [far for far in flanks if self.owner(far) not in self.refused]
            if not flanks or not (flank := (yield from self.choose("sacrifice", flanks))):
                break
            if (yield from self.consent([flank])):
                taken = {victim for victim in victims if flank in self.far_flanks(victim, target)}
                self.take(taken, [flank])
                victims -= taken
        for victim in victims:
            del self.units[victim]

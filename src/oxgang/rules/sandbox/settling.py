"""Peopling a map: a home and its villages, dungeons, lairs and factions, rumours, and a party ready to set out."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from oxgang.errors import Refusal
from oxgang.rules import lines, sight, survey
from oxgang.rules.house import FULL_GAME, Value, amend
from oxgang.rules.lore import details, following, premises, rumours, subjects, tags
from oxgang.rules.lore.teller import Teller
from oxgang.rules.rulebook import Rulebook, built_in_tables
from oxgang.rules.sandbox.land import Country
from oxgang.rules.scene import Progress
from oxgang.rules.wilds import plans
from oxgang.world import clock
from oxgang.world.party import plus
from oxgang.world.subject import Fact, Subject
from oxgang.world.things import Road, Site, Thing, Water

LEAST_LAND = 30
_STOCKED = 0.4
"""The share of the land that is prepared. The rest is to be surveyed at the table."""
_BEASTS = ("bugbear", "ogre", "giant", "troll", "dragon", "demon")
_SEATS = (
    (("keep", "castle", "manor", "temple"), "in use", None),
    (("tower", "outpost", "quarry", "mine", "camp"), "occupied", "criminals"),
    (("chapel", "hermitage", "cave", "barracks", "monolith"), "occupied", "heretics"),
)
_MEMBERS, _DAYS_OF_FOOD = 4, 7
_RUMOURS, _HEARD = 6, 3


def make_sandbox(teller: Teller, progress: Progress, rules: Mapping[str, Value], *, stay: bool) -> Subject:
    """Returns the home town. The party is put there, unless it is to `stay` where it is: then home is near by."""
    if subjects.listed(teller.world, "premise"):
        raise Refusal("This map has been made a sandbox already. To add to it, stock more hexes.")
    own = teller.world.book.own
    teller.world.book = Rulebook(replace(own, house=amend(amend(own.house, FULL_GAME), rules)))
    return _Settling(teller, stay).made(progress)


def set_out(teller: Teller, home: Subject) -> None:
    """Give a party that has no members some, with food, water and the price of as much food again.

    It hears half of the talk at home.
    """
    world, chance = teller.world, teller.chance("party")
    if not any(group.members for group in world.party.groups):
        members, group = list[str](), world.party.groups[0]
        for name in (teller.somebody(chance).text.split()[0] for _ in range(_MEMBERS)):
            members += [name] * (name not in members)
        meals = len(members) * _DAYS_OF_FOOD
        market = world.book.pack.market
        stores = {"food": meals, "water": meals, market.coin: meals * market.asks.get("food", 0)}
        world.put_group(replace(group, members=tuple(members), goods=plus(group.goods, stores)))
    teller.look_afresh()
    rumours.lay_in(teller, home, _RUMOURS - len(rumours.told_at(world, home)))
    for rumour in rumours.told_at(world, home)[:_HEARD]:
        subjects.find(world, rumour.id)


class _Settling:
    def __init__(self, teller: Teller, stay: bool) -> None:
        self._teller, self._world, self._stay = teller, teller.world, stay
        self._country, self._chance = Country(teller.world), teller.chance("sandbox")
        hexes = list(self._world.hexes())
        worked = {hex.label for hex in hexes if hex.surveyed or hex.stocked or any(map(_is_content, hex.things))}
        visited = {hex.label for hex in hexes if hex.visited}
        self._hers = worked | (visited if len(visited) > 1 else set())
        self._taken = set(self._hers)
        self._rivers = {hex.label for hex in hexes if any(isinstance(one, Water) and one.flows for one in hex.things)}
        self._placed: list[tuple[str, Thing]] = []

    def made(self, progress: Progress) -> Subject:
        world, teller, country = self._world, self._teller, self._country
        land = country.mainland()
        if sum(label not in self._hers for label in land) < LEAST_LAND:
            raise Refusal(f"A sandbox needs {LEAST_LAND} hexes of free land in one piece. Use a larger map.")
        self._name_regions()
        if not self._rivers:
            self._lay_rivers()
        home = self._home(land)
        reach = country.spread(home, lambda label: label not in country.water, 260)
        villages = [
            self._place(reach, home, 3, 6, name, "in use", obvious=True) for name in ("village", "village", "hamlet")
        ]
        for village in villages:
            self._lay_road(village, home)
        for age in self._chance.shuffled((3, 4, 5)):
            self._place(reach, home, 2, 7, "dungeon", None, age=age)
        for beast in self._chance.shuffled(_BEASTS)[:3]:
            self._place(reach, home, 3, 9, beast, "in use")
        seats = [self._place(reach, home, 3, 8, self._chance.pick(names), *held) for names, *held in _SEATS]
        self._stock()
        named = details.name(teller, self._placed)
        factions = self._factions([self._subject_in(label) for label in seats])
        details.word(teller, named, progress)
        town = self._subject_in(home)
        teller.introduce(town.id, "roads", "Roads lead to {}.", [self._subject_in(label) for label in villages])
        self._open(town, factions)
        for faction in subjects.under(world, "faction"):
            plans.make_plan(teller, faction, clock.day(world.party.next_up.now))
        following.follow(teller)
        self._tell_the_party(subjects.the(world, town.id))
        return subjects.the(world, town.id)

    def _name_regions(self) -> None:
        for middle, *rest in self._country.regions(self._chance):
            self._teller.told(self._teller.new("region", middle, extent=(middle, *rest)))

    def _lay_rivers(self) -> None:
        for course in self._country.rivers(self._chance, self._hers):
            lines.draw_line(self._world, "river", course)
            self._name_line(course, Water)
            self._rivers.update(label for label in course if label not in self._country.water)

    def _lay_road(self, village: str, home: str) -> None:
        world = self._world
        roads = {home, *(label for label, thing in self._placed if isinstance(thing, Road))}
        way = self._country.road(village, {home}, self._hers, self._rivers)
        way = way[max((index for index, label in enumerate(way) if label in roads and label != village), default=0) :]
        if not way:
            return
        for label in way:
            world.put(replace(sight.uncover(world.hex(label), "sight")[0], seen=True))
        lines.draw_line(world, "road", way)
        self._name_line(way, Road)
        for label in way:
            self._placed += [(label, thing) for thing in world.hex(label).things if isinstance(thing, Road)]
            for thing in world.hex(label).things if label not in self._hers else ():
                if isinstance(thing, Water) and thing.flows and not thing.crossing:
                    crossing = "bridge" if label == home else self._chance.pick(("ford", "bridge"))
                    world.change(label, replace(thing, crossing=crossing))

    def _name_line(self, labels: Sequence[str], kind: type[Water | Road]) -> None:
        """At once, before another that joins it can be taken for more of the same."""
        hexes = filter(None, map(self._world.get, labels))
        new = [(hex.label, one) for hex in hexes for one in hex.things if isinstance(one, kind) and not one.subject]
        details.give(self._teller, [pair for pair in new[:1] if not _is_content(pair[1])])

    def _home(self, land: list[str]) -> str:
        """The referee's own town if she has one near the party, or else a new one on good ground."""
        world, party = self._world, self._world.party.groups[0].hex
        near = sorted(land, key=lambda label: world.grid.distance(party, label))
        for label in near[:1] if self._stay else near[:120]:
            for thing in world.hex(label).things:
                if isinstance(thing, Site) and tags.of_site(world.book, thing) >= {"town", "in use"} and thing.title:
                    self._placed.append((label, thing))
                    return label

        def worth(label: str) -> int:
            good = 2 * (self._country.looks[label] in ("plains", "farmland")) + 3 * (label in self._rivers)
            return good - 9 * (self._country.height(label) > 2) - world.grid.distance(party, label)

        free = [label for label in near if label not in self._taken][:40]
        home = free[0] if self._stay else max(free, key=worth)
        self._key(home, "town", "in use", None, self._chance.pick((2, 3)), obvious=True)
        return home

    def _place(
        self,
        reach: list[str],
        home: str,
        nearest: int,
        furthest: int,
        name: str,
        status: str | None,
        occupiers: str | None = None,
        *,
        age: int | None = None,
        obvious: bool = False,
    ) -> str:
        """Key a site at some distance from home and apart from the rest, or as near to that as the map allows."""
        grid, country = self._world.grid, self._country
        sites = [label for label, thing in self._placed if isinstance(thing, Site)]
        free = [label for label in reach if label not in self._taken] or [
            label for label in country.land if label not in self._taken
        ]
        beside, close = ({near for site in sites for near in grid.within(site, gap)} for gap in (1, 2 + obvious))
        wishes = (
            lambda label: nearest <= grid.distance(home, label) <= furthest,
            lambda label: label not in beside,
            lambda label: not obvious or (country.height(label) < 3 and country.looks[label] != "swamp"),
            lambda label: obvious or not self._world.hex(label).seen,
            lambda label: label not in close,
        )
        for wish in wishes:
            free = list(filter(wish, free)) or free
        label = self._chance.pick(free)
        standing = self._chance.pick((1, 2, 2, 3, 3, 4))
        self._key(label, name, status, occupiers, age or standing, obvious=obvious)
        return label

    def _key(
        self, label: str, name: str, status: str | None, occupiers: str | None, age: int, *, obvious: bool
    ) -> None:
        """Without a `status`, it is held by whoever the dice say, or by nobody."""
        tables = built_in_tables()
        if status is None:
            status = self._chance.pick(("long abandoned", "partially occupied", "occupied"))
            occupiers = None if status.endswith("abandoned") else self._chance.pick(tables["occupiers"].rows).text
        category, dated = next(row.key for row in tables["site"].rows if row.text == name), tables["age"].by_total[age]
        site = Site(category, name, dated.text, dated.detail, status, occupiers, keyed=True)
        self._placed.append((label, self._world.add(label, replace(site, reveal="entry" if obvious else "survey"))))
        self._taken.add(label)

    def _stock(self) -> None:
        world, land = self._world, self._country.land
        free = [label for label in self._chance.shuffled(land) if label not in self._taken]
        for label in free[: max(0, int(len(land) * _STOCKED) - (len(land) - len(free)))]:
            self._placed += [(label, thing) for thing in survey.stock(world, self._chance, label)]

    def _subject_in(self, label: str) -> Subject:
        site = next(thing for there, thing in self._placed if there == label and isinstance(thing, Site))
        return subjects.the(self._world, details.now(self._world, label, site).subject)

    def _factions(self, seats: list[Subject]) -> list[Subject]:
        """Before their seats are worded, since a seat's story is its faction's."""
        teller, world = self._teller, self._world
        factions = [
            teller.new("faction", seat.hex, marks=teller.tags(seat), parent=seat.id, part="faction", pronoun="they")
            for seat in seats
        ]
        for seat, faction, rival in zip(seats, factions, factions[1:] + factions[:1], strict=True):
            leader = teller.resident(seat.id, "leader" if "banded" in teller.tags(seat) else "keeper")
            teller.told(
                subjects.change(world, faction.id, cast={"seat": seat.id, "leader": leader.id, "rival": rival.id})
            )
            cast = subjects.the(world, seat.id).cast | {"faction": faction.id, "rival": rival.id}
            subjects.change(world, seat.id, cast=cast)
        return factions

    def _open(self, town: Subject, factions: list[Subject]) -> None:
        world, teller = self._world, self._teller
        assert town.hex is not None
        region = next((one for one in subjects.at(world, town.hex) if one.role == "region"), town)
        cast = {
            "home": town.id,
            "place": town.id,
            "region": region.id,
            "faction": factions[0].id,
            "rival": factions[1].id,
        }
        name = f"The Country round {subjects.in_sentence(town.name)}"
        premise = teller.told(teller.new("premise", None, name, cast=cast))
        premises.join_up(world, premise.id)
        subjects.find(world, premise.id)
        group = world.party.groups[0]
        if not self._stay and group.hex != town.hex:
            self._forget_the_view_from(group.hex)
            group = replace(group, hex=town.hex)
        world.put_group(group)
        if group.hex == town.hex and not world.hex(town.hex).surveyed:
            sight.enter(world, town.hex)
            world.put(replace(sight.uncover(world.hex(town.hex), "survey")[0], surveyed=True, stocked=False))

    def _forget_the_view_from(self, label: str) -> None:
        """The party was put there only for want of a home."""
        world = self._world
        roads = {there for there, thing in self._placed if isinstance(thing, Road)}
        for hex in filter(None, map(world.get, world.grid.within(label, world.book.house.sight))):
            if hex.label not in self._hers and hex.label not in roads:
                things = tuple(replace(one, known=False, reveal="sight") if one.known else one for one in hex.things)
                world.put(replace(hex, seen=False, charted=False, visited=False, things=things))
        world.put(replace(world.hex(label), visited=False))

    def _tell_the_party(self, town: Subject) -> None:
        """It lives here, so it knows the roads, and where to sleep and buy."""
        world = self._world
        common: list[Fact] = [fact for fact in town.facts if fact.part in ("roads", "bed", "market")]
        subjects.with_facts(world, town.id, *(replace(fact, known=True) for fact in common))
        set_out(self._teller, town)


def _is_content(thing: Thing) -> bool:
    """Whether it is more than a line drawn through its hex."""
    return thing.keyed or not isinstance(thing, Water | Road)

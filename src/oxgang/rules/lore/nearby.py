"""The real places near a hex, to which a row's links can lead."""

from functools import cached_property
from typing import NamedTuple

from oxgang.grid import axial
from oxgang.rules.lore import decks, subjects, tags
from oxgang.rules.scene import World
from oxgang.world.subject import REACH
from oxgang.world.things import Site

PLACES = {
    "town": "hamlet/village/town, in use, standing",
    "holy": "religious, in use",
    "fort": "garrison/keep/barracks/castle, in use, standing",
    "ruin": "abandoned",
    "den": "criminals",
    "cult": "heretics",
    "stone": "landmark",
    "delve": "underworld",
    "far": "any",
    "lair": "lair, in use, detailed",
    "neighbour": "kept, detailed",
    "rivals": "criminals, detailed",
}
"""What a site must be to fill each slot."""
LINKS = {slot: slot for slot in PLACES} | {"brute": "lair", "local": "town"}
"""Every slot that leads to another hex, with the slot of the place at which it is found."""


class Near(NamedTuple):
    distance: int
    hex: str
    site: Site
    tags: set[str]


class Nearby:
    """Only a site with a name can be linked to."""

    def __init__(self, world: World, label: str | None, reach: int = REACH, *, here_too: bool = False) -> None:
        self._world, self._label, self._reach, self._here_too = world, label, reach, here_too
        self._by_slot: dict[str, list[Near]] = {}

    def fitting(self, slot: str) -> list[Near]:
        """Nearest first."""
        place = LINKS[slot]
        if place not in self._by_slot:
            self._by_slot[place] = [near for near in self.sites if decks.fit(PLACES[place], near.tags)]
        return self._by_slot[place]

    def can_fill(self, text: str) -> bool:
        return "{" not in text or (wanted := decks.slots(text)).isdisjoint(LINKS) or wanted.isdisjoint(self._lacking)

    @cached_property
    def _lacking(self) -> set[str]:
        return {slot for slot in LINKS if not any(decks.fit(PLACES[LINKS[slot]], near.tags) for near in self.sites)}

    @cached_property
    def sites(self) -> list[Near]:
        if self._label is None:
            return []
        world, found = self._world, []
        centre = world.grid.axial(self._label)
        for place in axial.within(centre, self._reach):
            hex = world.get(world.grid.at(place))
            for site in hex.things if hex and (self._here_too or place != centre) else ():
                if isinstance(site, Site) and site.title:
                    assert hex is not None
                    subject = subjects.get(world, site.subject)
                    detailed = {"detailed"} if subject and subject.basis and "written" not in subject.basis else set()
                    its = tags.of_site(world.book, site) | detailed
                    found.append(Near(axial.distance(centre, place), hex.label, site, its))
        return sorted(found, key=lambda near: (near.distance, near.hex))

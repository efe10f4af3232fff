"""The referee's last word on what a hex holds, and on what the players know of it."""

import re
from collections import Counter
from contextlib import AbstractContextManager
from typing import Any, Literal

from msgspec import field
from msgspec.structs import replace

from oxgang import limits, words
from oxgang.campaign import wording
from oxgang.campaign.commands.base import Command, Result
from oxgang.campaign.commands.land import region, where
from oxgang.errors import Refusal, in_confidence, withheld
from oxgang.rules import sight, survey, water
from oxgang.rules.audience import Audience, audience_of
from oxgang.rules.lore import in_play
from oxgang.rules.rulebook import Rulebook
from oxgang.rules.scene import Scene, World
from oxgang.world import things
from oxgang.world.hex import Hex
from oxgang.world.things import Lead, Reveal, Road, Secret, Site, Stretch, Thing, Water

CATEGORIES = ("settlement", "fortification", "religious", "landmark", "underworld", "lair", "other")
BODIES = ("marsh", "creek", "river", "pond", "lake", "spring")
FIELDS = {
    "site": ("title", "name", "category", "age", "condition", "status", "occupiers", "text"),
    "water": ("title", "name", "oxgangs", "crossing", "text"),
    "road": ("title", "name", "text"),
    "secret": ("title", "name", "guard", "trap", "text"),
    "trail": ("title", "text"),
    "clue": ("title", "name", "leads_to", "text"),
    "encounter": ("text",),
    "note": ("text",),
}
"""What can be edited in each kind of thing."""

Danger = Literal["guard", "trap"]


class Key(Command, frozen=True, tag="key"):
    """Put something in a hex, with the fields that Edit takes.

    It waits for a survey, or a secret for exploring; if `obvious`, only for a group to enter. A `note`
    goes in the hex beside it, for the referee's eyes alone.
    """

    hex: str
    kind: Literal["site", "secret", "water", "road"] = "site"
    fields: dict[str, str] = field(default_factory=dict)
    obvious: bool = False
    note: str = ""

    def apply(self, scene: Scene) -> Result:
        world, hex = scene.world, scene.world.hex(self.hex)
        blank: dict[str, Thing] = {"site": Site(), "secret": Secret(), "water": Water(oxgangs=3), "road": Road()}
        known = self.obvious and any(group.hex == hex.label for group in world.party.groups)
        reveal: Reveal = "entry" if self.obvious else "explore" if self.kind == "secret" else "survey"
        thing = replace(blank[self.kind], keyed=True, reveal="" if known and hex.surveyed else reveal)
        thing = world.add(hex.label, _edited(world.book, thing, self.fields), known=known)
        if self.note.strip():
            Note(hex.label, self.note).apply(scene)
        text = f"Keyed {hex.label} {thing.id}: {words.sentence(wording.full_phrase(thing))}"
        return Result(text=text, hex=hex.label, found=(thing,))


class Note(Command, frozen=True, tag="note"):
    """Write a note on a hex: the referee's own, unless `public`."""

    hex: str
    text: str
    public: bool = False

    def apply(self, scene: Scene) -> Result:
        hex = scene.world.hex(self.hex)
        if self.public:
            scene.world.put(_shown_again(hex))
        scene.world.add(hex.label, _edited(scene.world.book, things.Note(), {"text": self.text}), known=self.public)
        return Result(text=f"Wrote a {'public' if self.public else 'private'} note on {hex.label}.", hex=hex.label)


class Stock(Command, frozen=True, tag="stock"):
    """Roll surveys in advance. Open water, and hexes already surveyed, keyed or stocked, are passed over."""

    manner = "asks no dice"

    hexes: tuple[str, ...]
    radius: int = 0

    def apply(self, scene: Scene) -> Result:
        world, named = scene.world, region(scene.world, self.hexes, self.radius)
        hexes, shown = [hex for hex in named if _can_stock(world, hex)], scene.shown
        if not any(_can_stock(shown, shown.hex(hex.label)) for hex in named):
            raise Refusal("Those hexes are all surveyed, keyed, stocked or open water. Choose others.")
        placed, scene.dice.in_secret = list[tuple[str, Thing]](), True
        for done, hex in enumerate(hexes, 1):
            scene.dice.where = hex.label
            placed += [(hex.label, thing) for thing in survey.stock(world, scene.dice, hex.label)]
            if done % 1000 == 0 or done == len(hexes):
                scene.progress(done, len(hexes))
        in_play.stocked(scene, placed)
        return Result(text=f"Stocked {where(hexes)}: something waits in {len(placed):,}.")


def _can_stock(world: World, hex: Hex) -> bool:
    return not (hex.surveyed or survey.is_prepared(hex) or world.is_water(hex))


class Edit(Command, frozen=True, tag="edit"):
    """Change the fields of the thing `id` or, with no id, the hex's own: surveyed, visited, stocked and clues."""

    hex: str
    fields: dict[str, str]
    id: str | None = None

    def apply(self, scene: Scene) -> Result:
        world, hex = scene.world, scene.world.hex(self.hex)
        if not self.fields:
            raise Refusal("Nothing to change. Give a field and its new value, as in name=tower.")
        if self.id is None:
            world.put(_edited_hex(hex, self.fields))
            changes = ", ".join(f"{name} = {words.printable(value)}" for name, value in self.fields.items())
            return Result(text=f"Edited {hex.label}: {changes}.", hex=hex.label)
        thing = thing_named(scene.world, scene.audience, hex, self.id)
        with discreetly(hex, thing):
            thing = world.change(hex.label, _edited(world.book, thing, self.fields))
        if isinstance(thing, Water) and thing.source:
            course = tuple(
                Stretch(hex.label, thing.crossing) if part.hex == hex.label else part for part in thing.course
            )
            for label, stretch in water.stretches(world, thing):
                world.change(
                    label, replace(stretch, name=thing.name, body=thing.body, title=thing.title, course=course)
                )
        # Other dice may give it another name, which the entry is to have.
        in_play.follow(scene)
        thing = next(other for other in world.hex(hex.label).things if other.id == thing.id)
        return Result(text=f"Edited {hex.label} {thing.id}: {wording.worded(thing).sentence}", hex=hex.label)


class Remove(Command, frozen=True, tag="remove"):
    """Take a thing out of a hex. A rolled stream goes whole."""

    hex: str
    id: str

    def apply(self, scene: Scene) -> Result:
        world, hex = scene.world, scene.world.hex(self.hex)
        thing = thing_named(scene.world, scene.audience, hex, self.id)
        for label, part in water.stretches(world, thing) if isinstance(thing, Water) else ():
            world.put(world.hex(label).without(part))
        struck = (*hex.struck, thing.id) if isinstance(thing, Lead) else hex.struck
        world.put(replace(world.hex(hex.label).without(thing).forgetting(thing), struck=struck))
        return Result(text=f"Removed from {hex.label}: {wording.worded(thing).sentence}", hex=hex.label)


class Show(Command, frozen=True, tag="show"):
    """Show the players hexes, or in one hex the thing `id`, or only its `part`.

    A hex gives its terrain, its name, and whatever was hidden with it. With `terrain_only`, it gives just the first.
    """

    hexes: tuple[str, ...]
    id: str | None = None
    part: Danger | None = None
    radius: int = 0
    terrain_only: bool = False

    def apply(self, scene: Scene) -> Result:
        return _tell(scene, self, known=True)


class Hide(Show, frozen=True, tag="hide"):
    """Take back from the players all that they know of hexes, or the thing `id`, or only its `part`."""

    def apply(self, scene: Scene) -> Result:
        return _tell(scene, self, known=False)


def _tell(scene: Scene, command: Show, *, known: bool) -> Result:
    world, hexes = scene.world, region(scene.world, command.hexes, command.radius)
    verb, players = ("Showed", "to the players") if known else ("Hid", "from the players")
    if command.id is None and command.part is None:
        for hex in hexes:
            if known:
                seen = replace(sight.uncover(hex, "sight")[0], seen=True)
                world.put(seen if command.terrain_only else replace(seen, charted=True, hidden_again=False))
            elif hex.seen or hex.known:
                world.put(replace(hex, seen=False, charted=False, hidden_again=True))
        what = f"the terrain of {where(hexes)}" if known and command.terrain_only else where(hexes)
        return Result(text=f"{verb} {what} {players}.", hex=hexes[0].label if len(hexes) == 1 else None)
    if len(hexes) > 1 or command.id is None:
        raise Refusal(
            "To show or hide one thing, name one hex and the thing's id.", terminal="For example: 0505 --id a"
        )
    hex = hexes[0]
    thing = thing_named(scene.world, scene.audience, hex, command.id)
    if command.part is None:
        thing, what = replace(thing, known=known), f"the {thing.kind}"
    elif isinstance(thing, Secret):
        thing, what = replace(thing, **{f"{command.part}_known": known}), f"the secret's {command.part}"
    else:
        with discreetly(hex, thing):
            raise Refusal(f"Only a secret has a {command.part}, and that is not one.", terminal="Leave out --part.")
    world.put((_shown_again(hex) if known else hex).changing(thing))
    return Result(text=f"{verb} {what} in {hex.label} {players}.", hex=hex.label)


def _shown_again(hex: Hex) -> Hex:
    """Ready to show one thing, which must not bring back everything else that was hidden with the hex."""
    if not hex.hidden_again:
        return hex
    rest = tuple(
        replace(thing, known=False, reveal=thing.reveal or "entry") if thing.known else thing for thing in hex.things
    )
    return replace(hex, things=rest, hidden_again=False, visited=False)


def thing_named(world: World, audience: Audience, hex: Hex, named: str) -> Thing:
    """By its id or, since a solo player is shown no ids, by words of its sentence or as in "note 2", the second known.

    Solo play reaches nothing hidden.
    """
    typed, visible = named.strip().removeprefix("#").lower(), audience.secret(hex.things, hex.known)
    for thing in audience_of(world).secret(hex.things, hex.known):
        if thing.id == typed:
            return thing
    counts = Counter[str]()
    for thing in hex.known:
        counts[thing.kind] += 1
        if typed == f"{thing.kind} {counts[thing.kind]}":
            return thing
    wanted = set(re.findall(r"\w+", words.searchable(typed))) if len(typed) > 2 else set()
    meant = [thing for thing in visible if wanted and wanted <= _words_of(thing)]
    if len(meant) == 1:
        return meant[0]
    held = words.listing([f"{thing.id} ({thing.kind})" for thing in (meant or hex.things)[:20]]) or "nothing"
    if meant:
        cause, fix = f"{words.quoted(named)} could be {len(meant)} things in {hex.label}.", "Give more of its words."
        raise Refusal(f"{cause} Give the id of one: {held}.", discreet=Refusal(f"{cause} {fix}"))
    cause = f"There is no {words.quoted(named)} in {hex.label}."
    fix = "Name a thing that the party knows of by a word of it, such as keep."
    raise Refusal(f"{cause} It holds {held}.", discreet=Refusal(f"{cause} {fix}"))


def _words_of(thing: Thing) -> set[str]:
    return set(re.findall(r"\w+", words.searchable(f"{thing.kind} {wording.worded_sighting(thing).sentence}")))


def discreetly(hex: Hex, thing: Thing) -> AbstractContextManager[None]:
    """A refusal about a hidden thing would tell the players what kind of thing it is."""
    return in_confidence(None if thing in hex.known else withheld("That cannot be done."))


def _edited_hex(hex: Hex, fields: dict[str, str]) -> Hex:
    for typed, value in fields.items():
        name = words.match(
            typed, ("surveyed", "visited", "stocked", "clues"), "field of a hex (for a thing, give its id)"
        )
        if name == "clues":
            count = words.whole(value, "the clues", 0, limits.DICE)
            hex = replace(hex, clues=(*hex.clues, *[0] * count)[:count])
        else:
            hex = replace(hex, **{name: words.switch(value, name)})
    return hex


def _edited(book: Rulebook, thing: Thing, fields: dict[str, str]) -> Thing:
    """A table's word brings its spelling, and what follows from it, along. Any other word is the referee's ruling."""
    implied: dict[str, Any] = {}
    given: dict[str, Any] = {}
    for typed, value in fields.items():
        name = words.match(typed, FIELDS[thing.kind], f"field of a {thing.kind} called")
        value = words.clean_text(value) if name == "text" else words.clean_name(value, name, required=name == "name")
        table = book.tables.get({"name": thing.kind}.get(name, name))
        rows = {row.text: row for row in table.rows} if table else {}
        row = rows.get(words.find(value, rows) or "")
        value = row.text if row else value
        match name:
            case "title" | "text":
                given[name] = value
            case "name":
                given[name] = value
                if isinstance(thing, Site) and (category := row.key if row else words.find(value, CATEGORIES)):
                    implied["category"] = category
                if isinstance(thing, Water) and (body := row.key if row else words.find(value, BODIES)):
                    implied["body"] = body
                    if body == "spring" or (body in ("creek", "river")) != thing.flows:
                        implied["oxgangs"] = 3 if body in ("marsh", "pond", "lake") else None
            case "category":
                given[name] = words.match(value or "other", CATEGORIES, "kind of site")
            case "leads_to":
                given[name] = words.match(value, ("clue", "find", "secret"), "destination")
            case "oxgangs":
                given[name] = words.whole(value, "the oxgangs", 1, 400) if value else None
            case "crossing":
                crossing = words.match(value or "none", (*water.CROSSINGS, "none"), "crossing")
                given[name] = None if crossing == "none" else crossing
            case "guard" | "trap":
                given[name] = value or "none"
            case _:
                given[name] = None if words.fold(value) in ("", "none") else value
                if name == "age":
                    implied["condition"] = (row.detail or None) if row else None
                if name == "status" and row and not row.key.endswith("occupied"):
                    implied["occupiers"] = None
    edited = replace(thing, **(implied | given))
    if edited.kind in ("note", "encounter") and not edited.text:
        raise Refusal(f"The {edited.kind} is empty. Type something, or remove it.")
    return edited

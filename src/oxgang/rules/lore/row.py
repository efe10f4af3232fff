"""One drawn row, filled in with the people, creatures and places that it speaks of."""

from typing import TYPE_CHECKING

from oxgang import words
from oxgang.errors import Refusal
from oxgang.rules.lore import decks, slots, subjects
from oxgang.rules.lore.dealing import Chance
from oxgang.rules.lore.decks import Card
from oxgang.rules.lore.nearby import LINKS
from oxgang.rules.lore.slots import Filling
from oxgang.world.subject import Fact, Subject
from oxgang.world.things import Site, Thing

if TYPE_CHECKING:
    from oxgang.rules.lore.teller import Teller

_RESIDENT_AT = {"neighbour": "keeper", "brute": "monster", "rivals": "band"}
_CHOICE_OF_NEAREST = 3
_MIDDLES = {"hamlet": "common", "village": "village square", "town": "market place"}
_OF_THE_WHOLE = {"settlement", "roofed", "partly", "fallen", "new", *_MIDDLES}


class Row:
    """The same slot means the same thing throughout it."""

    def __init__(self, teller: "Teller", subject: Subject, part: str, chance: Chance, card: Card) -> None:
        self._teller, self._world, self._id = teller, teller.world, subject.id
        self._part, self._chance, self._card = part, chance, card
        self._parts = decks.parts(card.text)
        self._tags = teller.tags(subject)
        self._filled: dict[str, Filling] = {}
        self._places: dict[str, Subject] = {}

    def parts(self, deck: str) -> dict[str, str]:
        """Its parts as they read. A row that cannot be filled in says why, to the referee, and stops nothing."""
        book, key = self._world.book, decks.PREFIX + deck
        try:
            if key in book.own_decks and (fault := next(slots.faults(self._card.text), None)):
                raise Refusal(f"{book.tables[key].name} has a row that {fault}")
            said = {
                label: slots.fill(book.called_in(self._chance, key, text), self._chance, self._filling)
                for label, text in self._parts.items()
                if label not in ("who", "number")
            }
        except Refusal as refusal:
            return {"secret": str(refusal)}
        if "danger" in said:
            self._describe_creature(said.pop("danger"), said.pop("habit", ""))
        return said | ({"who": self._who} if "who" in self._parts else {})

    @property
    def _subject(self) -> Subject:
        return subjects.the(self._world, self._id)

    @property
    def _place(self) -> Subject:
        return subjects.get(self._world, self._subject.cast.get("place", "")) or self._subject

    @property
    def _who(self) -> str:
        held = subjects.things_of(self._world, self._place)
        faction = subjects.the(self._world, self._subject.cast["faction"]).lines if "seat" in self._tags else {}
        who = (faction | self._parts).get("who", "").rstrip(".")
        return who or (getattr(held[0][1], "name", "") if held else "") or "stranger"

    def _filling(self, slot: str) -> Filling:
        if slot not in self._filled:
            found = self._find(slot)
            if isinstance(found, Subject):
                home = self._places.get(LINKS.get(slot, ""))
                found = Filling(found.link, found.pronoun, (home or found).link)
            self._filled[slot] = Filling(found) if isinstance(found, str) else found
        return self._filled[slot]

    def _find(self, slot: str) -> Subject | Filling | str:
        teller, subject = self._teller, self._subject
        if member := subjects.get(self._world, subject.cast.get(slot, "")):
            return member
        if slot in LINKS:
            place = self._linked(LINKS[slot])
            if slot == "local":
                return teller.person(subject, self._part, place)
            return teller.resident(place.id, _RESIDENT_AT[slot]) if slot in _RESIDENT_AT else place
        if slot in slots.RESIDENTS:
            return teller.resident(self._place.id, slot)
        if slot in slots.NAME_PARTS:
            return teller.word(slot, self._chance, self._chance.pick(("she", "he")))
        if slot in slots.BARE_NAMES:
            return teller.somebody(self._chance, slots.BARE_NAMES[slot])
        match slot:
            case "":
                return subject if subject.kind == "person" else self._filling(self._chief())
            case "place":
                return self._place
            case "site":
                return self._site()
            case "someone":
                return teller.person(subject, self._part, self._place)
            case "who":
                return f"[[#{self._creature().id}|{self._who}]]" if "beasts" in self._tags else self._who
            case "number":
                return slots.spelled(self._chance.amount("Number", self._parts.get("number", "1").strip("{}.")))
            case "builders":
                return teller.builders(self._tags)
            case "mark":
                return teller.builders(self._tags).lines.get("mark", "tool marks").rstrip(".")
            case "goal":
                return "the secret that is keyed here"
        raise Refusal(f"A row drawn for {subject.name or 'this'} has {{{slot}}}, which means nothing there. Reroll it.")

    def _site(self) -> str:
        """Occupiers written for any site gather in the middle of a town, which is too big to sit beside or behind."""
        noun = next((noun_of(thing) for _, thing in subjects.things_of(self._world, self._place)), "place")
        asked = {tag for barred, some in decks.conditions(self._card.fits) if not barred for tag in some}
        general = self._part == "story" and "occupied" in self._tags and asked.isdisjoint(_OF_THE_WHOLE)
        return _MIDDLES.get(noun, noun) if general else noun

    def _chief(self) -> str:
        if "banded" in self._tags or self._subject.role == "faction":
            return "leader"
        return "monster" if "monstrous" in self._tags else "keeper" if "kept" in self._tags else "name"

    def _linked(self, slot: str) -> Subject:
        if slot not in self._places:
            fitting = self._teller.round_about(self._subject).fitting(slot)
            taken = {place.hex for place in self._places.values()}
            fitting = [near for near in fitting if near.hex not in taken] or fitting
            near = self._chance.pick(fitting[: 1 if self._subject.role == "thread" else _CHOICE_OF_NEAREST])
            site = next(thing for thing in self._world.hex(near.hex).things if thing.id == near.site.id)
            self._places[slot] = self._teller.stand_for(near.hex, site)
        return self._places[slot]

    def _creature(self) -> Subject:
        teller, site = self._teller, self._subject
        if self._tags & {"banded", "monstrous"}:
            return teller.resident(site.id, "band" if "banded" in self._tags else "monster")
        if "beasts" not in self._places:
            name = f"The {words.title(self._who)} of {subjects.in_sentence(site.name)}"
            self._places["beasts"] = teller.new(
                "beasts", site.hex, name, parent=site.id, part=self._part, pronoun="they"
            )
        return self._places["beasts"]

    def _describe_creature(self, danger: str, habit: str) -> None:
        creature = self._creature()
        count = f"{words.capital(self._filling('number').text)} {self._who}: {danger.rstrip('.').lower()}."
        facts = [Fact("number", count, "seen", creature.found), Fact("habit", habit, "learned")]
        kept = {fact.key for fact in creature.facts if fact.kept}
        new = [fact for fact in facts if fact.text and fact.key not in kept]
        rest = [fact for fact in creature.facts if fact.key not in {one.key for one in new}]
        subjects.change(self._world, creature.id, facts=(*new, *rest))


def noun_of(thing: Thing) -> str:
    if isinstance(thing, Site) and thing.category == "lair":
        return "lair"
    return str(getattr(thing, "name", "place")).removeprefix("treasure ")

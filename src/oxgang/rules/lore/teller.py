"""Making subjects by their recipes: drawing each part's row, and filling it in with the people and places it needs."""

from collections.abc import Callable, Iterable, Sequence, Set
from functools import cache, partial
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from oxgang import words
from oxgang.rules.lore import dealing, decks, slots, subjects, tags
from oxgang.rules.lore.dealing import Chance
from oxgang.rules.lore.decks import Card
from oxgang.rules.lore.nearby import LINKS, Nearby
from oxgang.rules.lore.row import Row, noun_of
from oxgang.rules.lore.slots import Filling
from oxgang.rules.scene import World
from oxgang.world.subject import Drawn, Fact, Sort, Subject, SubjectKind
from oxgang.world.things import Thing

RESIDENT = "resident"
"""The part that a site's keeper, monster or band belongs to, so that they outlast a new story."""
_SORTS: dict[str, Sort] = {
    "seen": "seen",
    "learned": "learned",
    "sign": "learned",
    "rival": "learned",
    "secret": "secret",
}
_HOLDERS = {"kept", "criminals", "heretics"}
_TRIES = 6


class Draw(Struct, frozen=True, forbid_unknown_fields=True):
    part: str
    deck: str
    fits: str = "any"
    sort: Sort = "secret"
    line: str = ""
    within: int = 0
    rests: tuple[str, ...] = ()


class Recipe(Struct, frozen=True, forbid_unknown_fields=True):
    kind: SubjectKind
    draws: tuple[Draw, ...] = ()

    @property
    def parts(self) -> list[str]:
        return list(dict.fromkeys(draw.part for draw in self.draws))


@cache
def recipes() -> dict[str, Recipe]:
    return msgspec.toml.decode(Path(__file__).with_name("recipes.toml").read_bytes(), type=dict[str, Recipe])


class Teller:
    """Each part of each subject has a stream of its own from `seed`, so a change to one moves no other."""

    def __init__(self, world: World, seed: str) -> None:
        self.world, self.seed = world, seed
        self._nearby: tuple[str | None, Nearby] | None = None

    def chance(self, *names: object) -> Chance:
        return Chance("/".join(map(str, (self.seed, "lore", *names))))

    def round_about(self, subject: Subject) -> Nearby:
        """What has no hex, such as a premise, links to what lies round its place."""
        return self.nearby(subject.hex or (subjects.get(self.world, subject.cast.get("place", "")) or subject).hex)

    def nearby(self, label: str | None) -> Nearby:
        if self._nearby is None or self._nearby[0] != label:
            self._nearby = label, Nearby(self.world, label)
        return self._nearby[1]

    def look_afresh(self) -> None:
        """Sites have been added or named since the last look round."""
        self._nearby = None

    def new(self, role: str, hex: str | None, name: str = "", marks: Iterable[str] = (), **fields: Any) -> Subject:
        """A subject with nothing drawn yet. `marks` are its tags, beside those of its terrain."""
        id = subjects.new_id(self.world, f"{self.seed}/{role}/{hex}/{fields.get('parent', '')}")
        basis = {"tags": ",".join(sorted(marks))} if marks else {}
        return subjects.put(self.world, Subject(id, recipes()[role].kind, name, hex, role, basis=basis, **fields))

    def told(self, subject: Subject, only: Set[str] = frozenset()) -> Subject:
        """With every part of its recipe that it lacks: if it can be, from rows that ask for one of the tags `only`."""
        for part in recipes()[subject.role].parts:
            if part not in subjects.the(self.world, subject.id).drawn and not (part == "name" and subject.name):
                self.draw(subject.id, part, only=only)
        return self.named(subject.id)

    def named(self, id: str) -> Subject:
        """With a name, even if no row gave one."""
        subject = subjects.the(self.world, id)
        return subject if subject.name else subjects.rename(self.world, id, self._spare_name(subject))

    def introduce(self, id: str, part: str, words_round: str, others: Sequence[Subject]) -> None:
        """Add a fact to be learned that names `others`, in place of the {} in its words."""
        text = words_round.format(words.listing([other.link for other in others]))
        facts = subjects.with_facts(self.world, id, Fact(part, text, "learned", part=part)).facts
        in_order = sorted(facts, key=lambda fact: (fact.is_incidental, fact.sort == "secret"))
        subjects.change(self.world, id, facts=tuple(in_order))

    def stand_for(self, label: str, thing: Thing) -> Subject:
        """The subject of a thing on the map, which is made, with no details, if it has none."""
        if subject := subjects.get(self.world, thing.subject):
            return subject
        subject = self.new(thing.kind, label, thing.title, mapped=True, own=bool(thing.title))
        self.world.change(label, replace(thing, subject=subject.id))
        known = any(other.id == thing.id for other in self.world.hex(label).known)
        return subjects.find(self.world, subject.id) if known else subject

    def tags(self, subject: Subject) -> set[str]:
        world = self.world
        held = subjects.things_of(world, subject)
        found = tags.of_thing(world, *held[0]) if held else tags.of_hex(world, subject.hex)
        others = (subjects.get(world, id) for id in subject.links())
        linked = any(other and other.hex not in (None, subject.hex) for other in others)
        marks = subject.basis.get("tags", "").split(",")
        story = subject.drawn.get("story")
        if story and any("partly" in asked for _, asked in decks.conditions(story.fits)):
            marks.append("divided")
        faction = subjects.get(world, subject.cast.get("faction", "")) if held else None
        if faction and found & _HOLDERS & set(faction.basis["tags"].split(",")):
            marks.append("seat")
        return found | set(marks) | ({"linked"} if linked else set()) | (subject.basis.keys() & {"written"})

    def choices(self, subject: Subject, part: str) -> tuple[Draw, list[Card]] | None:
        """The draw that gives this part, and the rows that could."""
        others = tuple(fact for fact in subject.facts if fact.part != part)
        its, nearby = self.tags(replace(subject, facts=others)), self.round_about(subject)
        for draw in recipes()[subject.role].draws:
            if draw.part == part and decks.fit(draw.fits, its):
                fitting = dealing.fitting(self.world, draw.deck, its)
                if cards := [card for card in fitting if nearby.can_fill(card.text)]:
                    return draw, cards
        return None

    def draw(
        self, id: str, part: str, *, salt: str = "", card: Card | None = None, only: Set[str] = frozenset()
    ) -> None:
        """Draw one part afresh, or give it `card`. What the referee rewrote stays."""
        world, chance = self.world, self.chance(id, part, salt)
        before = subjects.the(world, id)
        subject = self.clear(before, part)
        if (choices := self.choices(subject, part)) is None:
            return
        draw, cards = choices
        cards = [one for one in cards if any(only & asked for _, asked in decks.conditions(one.fits))] or cards
        thread = subjects.get(world, subject.cast.get("thread", ""))
        if thread and draw.line in thread.lines and not (salt or card):
            line = thread.lines[draw.line]
            card = Card(draw.fits, f"It is guarded by {line}" if part == "guard" and not line[:1].isupper() else line)
        wishes = self._wishes(subject, draw, before.drawn.get(part), chance)
        for _ in range(_TRIES):
            dealt = card or dealing.deal(world, chance, draw.deck, cards, *wishes)
            assert dealt is not None
            said = Row(self, subject, part, chance, dealt).parts(draw.deck)
            name = said.get("name") or (said.get("", "") if part == "name" else "")
            if card or not name or subject.kind == "room" or not subjects.is_taken(world, name):
                break
        else:
            name = self._spare_name(subject)
        assert dealt is not None
        self._keep(before, draw, Drawn(draw.deck, dealt.fits, dealt.id), said)
        if name and (part == "name" or not subject.own):
            subjects.rename(world, id, words.capital(name.rstrip("."))[:200])

    def clear(self, subject: Subject, part: str) -> Subject:
        """Without what one part gave it."""
        world = self.world
        if part not in subject.drawn and part not in {child.part for child in subjects.children(world, subject)}:
            return subject
        facts = tuple(fact for fact in subject.facts if fact.part != part or fact.kept)
        drawn = {other: row for other, row in subject.drawn.items() if other != part}
        lines = {} if part == "story" else subject.lines
        subjects.change(world, subject.id, facts=facts, drawn=drawn, lines=lines)
        named = set(subjects.the(world, subject.id).links())
        for child in subjects.children(world, subject):
            if child.part == part and child.id in named:
                subjects.change(world, child.id, part="")
            elif child.part == part:
                subjects.release(world, child)
        return subjects.the(world, subject.id)

    def word(self, deck: str, chance: Chance, *marks: str) -> str:
        """A row that is only a word or a line, or "" if none fits."""
        card = dealing.deal(self.world, chance, deck, dealing.fitting(self.world, deck, set(marks)))
        return card.text if card else ""

    def line(self, subject: Subject, deck: str, marks: Set[str], salt: str) -> str:
        """A row that is no fact of `subject`'s, but may use its lines as slots. It can link to nothing."""
        chance = self.chance(subject.id, deck, salt)
        text = self.word(deck, chance, *marks, *tags.of_hex(self.world, subject.hex))
        return self.filled(text, chance, **{label: line.rstrip(".") for label, line in subject.lines.items()})

    def filled(self, text: str, chance: Chance, **given: str | Filling) -> str:
        """`text` with its slots filled by plain words: those `given`, or else names."""

        @cache
        def filling(slot: str) -> Filling:
            if slot in slots.NAME_PARTS:
                return Filling(self.word(slot, chance, chance.pick(("she", "he"))))
            found = given.get(slot) or (
                self.somebody(chance, slots.BARE_NAMES.get(slot, "")) if slot else filling("name")
            )
            return Filling(found) if isinstance(found, str) else found

        return slots.fill(text, chance, filling)

    def unused_name(self, its: Set[str], chance: Chance) -> str:
        """One that would suit a site with these tags, and that nothing has."""
        for _ in range(_TRIES):
            name = self.filled(self.word("site-name", chance, *its), chance)
            if name and not subjects.is_taken(self.world, name):
                return name
        return self._made_up("", chance)

    def somebody(self, chance: Chance, pronoun: str = "") -> Filling:
        """A name that no subject has, and its pronoun."""
        pronoun = pronoun if pronoun in ("she", "he") else chance.pick(("she", "he"))
        for _ in range(_TRIES):
            name = f"{self.word('given', chance, pronoun)} {self.word('family', chance)}".strip()
            if not subjects.is_taken(self.world, name):
                break
        return Filling(name or "A stranger", pronoun)

    def person(self, parent: Subject, part: str, home: Subject, role: str = "person") -> Subject:
        """Someone who comes of `parent`'s row, and is to be found at `home`."""
        its = self.tags(home) - {"linked"}
        person = self.new(role, home.hex, marks=its, parent=parent.id, part=part)
        name, pronoun, _ = self.somebody(self.chance(person.id))
        if "abhumans" in its:
            # Once that deck has gone round, a family name tells two of them apart.
            own = self.word("abhuman-name", self.chance(person.id, "name"))
            name = f"{own} {name.split()[-1]}" if subjects.is_taken(self.world, own) else own or name
        lives = Fact("home", f"To be found at {home.link}.", "seen")
        subjects.change(
            self.world, person.id, name=name, pronoun=pronoun, cast={"someone": person.id, "place": home.id}
        )
        self.told(subjects.the(self.world, person.id))
        return subjects.with_facts(self.world, person.id, lives)

    def resident(self, id: str, slot: str) -> Subject:
        """Whoever keeps, leads or haunts a site, made when first wanted."""
        world = self.world
        site = subjects.the(world, id)
        seated = slot == "band" and "seat" in self.tags(site)
        if member := subjects.get(world, site.cast.get("faction" if seated else slot, "")):
            return member
        if slot in ("keeper", "leader"):
            member = self.person(site, RESIDENT, site)
        else:
            pronoun = "they" if slot == "band" else self.chance(id, slot).pick(("she", "he"))
            its = self.tags(site)
            # An occupied lair has lost its owner, whose sort of name must not pass to the newcomer.
            its = its & {"criminals", "heretics", "abhumans", "monster", "fiend"} or its
            member = self.told(self.new(slot, site.hex, marks=its, parent=id, part=RESIDENT, pronoun=pronoun))
            member = subjects.with_facts(world, member.id, Fact("home", f"To be found at {site.link}.", "seen"))
        subjects.change(world, id, cast=subjects.the(world, id).cast | {slot: member.id})
        return member

    def builders(self, its: set[str]) -> Subject:
        """Those of one age, who are the same throughout a campaign."""
        age = next((age for age in tags.AGES if age in its), "worn")
        if not (known := subjects.under(self.world, f"builders {age}")):
            known = [self.told(self.new("builders", None, marks=[age], pronoun="they"))]
            subjects.relist(self.world, f"builders {age}", [known[0].id])
        return known[0]

    def _wishes(self, subject: Subject, draw: Draw, last: Drawn | None, chance: Chance) -> list[Callable[[Card], bool]]:
        """A row other than the last; often one with a link, which spares a site a tie; and one that keeps it brief."""
        wishes: list[Callable[[Card], bool]] = [lambda card: not last or card.id != last.row]
        if subject.role == "site" and draw.part == "story" and chance.below(2):
            wishes.append(lambda card: not decks.slots(card.text).isdisjoint(LINKS))
        if draw.within:
            room = draw.within - sum(len(subjects.reading(self.world, fact.text).split()) for fact in subject.facts)
            wishes += [partial(_no_longer, room + over) for over in (12, 8, 4, 0)]
        return wishes

    def _keep(self, before: Subject, draw: Draw, drawn: Drawn, said: dict[str, str]) -> None:
        subject, part = subjects.the(self.world, before.id), draw.part
        sorts = {label: _SORTS.get(label, draw.sort) for label in said if label in ("", *_SORTS) and part != "name"}
        facts = {fact.key: fact for fact in subject.facts}
        for label, sort in sorts.items():
            key = label if part == "story" and label else f"{part}-{label}" if label and len(sorts) > 1 else part
            facts.setdefault(key, Fact(key, said[label], sort, sort == "seen" and subject.found, part))
        order = {name: place for place, name in enumerate(recipes()[subject.role].parts)}
        places = {sort: place for place, sort in enumerate(("seen", "learned", "secret"))}
        # What is seen of a site's story comes last, next to what is learned of it.
        last = "seen" if subject.role == "site" else ""
        ordered = sorted(
            facts.values(),
            key=lambda fact: (
                fact.is_incidental,
                places[fact.sort],
                fact.key == last,
                order.get(fact.part, len(order)),
            ),
        )
        lines = {label: line for label, line in said.items() if label not in (*sorts, "", "name", "kind")}
        kind = said.get("kind", "").rstrip(".").lower()
        subjects.change(
            self.world,
            subject.id,
            facts=tuple(ordered),
            drawn=subject.drawn | {part: drawn},
            lines=subject.lines | lines,
            kind=kind if kind in ("creature", "person", "faction") else subject.kind,
        )

    def _spare_name(self, subject: Subject) -> str:
        """For when a deck has no name left that is free, as on a very large map."""
        held = subjects.things_of(self.world, subject)
        noun = noun_of(held[0][1]) if held else {"band": "folk", "faction": "folk"}.get(subject.role, "")
        return self._made_up(noun, self.chance(subject.id, "spare name"))

    def _made_up(self, noun: str, chance: Chance) -> str:
        name = ""
        while not name or subjects.is_taken(self.world, name):
            word = self.word("front", chance) or "Nether"
            name = f"{word} {name}" if name else f"{word}{self.word('back', chance)} {noun.title()}".strip()
        return name


def _no_longer(most: int, card: Card) -> bool:
    return decks.length(card.text) <= most

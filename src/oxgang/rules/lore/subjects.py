"""Keeping subjects. Every change goes through `put`, so that no link dangles and none is known but by a known fact."""

import random
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from msgspec.structs import replace

from oxgang import words
from oxgang.errors import Refusal
from oxgang.rules.kinds import EVENTS, LISTINGS, SUBJECTS
from oxgang.rules.state import World
from oxgang.world.subject import LINK, Fact, Listing, Subject
from oxgang.world.things import Thing

BY_NAME = re.compile(r"\[\[([^\[\]#][^\[\]]*)\]\]")
ANY = "any subject"
"""A listing that spares a campaign with no subjects the search for them."""
_LISTED_ROLES = ("region", "faction", "premise")


def listed(world: World, heading: str) -> tuple[str, ...]:
    listing = world.records(LISTINGS).get(heading)
    return listing.items if listing else ()


def relist(world: World, heading: str, items: Iterable[str]) -> None:
    if kept := tuple(items):
        world.records(LISTINGS).put(Listing(heading, kept))
    elif listed(world, heading):
        world.records(LISTINGS).remove(heading)


def under(world: World, heading: str) -> list[Subject]:
    return [subject for id in listed(world, heading) if (subject := get(world, id))]


def get(world: World, id: str) -> Subject | None:
    return world.records(SUBJECTS).get(id) if id else None


def the(world: World, id: str) -> Subject:
    """One that is there, as it is now."""
    subject = get(world, id)
    assert subject is not None
    return subject


def at(world: World, label: str) -> list[Subject]:
    """Those in a hex, and the region, streams and roads that take it in, oldest first."""
    return [subject for subject in under(world, f"in {label}") if label == subject.hex or label in subject.extent]


def naming(world: World, ids: Iterable[str], labels: Sequence[str]) -> list[Subject]:
    """Those in the hexes `labels`, in that order, that may link to any of `ids`. The rest are skipped unread."""
    listings = {one.id: one.items for one in world.records(LISTINGS).all(among={f"in {label}" for label in labels})}
    placed = [(label, id) for label in labels for id in listings.get(f"in {label}", ())]
    near = {id for _, id in placed}
    found = {one.id: one for id in ids for one in world.records(SUBJECTS).all(containing=f"[[#{id}", among=near)}
    return [found[id] for label, id in placed if id in found and found[id].hex == label]


def called(world: World, name: str) -> list[Subject]:
    """Those that have this name, and then those that once had it."""
    return sorted(under(world, f"called {spelling(name)}"), key=lambda one: spelling(one.name) != spelling(name))


def is_taken(world: World, name: str) -> bool:
    return bool(called(world, name) or under(world, f"made up {spelling(name)}"))


def children(world: World, parent: Subject) -> list[Subject]:
    return under(world, f"of {parent.id}")


def held_by(world: World, room: Subject, fact: Fact) -> list[Fact]:
    """The dungeon's own facts, where a room's says only that the guard, trap or prize is there."""
    holds = room.room and not fact.kept and fact.key in ("guard", "trap", "prize")
    dungeon = get(world, room.parent) if holds else None
    return [one for one in (dungeon.facts if dungeon else ()) if one.part == fact.key]


def is_about(subject: Subject) -> bool:
    """Whether it can be met by asking round. Someone whom a story brings in stays out of sight until heard of."""
    return subject.public or subject.kind != "person" or subject.part not in ("story", "tie")


def spelling(name: str) -> str:
    """The form in which two spellings of a name are equal."""
    return re.sub(r"[\s_'’.,-]+", "", words.searchable(name).strip().removeprefix("the "))


def meant(world: World, typed: str) -> Subject:
    """By its id, its name, or words of its name that no other has. Otherwise a refusal."""
    if subject := get(world, typed.strip().removeprefix("#")):
        return subject
    found = called(world, typed)
    found = [one for one in found if spelling(one.name) == spelling(typed)] or found
    if not found and (wanted := words.searchable(typed).split()):
        found = [one for one in world.records(SUBJECTS) if all(word in words.searchable(one.name) for word in wanted)]
        found = [one for one in found if not one.rumour] or found
    if not found:
        raise Refusal(f"Nothing is known by the name {words.quoted(typed)}. Check the spelling against the lore.")
    if found[1:]:
        some = [f"{one.name} ({one.id})" for one in sorted(found, key=lambda one: (one.name, one.id))[:8]]
        raise Refusal(f"{words.quoted(typed)} could be {words.listing(some, 'or')}. Give more of the name, or the id.")
    return found[0]


def fact(subject: Subject, key: str) -> Fact:
    """By its key as someone typed it, or a refusal."""
    facts = {one.key: one for one in subject.facts}
    return facts[words.match(key, facts, f"fact of {in_sentence(subject.name)} called")]


def new_id(world: World, source: str) -> str:
    """Opaque, since players are sent it: a count or a hex in it would tell them what they have not found."""
    while True:
        source = f"{int(random.Random(source).random() * 16**10):010x}"
        if get(world, source) is None:
            return source


def put(world: World, subject: Subject) -> Subject:
    records = world.records(SUBJECTS)
    old = records.get(subject.id)
    public = subject.found or bool(subject.heard) or any(fact.known for fact in subject.facts)
    records.put(subject := replace(subject, public=public))
    _reindex(world, subject.id, old, subject)
    return subject


def change(world: World, id: str, **fields: Any) -> Subject:
    return put(world, replace(the(world, id), **fields))


def with_facts(world: World, id: str, *facts: Fact) -> Subject:
    """Each fact in place of the one that has its key, or else last."""
    merged = {fact.key: fact for fact in (*the(world, id).facts, *facts)}
    return change(world, id, facts=tuple(merged.values()))


def find(world: World, id: str) -> Subject:
    """The party comes upon it, and knows what is there to be seen."""
    facts = the(world, id).facts
    return change(world, id, found=True, facts=tuple(replace(one, known=one.known or one.is_plain) for one in facts))


def forget(world: World, id: str) -> None:
    """Take back all that the party knows of it, and of those that belong to it."""
    subject = the(world, id)
    change(world, id, found=False, depth=0, facts=tuple(replace(fact, known=False) for fact in subject.facts))
    for child in children(world, subject):
        if child.hex == subject.hex and not child.rumour:
            forget(world, child.id)


def rename(world: World, id: str, name: str) -> Subject:
    old = the(world, id)
    for label, thing in things_of(world, old):
        world.change(label, replace(thing, title=name))
    if not old.name:
        return change(world, id, name=name)
    for hex in [hex for hex in world.hexes() if any("[[" in thing.text for thing in hex.things)]:
        world.put(replace(hex, things=tuple(replace(one, text=_relinked(one.text, old, name)) for one in hex.things)))
    # A rumour holds a bare name, since a link would show which rumours have something behind them.
    for one in list(world.records(SUBJECTS).all(containing=f'"target":"{id}"')):
        assert one.rumour is not None
        facts = tuple(replace(fact, text=_renamed(fact.text, old.name, name)) for fact in one.facts)
        told = replace(one.rumour, about=name)
        change(world, one.id, name=_renamed(one.name, old.name, name), facts=facts, rumour=told)
    for child in children(world, old):
        if child.role == "beasts" and not child.own:
            change(world, child.id, name=_renamed(child.name, old.name, name))
    return change(world, id, name=name)


def remove(world: World, id: str) -> None:
    """What named it keeps the name, as plain words. What belonged to it goes too, unless the referee has touched it."""
    subject = the(world, id)
    for child in children(world, subject):
        release(world, child)
    for label, thing in things_of(world, subject):
        world.change(label, replace(thing, subject=""))
    for other in list(world.records(SUBJECTS).all(containing=id)):
        if other.id != id:
            facts = tuple(replace(fact, text=_unlinked(fact.text, subject)) for fact in other.facts)
            lines = {key: _unlinked(line, subject) for key, line in other.lines.items()}
            cast = {slot: member for slot, member in other.cast.items() if member != id}
            told = other.rumour
            told = replace(told, target=None, true=False) if told and told.target == id else told
            change(world, other.id, facts=facts, lines=lines, cast=cast, rumour=told)
    for event in list(world.records(EVENTS).all(containing=subject.link)):
        world.records(EVENTS).put(replace(event, text=_unlinked(event.text, subject)))
    subject = the(world, id)
    world.records(SUBJECTS).remove(id)
    _reindex(world, id, subject, None)


def release(world: World, child: Subject) -> None:
    """Part a subject from its parent: for good, unless the referee has made it her own or the party has heard it."""
    if (now := get(world, child.id)) is None:
        return
    if now.own or (now.rumour and now.found) or any(fact.kept for fact in now.facts):
        change(world, child.id, parent="", part="")
    else:
        remove(world, child.id)


def things_of(world: World, subject: Subject) -> list[tuple[str, Thing]]:
    """What stands for it on the map, with the hex of each."""
    hexes = map(world.get, subject.extent or (subject.hex or "",)) if subject.mapped else ()
    return [(hex.label, thing) for hex in hexes if hex for thing in hex.things if thing.subject == subject.id]


def linked(world: World, text: str) -> str:
    """What someone wrote, with each [[Name]] that is a subject's made a link to it."""

    def link(named: re.Match[str]) -> str:
        return next((one.link for one in called(world, named[1])), named[0])

    return BY_NAME.sub(link, LINK.sub(lambda found: found[0] if get(world, found[1]) else found[1], text))


def up_to_date(world: World, text: str) -> str:
    """What someone wrote, with each [[Name]] that has since been changed given as it now is."""

    def link(named: re.Match[str]) -> str:
        now = next((one.name for one in called(world, named[1])), named[1])
        return named[0] if spelling(now) == spelling(named[1]) else f"[[{now}]]"

    return BY_NAME.sub(link, text)


def spans(world: World, text: str, home: str | None = None) -> Iterator[tuple[str, Subject | None]]:
    """A stored text as it reads, in pieces, each with the subject that it names. A hex other than `home` is given."""
    links = [(link, get(world, link[1])) for link in LINK.finditer(text)]
    last_in = {one.hex: link for link, one in links if one and one.placed and one.hex != home}
    done = 0
    for link, subject in links:
        if link.start() > done:
            yield text[done : link.start()], None
        done = link.end()
        if subject:
            yield link[2] or in_sentence(subject.name, text[: link.start()]), subject
            if last_in.get(subject.hex) is link and not text.startswith(("'", "’"), done):
                yield f" ({subject.hex})", None
    if text[done:]:
        yield text[done:], None


def reading(world: World, text: str, home: str | None = None) -> str:
    return "".join(piece for piece, _ in spans(world, text, home))


def opens_sentence(before: str) -> bool:
    return re.search(r"(?:^|[.!?][”\"]?\s|“)$", before[-4:]) is not None


def in_sentence(name: str, before: str = "-") -> str:
    return f"the {name[4:]}" if name.startswith("The ") and not opens_sentence(before) else name


def _renamed(text: str, old: str, new: str) -> str:
    return re.sub(
        f"{re.escape(old)}|{re.escape(in_sentence(old))}", lambda found: in_sentence(new, text[: found.start()]), text
    )


def _relinked(text: str, old: Subject, name: str) -> str:
    return BY_NAME.sub(lambda named: f"[[{name}]]" if spelling(named[1]) == spelling(old.name) else named[0], text)


def _unlinked(text: str, gone: Subject) -> str:
    return LINK.sub(
        lambda link: (link[2] or in_sentence(gone.name, text[: link.start()])) if link[1] == gone.id else link[0], text
    )


def _headings(subject: Subject | None) -> set[str]:
    if subject is None:
        return set()
    headings = {f"in {label}" for label in (subject.hex, *subject.extent) if label}
    if subject.parent:
        headings.add(f"of {subject.parent}")
    if subject.role in _LISTED_ROLES:
        headings.add(subject.role)
    if subject.rumour and subject.found and not subject.rumour.settled:
        headings.add("open rumours")
    return headings


def _reindex(world: World, id: str, old: Subject | None, new: Subject | None) -> None:
    before, after = _headings(old), _headings(new)
    if old is None and not listed(world, ANY):
        relist(world, ANY, ("yes",))
    # An old name stays listed, so that a [[link]] written before a renaming still leads here.
    if new and new.name and (old is None or old.name != new.name):
        after.add(f"called {spelling(new.name)}")
    if old and new is None:
        before.add(f"called {spelling(old.name)}")
    for heading in sorted(before ^ after):
        others = [other for other in listed(world, heading) if other != id]
        relist(world, heading, [*others, id] if heading in after else others)
    told, tells = (set(one.links(known=True) if one else ()) for one in (old, new))
    for target in filter(None, (get(world, other) for other in sorted(told ^ tells))):
        others = [other for other in target.heard if other != id]
        put(world, replace(target, heard=tuple([*others, id] if target.id in tells else others)))
